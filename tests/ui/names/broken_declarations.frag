// Uses of a broken declaration are silent, and the code around them is checked.

struct S { Missing m; int a; };
//         ^^^^^^^ error[E0202]: unknown type `Missing`
void take(Absent a) {}
//        ^^^^^^ error[E0202]: unknown type `Absent`
void f(S s) {
    take(s.m);
    s.m = 1;
    s.a = 1.5;
    //    ^^^ error[E0303]: expected `int`, found `float`
    lost(1 + true);
 // ^^^^ error[E0201]: unknown name `lost`
    //     ^ error[E0304]: `+` cannot be applied to `int` and `bool`
}
