// Declarations where the grammar has no room for them.

struct Preset { int a = 1; };
//                      ^ error[E0405]: a field cannot have an initializer
layout(location) in float b;
//     ^^^^^^^^ error[E0402]: `location` needs an integer literal, as in `location=1`
layout(location=-1) in float c;
//              ^ error[E0104]: expected an integer literal, found `-`
uniform Many { int d; } many[];
//                          ^^ error[E0104]: a block has at most one instance, with a size if it is an array, and no initializer
void f() {
    struct Local { int a; };
 // ^^^^^^ error[E0104]: a struct cannot be declared inside a function
    layout(location=0) int placed;
 // ^^^^^^ error[E0402]: the layout qualifier `location` is not allowed here
    uniform int shared;
 // ^^^^^^^ error[E0401]: `uniform` is not allowed on a local variable
    if (bool b = true) {}
    //       ^ error[E0104]: expected `)`, found `b`
    case 1:
 // ^^^^ error[E0104]: expected a statement, found `case`
}
