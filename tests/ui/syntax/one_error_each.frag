precision mediump float;
// @1..10 error[E0103]: SkSL has no `precision` statement

const layout(location = 0) int a = 1;
//    ^^^^^^ error[E0402]: `layout` must come first, and only once
int b = a;

Colour c = Colour(1);
// @1..7 error[E0202]: unknown type `Colour`

int misspelt(int x) { retrun x; }
//                    ^^^^^^ error[E0202]: unknown type `retrun`

shared float[4] tile;
// @1..7 error[E0104]: SkSL has no modifier `shared`
// help: write `workgroup`
float corner() { return tile[0]; }

void unclosed() { if (b > 0) { b++;
// @36..36 error[E0104]: expected `}`, found `void`
void next() {}
void last() { next(); }
