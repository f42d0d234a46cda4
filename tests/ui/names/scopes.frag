// One namespace, declared before use.

struct Ray { float t; };
float Ray;
//    ^^^ error[E0203]: `Ray` is declared twice in one scope
float sin;
//    ^^^ error[E0203]: `sin` is the name of a built-in
float early = late;
//            ^^^^ error[E0201]: unknown name `late`
float late;
Missing unknown;
// @1..8 error[E0202]: unknown type `Missing`
struct Bad { int half2; };
//               ^^^^^ error[E0203]: `half2` is the name of a built-in type
void f(int a) {
    int a;
    //  ^ error[E0203]: `a` is declared twice in one scope
    float cos, late, Ray;
    { int a = a; }
    int own = own;
    //        ^^^ error[E0201]: unknown name `own`
    for (int i = 0; i < 2; i++) { int i; }
    //                                ^ error[E0203]: `i` is declared twice in one scope
    switch (a) { case 0: int c; case 1: c = 1; int c; }
    //                                             ^ error[E0203]: `c` is declared twice in one scope
    a = i;
    //  ^ error[E0201]: unknown name `i`
}
