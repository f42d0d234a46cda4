// A marble temple on an island at sunset, ray-marched through a signed distance field.
//
// The camera circles the island. Each pixel traces one ray, and a second where the first meets
// the lake. Surfaces get a soft shadow, ambient occlusion and the light of a golden orb; the sky,
// clouds and hills are painted behind them. The y axis points up and the lake lies at y = 0.

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

const TAU = 6.2831853;
const SUN = vec3f(-0.80, 0.17, 0.575);  // unit vector towards it
const SUNLIGHT = vec3f(3.4, 1.9, 0.95);

const BOUNDS = 6.2;  // radius of a sphere around everything solid
const MISS = 1000.0;
const COLUMNS = 10.0;
const FLOOR = 0.86;  // height of the top step
const EAVES = 2.86;  // height of the columns' tops

const MARBLE = 0;
const COPPER = 1;
const GOLD = 2;
const ROCK = 3;
const LEAVES = 4;

// A distance, to the nearest surface or along a ray, and what that surface is made of.
struct Hit {
    range: f32,
    material: i32,
}

struct Finish {
    albedo: vec3f,
    gloss: f32,
    metal: f32,
}

// ---- Noise ----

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

// Five octaves of noise, each turned against the last to hide the grid.
fn fractal(start: vec2f) -> f32 {
    var p = start;
    var sum = 0.0;
    var weight = 0.52;
    for (var octave = 0; octave < 5; octave++) {
        sum += weight * noise(p);
        p = mat2x2f(1.7, 1.1, -1.1, 1.7) * p;
        weight *= 0.5;
    }
    return sum;
}

// Bumps from -1 to 1 in three dimensions, cheap enough to use at every step of a ray.
fn lumps(p: vec3f) -> f32 {
    return dot(sin(p + 1.3 * sin(1.7 * p.yzx)), cos(0.8 * p.zxy)) / 3.0;
}

// ---- Shapes ----

// A rectangle with rounded corners. Given a radius and a height, it makes a cylinder or a ring.
fn slab(p: vec2f, halfSize: vec2f, rounding: f32) -> f32 {
    let corner = abs(p) - halfSize + rounding;
    return length(max(corner, vec2f(0.0))) + min(max(corner.x, corner.y), 0.0) - rounding;
}

// Folds the plane into one of `count` equal wedges, so that one shape becomes a circle of them.
fn wedge(p: vec2f, count: f32) -> vec2f {
    let width = TAU / count;
    let angle = (fract(atan2(p.y, p.x) / width) - 0.5) * width;
    return length(p) * vec2f(cos(angle), sin(angle));
}

// The union of two shapes, with a fillet of the given size between them.
fn weld(a: f32, b: f32, size: f32) -> f32 {
    let overlap = max(size - abs(a - b), 0.0);
    return min(a, b) - 0.25 * overlap * overlap / size;
}

fn nearer(a: Hit, b: Hit) -> Hit {
    if a.range < b.range {
        return a;
    }
    return b;
}

// ---- The scene ----

fn steps(profile: vec2f) -> f32 {
    var d = MISS;
    for (var i = 0; i < 4; i++) {
        let size = vec2f(1.85 + 0.2 * f32(i), FLOOR - 0.13 * f32(i));
        d = min(d, slab(profile, size, 0.015));
    }
    return d;
}

// Fluted, tapering columns, each with a round base and a square capital.
fn colonnade(p: vec3f) -> f32 {
    let q = wedge(p.xz, COLUMNS) - vec2f(1.5, 0.0);
    let radius = length(q);
    let height = (p.y - FLOOR) / (EAVES - FLOOR);

    let flutes = 0.008 * abs(sin(7.0 * atan2(q.y, q.x)));
    let thickness = 0.145 - 0.035 * saturate(height) * saturate(height) - flutes;
    let shaft = max(radius - thickness, p.y - EAVES);

    let base = slab(vec2f(radius, p.y - FLOOR - 0.04), vec2f(0.2, 0.045), 0.04);
    let cushion = slab(vec2f(radius, p.y - EAVES + 0.1), vec2f(0.165, 0.03), 0.03);
    let capital = slab(vec2f(max(abs(q.x), abs(q.y)), p.y - EAVES + 0.035), vec2f(0.18, 0.035), 0.005);
    return min(weld(shaft, min(base, cushion), 0.05), capital);
}

// The ring that the columns carry: a beam, a row of small blocks and a cornice.
fn entablature(p: vec3f, profile: vec2f) -> f32 {
    let q = profile - vec2f(1.5, EAVES);
    let beam = slab(q - vec2f(0.0, 0.17), vec2f(0.15, 0.17), 0.01);
    let cornice = slab(q - vec2f(0.0, 0.38), vec2f(0.29, 0.045), 0.02);
    let blocks = max(slab(q - vec2f(0.1, 0.29), vec2f(0.12, 0.05), 0.005), abs(wedge(p.xz, 50.0).y) - 0.05);
    return min(min(beam, cornice), blocks);
}

