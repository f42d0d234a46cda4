#extension skslc_vulkan : enable

layout(constant_id = 9) const float UNUSED = 0.5;
layout(constant_id = 4) const bool DOUBLED = false;
layout(constant_id = 2) const int EXTRA = 1;

layout(set = 2, binding = 5) uniform Both {
    float scale;
    float blue;
};

layout(push_constant) uniform Late {
    layout(offset = 16) float alpha;
};

layout(binding = 3) sampler2D image;

flat in float2 redAndGreen;
out float4 colour;

void main() {
    colour = float4(redAndGreen, blue + texture(image, float2(0.5)).b, alpha * (DOUBLED ? 2 : 1) + float(EXTRA));
}
