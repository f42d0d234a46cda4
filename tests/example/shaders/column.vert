// Puts one hexagonal prism in each column's place. It has the variants `mirrored` and `shadow`.
#include "scene.sksl"

const bool MIRRORED = false;
const bool FROM_SUN = false;

in float3 corner;  // y counts from the top
in float3 facing;
in float4 place;
in float4 stone;

out float3 world;
out float3 normal;
out float4 material;
out float belowTop;

void main() {
    world = place.xyz + corner * float3(place.w, 1, place.w);
    world.y = max(world.y, 0);
    normal = facing;
    material = stone;
    belowTop = place.y - world.y;
    float4 seen = float4(world.x, MIRRORED ? -world.y : world.y, world.z, 1);
    sk_Position = (FROM_SUN ? scene.toShadow : scene.toClip) * seen;
}
