#extension skslc_vulkan : enable
// Textures, samplers and elements of their arrays reach functions, inlined or not.
layout(constant_id = 0) const int COUNT = 3;
uniform texture2D materials[COUNT];
uniform textureCube sky;
uniform texture2D depth;
uniform sampler filters[2];
uniform samplerShadow comparison;
uniform sampler2D combined[4];
uniform int chosen;
in float3 p;

noinline float4 look(sampler2D image, float2 at) { return texture(image, at); }
noinline float lit(texture2D map, samplerShadow test) { return texture(sampler2DShadow(map, test), p); }
noinline float4 first(sampler2D all[4]) { return look(all[0], p.xy) + look(all[chosen], p.yz); }

void main() {
    int next = chosen;
    combined[next++];
    float4 sum = look(sampler2D(materials[next], filters[chosen]), p.xy) + look(combined[1], p.xy) + first(combined);
    sum += texture(samplerCube(sky, filters[1]), p) + texelFetch(materials[0], int2(0), 0);
    sk_FragColor = sum * lit(depth, comparison) * materials.length();
}