// A hollow, ribbed roof.
fn dome(p: vec3f) -> f32 {
    let q = p - vec3f(0.0, EAVES + 0.1, 0.0);
    let shell = length(q) - 1.5;
    let ribs = length(vec2f(shell, wedge(p.xz, 2.0 * COLUMNS).y)) - 0.04;
    return max(min(abs(shell + 0.04) - 0.04, ribs), 0.3 - q.y);
}

fn finial(profile: vec2f) -> f32 {
    let q = profile - vec2f(0.0, EAVES + 1.6);
    let ball = length(q - vec2f(0.0, 0.17)) - 0.12;
    let spike = max(q.x - 0.06 * (0.7 - q.y), abs(q.y - 0.33) - 0.33);
    return weld(weld(ball, spike, 0.05), slab(q, vec2f(0.22, 0.04), 0.03), 0.06);
}

fn altar(profile: vec2f) -> f32 {
    let q = profile - vec2f(0.0, FLOOR);
    let stem = slab(q, vec2f(0.16, 0.5), 0.02);
    let plates = slab(vec2f(q.x, abs(q.y - 0.26) - 0.24), vec2f(0.34, 0.035), 0.02);
    return weld(stem, plates, 0.14);
}

fn orbCentre() -> vec3f {
    return vec3f(0.0, FLOOR + 1.0 + 0.06 * sin(uniforms.time), 0.0);
}

fn island(p: vec3f) -> f32 {
    let mound = 0.8 * (p.y - 0.42) + 0.16 * pow(max(length(p.xz) - 2.4, 0.0), 1.6);
    let rough = smoothstep(2.2, 3.4, length(p.xz));
    return 0.7 * (mound + rough * (0.26 * lumps(1.9 * p) + 0.06 * lumps(7.0 * p)));
}

// A tree shaped like a flame, whose tip sways in the wind.
fn cypress(p: vec3f, height: f32) -> f32 {
    let along = saturate(p.y / height);
    let axis = vec2f(0.04 * along * along * sin(0.8 * uniforms.time + height), 0.0);
    let girth = 0.27 * height * sqrt(along + 0.02) * (1.0 - along);
    let crown = length(vec3f(p.xz - axis, p.y - along * height)) - girth;
    return 0.6 * (crown + 0.05 * lumps(13.0 * p) + 0.025 * lumps(31.0 * p));
}

fn grove(p: vec3f) -> f32 {
    var d = cypress(p - vec3f(2.9, 0.2, 0.7), 3.3);
    d = min(d, cypress(p - vec3f(3.2, 0.1, -0.5), 2.3));
    return min(d, cypress(p - vec3f(-2.7, 0.2, 1.5), 2.7));
}

fn scene(p: vec3f) -> Hit {
    let profile = vec2f(length(p.xz), p.y);
    let stone = min(min(steps(profile), altar(profile)), min(colonnade(p), entablature(p, profile)));
    let gold = min(finial(profile), distance(p, orbCentre()) - 0.3);

    var hit = Hit(stone, MARBLE);
    hit = nearer(hit, Hit(dome(p), COPPER));
    hit = nearer(hit, Hit(gold, GOLD));
    hit = nearer(hit, Hit(island(p), ROCK));
    return nearer(hit, Hit(grove(p), LEAVES));
}

// ---- Tracing ----

// Marches along the part of a ray that lies inside the bounds and is nearer than `limit`.
fn march(origin: vec3f, ray: vec3f, limit: f32) -> Hit {
    let middle = -dot(origin, ray);
    let chord = middle * middle - dot(origin, origin) + BOUNDS * BOUNDS;
    if chord < 0.0 {
        return Hit(MISS, MARBLE);
    }

    var travelled = max(middle - sqrt(chord), 0.0);
    let end = min(middle + sqrt(chord), limit);
    for (var i = 0; i < 128; i++) {
        let hit = scene(origin + travelled * ray);
        if hit.range < 0.002 {
            return Hit(travelled, hit.material);
        }
        travelled += hit.range;
        if travelled > end {
            break;
        }
    }
    return Hit(MISS, MARBLE);
}

fn normalAt(p: vec3f) -> vec3f {
    let e = vec2f(0.003, 0.0);
    let ahead = vec3f(scene(p + e.xyy).range, scene(p + e.yxy).range, scene(p + e.yyx).range);
    return normalize(ahead - scene(p).range);
}

