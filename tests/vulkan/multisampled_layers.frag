#extension skslc_vulkan : enable
// refused: naga

layout(binding = 1) uniform sampler2DMSArray floats;
layout(binding = 2) uniform isampler2DMSArray ints;
layout(binding = 3) uniform usampler2DMSArray uints;
layout(binding = 4) uniform texture2DMSArray floatsAlone;
layout(binding = 5) uniform itexture2DMSArray intsAlone;
layout(binding = 6) uniform utexture2DMSArray uintsAlone;

void main() {
    expect(texelFetch(floats, ivec3(5, 6, 2), 3), vec4(5.0, 6.0, 2.0, 103.0));
    expect(texelFetch(ints, ivec3(5, 6, 2), 2), -ivec4(5, 6, 2, 202));
    expect(texelFetch(uints, ivec3(5, 6, 2), 1), uvec4(5, 6, 2, 301));
    expect(texelFetch(floatsAlone, ivec3(5, 6, 1), 1), vec4(5.0, 6.0, 1.0, 401.0));
    expect(texelFetch(intsAlone, ivec3(5, 6, 1), 2), -ivec4(5, 6, 1, 502));
    expect(texelFetch(uintsAlone, ivec3(5, 6, 1), 3), uvec4(5, 6, 1, 603));
    expect(ivec4(textureSize(floats), textureSamples(ints)), ivec4(16, 8, 3, 4));
}
