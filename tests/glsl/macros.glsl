// A macro becomes a constant or a function where that means the same.

#define TAU 6.25f  // near enough
#define HALF_TURN (0.5 * TAU)
#define SPARE 3
#define SQUARE(x) ((x) * (x))
#define CUBE(x) (SQUARE(x) * (x))
#define CELLS SQUARE(2)
#define SCALED(v) ((v) * scale)
#define ASPECT (iResolution.x / iResolution.y)

// These are only text.
#define SUM 1.0 + 2.0
#define TWICE(x) x + x  // with no parentheses
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define SIZE iResolution.xy
#define LOCAL (one + 1)
#define REPEAT(n) for (int i = 0; i < n; i++)
#define SWAP(a, b) { \
        float kept = a; \
        a = b; \
        b = kept; \
    }

float scale = 3.0;

bool check(int one) {
    float x = float(one), y = 5.0, cells[CELLS];
    int calls = 0, sum = 0;
    REPEAT(CELLS) cells[i] = HALF_TURN;
    SWAP(x, y)
    sum = LARGER(++calls, 0) + 2 + LOCAL;
    return cells[3] == 3.125 && SUM * x == 11.0 && TWICE(y) * 3.0 == 4.0 && calls == 2 && sum == 6
        && CUBE(vec2(x, y)) == vec2(125, 1) && CUBE(y + 1.0) == 8.0 && SCALED(x) == 15.0 && ASPECT == 1.0
        && SIZE.y == 1.0;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
