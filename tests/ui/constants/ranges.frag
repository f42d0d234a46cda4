// Conversions check the range; overflowing operators just stay unfolded.

void f(int i) {
    i = -2147483648; i = 1 << 31; i = 2147483647 + 1; i = i << 40; half h = 65504;
    1 << 32;
    //   ^^ error[E0310]: cannot shift by 32
    int(0xFFFFFFFF);
 // ^^^^^^^^^^^^^^^ error[E0310]: the value 4294967295 is out of range for `int`
    uint(-0.5);
 // ^^^^^^^^^^ error[E0310]: the value -0.5 is out of range for `uint`
    h = 70000;
    //  ^^^^^ error[E0310]: the value 70000 is out of range for `half`
    short s = 32768;
    //        ^^^^^ error[E0310]: the value 32768 is out of range for `short`
    -uint(1);
 // ^^^^^^^^ error[E0310]: the value -1 is out of range for `uint`
    ~uint(0);
 // ^^^^^^^^ error[E0310]: the value -1 is out of range for `uint`
    -2147483649;
 // ^^^^^^^^^^^ error[E0310]: the value -2147483649 is out of range for `int`
}
