// A leaded window: Voronoi cells of coloured glass, lit from behind by a wandering sun.

struct Uniforms {
    resolution: vec2f,
    time: f32,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

const PANES = 7.0;   // cells from top to bottom
const LEAD = 0.035;  // half the width of a lead strip, in cells

struct Pane {
    cell: vec2f,  // which grid square holds the pane's seed
    edge: f32,    // distance to the pane's border
}

// Two pseudo-random numbers from 0 to 1 for a grid square.
fn scatter(cell: vec2f) -> vec2f {
    let a = fract(cell * vec2f(0.3719, 0.6173) + vec2f(0.271, 0.649)) * 23.0;
    return fract(vec2f(a.x * a.y + a.y, a.x * (a.x + a.y)));
}

fn seed(cell: vec2f) -> vec2f {
    return cell + 0.1 + 0.8 * scatter(cell);
}

// Finds the nearest seed, then the nearest of the bisectors between it and its neighbours.
fn findPane(p: vec2f) -> Pane {
    let home = floor(p);
    var owner = home;
    var nearest = 8.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            let cell = home + vec2f(f32(x), f32(y));
            let d = distance(p, seed(cell));
            if d < nearest {
                nearest = d;
                owner = cell;
            }
        }
    }

    let centre = seed(owner);
    var edge = 8.0;
    for (var y = -2; y <= 2; y++) {
        for (var x = -2; x <= 2; x++) {
            if x == 0 && y == 0 {
                continue;
            }
            let other = seed(owner + vec2f(f32(x), f32(y)));
            edge = min(edge, dot(0.5 * (centre + other) - p, normalize(other - centre)));
        }
    }
    return Pane(owner, edge);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let coord = position.xy;
    let p = PANES * (coord - 0.5 * uniforms.resolution) / uniforms.resolution.y;
    let pane = findPane(p);
    let luck = scatter(pane.cell + 17.0);

    // Warm glass in the middle and cool glass outside, with streaks left by the roller.
    let hue = 0.62 * length(seed(pane.cell)) + 1.3 * luck.x - 1.3;
    let tint = 0.52 + 0.48 * cos(hue + vec3f(0.0, 2.0, 3.9));
    let streak = sin(dot(p, 40.0 * (luck - 0.5)) + 2.5 * sin(4.0 * p.x + 3.0 * p.y));
    let glass = tint * tint * (0.92 + 0.08 * streak) * (0.45 + 0.55 * smoothstep(0.0, 0.3, pane.edge));

    let sun = 1.5 * vec2f(sin(0.3 * uniforms.time), -cos(0.2 * uniforms.time));
    let glow = exp(-0.12 * dot(p - sun, p - sun));
    let lit = glass * (0.9 + 3.0 * glow) + 0.35 * glow * glow;

    let pixel = PANES / uniforms.resolution.y;
    let lead = vec3f(0.004 + 0.02 * saturate(1.0 - pane.edge / LEAD));
    let colour = mix(lead, lit, smoothstep(LEAD - pixel, LEAD + pixel, pane.edge));
    return vec4f(sqrt(1.0 - exp(-colour)), 1.0);
}
