// options: -O0
// Every variable is loaded and stored, and nothing is inlined.
out float result;

float twice(float x) {
    return x + x;
}

void main() {
    float y = twice(2);
    result = y;
}
