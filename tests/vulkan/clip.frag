#extension skslc_vulkan : enable
// draw: width=4
// reds: - 1 1 -

layout(location = 0) out vec4 color;

void main() { color = vec4(1.0); }
