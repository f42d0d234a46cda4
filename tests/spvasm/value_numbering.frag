// An equal value is computed once, constants fold, and what is unused goes.
in float x;
out float result;

void main() {
    float scale = 2;
    float _unused = sin(x);
    result = (x + scale * 3) * (x + 6);
}
