#extension skslc_vulkan : enable
// draw: multisampled
// refused: webgpu

layout(location = 0) in vec2 centre;
layout(location = 1) centroid in vec2 covered;

void main() {
    expect(vec4(centre, covered), vec4(0.5, 0.5, 0.125, 0.625));
    expect(interpolateAtCentroid(centre), vec2(0.125, 0.625));
}
