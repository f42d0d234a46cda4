// Flipping changes y, and dFdy with it, so the derivative of y stays positive.

uniform float one;

noinline float height() { return sk_FragCoord.y * one; }

void main() {
    sk_FragColor = half4(sk_FragCoord.xy, dFdy(height() * 3), dFdy(sk_FragCoord.xy * 2).y);
}
