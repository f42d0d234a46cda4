float width = iResolution.x * 8.0, height = 2.0;
const float edge = 0.5, soft = tanh(edge), twice = edge * 2.0;
float area = width * height;
int calls;

void count(out float unwritten, out vec2 partly) {
    partly.x = float(++calls);
}

bool check(int one) {
    const float local = soft * 2.0;
    float set, unset, sometimes, list[2];
    vec3 lanes;
    vec2 partly = vec2(7);
    set = 7.0;
    lanes.xy = vec2(1);
    if (one == 0) sometimes = 1.0;
    count(set, partly);
    return area == 16.0 && abs(local - 0.9242) < 0.001 && twice == 1.0 && partly == vec2(1, 0)
        && set + unset + sometimes + list[1] + lanes.z == 0.0;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
