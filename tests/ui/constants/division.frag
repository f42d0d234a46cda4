// Any known zero in a divisor is an error.

void f(int i, float x, float2 v, float2x2 m) {
    const int zero = 2 - 2;
    x /= 0.5;
    i / zero;
    //  ^^^^ error[E0309]: division by zero
    i %= 0;
    //   ^ error[E0309]: division by zero
    x / 0.0;
    //  ^^^ error[E0309]: division by zero
    v / float2(x, 0);
    //  ^^^^^^^^^^^^ error[E0309]: division by zero
    m / float2x2(1);
    //  ^^^^^^^^^^^ error[E0309]: division by zero
}
