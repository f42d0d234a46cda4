// Shows what varyings.vert passes on.

layout(location=0) noperspective in float linear;
layout(location=1) flat in int provokingId;
layout(location=2) in float corrected;
layout(location=4) flat in half2 provokingPair;

layout(location=0) out float4 color;

void main() {
    color = float4(corrected, linear, provokingId, provokingPair.x + provokingPair.y);
}
