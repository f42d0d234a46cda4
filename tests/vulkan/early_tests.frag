#extension skslc_vulkan : enable
// draw: width=4 depth=0.5
// depths: 0.125 0.375 0.5 0.5
// refused: wgsl

layout(early_fragment_tests) in;

void main() {
    // A fragment that fails never runs, and one that is discarded has already written its depth.
    expect(sk_FragCoord.x < 2.0, true);
    if (sk_FragCoord.x < 1.0) discard;
}
