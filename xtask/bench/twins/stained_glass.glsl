// A leaded window: Voronoi cells of coloured glass, lit from behind by a wandering sun.

#version 450

layout(set = 0, binding = 0) uniform Uniforms {
    vec2 resolution;
    float time;
};

layout(location = 0) out vec4 fragColour;

const float PANES = 7.0;   // cells from top to bottom
const float LEAD = 0.035;  // half the width of a lead strip, in cells

struct Pane {
    vec2 cell;   // which grid square holds the pane's seed
    float edge;  // distance to the pane's border
};

// Two pseudo-random numbers from 0 to 1 for a grid square.
vec2 scatter(vec2 cell) {
    vec2 a = fract(cell * vec2(0.3719, 0.6173) + vec2(0.271, 0.649)) * 23.0;
    return fract(vec2(a.x * a.y + a.y, a.x * (a.x + a.y)));
}

vec2 seed(vec2 cell) {
    return cell + 0.1 + 0.8 * scatter(cell);
}

// Finds the nearest seed, then the nearest of the bisectors between it and its neighbours.
Pane findPane(vec2 p) {
    vec2 home = floor(p);
    vec2 owner = home;
    float nearest = 8.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 cell = home + vec2(float(x), float(y));
            float d = distance(p, seed(cell));
            if (d < nearest) {
                nearest = d;
                owner = cell;
            }
        }
    }

    vec2 centre = seed(owner);
    float edge = 8.0;
    for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
            if (x == 0 && y == 0) {
                continue;
            }
            vec2 other = seed(owner + vec2(float(x), float(y)));
            edge = min(edge, dot(0.5 * (centre + other) - p, normalize(other - centre)));
        }
    }
    return Pane(owner, edge);
}

void main() {
    vec2 coord = gl_FragCoord.xy;
    vec2 p = PANES * (coord - 0.5 * resolution) / resolution.y;
    Pane pane = findPane(p);
    vec2 luck = scatter(pane.cell + 17.0);

    // Warm glass in the middle and cool glass outside, with streaks left by the roller.
    float hue = 0.62 * length(seed(pane.cell)) + 1.3 * luck.x - 1.3;
    vec3 tint = 0.52 + 0.48 * cos(hue + vec3(0.0, 2.0, 3.9));
    float streak = sin(dot(p, 40.0 * (luck - 0.5)) + 2.5 * sin(4.0 * p.x + 3.0 * p.y));
    vec3 glass = tint * tint * (0.92 + 0.08 * streak) * (0.45 + 0.55 * smoothstep(0.0, 0.3, pane.edge));

    vec2 sun = 1.5 * vec2(sin(0.3 * time), -cos(0.2 * time));
    float glow = exp(-0.12 * dot(p - sun, p - sun));
    vec3 lit = glass * (0.9 + 3.0 * glow) + 0.35 * glow * glow;

    float pixel = PANES / resolution.y;
    vec3 lead = vec3(0.004 + 0.02 * clamp(1.0 - pane.edge / LEAD, 0.0, 1.0));
    vec3 colour = mix(lead, lit, smoothstep(LEAD - pixel, LEAD + pixel, pane.edge));
    fragColour = vec4(sqrt(1.0 - exp(-colour)), 1.0);
}
