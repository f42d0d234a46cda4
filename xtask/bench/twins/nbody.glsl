// One step of a gravity simulation in which every body pulls on every other.
//
// A workgroup loads the bodies a tile at a time into shared memory, so it reads each from the
// buffer once, not once per invocation. Dispatch one workgroup for every 64 bodies.

#version 450

layout(local_size_x = 64) in;

const uint TILE = 64;

struct Body {
    vec3 position;
    float mass;
    vec3 velocity;
};

layout(set = 0, binding = 0) uniform Settings {
    uint count;
    float timeStep;
    float gravity;
    float softening;  // above zero; keeps close encounters finite
} settings;

layout(set = 0, binding = 1) readonly buffer Before {
    Body before[];
};

layout(set = 0, binding = 2) buffer After {
    Body after[];
};

shared vec4 tile[TILE];  // position and mass

// The acceleration of a body at `position` towards another, per unit of gravity.
vec3 pull(vec3 position, vec4 other) {
    vec3 offset = other.xyz - position;
    float closeness = inversesqrt(dot(offset, offset) + settings.softening);
    return offset * (other.w * closeness * closeness * closeness);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint lane = gl_LocalInvocationIndex;

    // Invocations past the last body still help to load tiles, and must reach every barrier.
    Body body = before[min(index, settings.count - 1)];
    vec3 acceleration = vec3(0.0);
    for (uint start = 0; start < settings.count; start += TILE) {
        vec4 loaded = vec4(0.0);
        if (start + lane < settings.count) {
            loaded = vec4(before[start + lane].position, before[start + lane].mass);
        }
        tile[lane] = loaded;
        barrier();

        for (uint i = 0; i < TILE; i++) {
            acceleration += pull(body.position, tile[i]);
        }
        barrier();
    }

    // Moving with the new velocity keeps orbits from spiralling outwards.
    if (index < settings.count) {
        body.velocity += acceleration * settings.gravity * settings.timeStep;
        body.position += body.velocity * settings.timeStep;
        after[index] = body;
    }
}
