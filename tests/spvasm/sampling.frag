// A third coordinate makes a sample projective.
sampler2D image;
in float3 at;

void main() {
    sk_FragColor = sample(image, at) + sampleLod(image, at.xy, 2);
}
