#extension skslc_vulkan : enable

layout(location = 0) invariant out float shade;

void main() {
    shade = sk_VertexID == 1 ? 3.0 : -1.0;
    sk_Position = vec4(shade, sk_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
