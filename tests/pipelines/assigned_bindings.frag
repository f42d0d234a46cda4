// Loose uniforms take binding 0, though declared last. The rest take the lowest that is free.

uniform sampler2D atTwo;
layout(binding=1) uniform Explicit { half atOne; };
readonly buffer Assigned { half atThree; };
uniform half atZero;

void main() {
    sk_FragColor = half4(atZero, sample(atTwo, float2(0.5)).r, atOne, atThree);
}
