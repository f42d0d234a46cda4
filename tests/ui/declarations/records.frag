// Structs and interface blocks.

struct Fine { int a, b[2]; } one, two;
struct Empty {};
//     ^^^^^ error[E0406]: `Empty` has no fields
uniform Hollow {};
//      ^^^^^^ error[E0406]: `Hollow` has no fields
struct Twice { int a; float a; };
//                          ^ error[E0203]: `Twice` has two fields called `a`
struct Own { Own inner; };
//           ^^^ error[E0202]: unknown type `Own`
struct Opaque { sampler2D s; };
//                        ^ error[E0403]: this field cannot be a `sampler2D`
uniform Flags { bool on; };
//                   ^^ error[E0403]: this field cannot be a `bool`
Plain { int visible; };
uniform Named { int hidden; } named[2];
Named copy;
// @1..6 error[E0403]: the interface block `Named` cannot be used as a type
struct Twin { int a, b[2]; };
void f() {
    visible = named[1].hidden;
    visible = hidden;
    //        ^^^^^^ error[E0201]: unknown name `hidden`
    Twin twin = one;
    //          ^^^ error[E0303]: expected `Twin`, found `Fine`
}
