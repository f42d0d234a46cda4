#extension skslc_vulkan : enable

layout(local_size_x_id = 3) in;

layout(binding = 9) sampler2D flat_view;
layout(binding = 9) samplerCube cube_view; // skslc: allow(shared-binding)
texture2D images[3];
sampler smoothly;
samplerCubeShadow shadows;
samplerBuffer table;
layout(r32ui) uimageBuffer counts;
layout(rgba16f) image3D volume;
buffer Results {
    float4 results[];
};

void main() {
    float4 sum = textureLod(sampler2D(images[2], smoothly), float2(0), 0) + texelFetch(table, 0);
    sum += textureGather(shadows, float3(1), 0.5) + float4(imageLoad(counts, 0)) + imageLoad(volume, int3(0));
    results[0] = sum;
}
