struct { int calls; } counter;

void up() { counter.calls += 10; };
void down() { return counter.calls > 0 ? up() : up(); }

int sometimes(bool is) {
    if (is) return 4;
}

bool check(int one) {
    struct Pair { int a, b; };
    Pair pair = Pair(one, 0);
    one == 1 ? up() : down(), down();
    for (int i = 0; i < 4; i++) {
        switch (i * one) {
            default: pair.b += 1; break;
            case 2: continue;
        }
        pair.a += i;
    }
    int steps = 0;
    for (int i = 0; i < 4; i++) {
        switch (i * one) {
            case 0: steps += 1;
            default:
                switch (i) { case 1: continue; }
                steps += 10;
            case 3: steps += 100;
        }
        steps += 1000;
    }
    vec2 v = vec2(one), sum = v++ + --v;
    v++;
    if (one == 0) discard;
    return steps == 3321 && sum == v && counter.calls == 20 && pair == Pair(5, 3) && sometimes(true) == 4;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
