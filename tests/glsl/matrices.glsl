const mat3x2 shift = mat3x2(1, 0, 0, 1, 5, 7);

mat2x3 flipped(mat3x2 m) { return transpose(m); }

bool check(int one) {
    vec3 p = vec3(1, 2, one);
    mat3x2 m = shift * 2.0 - mat3x2(1);
    m[one].x += 3.0;
    mat2 square = shift * flipped(shift);
    return shift * p == vec2(6, 9) && vec2(1, 2) * shift == vec3(1, 2, 19) && m * p == vec2(17, 16)
        && square == mat2(26, 35, 35, 50) && mat2(m)[1] == vec2(3, 1);
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
