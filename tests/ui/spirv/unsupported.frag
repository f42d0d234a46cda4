// Valid SkSL that Vulkan cannot express.

in bool flag;
//      ^^^^ error[E0802]: `flag` cannot be an input or output in Vulkan
out float2x2 matrix;
//           ^^^^^^ error[E0802]: `matrix` cannot be an input or output in Vulkan
layout(metal, texture=0, sampler=0) sampler2D image;
//                                            ^^^^^ error[E0802]: a variable for Metal cannot be compiled to SPIR-V
void main() {
    sk_FragColor = sk_LastFragColor;
    //             ^^^^^^^^^^^^^^^^ error[E0802]: Vulkan cannot read `sk_LastFragColor`
}
// options: --allow unused-uniform
