// The sky box: one triangle behind everything, and the ray through each of its corners.
#include "scene.sksl"

const bool MIRRORED = false;

out float3 ray;

void main() {
    sk_Position = float4(sk_VertexID == 1 ? 3 : -1, sk_VertexID == 2 ? 3 : -1, 1, 1);
    ray = scene.toRay * sk_Position.xy1;
    if (MIRRORED) ray.y = -ray.y;
}
