// Skins a mesh to its skeleton and projects it. Pairs with pbr.frag.

const int MAX_JOINTS = 64;

layout(set = 0, binding = 0) uniform Camera {
    float4x4 viewProjection;
    float3 eye;
} camera;

layout(set = 0, binding = 1) uniform Skeleton {
    float4x4 joints[MAX_JOINTS];  // from the bind pose to the world; no shear or uneven scale
} skeleton;

layout(location = 0) in float3 position;
layout(location = 1) in float3 normal;
layout(location = 2) in float4 tangent;  // w is the handedness
layout(location = 3) in float2 texCoord;
layout(location = 4) in uint4 jointIndices;
layout(location = 5) in float4 jointWeights;

layout(location = 0) out float3 worldPosition;
layout(location = 1) out float3 worldNormal;
layout(location = 2) out float4 worldTangent;
layout(location = 3) out float3 toEye;
layout(location = 4) out float2 uv;

void main() {
    float4x4 skin = float4x4(0.0);
    for (int i = 0; i < 4; i++) {
        skin += jointWeights[i] * skeleton.joints[jointIndices[i]];
    }

    float4 world = skin * position.xyz1;
    float3x3 rotation = float3x3(skin);
    worldPosition = world.xyz;
    worldNormal = rotation * normal;
    worldTangent = float4(rotation * tangent.xyz, tangent.w);
    toEye = camera.eye - world.xyz;
    uv = texCoord;
    sk_Position = camera.viewProjection * world;
}
