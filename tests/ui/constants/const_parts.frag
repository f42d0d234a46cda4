// An array, a struct or a resized matrix does not look through a `const` variable among its arguments.
// options: --allow warnings

struct Size { int count; };
struct Grid { Size size; int depth; };
const int three = 3, also = 3;
const short narrow = 3;
const Size named = Size(three), literal = Size(3), converted = Size(narrow);
const Grid grid = Grid(literal, 2);
const int lengths[2] = int[2](three, 1);
const float2x2 turn = float2x2(1, 2, 3, 4);

float direct[Size(three).count + int[2](three, 1)[0] + Grid(literal, 2).size.count];
float values[literal.count + converted.count + (Size(three + 0) == literal ? 1 : 2)];
float same[named == named && Size(three) == Size(three) ? 1 : 2];
float outside[int(float3x3(turn)[2][2] + half3x3(turn)[0][0] + float3x3(float2x2(1))[0][0])];

float field[named.count];
//          ^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float neighbour[grid.depth];
//              ^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float element[lengths[1]];
//            ^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float cast_element[short[2](lengths)[1]];
//                 ^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float compared[named == literal ? 1 : 2];
//             ^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float other_name[Size(three) == Size(also) ? 1 : 2];
//               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
float resized[int(float3x3(turn)[0][0])];
//            ^^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the size of an array must be a positive constant `int`
const float root = sqrt(float(named.count));
//                 ^^^^^^^^^^^^^^^^^^^^^^^^ error[E0311]: the initializer of the constant `root` must be constant
