// What cannot be ported is dropped, if the picture does not need it.

const uint PRIME = 2654435761u;

// A hash that needs all 32 bits.
float hash(uint n) { return float(n * PRIME) / 4294967296.0; }
float noise(float x) { return hash(uint(x)); }

float edge(float d) { return tanh(d / fwidth(d)); }

// This one can be ported, so it stays.
float spare(float x) { return x * x; }

float hash(float x) { return fract(x * 0.25); }

bool check(int one) { return hash(float(one)) == 0.25; }

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
