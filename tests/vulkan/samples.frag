#extension skslc_vulkan : enable
// draw: multisampled
// refused: webgpu

layout(location = 0) smooth in vec2 centre;
layout(location = 1) sample in vec2 own;
const vec2 STANDARD[] = vec2[](vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.125, 0.625), vec2(0.625, 0.875));

void main() {
    expect(own, STANDARD[sk_SampleID]);
    expect(step(0.0, centre), vec2(1.0));
    expect(sk_SamplePosition, STANDARD[sk_SampleID]);
    expect(interpolateAtSample(centre, 2), STANDARD[2]);
    expect(interpolateAtOffset(centre.y, vec2(0.125, -0.25)), 0.25);
}
