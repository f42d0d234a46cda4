// Characters that only comments may hold: é " ' ` @ \

int a = 1 @ 2;
//        ^ error[E0101]: `@` can stand only in a comment
int b = "two";
//      ^^^^^ error[E0101]: `"` can stand only in a comment
int café = 3;
//     ^ error[E0101]: the character U+00E9 can stand only in a comment
int fine_2 = 4;
