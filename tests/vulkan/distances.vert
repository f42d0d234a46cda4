#extension skslc_vulkan : enable
// Two triangles, of which the second is culled.

out float sk_ClipDistance[3];
out float sk_CullDistance[1];

void main() {
    vec2 corner = vec2(sk_VertexID % 3 == 1 ? 3.0 : -1.0, sk_VertexID % 3 == 2 ? 3.0 : -1.0);
    sk_Position = vec4(corner, 0.0, 1.0);
    for (int i = 0; i < sk_ClipDistance.length(); i++) sk_ClipDistance[i] = corner.x + 2.0 + i;
    sk_CullDistance[0] = sk_VertexID < 3 ? 7.0 : -1.0;
}
