// A read is reported only where no path has written the variable.

struct Hit { float distance; int id; };
void set(out float x) { x = 1; }
void update(inout float x) { x = 1; }

float accumulates(float x) {
    float sum;
    float nearest;
    for (int i = 0; i < 4; i++) { sum += x; nearest = min(nearest, x); }
    //                            ^^^ warning[read-before-write]: `sum` is read before anything has written it
    //                                                    ^^^^^^^ warning[read-before-write]: `nearest` is read before anything has written it
    return sum + nearest;
}

float branches(bool test) {
    float a;
    bool b;
    if (test) { a = 1; } else { return a; }
    //                                 ^ warning[read-before-write]: `a` is read before anything has written it
    if (a > 0) { b = true; return 0; }
    return float(b);
    //           ^ warning[read-before-write]: `b` is read before anything has written it
}

float4 parts(int i) {
    float4 colour;
    Hit hit;
    float table[2];
    colour.rg = float2(1);
    hit.id = i;
    table[0] = 1;
    return colour * hit.distance * table[1];
    //     ^^^^^^ warning[read-before-write]: `colour.zw` is read before anything has written it
    //              ^^^^^^^^^^^^ warning[read-before-write]: `hit.distance` is read before anything has written it
    //                             ^^^^^^^^ warning[read-before-write]: this part of `table` is read before anything has written it
}

void outputs(out float3 normal) {
    normal *= 2;
    // @5..11 warning[read-before-write]: `normal` is read before anything has written it
}

float each_round(int n) {
    for (int i = 0; i < n; i++) {
        float fresh;
        if (fresh > 0) { return 1; }
        //  ^^^^^ warning[read-before-write]: `fresh` is read before anything has written it
        fresh = 1;
    }
    switch (n) {
        case 0: float shared_by_cases = 1; break;
        case 1: return shared_by_cases;
        //             ^^^^^^^^^^^^^^^ warning[read-before-write]: `shared_by_cases` is read before anything has written it
    }
    return 0;
}

float correct(int n, out float2 result) {
    float some, previous, sum, least, given, updated, whole, fallen, stepped, table[4];
    Hit hit;
    if (n > 0) { some = 1; }
    for (int i = 0; i < 4; i++) {
        if (i > 0) { some += previous; sum += 1; table[i] = table[i - 1]; } else { sum = 0; table[0] = 1; }
        least = i == 0 ? some : min(least, some);
        previous = float(i);
    }
    for (int i = 0; i < 4; i += int(stepped)) { stepped = 1; }
    set(given);
    update(updated);
    result.x = modf(given, whole);
    result.y = result.x + whole;
    switch (n) { case 0: fallen = 1; case 1: some += fallen; }
    hit.id = n;
    Hit copy = hit;
    return some + sum + least + updated + table[n] + length(result) + float(copy.id);
}
