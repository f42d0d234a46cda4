// A scalar spreads over a vector, except in a product, which has an instruction of its own.
in float2 v;
in float s;
out float2 result;

void main() {
    result = -(v + s) * s / v;
}
