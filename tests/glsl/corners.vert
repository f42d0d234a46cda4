#version 460

out gl_PerVertex {
    vec4 gl_Position;
    float gl_ClipDistance[2];
};

layout(location = 0) out vec4 tint;
invariant gl_Position, tint;

vec2 corners[3] = { {-1, -1}, {3, -1}, {-1, 3} };

void main() {
    tint = vec4(corners[gl_VertexIndex], gl_InstanceIndex + gl_BaseInstance + gl_BaseVertex + gl_DrawID, 1);
    gl_Position = vec4(corners[gl_VertexIndex], 0, 1);
    for (int i = 0; i < 2; i++) gl_ClipDistance[i] = corners[gl_VertexIndex][i] + 0.5;
    if (gl_VertexIndex > 0) return;
    tint.a = 2.0;
}
