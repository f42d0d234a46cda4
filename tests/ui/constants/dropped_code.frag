// Dropped code is type-checked, and escapes the other checks.

void absent();
int taken() { if (true) return 1; }
int chosen() { switch (1) { case 1: return 1; } }
void f() {
    if (false) { break; }
    if (false) { absent(); }
    for (int i = 0; i < 0; i++) { absent(); }
    if (false) { int i = 1.5; }
    //                   ^^^ error[E0303]: expected `int`, found `float`
}
void unwritten(out int x) { if (false) x = 1; }
//                     ^ error[E0702]: `unwritten` never writes to its `out` parameter `x`
