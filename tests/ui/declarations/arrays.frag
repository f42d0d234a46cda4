// One dimension, of a known positive size.

float[2] a, b;
float[2] c[2];
//        ^^^ error[E0404]: an array has only one dimension
float d[2][2];
//        ^^^ error[E0404]: an array has only one dimension
float e[0];
//      ^ error[E0404]: the size of an array must be a positive constant `int`
float g[1.5];
//      ^^^ error[E0404]: the size of an array must be a positive constant `int`
float h[];
//    ^ error[E0404]: this array needs a size
sampler2D i[2];
//         ^^^ error[E0404]: there are no arrays of `sampler2D`
buffer Early { float j[]; int k; };
//                   ^ error[E0404]: this array needs a size
uniform Sized { float l[]; };
//                    ^ error[E0404]: this array needs a size
buffer Late { int m; float n[]; };
void take(float list[]) {}
void f() {
    take(n);
    take(a);
    //   ^ error[E0303]: expected `float[]`, found `float[2]`
}
