// Types and functions must be called, and nothing else can be.

struct Ray { float t; };
void f(Ray ray, float x, float list[2], float2x2 m) {
    x = sin;
    //  ^^^ error[E0205]: `sin` is a function, not a value
    x = float;
    //  ^^^^^ error[E0205]: `float` is a type, not a value
    sk_Caps;
 // ^^^^^^^ error[E0205]: `sk_Caps` is a set of flags, not a value
    bool b = sk_Caps.integerSupport;
    b = sk_Caps.nothing;
    //          ^^^^^^^ error[E0204]: `sk_Caps` has no field `nothing`
    x(1);
 // ^ error[E0206]: a `float` cannot be called
    x = ray.t;
    x = ray.u;
    //      ^ error[E0204]: `Ray` has no member `u`
    x = list.length();
    //       ^^^^^^ error[E0204]: `float[2]` has no member `length`
    x = m.x;
    //    ^ error[E0204]: `float2x2` has no member `x`
}
