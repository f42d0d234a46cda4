#extension skslc_vulkan : enable
invariant sk_Position;
out float sk_CullDistance[2];
in float4x4 model;
in mediump float3 corner;
invariant centroid out float2 uv;
out Surface { flat int material; noperspective sample float2 screen; float3 grid[2][2]; } surface;

void main() {
    sk_Position = model * float4(corner, 1.0f);
    sk_ClipDistance[2] = corner.y;
    for (int i = 0; i < sk_CullDistance.length(); i++) sk_CullDistance[i] = corner[i];
    if (corner.z < 0) return;
    uv = float2(corner);
    surface.material = sk_ClipDistance.length();
}
