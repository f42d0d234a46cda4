// Paints every fragment white.

void main() {
    sk_FragColor = half4(1);
}
