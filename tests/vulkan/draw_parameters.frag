#extension skslc_vulkan : enable
// draw: first_vertex=6 first_instance=4
// refused: naga

layout(location = 0) flat in ivec3 parameters;

void main() {
    expect(parameters, ivec3(6, 4, 0));
}
