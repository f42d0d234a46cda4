#extension skslc_vulkan : enable
out float2 sk_PointSize;
//         ^^^^^^^^^^^^ error[E0203]: `sk_PointSize` is built in, and is declared otherwise
out float sk_ClipDistance[9];
//        ^^^^^^^^^^^^^^^ error[E0203]: `sk_ClipDistance` is built in, and is declared otherwise
layout(depth_less) out float4 sk_Position;
// @1..7 error[E0402]: the layout qualifier `depth_less` is not allowed here
centroid sample out float both;
// @1..20 error[E0401]: a variable cannot be `centroid sample`

void main() { both = 1; }
