#version 450
// Integers that wrap round, and literals whose type decides.
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words { uint one; uint results[]; };

#define TOP (1u << 31)
#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))

uint count = 0;
void put(uint value) { results[count++] = value; }
uint kind(int x) { return 1u; }
uint kind(uint x) { return 2u; }
uint kind(float x) { return 3u; }

void main() {
    put(~0u);
    put(0u - one);
    put(-1);
    put(0xFFFFFFFF);
    put(TOP >> 31);
    put(0x80000000 >> 31);
    put(floatBitsToUint(float(one << 30) / float(TOP)));
    put(floatBitsToUint(0xFFFFFFFF * 1.0));
    put(ROTATE(0x80000001u * one, 4));
    put(2654435761u * 2654435761u + one);
    put(uint((1 << one * 31u) < 0));
    put(uint((1 << one) - 3 < 0));
    put(uint(-2 > one));
    put(floatBitsToUint(max(3, 2) / 2));
    put(floatBitsToUint(clamp(7, 0, 5) / 2 + abs(-3) / 2));
    put(floatBitsToUint((one > 0 ? 3 : 5) / 2));
    put(floatBitsToUint(min(3u, 4) / 2));
    put(floatBitsToUint(mix(3, 5, false) / 2));
    put(bitfieldExtract(0xF0, 4, 4));
    put(findMSB(-1) + bitCount(0xFFFFFFFF));
    put(kind(1) * 100 + kind(1u) * 10 + kind(1.0f));
    put(kind(one + 1) * 100 + kind(1 << one) * 10 + kind(results.length()));
}
