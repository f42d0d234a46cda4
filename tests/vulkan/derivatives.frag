#extension skslc_vulkan : enable
// draw: width=2

void main() {
    float x = sk_FragCoord.x, y = sk_FragCoord.y, plane = 3.0 * x - 5.0 * y;
    vec3 fine = vec3(dFdxFine(x * y), dFdyFine(x * y), fwidthFine(x * y));
    vec3 coarse = vec3(dFdxCoarse(plane), dFdyCoarse(plane), fwidthCoarse(plane));
    expect(fine, vec3(y, x, x + y));
    expect(coarse, vec3(3.0, -5.0, 8.0));
}
