// Uniform blocks are std140 and push constants std430.
layout(set = 1, binding = 2) uniform Scene { float weights[2]; };
layout(vulkan, push_constant) uniform Draw { float offsets[2]; };
out float result;

void main() {
    result = weights[1] + offsets[1];
}
