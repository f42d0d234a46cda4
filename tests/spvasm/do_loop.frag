// The condition of a `do` stands in the continue block, and `break` is an edge to the merge block.
in float x;
out float result;

void main() {
    float y = x;
    do {
        if (y > 50) {
            break;
        }
        y *= 2;
    } while (y > 0);
    result = y;
}
