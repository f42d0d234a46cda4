// Layout qualifiers and their combinations.

layout(origin_upper_left, location=1) in float fine;
layout(webgpu, texture=1, sampler=2) sampler2D split;
layout(vulkan, push_constant) uniform Push { int pushed; };
layout(std140) uniform A { int a; };
//     ^^^^^^ error[E0402]: unknown layout qualifier `std140`
layout(location=2, location=3) in float b;
//                 ^^^^^^^^^^ error[E0402]: `location` is given more than once
layout(binding=3) uniform float c;
// @1..7 error[E0402]: the layout qualifier `binding` is not allowed here
layout(location=0, index=0) out half4 d;
// @1..32 error[E0402]: `location=0, index=0` belongs to `sk_FragColor`
layout(vulkan, metal) sampler2D e;
// @1..7 error[E0402]: the layout qualifier `vulkan` is not allowed here
layout(metal, set=1) sampler2D g;
// @1..7 error[E0402]: the layout qualifier `set` is not allowed here
layout(texture=4, sampler=5) sampler2D h;
// @1..7 error[E0402]: the layout qualifier `texture` is not allowed here
layout(push_constant) uniform I { int i; };
// @1..7 error[E0402]: `push_constant` needs `vulkan` or `webgpu` beside it
// help: add `vulkan`
// help: if this is for Vulkan or wgpu, and not for Skia, add `#extension skslc_vulkan : enable`
layout(rgba8) sampler2D j;
// @1..7 error[E0402]: the layout qualifier `rgba8` is not allowed here
layout(builtin=15) in float4 k;
// @1..7 error[E0402]: the layout qualifier `builtin` is not allowed here
layout(color) uniform half4 l;
// @1..7 error[E0402]: the layout qualifier `color` is not allowed here
layout(location=1) void m() {}
// @1..7 error[E0402]: the layout qualifier `location` is not allowed here
uniform N { layout(binding=9) int n; };
//          ^^^^^^ error[E0402]: the layout qualifier `binding` is not allowed here
