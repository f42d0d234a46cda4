// Raises columns of basalt from the sea: one instance for each cell of a honeycomb.
#extension skslc_vulkan : enable
#include "noise.sksl"

layout(local_size_x = 8, local_size_y = 8) in;

struct Column {
    float4 place;  // the middle of its top, and its radius
    float4 stone;  // its colour, and a number of its own
};

buffer Columns {
    Column all[];
} columns;

float hill(float2 p, float2 centre, float2 size) {
    float2 d = (p - centre) / size;
    return exp(-dot(d, d));
}

void main() {
    uint2 count = sk_NumWorkgroups.xy * 8u, id = sk_GlobalInvocationID.xy;
    float2 cell = float2(id) - float2(count) / 2;
    float2 p = float2(cell.x + 0.5 * float(id.y % 2u), cell.y * 0.866);

    float cliff = 10.5 * smoothstep(0.1, 0.9, hill(p, float2(13, -9), float2(9, 9)));
    float stack = 7.5 * hill(p, float2(-7, -4), float2(2.4, 2.8)) + 6 * hill(p, float2(-11, -21), float2(2.2));
    float causeway = 2.1 * hill(p, float2(7, 1), float2(10, 9)) + 1.7 * hill(p, float2(-1, 13), float2(3.5, 4.5));
    float own = hash(cell), height = (cliff + stack + causeway) * (0.7 + 0.5 * noise(p / 2.5));
    height += (own - 0.5) * (0.5 + 0.16 * height) - 0.8;

    float3 stone = mix(float3(0.09, 0.09, 0.1), float3(0.3, 0.21, 0.14), hash(cell + 99));
    float radius = height > 0.05 ? 0.565 : 0;
    columns.all[id.y * count.x + id.x] = Column(float4(p.x, height, p.y, radius), float4(stone, own));
}