// How much of the sun a point sees. Near misses make the penumbra.
fn sunshine(p: vec3f) -> f32 {
    var light = 1.0;
    var travelled = 0.04;
    for (var i = 0; i < 40; i++) {
        let clearance = scene(p + travelled * SUN).range;
        light = min(light, 18.0 * clearance / travelled);
        travelled += clamp(clearance, 0.03, 0.4);
        if light < 0.01 || travelled > BOUNDS {
            break;
        }
    }
    return smoothstep(0.01, 1.0, light);
}

// How open a point is to the sky, judged by the room along its normal.
fn openness(p: vec3f, normal: vec3f) -> f32 {
    var open = 0.0;
    for (var i = 1; i <= 4; i++) {
        let reach = 0.035 * f32(i * i);
        open += 0.25 * saturate(scene(p + reach * normal).range / reach);
    }
    return open;
}

// ---- The backdrop ----

fn atmosphere(ray: vec3f) -> vec3f {
    let height = max(ray.y, 0.0);
    let sunward = max(dot(ray, SUN), 0.0);
    var colour = mix(vec3f(0.03, 0.08, 0.27), vec3f(0.42, 0.3, 0.45), exp(-5.0 * height));
    colour = mix(colour, vec3f(1.25, 0.5, 0.2), exp(-11.0 * height) * (0.45 + 0.55 * sunward));
    return colour + SUNLIGHT * (0.14 * pow(sunward, 10.0) + 0.4 * pow(sunward, 180.0));
}

// The colour and cover of a flat layer of cloud, bright where it thins towards the sun.
fn clouds(ray: vec3f) -> vec4f {
    let p = 1.3 * ray.xz / (max(ray.y, 0.0) + 0.09) + vec2f(0.03 * uniforms.time, 5.0);
    let density = fractal(p);
    let lit = saturate(0.45 + 5.0 * (density - fractal(p + 0.2 * SUN.xz)));
    let colour = mix(vec3f(0.17, 0.12, 0.24), vec3f(1.3, 0.55, 0.36), lit);
    return vec4f(colour, 0.85 * smoothstep(0.5, 0.78, density) * smoothstep(0.03, 0.16, ray.y));
}

fn backdrop(ray: vec3f) -> vec3f {
    let air = atmosphere(ray);
    let cloud = clouds(ray);
    let disc = smoothstep(0.9994, 0.9996, dot(ray, SUN));
    var colour = mix(air + 4.0 * SUNLIGHT * disc, cloud.rgb, cloud.a);

    // Three ranges of hills, each lower, nearer and less hazy than the one before.
    let bearing = normalize(ray.xz);
    for (var i = 0; i < 3; i++) {
        let near = f32(i);
        let crest = (0.15 - 0.04 * near) * (fractal((3.0 + near) * bearing + 9.0 * near) - 0.16);
        let hill = mix(air, vec3f(0.035, 0.04, 0.1), 0.55 + 0.18 * near);
        colour = mix(hill, colour, smoothstep(-0.001, 0.001, ray.y - crest));
    }
    return colour;
}

// ---- Shading ----

fn finishOf(material: i32, p: vec3f, normal: vec3f) -> Finish {
    let grain = fractal(3.0 * p.xz + vec2f(2.0, 3.1) * p.y);
    switch material {
        case MARBLE {
            let vein = pow(1.0 - abs(sin(5.0 * p.y + 9.0 * grain)), 6.0);
            return Finish(mix(vec3f(0.8, 0.75, 0.68), vec3f(0.5, 0.47, 0.46), 0.6 * vein), 0.3, 0.0);
        }
        case COPPER {
            let patina = smoothstep(0.2, 0.5, grain);
            return Finish(mix(vec3f(0.25, 0.3, 0.2), vec3f(0.12, 0.42, 0.35), patina), 0.6, 0.2);
        }
        case GOLD {
            return Finish(vec3f(1.0, 0.66, 0.22), 1.0, 0.9);
        }
        case ROCK {
            let grass = smoothstep(0.75, 0.92, normal.y) * smoothstep(0.1, 0.3, p.y);
            let wet = 1.0 - smoothstep(0.02, 0.1, p.y);
            let ground = mix(vec3f(0.26, 0.21, 0.18), vec3f(0.12, 0.2, 0.04), grass);
            return Finish(ground * (0.4 + grain) * (1.0 - 0.6 * wet), 0.4 * wet, 0.0);
        }
        default {
            return Finish(vec3f(0.04, 0.1, 0.03) * (0.4 + 1.4 * grain), 0.0, 0.0);
        }
    }
}

fn fresnel(cosine: f32, headOn: f32) -> f32 {
    return mix(headOn, 1.0, pow(1.0 - saturate(cosine), 5.0));
}

