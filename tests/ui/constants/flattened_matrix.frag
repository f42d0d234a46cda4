// No component is selected from a vector made of a diagonal, resized or `const` matrix.
// options: --allow warnings

const float2x2 turn = float2x2(1, 2, 3, 4);
const float4 row = float4(1, 2, 3, 4), flat_turn = float4(turn);

float listed[int(float4(float2x2(1, 2, 3, 4)).x)];
float recomputed[int(half4(turn).x + (flat_turn * 2).x + float4(-turn).x + dot(flat_turn, row))];
float not_zero(float x) { return x / float4(float2x2(1)).y; }

float diagonal[int(float4(float2x2(1)).x)];
//             ^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float negated[int(float4(-float2x2(-1))[0])];
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float widened[int(float4(float2x2(half2x2(1))).x)];
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float resized[int(float4(float2x2(float3x3(1))).x)];
//            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float named[int(flat_turn.x)];
//          ^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float there_and_back[int(float4(float2x2(row)).x)];
//                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
