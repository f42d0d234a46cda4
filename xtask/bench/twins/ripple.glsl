// Rings spreading across a pool from a drop at its centre.

#version 450

layout(set = 0, binding = 0) uniform Uniforms {
    vec2 resolution;  // of the target, in pixels
    float time;       // in seconds
};

layout(location = 0) out vec4 fragColour;

void main() {
    vec2 coord = gl_FragCoord.xy;
    vec2 p = (coord - 0.5 * resolution) / resolution.y;
    float radius = length(p);
    float wave = sin(60.0 * sqrt(radius) - 4.0 * time) * exp(-3.0 * radius);
    vec3 water = mix(vec3(0.10, 0.62, 0.74), vec3(0.02, 0.12, 0.32), clamp(radius, 0.0, 1.0));
    fragColour = vec4(water + 0.25 * wave + 0.6 * pow(max(wave, 0.0), 4.0), 1.0);
}
