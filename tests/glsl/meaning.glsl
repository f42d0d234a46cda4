// What is valid in both languages, but would mean something else in SkSL.
float which(float a) { return 0.0; }
float which(int a) { return 1.0; }

float difference(float b, float a);
float difference(float a, float b) { return a - b; }

float saturate(float x) { return x * 0.5; }
struct Ray { mediump float half, input; };

bool check(int one) {
    float x = 2.0 * float(one), order = 8.0;
    order /= (order = 4.0) * 0.5;
    Ray ray = Ray(one, 70000.0);
    return which(1) == 1.0 && which(1.0) == 0.0 && float(max(3, 2) / 2) == 1.0 && difference(3.0, x) == 1.0
        && saturate(x * 4.0) == 4.0 && order == 2.0 && ray.input + ray.half == 70001.0 && x * one == 2.0
        && vec2(iResolution) == vec2(1) && float(vec3(x, 0, 0)) == 2.0 && vec3(1, vec4(x)) == vec3(1, 2, 2);
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
