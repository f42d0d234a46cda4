#extension skslc_vulkan : enable

layout(location = 0) in mat3x2 model;
layout(location = 3) in float after;
layout(location = 0) out Surface {
    flat int material;
    noperspective float screen;
    float world;
    vec2 grid[2][2];
    flat mat2 turn;
} surface;

void main() {
    // The second corner is three times as far away as the others.
    float x = sk_VertexID == 1 ? 3.0 : -1.0, w = sk_VertexID == 1 ? 3.0 : 1.0;
    sk_Position = vec4(x, sk_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0) * w;
    surface.material = int(after) + sk_VertexID;
    surface.screen = surface.world = x + 1.0;
    surface.grid = vec2[2][2](vec2[](model[0], model[1]), vec2[](model[2], model * vec3(1.0)));
    surface.turn = mat2(model);
}
