// A `bool` becomes a number by a selection, and a number a `bool` by a comparison.
in float x;
out uint whole;
out float flag;

void main() {
    whole = uint(int(x));
    flag = float(bool(x));
}
