#extension skslc_vulkan : enable

layout(constant_id = 7) const bool LIT = true;
layout(constant_id = 1) const uint LEVEL = 0u;

uniform float gain;
uniform float2x2 skew;
uniform float steps[3];

layout(set = 2, binding = 0) uniform Both {
    float3 offset;
    bool isOn;
    float2 late;
};

layout(set = 2, binding = 2) buffer Hits {
    uint hits;
};

samplerCubeArray skies;
sampler2DArrayShadow shadows;
isampler2D numbers;
texture2DMS samples;
texture3D volume;
sampler smoothly;
layout(rgba16f) writeonly image2D written;
layout(r32ui) uimage2D counts;

in float3 ray;
out float4 colour;

void main() {
    colour = texture(skies, ray.xyz0) + texture(shadows, ray.xyz1) + float4(textureGather(numbers, skew * late));
    colour += texelFetch(sampler2DMS(samples, smoothly), int2(0), 1) + textureLod(sampler3D(volume, smoothly), ray, float(LEVEL));
    if (LIT && isOn) imageStore(written, int2(0), colour * gain * steps[2]);
    hits = 1u;
    imageStore(counts, int2(0), imageLoad(counts, int2(0)) + 1u);
}
