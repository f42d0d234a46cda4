// A block cannot pass 2 GB.

uniform Huge { layout(offset=2147483632) float4 last[4]; };
//                                              ^^^^ error[E0805]: this block is larger than 2 GB
void main() {}
// options: --allow unused-uniform
