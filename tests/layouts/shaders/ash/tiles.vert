#extension skslc_vulkan : enable

layout(set = 2, binding = 5) uniform Both {
    float scale;
};

layout(push_constant) uniform Early {
    float red;
};

in float2x2 transform;
in float2 corner;
layout(location = 7) in int number;

flat out float2 redAndGreen;

void main() {
    redAndGreen = float2(red * scale, number);
    sk_Position = (transform[0] + transform[1] * corner).xy01;
}
