#extension skslc_vulkan : enable
#include "light.sksl"
#include "noise.sksl"

in float3 world;
in float3 normal;
in float4 material;
in float belowTop;

out float4 colour;

void main() {
    float3 n = normalize(normal);
    float grain = fractal(5 * (world.xz + world.y * float2(0.4, 0.3)));
    float joint = smoothstep(0, 0.05, abs(fract(belowTop * 0.7 + material.a) - 0.5));
    float3 albedo = material.rgb * (0.6 + 0.8 * grain) * mix(0.55, 1, max(joint, n.y));
    float moss = smoothstep(2, 5, world.y + 6 * (grain - 0.5)) * exp(-5 * belowTop);
    albedo = mix(albedo, float3(0.16, 0.26, 0.04), moss);
    albedo *= mix(0.3, 1, smoothstep(0.05, 0.3, world.y));

    float3 skylight = 0.5 * texture(sky, float3(n.x, 1, n.z)).rgb + float3(0.13, 0.17, 0.3);
    float open = mix(0.45, 1, exp(-0.9 * belowTop)) * (0.8 + 0.4 * n.y);
    float3 direct = scene.sunlight * saturate(dot(n, scene.toSun)) * sunshine(world + 0.05 * n);
    colour = haze(albedo * (skylight * open + direct), world).rgb1;
}
