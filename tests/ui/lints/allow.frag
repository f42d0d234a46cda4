// options: --deny warnings
// A comment outranks `--deny`, and a denied lint does not silence the others.

uniform float spare; // skslc: allow(unused-uniform)
uniform float reported;
//            ^^^^^^^^ error[unused-uniform]: the uniform `reported` is never used
void helper() {}

// skslc: allow(runaway-comment)
/** Two stars do not end this. **/ This does. */
half narrowed(float x) {
    return x; /* skslc: allow(narrowing) */
}

void main() {
    // skslc: allow(unused-variable, narrowing) the reason may follow

    // Blank lines and comments are passed over.
    half a = sk_FragCoord.x;
    half b = 1;
    //   ^ error[unused-variable]: the variable `b` is never used
    /* skslc: allow(warnings) */ half c = sk_FragCoord.x;
    half d = 1; // skslc: allow(narrowing)
    //   ^ error[unused-variable]: the variable `d` is never used
    sk_FragColor = half4(narrowed(1));
}
// skslc: allow-file(unused-function)
