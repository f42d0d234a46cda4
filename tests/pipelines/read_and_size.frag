// A combined sampler, read without its sampler.

layout(binding=0) sampler2D image;

void main() {
    sk_FragColor = half4(textureRead(image, uint2(sk_FragCoord.xy) + uint2(10, 5)).xy, textureSize(image));
}
