// Two stars before the slash do not close a comment; three do.

/* closed ***/ int a;
/* no /* nesting */ int b;
void f() { b = a; }
/* still open **/ int hidden; /* closed here */
//            ^^^ warning[runaway-comment]: `**/` does not close this comment
// note: Skia reads the stars of a comment in pairs, so an even run of them hides the closing `*/`
// help: put a space before the last `*`
int hidden;
/* never closed
// @1..3 warning[runaway-comment]: this comment is never closed
// help: end it with `*/`
not code
