#extension skslc_vulkan : enable

layout(binding = 1, rgba32f) readonly uniform image2D source;
layout(binding = 2, rgba8) writeonly restrict uniform image2D target;
layout(binding = 3, r32f) uniform image2D both;

void main() {
    expect(imageLoad(source, ivec2(5, 6)), vec4(5.0, 6.0, 0.0, 100.0));
    imageStore(target, ivec2(1), vec4(1.0));
    expect(imageSize(target), ivec2(16, 8));
    float before = imageLoad(both, ivec2(5, 6)).x;
    imageStore(both, ivec2(5, 6), vec4(before + 2.0));
    expect(vec2(before, imageLoad(both, ivec2(5, 6)).x), vec2(5.0, 7.0));
}
