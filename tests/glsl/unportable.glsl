#define GAIN 2.0

float hash(uint n) { return float(n * 2654435761u) / 4294967296.0; }

void mainImage(out vec4 color, vec2 p) {
    color = vec4(GAIN * fwidth(p.x), hash(uint(p.y)), round(p));
}
