// Only code that `main` reaches must suit the stage.

float unreached(float x) { return dFdy(x); }
void main() {
    sk_Position = float4(dFdx(float(sk_VertexID)));
    //                   ^^^^^^^^^^^^^^^^^^^^^^^^ error[E0802]: `dFdx` cannot run in a vertex program
}
// options: --allow unused-function
