// One triangle that reaches the horizon.
#include "scene.sksl"

out float3 world;
out float4 clip;

void main() {
    world = float3(float(sk_VertexID - 1) * 3000, 0, sk_VertexID == 1 ? 100 : -1500);
    clip = scene.toClip * world.xyz1;
    sk_Position = clip;
}
