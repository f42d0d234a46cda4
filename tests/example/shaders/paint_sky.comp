// Paints an evening sky onto the six faces of a cube.
#extension skslc_vulkan : enable
#include "noise.sksl"
#include "scene.sksl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f) writeonly image2DArray faces;

float3 direction(int face, float2 p) {
    switch (face) {
        case 0: return float3(1, -p.y, -p.x);
        case 1: return float3(-1, -p.y, p.x);
        case 2: return float3(p.x, 1, p.y);
        case 3: return float3(p.x, -1, -p.y);
        case 4: return float3(p.x, -p.y, 1);
        default: return float3(-p.x, -p.y, -1);
    }
}

void main() {
    int3 texel = int3(sk_GlobalInvocationID);
    float3 ray = normalize(direction(texel.z, (float2(texel.xy) + 0.5) / float2(imageSize(faces).xy) * 2 - 1));
    float up = abs(ray.y), sunward = dot(ray, scene.toSun) * 0.5 + 0.5;

    float3 horizon = mix(float3(0.55, 0.36, 0.42), float3(1.9, 0.85, 0.3), pow(sunward, 3));
    float3 colour = mix(float3(0.05, 0.14, 0.36), horizon, exp(-6.5 * up));
    colour += scene.sunlight * 0.25 * pow(sunward, 30);

    float2 p = ray.xz / (up + 0.12) * 1.1 + 3;
    float cloud = fractal(p), lit = saturate(0.35 + 5 * (cloud - fractal(p + 0.2 * scene.toSun.xz)));
    float3 vapour = mix(float3(0.2, 0.17, 0.27), float3(1.7, 0.75, 0.42) * (0.3 + sunward), lit);
    colour = mix(colour, vapour, smoothstep(0.48, 0.7, cloud) * smoothstep(0.01, 0.14, up));
    imageStore(faces, texel, colour.rgb1);
}
