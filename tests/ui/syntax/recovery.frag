// After a syntax error, later statements and declarations are still checked.

int first() {
    int a = 1
    // @14..14 error[E0104]: expected `;`, found `int`
    int b = 2;
    return a + b;
}
int second(int a) {
    int c = (a + ;
    //           ^ error[E0104]: expected an expression, found `;`
    a = abs(a;
    //       ^ error[E0104]: expected `)`, found `;`
    if a > 1 { a = 0; }
    // ^ error[E0104]: expected `(`, found `a`
    return c + missing;
    //         ^^^^^^^ error[E0201]: unknown name `missing`
}
;
// @1..2 error[E0104]: a `;` cannot stand alone between declarations
int list[2] = {1, 2};
//            ^ error[E0104]: SkSL has no brace initializers
struct Pair { int a; int b; }
// @30..30 error[E0104]: expected `;`, found `void`
void third(int a int b) {}
//               ^^^ error[E0104]: expected `)`, found `int`
void fourth() { bool b = 1; }
//                       ^ error[E0303]: expected `bool`, found `int`
