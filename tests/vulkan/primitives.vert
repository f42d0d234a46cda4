#extension skslc_vulkan : enable
// A triangle for each of two pixels.

void main() {
    float left = sk_VertexID < 3 ? -1.0 : 0.0;
    sk_Position = vec4(left + (sk_VertexID % 3 == 1 ? 1.0 : 0.0), sk_VertexID % 3 == 2 ? 5.0 : -1.0, 0.0, 1.0);
}
