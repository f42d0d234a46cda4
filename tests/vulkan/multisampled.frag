#extension skslc_vulkan : enable

layout(binding = 1) uniform sampler2DMS floats;
layout(binding = 2) uniform isampler2DMS ints;
layout(binding = 3) uniform usampler2DMS uints;
layout(binding = 4) uniform texture2DMS floatsAlone;
layout(binding = 5) uniform itexture2DMS intsAlone;
layout(binding = 6) uniform utexture2DMS uintsAlone;

void main() {
    expect(texelFetch(floats, ivec2(5, 6), 3), vec4(5.0, 6.0, 0.0, 103.0));
    expect(texelFetch(ints, ivec2(5, 6), 2), -ivec4(5, 6, 0, 202));
    expect(texelFetch(uints, ivec2(5, 6), 1), uvec4(5, 6, 0, 301));
    expect(texelFetch(floatsAlone, ivec2(5, 6), 1), vec4(5.0, 6.0, 0.0, 401.0));
    expect(texelFetch(intsAlone, ivec2(5, 6), 2), -ivec4(5, 6, 0, 502));
    expect(texelFetch(uintsAlone, ivec2(5, 6), 3), uvec4(5, 6, 0, 603));
    expect(ivec4(textureSize(floats), textureSize(intsAlone)), ivec4(16, 8, 16, 8));
    expect(ivec2(textureSamples(uints), textureSamples(floatsAlone)), ivec2(4));
}
