#extension skslc_vulkan : enable

void main() {
    sk_Position = vec4(0.0, 0.0, 0.0, 1.0);
    sk_PointSize = 4.0;
}
