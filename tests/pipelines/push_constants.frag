// Both stages read one block of push constants.

layout(vulkan, push_constant) uniform Pushed {
    float forVertex[2];
    float3 forFragment;
};

layout(location=0) flat in float passed;

void main() {
    sk_FragColor = half4(passed, forFragment);
}
