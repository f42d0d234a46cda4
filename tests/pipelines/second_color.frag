// Writes both colours of dual-source blending. With blending off, the first is what is drawn.

void main() {
    sk_SecondaryFragColor = half4(5, 6, 7, 8);
    sk_FragColor = sk_SecondaryFragColor - 4;
}
