// What each operator takes.

void nothing() {}
void f(int i, uint u, float x, bool b, float2 v, float3 w, float3x2 m, int list[2]) {
    v = m * w; w = v * m; v = x * v; m++; b = list == list; i = (nothing(), i);
    v + w;
 //   ^ error[E0304]: `+` cannot be applied to `float2` and `float3`
    m * v;
 //   ^ error[E0304]: `*` cannot be applied to `float3x2` and `float2`
    i + x;
 //   ^ error[E0304]: `+` cannot be applied to `int` and `float`
    x % x;
 //   ^ error[E0304]: `%` cannot be applied to `float` and `float`
    i << u;
 //   ^^ error[E0304]: `<<` cannot be applied to `int` and `uint`
    v < v;
 //   ^ error[E0304]: `<` cannot be applied to `float2` and `float2`
    v == x;
 //   ^^ error[E0304]: `==` cannot be applied to `float2` and `float`
    b + b;
 //   ^ error[E0304]: `+` cannot be applied to `bool` and `bool`
    i && b;
 //   ^^ error[E0304]: `&&` cannot be applied to `int` and `bool`
    !i;
 // ^^ error[E0304]: `!` cannot be applied to `int`
    -b;
 // ^^ error[E0304]: `-` cannot be applied to `bool`
    ~x;
 // ^^ error[E0304]: `~` cannot be applied to `float`
    b++;
 // ^^^ error[E0304]: `++` cannot be applied to `bool`
    x += v;
 //   ^^ error[E0304]: `+=` cannot be applied to `float` and `float2`
    (list, i);
 //      ^ error[E0304]: `,` cannot be applied to `int[2]` and `int`
    b ? list : list;
 // ^^^^^^^^^^^^^^^ error[E0304]: `?:` cannot choose between values of type `int[2]`
    b ? v : w;
 //     ^ error[E0303]: the branches of `?:` are a `float2` and a `float3`
    b ? nothing() : nothing();
 // ^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0304]: `?:` cannot choose between values of type `void`
}
