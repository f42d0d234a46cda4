// A denied lint is an error.
// options: --deny narrowing

half f(float x) { return x; }
//                       ^ error[narrowing]: implicit conversion from `float` to `half` may lose precision