fn shade(p: vec3f, ray: vec3f, material: i32) -> vec3f {
    let normal = normalAt(p);
    let finish = finishOf(material, p, normal);
    let sun = sunshine(p + 0.01 * normal);
    let open = openness(p, normal);

    let toOrb = orbCentre() - p;
    let orb = saturate(dot(normal, normalize(toOrb))) / (0.2 + dot(toOrb, toOrb));
    var light = SUNLIGHT * sun * saturate(dot(normal, SUN));
    light += open * mix(vec3f(0.16, 0.11, 0.12), vec3f(0.3, 0.33, 0.56), 0.5 + 0.5 * normal.y);
    light += open * orb * vec3f(2.2, 1.1, 0.35);
    var colour = finish.albedo * light * (1.0 - finish.metal);

    let bounce = reflect(ray, normal);
    let mirrored = open * atmosphere(bounce) + 2.0 * SUNLIGHT * sun * pow(saturate(dot(bounce, SUN)), 30.0);
    let sheen = mix(vec3f(fresnel(-dot(ray, normal), 0.06)), finish.albedo, finish.metal);
    colour += finish.gloss * sheen * mirrored;

    if length(toOrb) < 0.32 {
        colour += vec3f(4.0, 2.0, 0.5) * (0.25 + pow(saturate(-dot(ray, normal)), 2.0));
    }
    return colour;
}

// The orb's halo, from how closely a ray of the given length passes it.
fn halo(origin: vec3f, ray: vec3f, range: f32) -> vec3f {
    let toOrb = orbCentre() - origin;
    let gap = distance(toOrb, ray * clamp(dot(toOrb, ray), 0.0, range));
    return vec3f(1.6, 0.7, 0.16) * exp(-3.2 * gap);
}

// ---- The lake ----

fn swell(p: vec2f) -> f32 {
    let drift = vec2f(0.25, 0.15) * uniforms.time;
    return noise(vec2f(0.9, 1.8) * p + drift) + 0.35 * noise(vec2f(3.1, 4.7) * p - 2.0 * drift);
}

// Waves flatten with distance, where they would only alias.
fn lakeNormal(p: vec2f, range: f32) -> vec3f {
    let e = vec2f(0.02, 0.0);
    let slope = (vec2f(swell(p + e), swell(p + e.yx)) - swell(p)) / e.x;
    let tilt = -0.035 * slope / (1.0 + 0.004 * range * range);
    return normalize(vec3f(tilt.x, 1.0, tilt.y));
}

// ---- The picture ----

fn render(eye: vec3f, view: vec3f) -> vec3f {
    var origin = eye;
    var ray = view;
    var colour = vec3f(0.0);
    var weight = 1.0;

    for (var leg = 0; leg < 2; leg++) {
        var toLake = MISS;
        if ray.y < 0.0 {
            toLake = min(-origin.y / ray.y, MISS);
        }
        let hit = march(origin, ray, toLake);
        colour += weight * halo(origin, ray, min(hit.range, toLake));

        if hit.range < toLake {
            return colour + weight * shade(origin + hit.range * ray, ray, hit.material);
        }
        if toLake >= MISS {
            break;
        }

        origin += toLake * ray;
        let normal = lakeNormal(origin.xz, toLake);
        let mirror = fresnel(-dot(ray, normal), 0.25);
        colour += weight * (1.0 - mirror) * vec3f(0.004, 0.02, 0.035);
        weight *= mirror;
        ray = reflect(ray, normal);
        ray.y = abs(ray.y);
    }
    return colour + weight * backdrop(ray);
}

// Rolls off the highlights, darkens the corners and encodes for the display.
fn develop(light: vec3f, screen: vec2f) -> vec3f {
    let exposed = 1.0 - exp(-1.35 * light * (1.0 - 0.3 * dot(screen, screen)));
    let encoded = pow(max(exposed, vec3f(0.0)), vec3f(1.0 / 2.2));
    return mix(encoded, encoded * encoded * (3.0 - 2.0 * encoded), 0.45);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let coord = position.xy;
    let screen = vec2f(1.0, -1.0) * (coord - 0.5 * uniforms.resolution) / uniforms.resolution.y;

    let orbit = 0.28 + 0.05 * uniforms.time;
    let eye = vec3f(12.0 * sin(orbit), 1.5, -12.0 * cos(orbit));
    let forward = normalize(vec3f(0.0, 1.6, 0.0) - eye);
    let right = normalize(cross(vec3f(0.0, 1.0, 0.0), forward));
    let camera = mat3x3f(right, cross(forward, right), forward);

    let light = render(eye, camera * normalize(vec3f(screen.x - 0.16, screen.y, 1.3)));
    let dither = (random(coord) - 0.5) / 255.0;
    return vec4f(develop(light, screen) + dither, 1.0);
}
