#version 310 es
// SkSL can say all of this, so its port needs no extension.
precision highp float;
layout(binding = 0) buffer Words { int one; float results[]; };

void main() {
    results[0] = sqrt(float(one + 8)) * 0.5f;
}
