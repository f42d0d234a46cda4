#extension skslc_vulkan : enable

layout(location = 0) in Surface {
    flat int material;
    noperspective float screen;
    float world;
    vec2 grid[2][2];
    flat mat2 turn;
} surface;

void main() {
    expect(surface.material, 31);
    expect(vec2(surface.screen, surface.world), vec2(1.0, 0.4));
    expect(vec4(surface.grid[0][1], surface.grid[1][1]), vec4(11.0, 12.0, 33.0, 36.0));
    expect(surface.grid[surface.material - 30][0], vec2(21.0, 22.0));
    expect(surface.turn[1], vec2(11.0, 12.0));
}
