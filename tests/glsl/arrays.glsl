const vec2 corners[] = vec2[](
    vec2(0, 0), // bottom
    vec2(1, 0),
    vec2(0, 1)  // top
);
const float first = corners[1].x;
int history[4];

float sum(float list[3]) {
    return list[0] + list[1] + list[2];
}

void twice(inout float x) { x *= 2.0; }

bool check(int one) {
    float x = float(one), a[3] = float[3](x, 2.0, 3.0), b[3] = a;
    b = float[](b[2], b[1], b[0]);
    b[one] += 5.0;
    twice(b[one + 1]);
    a[one - 1] = float(corners.length());

    int n = one;
    history[n++] = 7;
    history[n++]++;

    vec3 v = vec3(1, 2, 3);
    mat2 m = mat2(0);
    m[one][one - 1] = v[one + 1];
    return sum(a) == 8.0 && sum(b) == 12.0 && corners[one + 1].y == first && m == mat2(0, 0, 3, 0)
        && history[one] == 7 && history[2] == 1 && history[3] == 0 && n == 3;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
