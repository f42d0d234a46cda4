// One warning for each dead run. Constant conditions, habits and Skia's demands give none.

int after_return(int x) {
    return x;
    x++;
    // @5..+1:34 warning[unreachable-code]: the code after this `return` can never run
    if (x > 0) { return 1; x--; }
}

int after_jumps(int x) {
    for (int i = 0; i < 4; i++) {
        if (x > i) { continue; x++; }
        //                     ^^^^ warning[unreachable-code]: the code after this `continue` can never run
        break;
        x--;
        // @9..13 warning[unreachable-code]: the code after this `break` can never run
    }
    if (x > 0) { return 1; } else { return 2; }
    return 3;
    // @5..14 warning[unreachable-code]: the code after this `if` can never run
}

int after_others(int x) {
    if (x == 1) { for (;;) { if (x++ > 4) return 0; } x++; }
    //                                                ^^^^ warning[unreachable-code]: the code after this `for` can never run
    if (x == 2) { do { return 1; } while (x > 0); x++; }
    //                                            ^^^^ warning[unreachable-code]: the code after this `do` can never run
    if (x == 3) { { return 2; } x++; }
    //                          ^^^^ warning[unreachable-code]: the code after this block can never run
    switch (x) { case 0: case 1: return 1; default: return 2; }
    x++;
    // @5..9 warning[unreachable-code]: the code after this `switch` can never run
}

int after_discard(int x) {
    discard;
    x++;
    // @5..9 warning[unreachable-code]: the code after this `discard` can never run
    return x;
}

void only_write(out int x) {
    return;
    x = 1;
    // @5..11 warning[unreachable-code]: the code after this `return` can never run
}

int ordinary(int x) {
    if (true) { return 0; }
    while (true) { if (x++ > 4) break; }
    for (;;) { switch (x) { case 9: break; } if (x++ > 9) break; }
    do { if (x > 0) continue; return 1; } while (x-- > 5);
    switch (x) {
        case 0: return 1; break;
        case 1: { return 2; } break;
        case 2: discard; break;
    }
    if (x > 7) { discard; } else { return 3; }
    return 4;;
}
