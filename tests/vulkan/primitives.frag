#extension skslc_vulkan : enable
// draw: width=2 vertices=6

void main() {
    expect(sk_PrimitiveID, int(sk_FragCoord.x));
    expect(ivec3(sk_Layer, sk_ViewportIndex, 1), ivec3(0, 0, 1));
    // The pixel's neighbour lies outside its triangle.
    expect(vec2(sk_HelperInvocation, abs(dFdx(float(sk_HelperInvocation)))), vec2(0.0, 1.0));
}
