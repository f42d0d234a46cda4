// Jumps, returns and unbraced declarations.

void nothing() {}
void f(bool b, int i) {
    for (int j = 0, k = 1; ; ) { if (b) continue; break; }
    if (b) break;
    //     ^^^^^^ error[E0501]: `break` outside a loop or `switch`
    if (b) continue;
    //     ^^^^^^^^^ error[E0501]: `continue` outside a loop
    while (b) { switch (i) { case 0: continue; } }
    //                               ^^^^^^^^^ error[E0501]: `continue` cannot leave a `switch`
    if (b) int x = 1;
    //     ^^^^^^^^^^ error[E0505]: a declaration cannot be the body of a branch or loop
    while (b) int y;
    //        ^^^^^^ error[E0505]: a declaration cannot be the body of a branch or loop
    return nothing();
    //     ^^^^^^^^^ error[E0502]: a `void` function cannot return a value
}
int g(bool b) {
    if (b) return;
    //     ^^^^^^^ error[E0502]: this `return` needs a value
    return 1.5;
    //     ^^^ error[E0303]: expected `int`, found `float`
}
