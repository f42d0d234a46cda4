// What can be written, judged after folding.

uniform float gain;
in float2 uv;
uniform Block { float member; };
readonly buffer Data { float stored; };
void f(const float fixedValue, float a, float b, float2 v) {
    +a = 1; float(a) = 1; (true ? a : b) = 1; v.xx.x = 1; v.yx[int(a)] = 1; stored = 1;
    gain = 1;
 // ^^^^ error[E0301]: cannot assign to uniform `gain`
    uv.x++;
 // ^^^^ error[E0301]: cannot assign to input `uv`
    member = 1;
 // ^^^^^^ error[E0301]: cannot assign to uniform `member`
    fixedValue *= 2;
 // ^^^^^^^^^^ error[E0301]: cannot assign to constant `fixedValue`
    sk_FragCoord.x = 0;
 // ^^^^^^^^^^^^^^ error[E0301]: cannot assign to input `sk_FragCoord`
    a + b = 1;
 // ^^^^^ error[E0302]: cannot assign to this expression
    v.xx = v;
 // ^^^^ error[E0302]: cannot assign to this swizzle
    v.x0 = v;
 // ^^^^ error[E0302]: cannot assign to this expression
    a.xx = v;
 // ^^^^ error[E0302]: cannot assign to this expression
}
