// Passes corners through.

layout(location=0) in float2 corner;

void main() {
    sk_Position = float4(corner, 0, 1);
}
