#extension skslc_vulkan : enable
// Each output is the position within the one pixel.

layout(location = 0) smooth out vec2 centre;
layout(location = 1) sample out vec2 own;

void main() {
    centre = own = vec2(sk_VertexID == 1 ? 2.0 : 0.0, sk_VertexID == 2 ? 2.0 : 0.0);
    sk_Position = vec4(own * 2.0 - 1.0, 0.0, 1.0);
}
