// Reads the pixel that it is about to replace.

layout(input_attachment_index=0, binding=2) subpassInput destination;

void main() {
    sk_FragColor = subpassLoad(destination).bgra + 1;
}
