// Whole-program checks cover unused functions too.

void uncalled();
void absent();
void a() { absent(); }
//         ^^^^^^^^ error[E0701]: `void absent()` is called but never defined
void partial(out float2 v, bool b) { if (b) v.x = 1; }
void passed(out float2 v, inout int untouched) { partial(v, true); }
void forgotten(out float x) {}
//                       ^ error[E0702]: `forgotten` never writes to its `out` parameter `x`
void own() { own(); }
// @1..11 error[E0705]: `own` calls itself
void ping();
void pong() { ping(); }
// @1..12 error[E0705]: `pong` calls itself
void ping() { pong(); }
