// An early `return` of an inlined call leaves a `switch` that has only a default.
in float x;
out float result;

float safe_log(float y) {
    if (y <= 0) {
        return -99;
    }
    return log(y);
}

void main() {
    result = safe_log(x);
}
