// Loop conditions are ignored, and `discard` is no return.

int a(bool x) { if (x) return 1; else return 2; }
int b(bool x) { while (x) { return 1; } }
int c(int x) { switch (x) { case 0: x++; default: return 1; } }
int d(bool x) { if (x) return 1; }
// @1..14 error[E0503]: `d` can end without returning a value
int e() { for (;;) {} }
// @1..8 error[E0503]: `e` can end without returning a value
int f() { discard; }
// @1..8 error[E0503]: `f` can end without returning a value
int g(bool x) { do { if (x) break; return 1; } while (x); }
// @1..14 error[E0503]: `g` can end without returning a value
int h(int x) { switch (x) { case 0: break; default: return 1; } }
// @1..13 error[E0503]: `h` can end without returning a value
