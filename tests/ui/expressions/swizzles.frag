// Swizzle masks.

void f(float4 v, float2 p) {
    v = v.LTRB + v.stpq + v.000r + p.x0y1 + 1.0.xxxx + 1..xxxx + float4((1).xxxx);
    v.xyzwx;
   // ^^^^^ error[E0307]: invalid swizzle `.xyzwx`
    v.xg;
   // ^^ error[E0307]: invalid swizzle `.xg`
    p.z;
   // ^ error[E0307]: invalid swizzle `.z`
    v.X;
   // ^ error[E0307]: invalid swizzle `.X`
    v.01;
   // ^^ error[E0307]: invalid swizzle `.01`
}
