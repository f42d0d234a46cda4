// One triangle that covers the target.

void main() {
    sk_Position = float4(sk_VertexID == 1 ? 3.0 : -1.0, sk_VertexID == 2 ? 3.0 : -1.0, 0.25, 1);
}
