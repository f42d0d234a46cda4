// A marble temple on an island at sunset, ray-marched through a signed distance field.
//
// The camera circles the island. Each pixel traces one ray, and a second where the first meets
// the lake. Surfaces get a soft shadow, ambient occlusion and the light of a golden orb; the sky,
// clouds and hills are painted behind them. The y axis points up and the lake lies at y = 0.

#version 450

layout(set = 0, binding = 0) uniform Uniforms {
    vec2 resolution;
    float time;
};

layout(location = 0) out vec4 fragColour;

const float TAU = 6.2831853;
const vec3 SUN = vec3(-0.80, 0.17, 0.575);  // unit vector towards it
const vec3 SUNLIGHT = vec3(3.4, 1.9, 0.95);

const float BOUNDS = 6.2;  // radius of a sphere around everything solid
const float MISS = 1000.0;
const float COLUMNS = 10.0;
const float FLOOR = 0.86;  // height of the top step
const float EAVES = 2.86;  // height of the columns' tops

const int MARBLE = 0;
const int COPPER = 1;
const int GOLD = 2;
const int ROCK = 3;
const int LEAVES = 4;

// A distance, to the nearest surface or along a ray, and what that surface is made of.
struct Hit {
    float range;
    int material;
};

struct Finish {
    vec3 albedo;
    float gloss;
    float metal;
};

// ---- Noise ----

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

// Five octaves of noise, each turned against the last to hide the grid.
float fractal(vec2 start) {
    vec2 p = start;
    float sum = 0.0;
    float weight = 0.52;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * noise(p);
        p = mat2(1.7, 1.1, -1.1, 1.7) * p;
        weight *= 0.5;
    }
    return sum;
}

// Bumps from -1 to 1 in three dimensions, cheap enough to use at every step of a ray.
float lumps(vec3 p) {
    return dot(sin(p + 1.3 * sin(1.7 * p.yzx)), cos(0.8 * p.zxy)) / 3.0;
}

// ---- Shapes ----

// A rectangle with rounded corners. Given a radius and a height, it makes a cylinder or a ring.
float slab(vec2 p, vec2 halfSize, float rounding) {
    vec2 corner = abs(p) - halfSize + rounding;
    return length(max(corner, vec2(0.0))) + min(max(corner.x, corner.y), 0.0) - rounding;
}

// Folds the plane into one of `count` equal wedges, so that one shape becomes a circle of them.
vec2 wedge(vec2 p, float count) {
    float width = TAU / count;
    float angle = (fract(atan(p.y, p.x) / width) - 0.5) * width;
    return length(p) * vec2(cos(angle), sin(angle));
}

// The union of two shapes, with a fillet of the given size between them.
float weld(float a, float b, float size) {
    float overlap = max(size - abs(a - b), 0.0);
    return min(a, b) - 0.25 * overlap * overlap / size;
}

Hit nearer(Hit a, Hit b) {
    if (a.range < b.range) {
        return a;
    }
    return b;
}

// ---- The scene ----

float steps(vec2 profile) {
    float d = MISS;
    for (int i = 0; i < 4; i++) {
        vec2 size = vec2(1.85 + 0.2 * float(i), FLOOR - 0.13 * float(i));
        d = min(d, slab(profile, size, 0.015));
    }
    return d;
}

// Fluted, tapering columns, each with a round base and a square capital.
float colonnade(vec3 p) {
    vec2 q = wedge(p.xz, COLUMNS) - vec2(1.5, 0.0);
    float radius = length(q);
    float height = (p.y - FLOOR) / (EAVES - FLOOR);

    float flutes = 0.008 * abs(sin(7.0 * atan(q.y, q.x)));
    float thickness = 0.145 - 0.035 * clamp(height, 0.0, 1.0) * clamp(height, 0.0, 1.0) - flutes;
    float shaft = max(radius - thickness, p.y - EAVES);

    float base = slab(vec2(radius, p.y - FLOOR - 0.04), vec2(0.2, 0.045), 0.04);
    float cushion = slab(vec2(radius, p.y - EAVES + 0.1), vec2(0.165, 0.03), 0.03);
    float capital = slab(vec2(max(abs(q.x), abs(q.y)), p.y - EAVES + 0.035), vec2(0.18, 0.035), 0.005);
    return min(weld(shaft, min(base, cushion), 0.05), capital);
}

// The ring that the columns carry: a beam, a row of small blocks and a cornice.
float entablature(vec3 p, vec2 profile) {
    vec2 q = profile - vec2(1.5, EAVES);
    float beam = slab(q - vec2(0.0, 0.17), vec2(0.15, 0.17), 0.01);
    float cornice = slab(q - vec2(0.0, 0.38), vec2(0.29, 0.045), 0.02);
    float blocks = max(slab(q - vec2(0.1, 0.29), vec2(0.12, 0.05), 0.005), abs(wedge(p.xz, 50.0).y) - 0.05);
    return min(min(beam, cornice), blocks);
}

