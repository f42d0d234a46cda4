// Both stages sample one texture.

layout(binding=0) sampler2D image;

layout(location=0) flat in half2 texel;

void main() {
    sk_FragColor = half4(texel, sampleLod(image, float2(0.6, 0.9), 0).xy);
}
