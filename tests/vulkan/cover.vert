#extension skslc_vulkan : enable
// One triangle that covers the target.

void main() {
    sk_Position = vec4(sk_VertexID == 1 ? 3.0 : -1.0, sk_VertexID == 2 ? 3.0 : -1.0, 0.25, 1.0);
}
