#extension skslc_vulkan : enable
// draw: width=2 depth=0.5
// reds: 1 -
// depths: 0.375 0.5

layout(depth_greater) out float sk_FragDepth;
layout(location = 0) out vec4 color;

void main() {
    sk_FragDepth = sk_FragCoord.z;
    sk_FragDepth += sk_FragCoord.x / 4.0;
    color = vec4(1.0);
}
