// options: --rt-flip
// The uniform that flips y gets a block of its own where the program has none.
out float result;

void main() {
    result = sk_FragCoord.y;
}
