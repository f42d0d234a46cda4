#version 450 core
#extension GL_ARB_separate_shader_objects : enable
#pragma optimize(on)

#define GROUP 2
#define FIRST 0
const uint SLOT = FIRST + 1u;
layout(local_size_x = GROUP, LOCAL_SIZE_Y = (SLOT * 4 - 3)) in;
layout(row_major, std430) buffer;

layout(binding = 3) layout(binding = FIRST) buffer Words {
    uint one;
    mat2 square;
    float results[];
} words;

struct Light { vec2 place; float gains[2]; };
const Light lights[] = {
    { {1, 2}, {3, 4} },  // the first
    { vec2(5), float[](6, 7) },
};
const mat2 turn = { {0, 1}, {-1, 0} }, same = { vec2(1, 0), vec2(0, 1) };
int grid[][2] = { {1, 2}, {3, 4}, {5, 6} };
float sparse[];
layout(constant_id = 7) const int TAPS = 2;
float taps[TAPS];
shared float[GROUP] tile;

// These are computed when the shader runs.
float scale = float(words.one) * 2.0, twice = scale * 2.0;
const float infinite = 1.0 / 0.0;

float saturate(float x) { return x + 10.0; }
float sample_of(float workgroup) { if (workgroup > 0.0) return workgroup; }

void main() {
    const uint me = gl_LocalInvocationID.x;
    tile[me] = me + twice;
    barrier();
    if (gl_LocalInvocationIndex != 0) return;
    float weights[TAPS + 1];
    sparse[2] = taps[1] = weights[2] = 9.0;
    vec3 wide = { 1, 2, 3 };
    float values[] = {
        lights[words.one].gains[1], lights[0].place.y, (turn * same)[1].x, grid[2][words.one], sparse[2] + taps[1] + weights[2],
        tile[1], float(infinite > 1e38), saturate(2.0), sample_of(scale), vec2(wide).y, vec3(turn).z,
        gl_WorkGroupSize.x + gl_NumWorkGroups.x + gl_WorkGroupID.x
    };
    for (int i = 0; i < values.length(); i++) words.results[i] = values[i];
    if (words.one == 0) words.one = 1u / FIRST + 1u % FIRST + (1u << 32);
    words.square = mat2(1, 2, 3, 4);
}
