// Types and initializers of variables.

void a;
//   ^ error[E0403]: a variable cannot be `void`
const int b;
//        ^ error[E0405]: the constant `b` needs a value
uniform float c = 1;
//                ^ error[E0405]: `c` cannot have an initializer
in float d = 1;
//           ^ error[E0405]: `d` cannot have an initializer
uniform bool e;
//           ^ error[E0403]: a `bool` cannot be a uniform
in float2x2 g;
//          ^ error[E0403]: an `in` variable cannot be a matrix
uniform float2 sk_RTAdjust;
//             ^^^^^^^^^^^ error[E0403]: `sk_RTAdjust` must be a `float4`
atomicUint counter;
//         ^^^^^^^ error[E0403]: an atomic must be `workgroup` or lie in a writable `buffer`
void f() {
    sampler2D local;
    //        ^^^^^ error[E0403]: a `sampler2D` must be a global
}
