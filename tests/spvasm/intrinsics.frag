// Scalar bounds spread, `modf` returns a struct, and a derivative is a core instruction.
in float2 v;
out float2 result;

void main() {
    float2 whole;
    float2 part = modf(clamp(v, -4, 4), whole);
    result = dFdx(part) + whole;
}
