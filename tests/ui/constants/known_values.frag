// Constant expressions, and the narrower known values.

uniform int count;
int one() { return 1; }
const int overflow = 2147483647 + 1;
const bool caps = sk_Caps.integerSupport;
const float folded = length(float2(3, 4)) + determinant(float2x2(2));
float tiesToEven[int(round(2.5)) == 2 ? 1 : -1];
float truncates[-7 / 2 == -3 && -7 % 2 == -1 ? 1 : -1];
const float2x2 resized = -float2x2(float3x3(1));
float unfolded[int(resized[0][0]) + 2];
//             ^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
const float nan = sqrt(-1);
//                ^^^^^^^^ error[E0311]: the initializer of the constant `nan` must be constant
const float2x2 singular = inverse(float2x2(0));
//                        ^^^^^^^^^^^^^^^^^^^^ error[E0311]: the initializer of the constant `singular` must be constant
float a[overflow];
//      ^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float b[(int2(5) % 3).x];
//      ^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float c[count];
//      ^^^^^ error[E0311]: the size of an array must be a positive constant `int`
void f(const int n, bool x) {
    const int fromParameter = n;
    //                        ^ error[E0311]: the initializer of the constant `fromParameter` must be constant
    const bool p = false && x, q = x || true, r = x == x;
    const int s = int2(1, n).x, t = n * 0, u = true ? 1 : n;
    const int effect = int2(1, one()).x;
    //                 ^^^^^^^^^^^^^^^^ error[E0311]: the initializer of the constant `effect` must be constant
}