// A hollow, ribbed roof.
float dome(vec3 p) {
    vec3 q = p - vec3(0.0, EAVES + 0.1, 0.0);
    float shell = length(q) - 1.5;
    float ribs = length(vec2(shell, wedge(p.xz, 2.0 * COLUMNS).y)) - 0.04;
    return max(min(abs(shell + 0.04) - 0.04, ribs), 0.3 - q.y);
}

float finial(vec2 profile) {
    vec2 q = profile - vec2(0.0, EAVES + 1.6);
    float ball = length(q - vec2(0.0, 0.17)) - 0.12;
    float spike = max(q.x - 0.06 * (0.7 - q.y), abs(q.y - 0.33) - 0.33);
    return weld(weld(ball, spike, 0.05), slab(q, vec2(0.22, 0.04), 0.03), 0.06);
}

float altar(vec2 profile) {
    vec2 q = profile - vec2(0.0, FLOOR);
    float stem = slab(q, vec2(0.16, 0.5), 0.02);
    float plates = slab(vec2(q.x, abs(q.y - 0.26) - 0.24), vec2(0.34, 0.035), 0.02);
    return weld(stem, plates, 0.14);
}

vec3 orbCentre() {
    return vec3(0.0, FLOOR + 1.0 + 0.06 * sin(time), 0.0);
}

float island(vec3 p) {
    float mound = 0.8 * (p.y - 0.42) + 0.16 * pow(max(length(p.xz) - 2.4, 0.0), 1.6);
    float rough = smoothstep(2.2, 3.4, length(p.xz));
    return 0.7 * (mound + rough * (0.26 * lumps(1.9 * p) + 0.06 * lumps(7.0 * p)));
}

// A tree shaped like a flame, whose tip sways in the wind.
float cypress(vec3 p, float height) {
    float along = clamp(p.y / height, 0.0, 1.0);
    vec2 axis = vec2(0.04 * along * along * sin(0.8 * time + height), 0.0);
    float girth = 0.27 * height * sqrt(along + 0.02) * (1.0 - along);
    float crown = length(vec3(p.xz - axis, p.y - along * height)) - girth;
    return 0.6 * (crown + 0.05 * lumps(13.0 * p) + 0.025 * lumps(31.0 * p));
}

float grove(vec3 p) {
    float d = cypress(p - vec3(2.9, 0.2, 0.7), 3.3);
    d = min(d, cypress(p - vec3(3.2, 0.1, -0.5), 2.3));
    return min(d, cypress(p - vec3(-2.7, 0.2, 1.5), 2.7));
}

Hit scene(vec3 p) {
    vec2 profile = vec2(length(p.xz), p.y);
    float stone = min(min(steps(profile), altar(profile)), min(colonnade(p), entablature(p, profile)));
    float gold = min(finial(profile), distance(p, orbCentre()) - 0.3);

    Hit hit = Hit(stone, MARBLE);
    hit = nearer(hit, Hit(dome(p), COPPER));
    hit = nearer(hit, Hit(gold, GOLD));
    hit = nearer(hit, Hit(island(p), ROCK));
    return nearer(hit, Hit(grove(p), LEAVES));
}

// ---- Tracing ----

// Marches along the part of a ray that lies inside the bounds and is nearer than `limit`.
Hit march(vec3 origin, vec3 ray, float limit) {
    float middle = -dot(origin, ray);
    float chord = middle * middle - dot(origin, origin) + BOUNDS * BOUNDS;
    if (chord < 0.0) {
        return Hit(MISS, MARBLE);
    }

    float travelled = max(middle - sqrt(chord), 0.0);
    float end = min(middle + sqrt(chord), limit);
    for (int i = 0; i < 128; i++) {
        Hit hit = scene(origin + travelled * ray);
        if (hit.range < 0.002) {
            return Hit(travelled, hit.material);
        }
        travelled += hit.range;
        if (travelled > end) {
            break;
        }
    }
    return Hit(MISS, MARBLE);
}

vec3 normalAt(vec3 p) {
    vec2 e = vec2(0.003, 0.0);
    vec3 ahead = vec3(scene(p + e.xyy).range, scene(p + e.yxy).range, scene(p + e.yyx).range);
    return normalize(ahead - scene(p).range);
}

