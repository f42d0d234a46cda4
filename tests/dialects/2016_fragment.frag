#version 330 core
// GLSL's names, and integers that become floats by themselves.
precision mediump float;
layout(std140, binding=0) uniform Params { int bands; ivec2 size; };
uniform sampler2D image;
varying highp vec2 uv;

float scale(float x, float by) { return x * by; }
float scale(vec2 v) { return length(v); }
float ratio() { return size.x; }

void main() {
    vec2 cell = gl_FragCoord.xy / size;
    float mixed = bands > 2 ? bands : 0.5;
    mixed *= bands;
    mixed += (bands + 1) * 0.25 + scale(bands, size.y) + mod(bands, 2.5) + scale(size);
    const float weights[] = float[](0.25f, 0.5f, 0.25f);
    vec2 shift = {0.5, 0.25,};
    @if (gl_FrontFacing) { mixed = -mixed; }
    gl_FragColor = texture(image, uv + cell) * mixed + texture2D(image, shift, 1.0) * weights[1]
                 + textureLod(image, uv, bands) + texelFetch(image, size / 2, 0) * ratio();
}
