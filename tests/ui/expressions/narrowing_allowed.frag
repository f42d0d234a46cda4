// Allowing one lint outranks denying all.
// options: --allow narrowing --deny warnings

void main() { sk_FragColor = sk_FragCoord; }
