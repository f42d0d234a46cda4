// Northern lights over a mountain lake.
//
// The aurora is a stack of horizontal slices through one folded sheet. Seen from below, the
// slices line up into curtains.

#version 450

layout(set = 0, binding = 0) uniform Uniforms {
    vec2 resolution;
    float time;
};

layout(location = 0) out vec4 fragColour;

const int SLICES = 48;
const float SHORE = -0.24;  // height of the waterline on the screen

// A pseudo-random number from 0 to 1 for a grid point.
float random(vec2 cell) {
    vec2 a = fract(cell * vec2(0.3719, 0.6173) + vec2(0.271, 0.649)) * 23.0;
    return fract((a.x + a.y) * (a.x + 7.0) * (a.y + 3.0));
}

// Smooth value noise from 0 to 1.
float noise(vec2 p) {
    vec2 cell = floor(p);
    vec2 f = p - cell;
    vec2 w = f * f * (3.0 - 2.0 * f);
    float below = mix(random(cell), random(cell + vec2(1.0, 0.0)), w.x);
    float above = mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), w.x);
    return mix(below, above, w.y);
}

// How brightly the sheet glows above a point on the ground.
float sheet(vec2 ground) {
    float fold = noise(0.55 * ground + vec2(0.06 * time, 3.0)) + 0.3 * noise(1.7 * ground - 0.1 * time);
    float across = sin(1.5 * ground.y + 1.1 * ground.x + 4.4 * fold + 1.2);
    float rays = 0.35 + noise(vec2(22.0 * ground.x + 0.5 * time, ground.y));
    return rays * exp(-22.0 * across * across);
}

// Adds up the slices that a view ray passes: oxygen green low down, violet higher up.
vec3 aurora(vec2 p, float dither) {
    float rise = p.y - SHORE + 0.12;
    vec3 light = vec3(0.0);
    for (int i = 0; i < SLICES; i++) {
        float height = (float(i) + dither) / float(SLICES);
        vec2 ground = vec2(p.x, 1.0) * (1.0 + 0.8 * height) / rise;
        vec3 tint = mix(vec3(0.03, 1.0, 0.32), vec3(0.75, 0.1, 1.3), smoothstep(0.1, 0.8, height));
        light += tint * sheet(ground) * exp(-3.2 * height) * smoothstep(0.0, 0.06, height);
    }
    return light * smoothstep(0.15, 0.45, rise) * 7.0 / float(SLICES);
}

// At most one twinkling star in each square of a grid.
float stars(vec2 p) {
    vec2 cell = floor(45.0 * p);
    vec2 centre = 0.2 + 0.6 * vec2(random(cell + 11.0), random(cell + 29.0));
    float size = pow(random(cell), 14.0);
    float twinkle = 0.75 + 0.25 * sin(3.0 * time + 40.0 * centre.x);
    return size * twinkle * (1.0 - smoothstep(0.0, 0.16, distance(45.0 * p - cell, centre)));
}

// The height of a mountain range above the waterline.
float ridge(float x, float range) {
    float height = 0.0;
    float scale = 1.0;
    for (int octave = 0; octave < 6; octave++) {
        height += (1.0 - abs(2.0 * noise(vec2(1.6 * x * scale, range)) - 1.0)) / scale;
        scale *= 2.2;
    }
    return 0.1 * height;
}

// Everything above the water.
vec3 scenery(vec2 p, float dither) {
    float height = p.y - SHORE;
    vec3 colour = mix(vec3(0.012, 0.05, 0.09), vec3(0.002, 0.004, 0.022), clamp(1.8 * height, 0.0, 1.0));
    colour += aurora(p, dither) + stars(p);

    float pixel = 1.0 / resolution.y;
    float behind = smoothstep(-pixel, pixel, height - ridge(p.x + 4.0, 2.0));
    colour = mix(vec3(0.006, 0.02, 0.036) * (1.3 - 4.0 * height), colour, behind);
    float front = smoothstep(-pixel, pixel, height - ridge(p.x, 7.0) * (0.1 + 0.8 * abs(p.x)));
    return mix(vec3(0.001, 0.004, 0.008), colour, front);
}

void main() {
    vec2 coord = gl_FragCoord.xy;
    vec2 p = vec2(1.0, -1.0) * (coord - 0.5 * resolution) / resolution.y;

    // The lake mirrors the scenery, darker and broken up by a light breeze.
    float strength = 1.0;
    if (p.y < SHORE) {
        float depth = SHORE - p.y;
        float swell = noise(vec2(2.0 * p.x, 14.0) / (depth + 0.2) * vec2(1.0, 2.0) + time) - 0.5;
        p = vec2(p.x + 0.06 * depth * swell, SHORE + depth * (1.5 + 0.25 * swell));
        strength = 0.5;
    }

    vec3 colour = strength * scenery(p, random(coord));
    fragColour = vec4(sqrt(1.0 - exp(-colour)), 1.0);
}
