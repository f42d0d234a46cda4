// A vector is indexed as a value, a constant array as a private table, and any other array in memory.
const float steps[2] = float[2](0.25, 0.75);
in int i;
in float2 v;
out float result;

void main() {
    float pair[2] = float[2]((v + v)[i], steps[i]);
    result = pair[i];
}
