// Skia does not check the range of a few folded intrinsics, until their result is assigned.
// options: --allow warnings

const float2x2 outer = outerProduct(float2(3e38), float2(4));
const float3 normal = cross(float3(3e38, 0, 0), float3(0, 4, 0));
const float area = determinant(float2x2(3e38));
float sizes[outer[0][0] > 1 && normal.z > 1 && area > 1 ? 1 : 0];

const float2x2 checked = matrixCompMult(float2x2(3e38), float2x2(4));
//                       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the initializer of the constant `checked` must be constant

void assign(out float2x2 target) {
    target = outer;
    //       ^^^^^ error[E0310]: the value inf is out of range for `float`
}
