// Both stages read one block of push constants.

layout(vulkan, push_constant) uniform Pushed {
    float forVertex[2];
    float3 forFragment;
};

layout(location=0) flat out float passed;

void main() {
    passed = forVertex[1];
    sk_Position = float4(sk_VertexID == 1 ? 3.0 : -1.0, sk_VertexID == 2 ? 3.0 : -1.0, 0, 1);
}
