// A body that the file ends in.

void f(bool b) {
    if (b) {
        b = false;
}
// @2..2 error[E0104]: expected `}`, found the end of the file
