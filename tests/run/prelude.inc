// The start of every shader in this folder; see execution/self_checking.rs.
//
// A shader defines `void run()`, in which each `expect(condition)` must be reached exactly once.
// The runner passes the line number as a first argument.

// Each holds the number in its name, which the compiler cannot know.
uniform int i0, i1, i2, i3, i4, i5, i6, i7, i8, i9;
uniform float f0, f1, f2, f3, f4, f5, f6, f7, f8, f9;

int firstFailedLine = 0;
int checksReached = 0;

void expect(int line, bool holds) {
    checksReached += 1;
    firstFailedLine = firstFailedLine == 0 && !holds ? line : firstFailedLine;
}

// For quotients, which a GPU need not round correctly.
bool near(float a, float b) { return abs(a - b) < 0.001; }
bool near(float2 a, float2 b) { return distance(a, b) < 0.001; }
bool near(float3 a, float3 b) { return distance(a, b) < 0.001; }

// `mark` appends a decimal digit to a trail; `trail` returns the digits so far and clears them.
int trailDigits = 0;

int mark(int digit) {
    trailDigits = trailDigits * 10 + digit;
    return digit;
}

bool mark(int digit, bool result) {
    mark(digit);
    return result;
}

int trail() {
    int digits = trailDigits;
    trailDigits = 0;
    return digits;
}

void run();

half4 main(float2 position) {
    run();
    return half4(half(firstFailedLine), half(checksReached), 0, 1);
}
