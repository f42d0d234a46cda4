#extension skslc_vulkan : enable

layout(location = 0) flat out ivec3 parameters;

void main() {
    parameters = ivec3(sk_BaseVertex, sk_BaseInstance, sk_DrawID);
    int corner = sk_VertexID - sk_BaseVertex;
    sk_Position = vec4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
