// A point at (5.5, 1.5) in pixels. The adjustment respects w, and sets z to zero.

uniform float4 sk_RTAdjust;

void main() {
    sk_Position = float4(11, 3, 1, 2);
    sk_PointSize = 1;
}
