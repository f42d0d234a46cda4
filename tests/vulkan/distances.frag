#extension skslc_vulkan : enable
// draw: vertices=6
// refused: naga

in float sk_ClipDistance[3];
in float sk_CullDistance[1];

void main() {
    expect(vec3(sk_ClipDistance[0], sk_ClipDistance[2], sk_CullDistance[0]), vec3(2.0, 4.0, 7.0));
}
