#extension skslc_vulkan : enable
layout(early_fragment_tests) in;
layout(depth_greater) out float sk_FragDepth;
smooth centroid in float2 uv;
in Surface { flat int material; noperspective sample float2 screen; float3 grid[2][2]; } surface;
layout(location = 0, index = 0) out float4 color;

void main() {
    float smooth = dFdxFine(uv.x) + dFdyCoarse(uv.y) + fwidthFine(uv.x) + sk_ClipDistance[1] + sk_CullDistance[0];
    color.xy = interpolateAtCentroid(uv.yx) + interpolateAtSample(surface.screen, sk_SampleID) + sk_SamplePosition;
    color.zw = interpolateAtOffset(surface.grid[1][0], sk_PointCoord).xy * smooth;
    sk_FragDepth = sk_HelperInvocation ? 0 : sk_PrimitiveID + sk_Layer + sk_ViewportIndex;
}
