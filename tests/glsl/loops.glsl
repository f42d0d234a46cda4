int triangle(int n) {
    int sum = 0;
    for (int i = 1; i <= n; i++) sum += i;
    return sum;
}

int halvings(float x) {
    int count = 0;
    while (x > 1.0) { // nothing says how often
        x *= 0.5;
        count++;
    }
    return count;
}

#define STEPS 12

int escapes(int by) {
    int k, tries = 0;
    for (k = 0; k < STEPS; k++) if (k * by > 40) break;
    while (tries++ < STEPS) by++;
    return k + by;
}

int octaves(int one) {
    int count = 0;
    float size;
    for (size = 0.125; size <= 2.0; size += size) count += one;
    for (float gain = 8.0; gain > 0.5; gain /= 2.0) count += 10;
    for (int side = 1; side < 100; side *= 3) count += 100;
    return count;
}

bool check(int one) {
    int skipped = 0;
    for (int i = 0; i < 10; i++) {
        if (i == one) i += 3;
        if (i == 6) continue;
        skipped += i;
    }

    int odd = 0, n = 0;
    do {
        if (++n == 2) continue;
        odd += n;
    } while (n < 4 * one);

    float last, total = 0.0;
    for (; last++ < 3.0; total += last)
        total *= 2.0; // before the step

    int early = 0, down = 0;
    for (int i = min(iFrame, 0); 8 > i && early < 3; i = i + 1) early += one;
    for (int a = 0, b = 6; a < b; a++, b--) { int b2 = b; down += b2; }
    for (;;) if (down++ > 15) break;

    return triangle(4) == 10 && triangle(clamp(one, 0, 6)) == 1 && halvings(40.0 * float(one)) == 6
        && skipped == 33 && odd == 8 && last == 4.0 && total == 11.0 && early == 3 && down == 17
        && escapes(one) == 25 && octaves(one) == 545;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
