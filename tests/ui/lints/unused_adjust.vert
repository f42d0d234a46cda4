// The compiler itself uses `sk_RTAdjust`.

uniform float4 sk_RTAdjust;

void main() { sk_Position = float4(1); }
