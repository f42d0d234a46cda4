// Shows column x or element x of what composite_varyings.vert passes on.

layout(location=0) in float2 turned[2];
layout(location=2) in float2 pairs[2];
layout(location=4) flat in int counts[2];

layout(location=0) out float4 color;

void main() {
    int x = int(sk_FragCoord.x);
    color = float4(turned[x], pairs[x].y, counts[x]);
}
