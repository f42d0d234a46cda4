// A run-time index into an array of blocks needs a capability.
uniform Layer { half4 color; } layers[3];
uniform int top;

void main() {
    sk_FragColor = layers[top].color;
}
