// An index is reported only where invocations that reach it together can disagree on it.

uniform Light { float power; float levels[4]; } lights[4];
buffer Log { float entries[]; } logs[2];
layout(vulkan, push_constant) uniform Push { float weights[4]; };
uniform int chosen;
flat in int id;
int current;
float sum;

int next(int i) { return i + 1; }
int sign_of(int i) { if (i < 0) return 0; return 1; }
void copy(int from, out int to) { to = from; }
void choose(int i) { current = i; }
float power_of_chosen(int i) { return lights[i].power; }
float power_of_any(int i) { return lights[i].power; }
//                                        ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
float power_of_current() { return lights[current].power; }
//                                       ^^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations

void operands() {
    sum += lights[1].power + lights[chosen].power + lights[chosen].levels[id] + weights[chosen];
    sum += lights[id].power;
    //            ^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    sum += weights[int(sk_FragCoord.x)];
    //             ^^^^^^^^^^^^^^^^^^^ warning[non-uniform-index]: this index into an array of push constants can differ between invocations
    logs[id & 1].entries[0] = 1;
    //   ^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    sum += lights[sk_Clockwise ? 0 : 1].power;
    //            ^^^^^^^^^^^^^^^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    float copied[4] = weights;
    sum += copied[id];
}

void variables() {
    int i = id;
    sum += lights[i].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    i = chosen;
    sum += lights[i].power;
    int table[2] = int[2](0, 1);
    table[id] = 2;
    sum += lights[table[0]].power;
    //            ^^^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
}

void calls() {
    sum += lights[next(chosen)].power + lights[sign_of(chosen)].power;
    sum += lights[next(id)].power;
    //            ^^^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    sum += lights[sign_of(id)].power;
    //            ^^^^^^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    sum += power_of_chosen(chosen) + power_of_any(chosen) + power_of_any(id);
    int i;
    copy(id, i);
    sum += lights[i].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    copy(chosen, i);
    choose(i);
    sum += lights[current].power;
    choose(id);
    sum += power_of_current();
}

void branches() {
    int i = 0, j = 0, k = 0, n = 0;
    if (chosen > 1) { i = 1; }
    if (id > 1) { j = 1; sum += lights[j].power; }
    sum += lights[i].power;
    sum += lights[j].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    if (id > 2) { while (i < id) { i++; } return; }
    sum += lights[i].power;
    switch (id) { case 0: k = 1; break; default: sum += lights[k].power; }
    sum += lights[k].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    if (id > 0 && ++n > 0) { sum += 1; }
    sum += lights[n].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
}

void loops() {
    int i = 0, counted = 0, skipped = 0, late = 0, early = 0;
    for (; i < id; i++) { sum += lights[i].power; }
    sum += lights[i].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    for (int j = 0; j < 4; j++) {
        counted++;
        if (id == j) continue;
        skipped++;
        sum += lights[j].power + lights[counted].power;
        sum += lights[skipped].power;
        //            ^^^^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    }
    sum += lights[counted].power;
    for (i = 0; i < 4; i++) { if (id == i) break; sum += lights[i].power; }
    sum += lights[i].power;
    //            ^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
    do { sum += lights[late].power;
    //                 ^^^^ warning[non-uniform-index]: this index into an array of blocks can differ between invocations
        late = early;
        early = id;
    } while (chosen > 9);
}

void main() {
    operands(); variables(); calls(); branches(); loops();
    sk_FragColor = half4(half(sum));
}
