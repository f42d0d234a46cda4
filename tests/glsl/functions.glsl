bool near(float a, float b) { return abs(a - b) < 0.001; }

bool check(int one) {
    float x = float(one), whole;
    mat3 m = mat3(2, 0, 1, 1, 3, 0, 0, 1, x);
    mat4 big = mat4(1, 2, 0, 1, 0, 3, 1, 2, 4, 0, x, 1, 2, 1, 0, 5);
    return round(vec4(0.4, 1.5, 2.5, -0.6) * x) == vec4(0, 2, 2, -1) && trunc(-1.7 * x) == -1.0
        && modf(-2.25 * x, whole) == -0.25 && whole == -2.0
        && near(tanh(x), 0.7616) && tanh(x * 1000.0) == 1.0 && near(asinh(sinh(x)), 1.0) && near(acosh(cosh(x)), 1.0)
        && tanh(x * -1e12) == -1.0
        && near(atanh(0.5 * x), 0.5493) && !isnan(x) && !isinf(x) && isinf(1.0 / 0.0)
        && mix(vec2(1, 2), vec2(3, 4), bvec2(one, 0)) == vec2(3, 2)
        && transpose(m)[0] == vec3(2, 1, 0) && determinant(m) == 7.0 && determinant(mat2(m)) == 6.0
        && determinant(big) == 48.0 && outerProduct(vec2(1, 2), vec2(3, 4) * x) == mat2(3, 6, 4, 8);
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
