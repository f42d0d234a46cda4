#extension skslc_vulkan : enable

layout(binding = 1) uniform texture2D first;
layout(binding = 2) uniform texture2D second;
layout(binding = 3) uniform textureCube sky;
layout(binding = 4) uniform sampler nearest;
layout(binding = 5) uniform texture2D depths;
layout(binding = 6) uniform samplerShadow comparison;

noinline vec4 look(texture2D image, sampler how) { return texture(sampler2D(image, how), vec2(0.3)); }

noinline float lit(texture2D map, samplerShadow test, float depth) {
    return texture(sampler2DShadow(map, test), vec3(4.5 / 16.0, 1.5 / 8.0, depth / 128.0));
}

void main() {
    expect(look(first, nearest), vec4(4.0, 2.0, 0.0, 100.0));
    expect(look(second, nearest), vec4(4.0, 2.0, 0.0, 200.0));
    expect(texture(samplerCube(sky, nearest), vec3(0.1, 0.1, 1.0)), vec4(4.0, 3.0, 4.0, 300.0));
    expect(vec2(lit(depths, comparison, 6.5), lit(depths, comparison, 7.5)), vec2(1.0, 0.0));
}
