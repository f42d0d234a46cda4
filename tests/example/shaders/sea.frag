#extension skslc_vulkan : enable
#include "light.sksl"
#include "noise.sksl"

layout(set = 1) sampler2D reflection;

in float3 world;
in float4 clip;

out float4 colour;

void main() {
    float3 toEye = scene.eye - world;
    float2 p = world.xz * float2(0.5, 1.3);
    float2 slope = float2(fractal(p), fractal(p + 31)) - 0.48;
    slope /= 1 + 0.03 * length(toEye);

    float2 uv = clip.xy / clip.w * float2(0.5, -0.5) + 0.5;
    float3 mirrored = texture(reflection, uv + slope * float2(0.035, 0.09)).rgb;
    float3 n = normalize(float3(0.5 * slope.x, 1, 0.5 * slope.y));
    float fresnel = mix(0.16, 0.8, pow(1 - saturate(dot(n, normalize(toEye))), 4));
    float3 depths = float3(0.003, 0.02, 0.03) * (0.6 + 0.5 * scene.sunlight * sunshine(world));
    colour = haze(mix(depths, mirrored, fresnel), world).rgb1;
}
