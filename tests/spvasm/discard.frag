// `discard` ends its block.
in half4 color;

void main() {
    if (color.a == 0) {
        discard;
    }
    sk_FragColor = color;
}