// How much of the sun a point sees. Near misses make the penumbra.
float sunshine(vec3 p) {
    float light = 1.0;
    float travelled = 0.04;
    for (int i = 0; i < 40; i++) {
        float clearance = scene(p + travelled * SUN).range;
        light = min(light, 18.0 * clearance / travelled);
        travelled += clamp(clearance, 0.03, 0.4);
        if (light < 0.01 || travelled > BOUNDS) {
            break;
        }
    }
    return smoothstep(0.01, 1.0, light);
}

// How open a point is to the sky, judged by the room along its normal.
float openness(vec3 p, vec3 normal) {
    float open = 0.0;
    for (int i = 1; i <= 4; i++) {
        float reach = 0.035 * float(i * i);
        open += 0.25 * clamp(scene(p + reach * normal).range / reach, 0.0, 1.0);
    }
    return open;
}

// ---- The backdrop ----

vec3 atmosphere(vec3 ray) {
    float height = max(ray.y, 0.0);
    float sunward = max(dot(ray, SUN), 0.0);
    vec3 colour = mix(vec3(0.03, 0.08, 0.27), vec3(0.42, 0.3, 0.45), exp(-5.0 * height));
    colour = mix(colour, vec3(1.25, 0.5, 0.2), exp(-11.0 * height) * (0.45 + 0.55 * sunward));
    return colour + SUNLIGHT * (0.14 * pow(sunward, 10.0) + 0.4 * pow(sunward, 180.0));
}

// The colour and cover of a flat layer of cloud, bright where it thins towards the sun.
vec4 clouds(vec3 ray) {
    vec2 p = 1.3 * ray.xz / (max(ray.y, 0.0) + 0.09) + vec2(0.03 * time, 5.0);
    float density = fractal(p);
    float lit = clamp(0.45 + 5.0 * (density - fractal(p + 0.2 * SUN.xz)), 0.0, 1.0);
    vec3 colour = mix(vec3(0.17, 0.12, 0.24), vec3(1.3, 0.55, 0.36), lit);
    return vec4(colour, 0.85 * smoothstep(0.5, 0.78, density) * smoothstep(0.03, 0.16, ray.y));
}

vec3 backdrop(vec3 ray) {
    vec3 air = atmosphere(ray);
    vec4 cloud = clouds(ray);
    float disc = smoothstep(0.9994, 0.9996, dot(ray, SUN));
    vec3 colour = mix(air + 4.0 * SUNLIGHT * disc, cloud.rgb, cloud.a);

    // Three ranges of hills, each lower, nearer and less hazy than the one before.
    vec2 bearing = normalize(ray.xz);
    for (int i = 0; i < 3; i++) {
        float near = float(i);
        float crest = (0.15 - 0.04 * near) * (fractal((3.0 + near) * bearing + 9.0 * near) - 0.16);
        vec3 hill = mix(air, vec3(0.035, 0.04, 0.1), 0.55 + 0.18 * near);
        colour = mix(hill, colour, smoothstep(-0.001, 0.001, ray.y - crest));
    }
    return colour;
}

// ---- Shading ----

Finish finishOf(int material, vec3 p, vec3 normal) {
    float grain = fractal(3.0 * p.xz + vec2(2.0, 3.1) * p.y);
    switch (material) {
        case MARBLE: {
            float vein = pow(1.0 - abs(sin(5.0 * p.y + 9.0 * grain)), 6.0);
            return Finish(mix(vec3(0.8, 0.75, 0.68), vec3(0.5, 0.47, 0.46), 0.6 * vein), 0.3, 0.0);
        }
        case COPPER: {
            float patina = smoothstep(0.2, 0.5, grain);
            return Finish(mix(vec3(0.25, 0.3, 0.2), vec3(0.12, 0.42, 0.35), patina), 0.6, 0.2);
        }
        case GOLD: {
            return Finish(vec3(1.0, 0.66, 0.22), 1.0, 0.9);
        }
        case ROCK: {
            float grass = smoothstep(0.75, 0.92, normal.y) * smoothstep(0.1, 0.3, p.y);
            float wet = 1.0 - smoothstep(0.02, 0.1, p.y);
            vec3 ground = mix(vec3(0.26, 0.21, 0.18), vec3(0.12, 0.2, 0.04), grass);
            return Finish(ground * (0.4 + grain) * (1.0 - 0.6 * wet), 0.4 * wet, 0.0);
        }
        default: {
            return Finish(vec3(0.04, 0.1, 0.03) * (0.4 + 1.4 * grain), 0.0, 0.0);
        }
    }
}

float fresnel(float cosine, float headOn) {
    return mix(headOn, 1.0, pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0));
}

