#extension skslc_vulkan : enable
// draw: width=4 depth=0.5
// reds: 1 1 - -
// depths: 0.125 0.375 0.5 0.5

layout(location = 0) out vec4 color;

void main() {
    sk_FragDepth = sk_FragCoord.x / 4.0;
    color = vec4(1.0);
}
