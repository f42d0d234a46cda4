// `&&` branches only where its right side could be undefined.
in float x;
out int result;

void main() {
    result = int(x > 0 && x < 9 && sqrt(x) > 2);
}
