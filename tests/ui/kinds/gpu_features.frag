// What fragment programs have and lack.

struct Tile { float depth; };
pixel_local Tile tile;
int $private;
void take(shader child) {}
pixel_local int count;
// @1..12 error[E0401]: `pixel_local` is not allowed on this global
layout(local_size_x=1) in;
// @1..26 error[E0409]: a workgroup size is not available in a fragment program
void main() {}
void main(float2 p) {}
// @1..20 error[E0407]: `main` cannot be overloaded