vec3 shade(vec3 p, vec3 ray, int material) {
    vec3 normal = normalAt(p);
    Finish finish = finishOf(material, p, normal);
    float sun = sunshine(p + 0.01 * normal);
    float open = openness(p, normal);

    vec3 toOrb = orbCentre() - p;
    float orb = clamp(dot(normal, normalize(toOrb)), 0.0, 1.0) / (0.2 + dot(toOrb, toOrb));
    vec3 light = SUNLIGHT * sun * clamp(dot(normal, SUN), 0.0, 1.0);
    light += open * mix(vec3(0.16, 0.11, 0.12), vec3(0.3, 0.33, 0.56), 0.5 + 0.5 * normal.y);
    light += open * orb * vec3(2.2, 1.1, 0.35);
    vec3 colour = finish.albedo * light * (1.0 - finish.metal);

    vec3 bounce = reflect(ray, normal);
    vec3 mirrored = open * atmosphere(bounce) + 2.0 * SUNLIGHT * sun * pow(clamp(dot(bounce, SUN), 0.0, 1.0), 30.0);
    vec3 sheen = mix(vec3(fresnel(-dot(ray, normal), 0.06)), finish.albedo, finish.metal);
    colour += finish.gloss * sheen * mirrored;

    if (length(toOrb) < 0.32) {
        colour += vec3(4.0, 2.0, 0.5) * (0.25 + pow(clamp(-dot(ray, normal), 0.0, 1.0), 2.0));
    }
    return colour;
}

// The orb's halo, from how closely a ray of the given length passes it.
vec3 halo(vec3 origin, vec3 ray, float range) {
    vec3 toOrb = orbCentre() - origin;
    float gap = distance(toOrb, ray * clamp(dot(toOrb, ray), 0.0, range));
    return vec3(1.6, 0.7, 0.16) * exp(-3.2 * gap);
}

// ---- The lake ----

float swell(vec2 p) {
    vec2 drift = vec2(0.25, 0.15) * time;
    return noise(vec2(0.9, 1.8) * p + drift) + 0.35 * noise(vec2(3.1, 4.7) * p - 2.0 * drift);
}

// Waves flatten with distance, where they would only alias.
vec3 lakeNormal(vec2 p, float range) {
    vec2 e = vec2(0.02, 0.0);
    vec2 slope = (vec2(swell(p + e), swell(p + e.yx)) - swell(p)) / e.x;
    vec2 tilt = -0.035 * slope / (1.0 + 0.004 * range * range);
    return normalize(vec3(tilt.x, 1.0, tilt.y));
}

// ---- The picture ----

vec3 render(vec3 eye, vec3 view) {
    vec3 origin = eye;
    vec3 ray = view;
    vec3 colour = vec3(0.0);
    float weight = 1.0;

    for (int leg = 0; leg < 2; leg++) {
        float toLake = MISS;
        if (ray.y < 0.0) {
            toLake = min(-origin.y / ray.y, MISS);
        }
        Hit hit = march(origin, ray, toLake);
        colour += weight * halo(origin, ray, min(hit.range, toLake));

        if (hit.range < toLake) {
            return colour + weight * shade(origin + hit.range * ray, ray, hit.material);
        }
        if (toLake >= MISS) {
            break;
        }

        origin += toLake * ray;
        vec3 normal = lakeNormal(origin.xz, toLake);
        float mirror = fresnel(-dot(ray, normal), 0.25);
        colour += weight * (1.0 - mirror) * vec3(0.004, 0.02, 0.035);
        weight *= mirror;
        ray = reflect(ray, normal);
        ray.y = abs(ray.y);
    }
    return colour + weight * backdrop(ray);
}

// Rolls off the highlights, darkens the corners and encodes for the display.
vec3 develop(vec3 light, vec2 screen) {
    vec3 exposed = 1.0 - exp(-1.35 * light * (1.0 - 0.3 * dot(screen, screen)));
    vec3 encoded = pow(max(exposed, vec3(0.0)), vec3(1.0 / 2.2));
    return mix(encoded, encoded * encoded * (3.0 - 2.0 * encoded), 0.45);
}

void main() {
    vec2 coord = gl_FragCoord.xy;
    vec2 screen = vec2(1.0, -1.0) * (coord - 0.5 * resolution) / resolution.y;

    float orbit = 0.28 + 0.05 * time;
    vec3 eye = vec3(12.0 * sin(orbit), 1.5, -12.0 * cos(orbit));
    vec3 forward = normalize(vec3(0.0, 1.6, 0.0) - eye);
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), forward));
    mat3 camera = mat3(right, cross(forward, right), forward);

    vec3 light = render(eye, camera * normalize(vec3(screen.x - 0.16, screen.y, 1.3)));
    float dither = (random(coord) - 0.5) / 255.0;
    fragColour = vec4(develop(light, screen) + dither, 1.0);
}
