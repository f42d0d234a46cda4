// Prototypes, definitions and overloads.

int a(in int x);
int a(int x) { return x; }
int a(int x);
int a(int x) { return 0; }
// @1..13 error[E0407]: `a` is defined twice
void b(int);
int b(int);
// @1..11 error[E0407]: `b` is declared again with another return type
void c(int x);
void c(inout int x);
// @1..20 error[E0407]: `c` is declared again with other modifiers
void unnamed(int, float) {}
bool sin(bool x) { return x; }
float2 sin(float2 x) { return x; }
// @1..21 error[E0407]: `sin` is already a built-in function with these parameters
int[2] list();
// @1..4 error[E0403]: a function cannot return an `int[2]`
sampler2D opaque();
// @1..10 error[E0403]: a function cannot return a `sampler2D`
int renamed(int first);
int renamed(int second) { return first; }
//              ^^^^^^ warning[renamed-parameter]: the body cannot use this parameter as `second`
// help: call it `second` there too
