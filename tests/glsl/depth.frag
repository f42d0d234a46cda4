#version 450
// The two depths differ by less than a `half` can tell.
layout(binding = 0) uniform sampler2D depths;
layout(location = 0) out vec4 color;
layout(origin_upper_left) in vec4 gl_FragCoord;
layout(depth_greater) out float gl_FragDepth;

#define LIT(depth) ((depth) < 1.0001 ? 1.0 : 0.0)

void main() {
    mediump float depth = texture(depths, gl_FragCoord.xy / textureSize(depths, 0)).x;
    color = vec4(LIT(depth), dFdy(gl_FragCoord.y) * gl_FragCoord.y, gl_FrontFacing, gl_SampleMaskIn[0]);
    gl_SampleMask[0] = ~0;
    gl_FragDepth = 1.0;
}
