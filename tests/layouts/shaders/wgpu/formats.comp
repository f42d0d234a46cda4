// Every format of a storage texture.
#extension skslc_vulkan : enable

layout(local_size_x = 1) in;

layout(rgba32f) writeonly image2D rgba32f;
layout(rgba16f) writeonly image2D rgba16f;
layout(rg32f) writeonly image2D rg32f;
layout(rg16f) writeonly image2D rg16f;
layout(r32f) writeonly image2D r32f;
layout(r16f) writeonly image2D r16f;
layout(rgba16) writeonly image2D rgba16;
layout(rgba8) writeonly image2D rgba8;
layout(rg16) writeonly image2D rg16;
layout(rg8) writeonly image2D rg8;
layout(r16) writeonly image2D r16;
layout(r8) writeonly image2D r8;
layout(rgba16_snorm) writeonly image2D rgba16_snorm;
layout(rgba8_snorm) writeonly image2D rgba8_snorm;
layout(rg16_snorm) writeonly image2D rg16_snorm;
layout(rg8_snorm) writeonly image2D rg8_snorm;
layout(r16_snorm) writeonly image2D r16_snorm;
layout(r8_snorm) writeonly image2D r8_snorm;
layout(rgba32i) writeonly iimage2D rgba32i;
layout(rgba16i) writeonly iimage2D rgba16i;
layout(rgba8i) writeonly iimage2D rgba8i;
layout(rg32i) writeonly iimage2D rg32i;
layout(rg16i) writeonly iimage2D rg16i;
layout(rg8i) writeonly iimage2D rg8i;
layout(r32i) writeonly iimage2D r32i;
layout(r16i) writeonly iimage2D r16i;
layout(r8i) writeonly iimage2D r8i;
layout(rgba32ui) writeonly uimage2D rgba32ui;
layout(rgba16ui) writeonly uimage2D rgba16ui;
layout(rgba8ui) writeonly uimage2D rgba8ui;
layout(rg32ui) writeonly uimage2D rg32ui;
layout(rg16ui) writeonly uimage2D rg16ui;
layout(rg8ui) writeonly uimage2D rg8ui;
layout(r32ui) writeonly uimage2D r32ui;
layout(r16ui) writeonly uimage2D r16ui;
layout(r8ui) writeonly uimage2D r8ui;
layout(r11f_g11f_b10f) writeonly image2D r11f_g11f_b10f;
layout(rgb10_a2) writeonly image2D rgb10_a2;
layout(rgb10_a2ui) writeonly uimage2D rgb10_a2ui;

void main() {}
