//! The words and phrases that mutations put into an effect.

use std::sync::LazyLock;

use crate::effect::{Token, tokenize};

const COMMON_TYPES: &str = "float half int short bool float2 half2 int2 float3 half3 float4 half4 float2x2";
const OTHER_TYPES: &str = "uint ushort void bool2 bool3 bool4 int3 int4 short2 uint2 uint3 ushort4 half2x2 \
    float3x3 half3x3 float4x4 float2x3 half3x2 vec2 vec3 vec4 ivec2 uvec2 bvec2 mat2 mat3 mat2x2 mat4x2 \
    shader colorFilter blender sampler2D sampler texture2D subpassInput atomicUint";
pub const QUALIFIERS: &str = "const uniform in out inout highp mediump lowp inline noinline flat \
    noperspective readonly writeonly buffer workgroup pixel_local $pure $es3 $export";
const KEYWORDS: &str = "if else for while do switch case default break continue discard return struct layout";
const SMALL_NUMBERS: &str = "0 1 2 3 4 0.0 1.0 2.0 0.5";
const LITERALS: &str = "0 1 5 31 32 010 08 0x10 1u 32767 32768 65535 65536 49999 50000 99999 100000 100001 \
    2147483647 2147483648 0xFFFFFFFF 4294967296 0. .1 1.5 1e-3 1e-40 1e-50 65504.0 65505.0 1e10 3e38 1e39 \
    1e 1.0f true false";

/// Tokens that can often stand for one another.
pub const FAMILIES: &[&str] = &[
    SMALL_NUMBERS,
    LITERALS,
    "true false",
    COMMON_TYPES,
    OTHER_TYPES,
    "float half int short uint ushort",
    "float2 half2 vec2 int2 short2 uint2 bool2",
    "float3 half3 vec3 int3 bool3",
    "float4 half4 vec4 int4 bool4 float2x2",
    "float2x2 half2x2 mat2 float3x3 half3x3 float4x4 float2x3 float3x2",
    "shader colorFilter blender",
    "const in out inout uniform",
    "highp mediump lowp",
    QUALIFIERS,
    KEYWORDS,
    "break continue return discard",
    "+ - * /",
    "+ - * / % << >> & | ^ , == < = &&",
    "< <= > >= == !=",
    "&& || ^^ == !=",
    "= += -= *= /=",
    "= += %= <<= >>= &= |= ^=",
    "++ -- + - ! ~",
    "( ) [ ] { } , ; . ? :",
    "x y z w r a s L xy yx xx rg zw xyz rgb bgr xxx xyzw rgba wzyx xxyy LTRB x0 x1 xy01 rgb1 xg xyzwx",
    "radians degrees sin cos tan asin acos atan exp log exp2 log2 sqrt inversesqrt floor ceil fract \
     normalize abs sign saturate length sinh cosh tanh asinh acosh atanh trunc round roundEven dFdx fwidth",
    "pow reflect mod min max step atan distance dot cross matrixCompMult outerProduct modf",
    "clamp mix smoothstep faceforward refract fma",
    "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual",
    "any all not isnan isinf inverse transpose determinant",
    "floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packUnorm2x16 unpackUnorm2x16",
    "toLinearSrgb fromLinearSrgb unpremul premul saturate",
    "main eval sample sk_FragCoord sk_FragColor sk_Caps sk_RTAdjust gl_Position $x input blend_src",
];

