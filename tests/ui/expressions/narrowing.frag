// Narrowing is a warning in GPU programs.

void f(float x, half h, short s) {
    x = h; h = 1.5; h = half(x); h = max(1.0, h);
    h = x;
    //  ^ warning[narrowing]: implicit conversion from `float` to `half` may lose precision
    h = sin(1.0);
    //  ^^^^^^^^ warning[narrowing]: implicit conversion from `float` to `half` may lose precision
    s = s + int(1);
    //      ^^^^^^ warning[narrowing]: implicit conversion from `int` to `short` may lose precision
}
