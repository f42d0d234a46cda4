/** Conditions, pasting and rescanning. **/
#define QUALITY 2
#if QUALITY > 2 || defined(DEBUG)
const int steps = 64;
#elif QUALITY << 1 == 4 && !defined SLOW
const int steps = 16;
#  ifdef NEVER
#    error not reached
#  endif
#else
const int steps = 4;
#endif

#define JOIN(a, b) a ## b
#define VECTOR(n) JOIN(ivec, n)
#define SIZE 2
#define APPLY(f, x) f(x)
#define NEXT(x) (x + 1)
#define STEP NEXT
#define abs(x) abs(x - 1.0)
#define MINUS -

bool check(int one) {
    VECTOR(SIZE) JOIN(pa, ir) = VECTOR(SIZE)(APPLY(NEXT, one), STEP(STEP(one)));
#undef SIZE
#define SIZE 5
    int lo\
ng_name = 1 -MINUS one; // goes on \
    long_name = 0;
    return steps == 16 && pair == ivec2(2, 3) && SIZE == 5 && long_name == 2 && abs(float(one)) == 0.0
        && __LINE__ == 31;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
