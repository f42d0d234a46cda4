#extension skslc_vulkan : enable

void main() {
    vec2 corner = vec2(sk_VertexID == 1 ? 3.0 : -1.0, sk_VertexID == 2 ? 3.0 : -1.0);
    sk_Position = vec4(corner, 0.0, 1.0);
    sk_ClipDistance[0] = corner.x + 0.5;
    sk_ClipDistance[1] = sk_ClipDistance[2] = sk_ClipDistance[3] = 1.0;
    sk_ClipDistance[4] = 0.5 - corner.x;
    if (corner.x < 9.0) return;
    sk_Position = vec4(0.0);
}
