// One value under each kind of interpolation. The inputs are not in order of location.

layout(location=3) in float weight;
layout(location=0) in float3 corner;
layout(location=1) in int id;

layout(location=2) out float corrected;
layout(location=0) noperspective out float linear;
layout(location=1) flat out int provokingId;
layout(location=4) flat out half2 provokingPair;

void main() {
    corrected = weight;
    linear = corrected;
    provokingId = id;
    provokingPair = half2(id, 3);
    sk_Position = float4(corner.xy, 0, 1);
    sk_Position *= corner.z;
}
