#extension skslc_vulkan : enable
// refused: naga

layout(binding = 1) uniform sampler2D combined[3];
layout(binding = 2) uniform texture2D textures[3];
layout(binding = 3) uniform sampler linear[2];
layout(binding = 4, rgba32f) readonly uniform image2D images[2];
layout(binding = 5) uniform Choice { float zero, four; } choices[2];

noinline float tagOf(sampler2D image) { return texture(image, vec2(0.5)).w; }

noinline float lastTag(sampler2D all[3]) { return tagOf(all[all.length() - 1]); }

void main() {
    expect(vec3(tagOf(combined[0]), tagOf(combined[1]), lastTag(combined)), vec3(100.0, 110.0, 120.0));
    expect(texture(sampler2D(textures[2], linear[1]), vec2(0.25, 0.5)), vec4(3.5, 3.5, 0.0, 220.0));
    expect(texelFetch(textures[1], ivec2(3, 1), 1), vec4(3.0, 1.0, 0.0, 211.0));
    expect(imageLoad(images[1], ivec2(5, 6)), vec4(5.0, 6.0, 0.0, 410.0));
    expect(choices[int(choices[0].four) - 3].four, 1004.0);
}
