// GLSL lets a declaration leave out its first name.
struct Lamp { float power; }, lamps[2];
struct { int count; },tally;
const float, GAIN = 2.0, BIAS = 1.0;
Lamp, spare;
float;

bool check(int one) {
    struct Pair { int a, b; }, pair;
    Pair;
    int,sum = 0;
    for (int, i = 0; i < 3; i++) sum += one;
    for (int; pair.a < 2;) pair.a++;
    lamps[1].power = GAIN;
    spare = lamps[1];
    tally.count = sum;
    int Lamp = one;
    Lamp, sum = 5; // an expression, since the variable hides the struct
    return spare.power + BIAS == 3.0 && tally.count == 3 && pair.a == 2 && sum == 5;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
