#version 460 core
#include <flutter/runtime_effect.glsl>
precision mediump float;

layout(location = 0) uniform vec2 uSize = vec2(4, 3);
uniform sampler2D uImage; // the widget

layout(location = 0) out vec4 fragColor;

void main() {
    vec2 uv = FlutterFragCoord().xy / uSize;
#ifdef IMPELLER_TARGET_OPENGLES
    uv.y = 1.0 - uv.y;
#endif
    fragColor = texture(uImage, uv) / 4.0;
}
