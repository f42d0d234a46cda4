// A short branch that is always defined becomes a selection.
in float x;
out float result;

void main() {
    float y = x;
    if (x < 0) {
        y = x * x;
    }
    result = y;
}
