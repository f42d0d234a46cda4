// Both stages sample one texture.

layout(binding=0) sampler2D image;

layout(location=0) flat out half2 texel;

void main() {
    texel = sampleLod(image, float2(0.78, 0.3), 1).xy;
    sk_Position = float4(sk_VertexID == 1 ? 3.0 : -1.0, sk_VertexID == 2 ? 3.0 : -1.0, 0, 1);
}
