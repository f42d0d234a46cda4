// Explicit locations are reserved first, and the others fill the gaps.
layout(location = 1) flat out int instance;
out float2x2 frame;
noperspective out float depth;

void main() {
    instance = sk_InstanceID;
    sk_Position = float4(0, 0, 0, 1);
}
