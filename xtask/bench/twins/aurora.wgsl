// Northern lights over a mountain lake.
//
// The aurora is a stack of horizontal slices through one folded sheet. Seen from below, the
// slices line up into curtains.

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

const SLICES = 48;
const SHORE = -0.24;  // height of the waterline on the screen

// A pseudo-random number from 0 to 1 for a grid point.
fn random(cell: vec2f) -> f32 {
    let a = fract(cell * vec2f(0.3719, 0.6173) + vec2f(0.271, 0.649)) * 23.0;
    return fract((a.x + a.y) * (a.x + 7.0) * (a.y + 3.0));
}

// Smooth value noise from 0 to 1.
fn noise(p: vec2f) -> f32 {
    let cell = floor(p);
    let f = p - cell;
    let w = f * f * (3.0 - 2.0 * f);
    let below = mix(random(cell), random(cell + vec2f(1.0, 0.0)), w.x);
    let above = mix(random(cell + vec2f(0.0, 1.0)), random(cell + 1.0), w.x);
    return mix(below, above, w.y);
}

// How brightly the sheet glows above a point on the ground.
fn sheet(ground: vec2f) -> f32 {
    let fold = noise(0.55 * ground + vec2f(0.06 * uniforms.time, 3.0)) + 0.3 * noise(1.7 * ground - 0.1 * uniforms.time);
    let across = sin(1.5 * ground.y + 1.1 * ground.x + 4.4 * fold + 1.2);
    let rays = 0.35 + noise(vec2f(22.0 * ground.x + 0.5 * uniforms.time, ground.y));
    return rays * exp(-22.0 * across * across);
}

// Adds up the slices that a view ray passes: oxygen green low down, violet higher up.
fn aurora(p: vec2f, dither: f32) -> vec3f {
    let rise = p.y - SHORE + 0.12;
    var light = vec3f(0.0);
    for (var i = 0; i < SLICES; i++) {
        let height = (f32(i) + dither) / f32(SLICES);
        let ground = vec2f(p.x, 1.0) * (1.0 + 0.8 * height) / rise;
        let tint = mix(vec3f(0.03, 1.0, 0.32), vec3f(0.75, 0.1, 1.3), smoothstep(0.1, 0.8, height));
        light += tint * sheet(ground) * exp(-3.2 * height) * smoothstep(0.0, 0.06, height);
    }
    return light * smoothstep(0.15, 0.45, rise) * 7.0 / f32(SLICES);
}

// At most one twinkling star in each square of a grid.
fn stars(p: vec2f) -> f32 {
    let cell = floor(45.0 * p);
    let centre = 0.2 + 0.6 * vec2f(random(cell + 11.0), random(cell + 29.0));
    let size = pow(random(cell), 14.0);
    let twinkle = 0.75 + 0.25 * sin(3.0 * uniforms.time + 40.0 * centre.x);
    return size * twinkle * (1.0 - smoothstep(0.0, 0.16, distance(45.0 * p - cell, centre)));
}

// The height of a mountain range above the waterline.
fn ridge(x: f32, range: f32) -> f32 {
    var height = 0.0;
    var scale = 1.0;
    for (var octave = 0; octave < 6; octave++) {
        height += (1.0 - abs(2.0 * noise(vec2f(1.6 * x * scale, range)) - 1.0)) / scale;
        scale *= 2.2;
    }
    return 0.1 * height;
}

// Everything above the water.
fn scenery(p: vec2f, dither: f32) -> vec3f {
    let height = p.y - SHORE;
    var colour = mix(vec3f(0.012, 0.05, 0.09), vec3f(0.002, 0.004, 0.022), saturate(1.8 * height));
    colour += aurora(p, dither) + stars(p);

    let pixel = 1.0 / uniforms.resolution.y;
    let behind = smoothstep(-pixel, pixel, height - ridge(p.x + 4.0, 2.0));
    colour = mix(vec3f(0.006, 0.02, 0.036) * (1.3 - 4.0 * height), colour, behind);
    let front = smoothstep(-pixel, pixel, height - ridge(p.x, 7.0) * (0.1 + 0.8 * abs(p.x)));
    return mix(vec3f(0.001, 0.004, 0.008), colour, front);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let coord = position.xy;
    var p = vec2f(1.0, -1.0) * (coord - 0.5 * uniforms.resolution) / uniforms.resolution.y;

    // The lake mirrors the scenery, darker and broken up by a light breeze.
    var strength = 1.0;
    if p.y < SHORE {
        let depth = SHORE - p.y;
        let swell = noise(vec2f(2.0 * p.x, 14.0) / (depth + 0.2) * vec2f(1.0, 2.0) + uniforms.time) - 0.5;
        p = vec2f(p.x + 0.06 * depth * swell, SHORE + depth * (1.5 + 0.25 * swell));
        strength = 0.5;
    }

    let colour = strength * scenery(p, random(coord));
    return vec4f(sqrt(1.0 - exp(-colour)), 1.0);
}
