// One function serves two samplers, inlined or not, directly or through another.

layout(binding=0) sampler2D wide;
layout(binding=1) sampler2D tall;

noinline half4 lastTexel(sampler2D image) { return textureRead(image, textureSize(image) - 1); }

noinline half4 middle(sampler2D image) { return sample(image, float2(0.6)); }

half4 middleOfSecond(sampler2D first, sampler2D second) { return middle(second); }

void main() {
    half4 texels[4] =
        half4[4](lastTexel(wide), lastTexel(tall), middleOfSecond(tall, wide), middleOfSecond(wide, tall));
    sk_FragColor = texels[int(sk_FragCoord.x)];
}