/// Expressions around the operand `X`, in which `Y` is another operand, `T` a type and `N` a number.
/// Many keep the operand's value, and show whether it stays known, constant or assignable.
pub const WRAPPERS: &str = "(X) @ +X @ -X @ - -X @ !X @ !!X @ ~X @ ~~X @ X++ @ --X @ T(X) @ T(X) @ T(T(X)) \
    @ T(X, Y) @ T(X, N).x @ T(N, X)[1] @ T(X).y @ T(X)[N] @ T[2](X, Y)[N] @ X.x @ X.xx.y @ X.yx @ X.x0.y \
    @ X.x1.x @ X.0x @ X[N] @ X[Y] @ (X + 0) @ (0 + X) @ (X - 0) @ (0 - X) @ (X * 1) @ (1 * X) @ (X / 1) \
    @ (X * 0) @ (0 * X) @ (0 / X) @ (X * -1) @ (-1 * X) @ (X / -1) @ (X - X) @ (X * N) @ (X + N) @ (X / N) \
    @ (N / X) @ (X % N) @ (X << N) @ (X + Y) @ (X * Y) @ (X / Y) @ (X + Y * 0) @ (X * T(N)) @ (T(N) * X) \
    @ (X + T(N)) @ (T(N) - X) @ (X / T(N)) @ (X = X) @ (X = Y) @ (X += 0) @ (X *= 1) @ (X /= N) @ (Y, X) \
    @ (N, X) @ (X == X) @ (X != Y) @ (X && true) @ (false || X) @ (X && false) @ (X ^^ true) \
    @ (X == false) @ (true ? X : Y) @ (false ? Y : X) @ (Y == Y ? X : N) @ (Y != N ? X : X) \
    @ (Y > N ? X : Y) @ (X ? true : false) @ (X ? false : true) @ (X ? 1 : 0) @ (X ? Y : false) \
    @ (X ? true : Y) @ abs(X) @ max(X, N) @ int(floor(X)) @ mix(X, Y, N) @ length(X)";

/// Statements around the statement `X`, with the placeholders of [`WRAPPERS`].
pub const FRAMES: &str = "{ X } @ if (true) X @ if (false) X @ if (false) { X } @ if (Y == Y) X \
    @ if (Y > N) X @ if (Y != N) { X } else { X } @ if (true) {} else X @ do X while (false); \
    @ while (true) { X } @ for (;;) X @ for (int n = 0; n < N; n++) X @ for (T n = N; n > N; n -= N) { X } \
    @ for (T n = N; n != N; n += N) { X } @ for (int n = 0; n < Y; n++) { X break; } \
    @ switch (N) { case 1: X } @ switch (N) { case 0: X break; default: X } @ switch (Y) { default: X } \
    @ switch (1) { case 1: if (Y > N) break; X } @ X break; @ continue; X @ X return; @ return Y; X @ X Y; \
    @ X Y = Y; @ X T n = Y; @ X const T n = Y; @ X T n[Y]; @ T n[N]; X @ X; @ case N: X @ default: X \
    @ layout(color) X @ layout(location = 0) X @ uniform T n; X @ T n(T); X @ struct Q { T n; }; X";

/// The tokens of each phrase in a table.
pub fn phrases(table: &'static str) -> Vec<Vec<Token>> {
    table.split('@').map(tokenize).collect()
}

pub fn words(family: &'static str) -> Vec<Token> {
    family.split_ascii_whitespace().collect()
}

pub static TYPES: LazyLock<Vec<Token>> = LazyLock::new(|| words(COMMON_TYPES));
pub static NUMBERS: LazyLock<Vec<Token>> = LazyLock::new(|| words(SMALL_NUMBERS));

pub fn is_type(token: &str) -> bool {
    static ALL: LazyLock<Vec<Token>> = LazyLock::new(|| [COMMON_TYPES, OTHER_TYPES].map(words).concat());
    ALL.contains(&token)
}

pub fn is_literal(token: &str) -> bool {
    matches!(token.as_bytes(), [b'0'..=b'9', ..] | [b'.', _, ..] | b"true" | b"false")
}

/// Whether `token` could name a variable, a function or a struct.
pub fn is_name(token: &str) -> bool {
    static TAKEN: LazyLock<Vec<Token>> = LazyLock::new(|| [KEYWORDS, QUALIFIERS].map(words).concat());
    token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && !(is_literal(token) || is_type(token) || TAKEN.contains(&token))
}
