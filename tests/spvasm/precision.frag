// `half` is `float` with `RelaxedPrecision`, so converting between them takes no instruction.
in half low;
out float high;

void main() {
    high = float(low * low) * 3;
}
