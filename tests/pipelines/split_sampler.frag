// A `webgpu` sampler becomes a texture and a sampler, also when it is passed to a function.

layout(webgpu, texture=3, sampler=1) sampler2D image;

noinline half4 secondLevel(sampler2D from) { return sampleLod(from, float2(0.78, 0.3), 1); }

void main() {
    sk_FragColor = sk_FragCoord.x < 1 ? secondLevel(image) : textureRead(image, uint2(5, 4));
}
