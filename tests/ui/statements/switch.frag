// Selectors and labels.

void f(int i, short s, uint u) {
    switch (s) {}
    switch (i) { case 0: case 1 + 1: break; default: }
    switch (u) { case 0: break; }
    //      ^ error[E0303]: expected `int`, found `uint`
    switch (i) { case 2: case 1 + 1: break; }
    //                   ^^^^^^^^^^^ error[E0504]: `case 2` appears twice
    switch (i) { default: case 1: break; }
    //                    ^^^^^^^ error[E0504]: `default` must be the last label of a `switch`
    switch (i) { case i: break; }
    //                ^ error[E0311]: a `case` needs a constant
    switch (i) { i++; case 0: break; }
    //           ^ error[E0104]: expected `case` or `default`, found `i`
}
