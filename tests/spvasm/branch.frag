// A division stays behind its guard, and the two values meet in a phi.
in int n;
out int result;

void main() {
    result = n != 0 ? 100 / n : 0;
}
