#extension skslc_vulkan : enable
// options: --allow unused
uniform sampler2D plane;
uniform texture2D bare;
uniform sampler filtering;
uniform samplerBuffer tables[2];
uniform sampler2D grid[2][2];
//                    ^^^ error[E0404]: an array of blocks or textures has only one dimension
uniform image2D noFormat;
//              ^^^^^^^^ error[E0402]: a storage texture needs one pixel format
layout(rgba8) uniform uimage2D wrongFormat;
//                             ^^^^^^^^^^^ error[E0402]: a storage texture needs one pixel format
layout(rgba8ui) uniform uimage2D bytes;
layout(r32f) uniform readonly image2D input0;
layout(r32f) uniform writeonly image2D output0;
uniform isampler2DRect rectangle;
//      ^^^^^^^^^^^^^^ error[E0103]: `isampler2DRect` is a reserved word
buffer Counts { int counts[4]; };
flat in int2 shift;
in float2 uv;

void fill(image2D image) {}

void main() {
    textureOffset(plane, uv, shift);
    //                       ^^^^^ error[E0311]: an offset must be constant
    textureGather(plane, uv, shift.x);
    //                       ^^^^^^^ error[E0311]: the component to gather must be constant
    textureGather(plane, uv, 4);
    //                       ^ error[E0310]: a texel has no component 4
    texture(bare, uv);
//  ^^^^^^^^^^^^^^^^^ error[E0305]: no overload matches `texture(texture2D, float2)`
    samplerCube(bare, filtering);
//  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0306]: a `samplerCube` is made of a texture and a sampler
    texelFetch(tables[shift.x], 0);
    //                ^^^^^^^ error[E0311]: an index into subpass inputs or texel buffers must be constant
    imageStore(input0, shift, float4(0));
    //         ^^^^^^ error[E0301]: `imageStore` cannot take an image that is `readonly`
    imageLoad(output0, shift);
    //        ^^^^^^^ error[E0301]: `imageLoad` cannot take an image that is `writeonly`
    imageAtomicAdd(bytes, shift, 1);
    //             ^^^^^ error[E0402]: `imageAtomicAdd` needs an image with one channel of 32 bits
    fill(input0);
    //   ^^^^^^ error[E0303]: this image is `readonly`, and the parameter is not
    int own = 0;
    atomicAdd(own, 1);
    //        ^^^ error[E0302]: `atomicAdd` changes an `int` or a `uint` in a buffer or in a `workgroup` variable
    atomicAdd(counts[0], 1u);
    //        ^^^^^^^^^ error[E0302]: `atomicAdd` changes an `int` or a `uint` in a buffer or in a `workgroup` variable
    interpolateAtCentroid(uv * 2);
    //                    ^^^^^^ error[E0303]: `interpolateAtCentroid` takes an `in` variable of the stage, or a part of one
    barrier();
//  ^^^^^^^ error[E0201]: unknown name `barrier`
    sk_ClipDistance[shift.x];
    //              ^^^^^^^ error[E0308]: `sk_ClipDistance` takes its length from constant indices below 8
}
