// Sampling with a given level or given gradients, which is allowed in divergent code.

layout(binding=0) sampler2D image;

void main() {
    const float2 at = float2(0.78, 0.3);
    switch (int(sk_FragCoord.x)) {
        case 0: sk_FragColor = sampleLod(image, at, 0); break;
        case 1: sk_FragColor = sampleLod(image, at, 2); break;
        case 2: sk_FragColor = sampleLod(image, float3(at * 4, 4), 1); break;
        case 3: sk_FragColor = sampleGrad(image, at, float2(0.125, 0), float2(0, 0.25)); break;
        case 4: sk_FragColor = sampleGrad(image, at, float2(0.5, 0), float2(0, 1)); break;
        default: sk_FragColor = sampleLod(image, float2(2, -1), 0);
    }
}
