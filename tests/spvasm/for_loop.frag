// Each variable that a loop changes has a phi in its header.
uniform int count;
out int result;

void main() {
    int sum = 0;
    for (int i = 0; i < count; i++) {
        sum += i;
    }
    result = sum;
}
