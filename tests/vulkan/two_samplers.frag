#extension skslc_vulkan : enable
// refused: glsl

layout(binding = 1) uniform texture2D image;
layout(binding = 2) uniform sampler linear;
layout(binding = 3) uniform sampler nearest;

void main() {
    expect(texture(sampler2D(image, linear), vec2(4.75 / 16.0, 1.5 / 8.0)), vec4(4.25, 1.0, 0.0, 100.0));
    expect(texture(sampler2D(image, nearest), vec2(4.75 / 16.0, 1.5 / 8.0)), vec4(4.0, 1.0, 0.0, 100.0));
}
