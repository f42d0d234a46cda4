// options: --target-env webgpu
// A combined sampler is split, and the elements of a uniform array are widened.
uniform float2 corners[2];
sampler2D image;

void main() {
    sk_FragColor = sample(image, corners[1]);
}
