// Shows sk_Clockwise.

uniform half one;

void main() {
    sk_FragColor = half4(sk_Clockwise ? one : 0);
}
