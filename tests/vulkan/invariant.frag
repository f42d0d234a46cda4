#extension skslc_vulkan : enable
// draw: width=2
// refused: naga

layout(location = 0) in float shade;

void main() { expect(shade, sk_FragCoord.x - 1.0); }
