// Integer and float literals.

uint a = 4294967295, b = 0XffU, c = 017;
int suffixIsIgnored = 1u;
float d = 1. + .5 + 1.5E+2 + 2e-3, underflow = 1e-60;
uint e = 4294967296;
//       ^^^^^^^^^^ error[E0102]: this number is too large
int f = 08;
//      ^^ error[E0102]: `08` is not an octal number
float i = 1.0f;
//           ^ error[E0102]: a number takes no `f` suffix in SkSL
float j = 1e39;
//        ^^^^ error[E0102]: this number is too large
