#extension skslc_vulkan : enable

layout(set = 2, binding = 0) uniform Both {
    float3 offset;
};

layout(set = 2, binding = 1) readonly buffer Lengths {
    float4 first;
    float rest[];
};

// Only the fragment program uses it.
layout(set = 2, binding = 2) buffer Hits {
    uint hits;
};

layout(push_constant) uniform Push {
    float scale;
};

in float3x3 turn;
in uint2 cell;
in int weights[2];

out float3 ray;

void main() {
    ray = turn * offset * scale * rest[cell.x] * float(weights[1]);
    sk_Position = first;
}
