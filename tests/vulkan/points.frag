#extension skslc_vulkan : enable
// draw: width=4 vertices=1 points
// refused: wgsl hlsl

void main() {
    expect(sk_PointCoord, vec2(sk_FragCoord.x / 4.0, 0.5));
}
