// `sample` chooses the level from how fast the coordinates change, and from the bias.

layout(binding=0) sampler2D image;
layout(binding=1) samplerExternalOES video;

layout(location=0) out half4 plain;
layout(location=1) out half4 projected;
layout(location=2) out half4 biased;
layout(location=3) out half4 biasedVideo;

void main() {
    float2 oneToOne = sk_FragCoord.xy / float2(16, 8);
    plain = half4(sample(image, oneToOne).xz, sample(video, oneToOne).yw).xzyw;
    projected = sample(image, float3(oneToOne, 0.5));
    biased = half4(sample(image, float3(oneToOne, 0.25)).xy, sample(image, float3(oneToOne * 3, 3), 2).zw);
    biasedVideo = sample(video, oneToOne, 1);
}
