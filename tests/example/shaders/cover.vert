// One triangle that covers the target. An effect needs no more.

void main() {
    sk_Position = float4(sk_VertexID == 1 ? 3 : -1, sk_VertexID == 2 ? 3 : -1, 0, 1);
}
