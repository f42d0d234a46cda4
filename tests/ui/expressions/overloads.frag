// The cheapest overload wins, and the earliest on a tie.

int pick(float a, half b) { return 1; }
bool pick(half a, float b) { return true; }
void set(out float x) { x = 1; }
void f(half h, int i, float2 v, float3 w) {
    i = pick(h, h);
    i = max(1, 2);
    //  ^^^^^^^^^ error[E0303]: expected `int`, found `float`
    i = max(i, 2);
    pick(h);
 // ^^^^^^^ error[E0305]: no overload matches `pick(half)`
    dot(v, w);
 // ^^^^^^^^^ error[E0305]: no overload matches `dot(float2, float3)`
    sin(i);
 // ^^^^^^ error[E0305]: no overload matches `sin(int)`
    set(h);
    //  ^ error[E0303]: expected a `float` to write to, found `half`
    set(1.0);
    //  ^^^ error[E0302]: cannot assign to this expression
}
