// Rings spreading across a pool from a drop at its centre.

struct Uniforms {
    resolution: vec2f,  // of the target, in pixels
    time: f32,          // in seconds
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let coord = position.xy;
    let p = (coord - 0.5 * uniforms.resolution) / uniforms.resolution.y;
    let radius = length(p);
    let wave = sin(60.0 * sqrt(radius) - 4.0 * uniforms.time) * exp(-3.0 * radius);
    let water = mix(vec3f(0.10, 0.62, 0.74), vec3f(0.02, 0.12, 0.32), saturate(radius));
    return vec4f(water + 0.25 * wave + 0.6 * pow(max(wave, 0.0), 4.0), 1.0);
}
