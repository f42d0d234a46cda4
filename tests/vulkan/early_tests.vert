#extension skslc_vulkan : enable
// The depth rises from 0 at the left edge to 1 at the right one.

invariant sk_Position;

void main() {
    vec2 corner = vec2(sk_VertexID == 1 ? 3.0 : -1.0, sk_VertexID == 2 ? 3.0 : -1.0);
    sk_Position = vec4(corner, corner.x / 2.0 + 0.5, 1.0);
}
