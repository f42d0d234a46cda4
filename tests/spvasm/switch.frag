// Empty cases share a block, and falling through is an edge into the next one.
in int mode;
out int result;

void main() {
    int y = 0;
    switch (mode) {
        case 1:
        case 2:
            y = 10;
        case 3:
            y += 1;
            break;
        default:
            y = -1;
    }
    result = y;
}
