// discard from every kind of place. Each column that survives shows its number.

void dropIf(bool condition) {
    if (condition) discard;
}

noinline int dropOrReturn(int x) {
    if (x != 5) return x;
    discard;
    return 0;
}

bool dropAlways() {
    discard;
    return true;
}

// Called from a loop's step, where SPIR-V does not allow OpKill.
int advance(int i, int x) {
    if (x == 10 && i == 1) discard;
    return i + 1;
}

void main() {
    int x = int(sk_FragCoord.x);
    sk_FragColor = half4(-1);
    if (x == 1) discard;
    dropIf(x == 3);
    int kept = dropOrReturn(x);
    for (int i = 0; i < 3; i = advance(i, x)) {
        switch (x + i * 100) {
            case 207: discard;
            default: break;
        }
    }
    if (x == 9 && dropAlways()) kept = 0;
    sk_FragColor = half4(kept);
}
