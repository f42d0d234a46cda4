// One step of a gravity simulation in which every body pulls on every other.
//
// A workgroup loads the bodies a tile at a time into shared memory, so it reads each from the
// buffer once, not once per invocation. Dispatch one workgroup for every 64 bodies.

const TILE: u32 = 64;

struct Body {
    position: vec3f,
    mass: f32,
    velocity: vec3f,
}

struct Settings {
    count: u32,
    timeStep: f32,
    gravity: f32,
    softening: f32,  // above zero; keeps close encounters finite
}

@group(0) @binding(0) var<uniform> settings: Settings;

@group(0) @binding(1) var<storage, read> before: array<Body>;
@group(0) @binding(2) var<storage, read_write> after: array<Body>;

var<workgroup> tile: array<vec4f, TILE>;  // position and mass

// The acceleration of a body at `position` towards another, per unit of gravity.
fn pull(position: vec3f, other: vec4f) -> vec3f {
    let offset = other.xyz - position;
    let closeness = inverseSqrt(dot(offset, offset) + settings.softening);
    return offset * (other.w * closeness * closeness * closeness);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let index = id.x;

    // Invocations past the last body still help to load tiles, and must reach every barrier.
    var body = before[min(index, settings.count - 1)];
    var acceleration = vec3f(0.0);
    for (var start = 0u; start < settings.count; start += TILE) {
        var loaded = vec4f(0.0);
        if start + lane < settings.count {
            loaded = vec4f(before[start + lane].position, before[start + lane].mass);
        }
        tile[lane] = loaded;
        workgroupBarrier();

        for (var i = 0u; i < TILE; i++) {
            acceleration += pull(body.position, tile[i]);
        }
        workgroupBarrier();
    }

    // Moving with the new velocity keeps orbits from spiralling outwards.
    if index < settings.count {
        body.velocity += acceleration * settings.gravity * settings.timeStep;
        body.position += body.velocity * settings.timeStep;
        after[index] = body;
    }
}
