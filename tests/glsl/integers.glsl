const int CELLS = 1 << 3, LAST = max(CELLS, 2) % 5;

bool check(int one) {
    int low = -13 * one, bits = 0x5A * one, shift = 2 + one;
    float list[LAST];
    ivec2 pair = ivec2(bits, 7) % 4;
    pair <<= one;
    uint count = 0u;
    for (uint i = 0u; i < 5u; i++) count += i % 2u;
    return (bits & 15) == 10 && (low & 7) == 3 && (bits & low) == 0x52 && (bits | low) == -5 && (bits ^ low) == -87
        && low >> 2 == -4 && bits >> shift == 11 && one << shift == 8 && ~low == 12 && (low & 0xFFFFFFF0) == -16
        && pair == ivec2(4, 6) && list.length() == 3 && count == 2u
        && abs(low) == 13 && sign(low) == -1 && clamp(ivec2(low, bits), -1, 9) == ivec2(-1, 9) && min(one, 0) == 0;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
