// Matrices and arrays as outputs: each column or element has a location of its own.

layout(location=0) in float2 corner;
layout(location=1) in float4 turn;

layout(location=0) out float2x2 turned;
layout(location=2) out float2 pairs[2];
layout(location=4) flat out int counts[2];

void main() {
    turned = float2x2(turn);
    for (int i = 0; i < 2; ++i) {
        pairs[i] = turned[i] + 4;
        counts[i] = 7 + i;
    }
    turned[1] *= 2;
    sk_Position = corner.xy01;
}
