// A bit of everything, and text that assembly must quote: "é", \n and a last backslash \
uniform half4 tint;
uniform int steps;
sampler2D image;
in float2 uv;

struct Tap { float2 at; half weight; };

noinline half4 fetch(Tap tap) { return sample(image, tap.at) * tap.weight; }

void main() {
    half4 sum = half4(-0.0, 0.1, 1e-30, 65504);
    for (int i = -3; i < steps; i++) {
        switch (i) {
            case -1: sum = sqrt(sum); break;
            default: sum += fetch(Tap(uv + float(i) * sk_FragCoord.xy * 3e38, 1.0 / 3.0));
        }
    }
    sk_FragColor = sum * tint + sampleLod(image, uv, 2) + half(uint(steps) & 0xFFFFFFF0);
}
