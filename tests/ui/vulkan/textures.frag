#extension skslc_vulkan : enable
// Each family of texture, with each way to read it that differs in its module.
uniform sampler1D line;
uniform sampler1DArray lines;
uniform sampler2D plane;
uniform isampler2DArray planes;
uniform usampler3D volume;
uniform samplerCube cube;
uniform samplerCubeArray cubes;
uniform sampler2DMS samples;
uniform isampler2DMSArray layeredSamples;
uniform samplerBuffer table;
uniform utextureBuffer bareTable;
uniform sampler1DShadow lineShadow;
uniform sampler2DShadow shadow;
uniform sampler2DArrayShadow cascades;
uniform samplerCubeShadow omni;
uniform samplerCubeArrayShadow omnis;
layout(input_attachment_index = 0) uniform usubpassInput ids[2];
uniform isubpassInputMS stencil;
in float4 p;
flat in int2 shift;

void main() {
    const int2 CORNERS[] = int2[](int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1));
    int3 texel = int3(p.xyz);
    float4 sum = texture(line, p.x) + texture(lines, p.xy, 1) + textureProj(line, p) + textureProj(plane, p.xyz, 2);
    sum += textureLod(planes, p.xyz, 1) + textureGrad(volume, p.xyz, p.yzw, p.zwx) + texture(cubes, p);
    sum += sample(cube, p.xyz) + sampleLod(cubes, p, 2) + sample(plane, p.xy, 1) + sample(plane, p.xyz);
    sum += textureOffset(plane, p.xy, CORNERS[1], 0.5) + textureLodOffset(lines, p.xy, 1, -2);
    sum += textureProjGradOffset(plane, p, p.xy, p.zw, int2(1)) + textureProjLodOffset(volume, p, 0, int3(1));
    sum += texelFetch(samples, texel.xy, 3) + texelFetch(layeredSamples, texel, 1) + texelFetch(table, texel.x);
    sum += texelFetch(bareTable, 1) + texelFetchOffset(planes, texel, 2, int2(1, -1));
    sum += textureGather(cube, p.xyz, 3) + textureGatherOffset(plane, p.xy, shift, 1);
    sum += textureGatherOffsets(planes, p.xyz, CORNERS) + textureGatherOffset(shadow, p.xy, p.z, int2(1));
    sum += textureGather(omnis, p, 0.5) + subpassLoad(ids[1]) + subpassLoad(stencil, 2);
    sum += texture(lineShadow, p.xyz) + textureProj(lineShadow, p) + textureProjLod(shadow, p, 0);
    sum += textureGradOffset(cascades, p, p.xy, p.zw, int2(1)) + texture(omni, p, 1) + sample(omnis, p, 0.5);
    sum.xy += textureQueryLod(cubes, p.xyz) + textureSize(cube, 1) + textureSize(samples) + textureSize(plane);
    sum.xyz += textureSize(cubes, 0) + textureSize(layeredSamples) + textureSize(table);
    sk_FragColor = sum * textureQueryLevels(volume) * textureSamples(samples);
}
