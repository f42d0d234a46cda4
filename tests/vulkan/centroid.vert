#extension skslc_vulkan : enable
// The triangle covers the one sample at (0.125, 0.625), and not the pixel's centre.

layout(location = 0) out vec2 centre;
layout(location = 1) centroid out vec2 covered;

void main() {
    centre = covered = vec2(sk_VertexID == 1 ? -9.0 : 0.25, sk_VertexID == 2 ? 9.0 : -1.0);
    sk_Position = vec4(centre * 2.0 - 1.0, 0.0, 1.0);
}
