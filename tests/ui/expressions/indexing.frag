// Known indices are checked against the length.

buffer Data { float rest[]; };
void f(float list[3], float2 v, float2x3 m, uint u, float x) {
    x = list[2] + v[u] + m[1][2] + rest[1000];
    const int three = 3;
    list[three];
    //   ^^^^^ error[E0308]: index 3 is out of range for `float[3]`
    v[-1];
   // ^^ error[E0308]: index -1 is out of range for `float2`
    m[2];
   // ^ error[E0308]: index 2 is out of range for `float2x3`
    rest[-1];
    //   ^^ error[E0308]: index -1 is out of range for `float[]`
    x[0];
 // ^ error[E0308]: a `float` cannot be indexed
    list[x];
    //   ^ error[E0303]: expected `int`, found `float`
}
