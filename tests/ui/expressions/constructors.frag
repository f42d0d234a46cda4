// Constructors take exactly the components they need.

struct Pair { int a; float b; };
void f(float3 w, float2x2 m, int i, half pair[2]) {
    float4(m); float3x3(m); bool3(w); float4(i, w); float2x2(w, true); float[2](pair); Pair(1, 2);
    float2(w);
 // ^^^^^^^^^ error[E0306]: `float2` needs 2 components, but got 3
    float(w);
 // ^^^^^^^^ error[E0306]: `float` needs 1 component, but got 3
    float4(w);
 // ^^^^^^^^^ error[E0306]: `float4` needs 4 components, but got 3
    float3x3(m, w, 1, 2);
    //       ^ error[E0306]: a `float2x2` cannot be used to construct a `float3x3`
    float[2](1);
 // ^^^^^^^^^^^ error[E0306]: `float[2]` needs 2 arguments, but got 1
    float[2](1, i);
    //          ^ error[E0303]: expected `float`, found `int`
    Pair(1);
 // ^^^^^^^ error[E0306]: `Pair` needs 2 arguments, but got 1
    Pair(1.5, 2);
    //   ^^^ error[E0303]: expected `int`, found `float`
    void(1);
 // ^^^^^^^ error[E0306]: a `void` cannot be constructed
    sampler2D(1);
 // ^^^^^^^^^^^^ error[E0306]: a `sampler2D` cannot be constructed
}
