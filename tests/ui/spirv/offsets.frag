// Explicit offsets must be aligned and cannot overlap.

uniform Fine { layout(offset=16) float4 a; layout(offset=36) float b; };
uniform Misaligned { layout(offset=4) float4 c; };
//                          ^^^^^^^^ error[E0803]: `c` cannot be at offset 4
// help: the next offset that works is 16
uniform Overlapping { float4 d; layout(offset=8) float e; };
//                                     ^^^^^^^^ error[E0803]: `e` cannot be at offset 8
// help: the next offset that works is 16
void main() {}
// options: --allow unused-uniform
