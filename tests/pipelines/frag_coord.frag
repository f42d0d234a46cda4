// Shows all of sk_FragCoord.

layout(location=0) out float4 color;

void main() {
    color = sk_FragCoord;
}
