#extension skslc_vulkan : enable

layout(set = 1) samplerCube sky;

in float3 ray;
out float4 colour;

void main() {
    colour = texture(sky, ray);
}
