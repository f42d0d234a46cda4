// Where each modifier may stand.

flat in int a;
noperspective out float b;
const const int c = 1;
//    ^^^^^ error[E0401]: `const` is given more than once
uniform in float d;
// @1..11 error[E0401]: a variable cannot be `uniform in`
buffer float e;
// @1..7 error[E0401]: `buffer` is not allowed on this global
workgroup float g;
// @1..10 error[E0401]: `workgroup` is not allowed on this global
readonly writeonly buffer Both { int h; };
// @1..26 error[E0401]: a variable cannot be `readonly writeonly`
readonly float i;
// @1..15 error[E0401]: `readonly` cannot qualify the type `float`
inline int j;
// @1..7 error[E0401]: `inline` is not allowed on this global
inline noinline void k() {}
// @1..16 error[E0401]: a function cannot be `inline noinline`
$pure void l() {}
// @1..6 error[E0401]: `$pure` is not allowed on a function
void m(uniform int x) {}
//     ^^^^^^^ error[E0401]: `uniform` is not allowed on a parameter
void n(inout sampler2D s) {}
//     ^^^^^ error[E0401]: `out` is not allowed on an opaque parameter
struct S { const int x; };
//         ^^^^^ error[E0401]: `const` is not allowed on a field
