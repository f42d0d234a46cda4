#version 450
#extension GL_ARB_shading_language_420pack : enable
// What comes first in an assignment, and what may come late in a file.
layout(local_size_x = 1) in;
layout(binding = 0) buffer Words {
    layout(offset = 4) float results[16];
    layout(offset = 0) int one;
};

#define SELECT(test, a, b) ((test) ? (a) : (b))

int at = 0;
float weights[] = float[](one, one * 2);

float next() { return float(++at); }
float late();
bool trace(out float distance) { return false; }

void main() {
    int i = 0;
    float pair[2] = float[](1, 2);
    pair[i++] = pair[i];
    results[0] = pair[0];
    results[i] = float(++i) * 10;
    at = 3;
    results[at] = next();
    results[at] += next();
    results[6] = SELECT(one > 1, weights[one - 2], weights[one]) + late();
    float distance;
    results[7] = float(trace(distance)) + 0.5;
#ifdef GL_ARB_shading_language_420pack
    results[8] = 420;
#endif
}

float afterwards = one * 7;
float late() { return afterwards; }
