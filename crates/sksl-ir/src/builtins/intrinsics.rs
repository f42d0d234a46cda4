//! The built-in functions that have no SkSL body.
//!
//! Invariant: all that the front end and the editor know of one is in its row: the comment that hovering
//! shows, its name, its effect, and its signatures, in the order that breaks ties between overloads. Rows
//! that agree in the last two share them.

use super::overloads::*;
use super::signature::Module::{Compute, Effects, VulkanCompute};
use super::signature::{Pattern, Signature};
use super::texture_overloads::*;
use crate::{Opaque, Profile};

/// What a call does besides giving a value.
#[derive(PartialEq)]
enum Effect {
    Pure,
    /// It is pure, but means nothing outside the fragment stage, although the language offers it everywhere.
    FragmentOnly,
    /// Its last parameter is `out`.
    WritesLast,
    /// Its last two are.
    WritesLastTwo,
    /// It changes its first argument in one step, and gives the earlier value.
    Atomic,
    /// It writes to memory, or waits.
    Impure,
}

macro_rules! intrinsics {
    ($($($(#[doc = $doc:literal])+ $variant:ident $name:literal)+ => $effect:ident $signatures:expr;)*) => {
        /// A built-in function that the back end implements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Intrinsic {
            $($($(#[doc = $doc])+ $variant,)+)*
        }

        impl Intrinsic {
            pub(crate) const ALL: &[Self] = &[$($(Self::$variant,)+)*];

            /// A line for each: its forms, apart by ` | `, then `: ` and what it does.
            pub const DESCRIPTIONS: &str = concat!($($($($doc,)+ "\n",)+)*);

            /// Its name.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)+)*
                }
            }

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$variant),)+)*
                    _ => None,
                }
            }

            fn effect(self) -> Effect {
                match self {
                    $($(Self::$variant)|+ => Effect::$effect,)*
                }
            }

            fn all_signatures(self) -> &'static [Signature] {
                match self {
                    $($(Self::$variant)|+ => {
                        const SIGNATURES: &[Signature] = &$signatures;
                        SIGNATURES
                    })*
                }
            }
        }
    };
}

intrinsics! {
    /// radians(degrees): Converts degrees to radians.
    Radians "radians"
    /// degrees(radians): Converts radians to degrees.
    Degrees "degrees"
    /// sin(angle): The sine of an angle in radians.
    Sin "sin"
    /// cos(angle): The cosine of an angle in radians.
    Cos "cos"
    /// tan(angle): The tangent of an angle in radians.
    Tan "tan"
    /// asin(x): The angle from -π/2 to π/2 whose sine is `x`, which must lie from -1 to 1.
    Asin "asin"
    /// acos(x): The angle from 0 to π whose cosine is `x`, which must lie from -1 to 1.
    Acos "acos"
    /// exp(x): e to the power `x`.
    Exp "exp"
    /// log(x): The natural logarithm of a positive `x`.
    Log "log"
    /// exp2(x): 2 to the power `x`.
    Exp2 "exp2"
    /// log2(x): The logarithm to base 2 of a positive `x`.
    Log2 "log2"
    /// sqrt(x): The square root of `x`, which must not be negative.
    Sqrt "sqrt"
    /// inversesqrt(x): `1 / sqrt(x)`, for a positive `x`.
    InverseSqrt "inversesqrt"
    /// floor(x): The greatest whole number that is not above `x`.
    Floor "floor"
    /// ceil(x): The least whole number that is not below `x`.
    Ceil "ceil"
    /// fract(x): `x - floor(x)`, which is never negative.
    Fract "fract"
    /// normalize(v): `v` scaled to length 1. It must not be zero.
    Normalize "normalize"
    /// saturate(x): `x`, kept from 0 to 1.
    Saturate "saturate" => Pure [es2(G, &[G])];
    /// sinh(x): The hyperbolic sine.
    Sinh "sinh"
    /// cosh(x): The hyperbolic cosine.
    Cosh "cosh"
    /// tanh(x): The hyperbolic tangent, which runs from -1 to 1.
    Tanh "tanh"
    /// asinh(x): The inverse of `sinh`.
    Asinh "asinh"
    /// acosh(x): The inverse of `cosh`, for `x` of at least 1.
    Acosh "acosh"
    /// atanh(x): The inverse of `tanh`, for `x` between -1 and 1.
    Atanh "atanh"
    /// trunc(x): `x` without its fraction, so rounded towards zero.
    Trunc "trunc"
    /// round(x): The nearest whole number. A half may go either way.
    Round "round"
    /// roundEven(x): The nearest whole number. A half goes to the even one.
    RoundEven "roundEven" => Pure [es3(G, &[G])];
    /// dFdx(value): How much `value` changes from this pixel to the next in x.
    DFdx "dFdx"
    /// dFdy(value): How much `value` changes from this pixel to the next in y.
    DFdy "dFdy"
    /// fwidth(value): `abs(dFdx(value)) + abs(dFdy(value))`, the change across one pixel.
    Fwidth "fwidth" => FragmentOnly [es3(G, &[G])];
    /// atan(y, x) | atan(slope): The angle of the point (x, y), from -π to π; or that of a slope, from -π/2
    /// to π/2.
    Atan "atan" => Pure [es2(G, &[G, G]), es2(G, &[G])];
    /// pow(x, y): `x` to the power `y`. A negative `x` gives an undefined result.
    Pow "pow"
    /// reflect(i, n): The direction `i`, mirrored at a surface with the unit normal `n`.
    Reflect "reflect" => Pure [es2(G, &[G, G])];
    /// abs(x): The magnitude of `x`.
    Abs "abs"
    /// sign(x): -1, 0 or 1, as `x` is negative, zero or positive.
    Sign "sign" => Pure [es2(G, &[G]), es3(I, &[I])];
    /// mod(x, y): `x - y * floor(x / y)`, which has the sign of `y`.
    Mod "mod" => Pure [es2(G, &[G, G1]), es2(G, &[G, G])];
    /// min(x, y): The lesser of the two, for each component.
    Min "min"
    /// max(x, y): The greater of the two, for each component.
    Max "max" => Pure [
        es2(G, &[G, G]), es2(G, &[G, G1]),
        es3(I, &[I, I]), es3(I, &[I, INT]), es3(U, &[U, U]), es3(U, &[U, UINT]),
    ];
    /// clamp(x, low, high): `x`, kept from `low` to `high`.
    Clamp "clamp" => Pure [
        es2(G, &[G, G, G]), es2(G, &[G, G1, G1]),
        es3(I, &[I, I, I]), es3(I, &[I, INT, INT]), es3(U, &[U, U, U]), es3(U, &[U, UINT, UINT]),
    ];
    /// mix(x, y, a): Blends from `x` at 0 to `y` at 1. A `bool` for `a` picks `y` where it is true.
    Mix "mix" => Pure [
        es2(G, &[G, G, G]), es2(G, &[G, G, G1]), es3(G, &[G, G, B]), gpu(I, &[I, I, B]), gpu(B, &[B, B, B]),
        vulkan(U, &[U, U, B]),
    ];
    /// step(edge, x): 0 where `x` is below `edge`, and otherwise 1.
    Step "step" => Pure [es2(G, &[G, G]), es2(G, &[G1, G])];
    /// smoothstep(edge0, edge1, x): Eases from 0 at `edge0` to 1 at `edge1`, which must be the greater.
    Smoothstep "smoothstep" => Pure [es2(G, &[G, G, G]), es2(G, &[G1, G1, G])];
    /// isnan(x): Whether each component is not a number.
    IsNan "isnan"
    /// isinf(x): Whether each component is infinite.
    IsInf "isinf" => Pure [es3(B, &[G])];
    /// modf(x, out whole): Returns the fraction of `x`, and writes its whole part. Both have the sign of `x`.
    Modf "modf" => WritesLast [es3(G, &[G, G])];
    /// floatBitsToInt(x): The bits of a `float`, as an `int`.
    FloatBitsToInt "floatBitsToInt" => Pure [es3(I, &[F])];
    /// floatBitsToUint(x): The bits of a `float`, as a `uint`.
    FloatBitsToUint "floatBitsToUint" => Pure [es3(U, &[F])];
    /// intBitsToFloat(bits): The `float` that has these bits.
    IntBitsToFloat "intBitsToFloat" => Pure [es3(F, &[I])];
    /// uintBitsToFloat(bits): The `float` that has these bits.
    UintBitsToFloat "uintBitsToFloat" => Pure [es3(F, &[U])];
    /// packUnorm2x16(v): Packs two values from 0 to 1 into 16 bits each, the first lowest.
    PackUnorm2x16 "packUnorm2x16" => Pure [es3(UINT, &[FLOAT2])];
    /// unpackUnorm2x16(bits): The two values from 0 to 1 that `packUnorm2x16` packed.
    UnpackUnorm2x16 "unpackUnorm2x16" => Pure [es3(FLOAT2, &[UINT])];
    /// length(v): The length of a vector.
    Length "length" => Pure [es2(G1, &[G])];
    /// distance(a, b): The distance between two points.
    Distance "distance"
    /// dot(a, b): The sum of the products of the components.
    Dot "dot" => Pure [es2(G1, &[G, G])];
    /// cross(a, b): The vector at right angles to both, whose length is the area that they span.
    Cross "cross" => Pure [es2(g(1, 3), &[g(1, 3), g(1, 3)])];
    /// faceforward(n, i, reference): `n` if `dot(reference, i)` is negative, and otherwise `-n`.
    FaceForward "faceforward" => Pure [es2(G, &[G, G, G])];
    /// refract(i, n, eta): The unit direction `i`, bent at a surface with the unit normal `n` by the ratio of
    /// indices `eta`; zero if it is all reflected.
    Refract "refract" => Pure [es2(G, &[G, G, G1])];
    /// matrixCompMult(a, b): Multiplies two matrices component by component.
    MatrixCompMult "matrixCompMult" => Pure [es2(SQUARE, &[SQUARE, SQUARE]), es3(MATRIX, &[MATRIX, MATRIX])];
    /// inverse(m): The inverse of a square matrix. It is undefined if there is none.
    Inverse "inverse" => Pure [es2(SQUARE, &[SQUARE])];
    /// determinant(m): The determinant of a square matrix.
    Determinant "determinant" => Pure [es3(G1, &[SQUARE])];
    /// transpose(m): The matrix with rows and columns exchanged.
    Transpose "transpose" => Pure [
        es3(SQUARE, &[SQUARE]),
        es3(g(2, 3), &[g(3, 2)]), es3(g(2, 4), &[g(4, 2)]), es3(g(3, 2), &[g(2, 3)]),
        es3(g(3, 4), &[g(4, 3)]), es3(g(4, 2), &[g(2, 4)]), es3(g(4, 3), &[g(3, 4)]),
    ];
    /// outerProduct(column, row): The matrix that is the product of a column and a row.
    OuterProduct "outerProduct" => Pure [
        es3(SQUARE, &[GV, GV]),
        es3(g(2, 3), &[g(1, 3), g(1, 2)]), es3(g(2, 4), &[g(1, 4), g(1, 2)]),
        es3(g(3, 2), &[g(1, 2), g(1, 3)]), es3(g(3, 4), &[g(1, 4), g(1, 3)]),
        es3(g(4, 2), &[g(1, 2), g(1, 4)]), es3(g(4, 3), &[g(1, 3), g(1, 4)]),
    ];
    /// lessThan(a, b): `a < b` for each component.
    LessThan "lessThan"
    /// lessThanEqual(a, b): `a <= b` for each component.
    LessThanEqual "lessThanEqual"
    /// greaterThan(a, b): `a > b` for each component.
    GreaterThan "greaterThan"
    /// greaterThanEqual(a, b): `a >= b` for each component.
    GreaterThanEqual "greaterThanEqual" => Pure [
        es2(BV, &[GV, GV]), es2(BV, &[IV, IV]), es2(BV, &[SV, SV]), es3(BV, &[UV, UV]), es3(BV, &[USV, USV]),
    ];
    /// equal(a, b): `a == b` for each component.
    Equal "equal"
    /// notEqual(a, b): `a != b` for each component.
    NotEqual "notEqual" => Pure [
        es2(BV, &[GV, GV]), es2(BV, &[IV, IV]), es2(BV, &[SV, SV]), es3(BV, &[UV, UV]), es3(BV, &[USV, USV]),
        es2(BV, &[BV, BV]),
    ];
    /// any(v): Whether some component is true.
    Any "any"
    /// all(v): Whether every component is true.
    All "all" => Pure [es2(BOOL, &[BV])];
    /// not(v): Negates each component.
    Not "not" => Pure [es2(BV, &[BV])];

    // The method of children. A program cannot write its name.
    /// eval(at) | eval(src, dst): Runs a child, and gives its premultiplied colour. A shader takes
    /// coordinates in pixels, a colour filter a colour, and a blender two.
    Eval ".eval" => Pure [
        only(Effects, HALF4, &[FLOAT2, Pattern::Handle(Opaque::Shader)]),
        only(Effects, HALF4, &[HALF4, Pattern::Handle(Opaque::ColorFilter)]),
        only(Effects, HALF4, &[HALF4, HALF4, Pattern::Handle(Opaque::Blender)]),
    ];

    /// fma(a, b, c): `a * b + c`, perhaps with one rounding.
    Fma "fma" => Pure [gpu(G, &[G, G, G])];
    /// frexp(x, out exponent): Returns a magnitude from 0.5 up to 1, and writes the power of two that scales
    /// it to `x`.
    Frexp "frexp" => WritesLast [gpu(G, &[G, I])];
    /// ldexp(x, exponent): `x` times 2 to the power `exponent`.
    Ldexp "ldexp" => Pure [gpu(G, &[G, I])];
    /// packSnorm2x16(v): Packs two values from -1 to 1 into 16 bits each, the first lowest.
    PackSnorm2x16 "packSnorm2x16"
    /// packHalf2x16(v): Packs two values as 16-bit floats, the first lowest.
    PackHalf2x16 "packHalf2x16" => Pure [gpu(UINT, &[FLOAT2])];
    /// packUnorm4x8(v): Packs four values from 0 to 1 into 8 bits each, the first lowest.
    PackUnorm4x8 "packUnorm4x8"
    /// packSnorm4x8(v): Packs four values from -1 to 1 into 8 bits each, the first lowest.
    PackSnorm4x8 "packSnorm4x8" => Pure [gpu(UINT, &[FLOAT4])];
    /// unpackSnorm2x16(bits): The two values from -1 to 1 that `packSnorm2x16` packed.
    UnpackSnorm2x16 "unpackSnorm2x16"
    /// unpackHalf2x16(bits): The two values that `packHalf2x16` packed.
    UnpackHalf2x16 "unpackHalf2x16" => Pure [gpu(FLOAT2, &[UINT])];
    /// unpackUnorm4x8(bits): The four values from 0 to 1 that `packUnorm4x8` packed.
    UnpackUnorm4x8 "unpackUnorm4x8"
    /// unpackSnorm4x8(bits): The four values from -1 to 1 that `packSnorm4x8` packed.
    UnpackSnorm4x8 "unpackSnorm4x8" => Pure [gpu(FLOAT4, &[UINT])];
    /// bitCount(x): How many bits are set.
    BitCount "bitCount"
    /// findLSB(x): The number of the lowest bit that is set, or -1 if there is none.
    FindLsb "findLSB"
    /// findMSB(x): The number of the highest bit that differs from the sign, or -1 if there is none.
    FindMsb "findMSB" => Pure [gpu(I, &[I]), gpu(I, &[U])];

    /// sample(image, coords) | sample(image, coords, bias): The filtered colour at coordinates from 0 to 1. A
    /// third coordinate divides the other two.
    Sample "sample" => Pure [
        gpu(HALF4, &[SAMPLER, FLOAT2]), gpu(HALF4, &[SAMPLER, FLOAT3]), gpu(HALF4, &[SAMPLER, FLOAT3, FLOAT]),
        gpu(HALF4, &[EXTERNAL, FLOAT2]), gpu(HALF4, &[EXTERNAL, FLOAT2, FLOAT]),
        gpu(HALF4, &[RECT, FLOAT2]), gpu(HALF4, &[RECT, FLOAT3]),
        vulkan(COLOR, &[FILTERED, LOOKUP]), vulkan(COLOR, &[FILTERED, LOOKUP, FLOAT]),
        vulkan(COLOR, &[CUBES, POINT]), vulkan(COLOR, &[CUBES, POINT, FLOAT]),
        vulkan(COLOR, &[SHADOW_CUBES, POINT, FLOAT]),
    ];
    /// sampleLod(image, coords, level): The filtered colour at this level of detail.
    SampleLod "sampleLod" => Pure [
        gpu(HALF4, &[SAMPLER, FLOAT2, FLOAT]), gpu(HALF4, &[SAMPLER, FLOAT3, FLOAT]),
        vulkan(COLOR, &[FILTERED, LOOKUP, FLOAT]), vulkan(COLOR, &[CUBES, POINT, FLOAT]),
    ];
    /// sampleGrad(image, coords, dx, dy): The filtered colour, at the level of detail that these changes per
    /// pixel imply.
    SampleGrad "sampleGrad" => Pure [
        gpu(HALF4, &[SAMPLER, FLOAT2, FLOAT2, FLOAT2]),
        vulkan(COLOR, &[FILTERED, LOOKUP, DIRECTION, DIRECTION]), vulkan(COLOR, &[CUBES, POINT, DIRECTION, DIRECTION]),
    ];
    /// textureRead(image, texel): One texel, unfiltered.
    TextureRead "textureRead" => Pure [gpu(HALF4, &[READABLE, UINT2]), gpu(HALF4, &[SAMPLER, UINT2])];
    /// textureSize(image) | textureSize(image, level): The width and height in texels, and any depth or layers.
    TextureSize "textureSize" => Pure [
        gpu(UINT2, &[SAMPLER]), gpu(UINT2, &[TEXTURE]), vulkan(UNSIGNED_SIZE, &[WITH_LEVELS]),
        vulkan(SIZE, &[WITH_LEVELS, INT]), vulkan(SIZE, &[WITH_SAMPLES]), vulkan(SIZE, &[BUFFERS]),
    ];
    /// subpassLoad(attachment) | subpassLoad(attachment, number): The attachment's colour at this pixel, or
    /// at one of its samples.
    SubpassLoad "subpassLoad" => FragmentOnly [
        vulkan(TEXEL, &[ATTACHMENTS]), vulkan(TEXEL, &[SAMPLE_ATTACHMENTS, INT]),
        gpu(HALF4, &[Pattern::Handle(Opaque::SubpassInput)]),
        gpu(HALF4, &[Pattern::Handle(Opaque::SubpassInputMs), INT]),
    ];
    /// atomicLoad(counter): Reads an atomic.
    AtomicLoad "atomicLoad" => Pure [gpu(UINT, &[ATOMIC])];
    /// atomicStore(counter, value): Writes an atomic.
    AtomicStore "atomicStore" => Impure [gpu(VOID, &[ATOMIC, UINT])];
    /// atomicAdd(counter, amount): Adds to an atomic in one step, and returns its earlier value.
    AtomicAdd "atomicAdd" => Atomic [
        gpu(UINT, &[ATOMIC, UINT]), vulkan(INT, &[INT, INT]), vulkan(UINT, &[UINT, UINT]),
    ];

    /// textureWrite(image, texel, color): Stores one texel.
    TextureWrite "textureWrite" => Impure [only(Compute, VOID, &[WRITABLE, UINT2, HALF4])];
    /// textureWidth(image): The width in texels.
    TextureWidth "textureWidth"
    /// textureHeight(image): The height in texels.
    TextureHeight "textureHeight" => Pure [only(Compute, UINT, &[TEXTURE])];
    /// workgroupBarrier(): Waits for the whole workgroup, and makes its writes to `workgroup` variables
    /// visible.
    WorkgroupBarrier "workgroupBarrier"
    /// storageBarrier(): Waits for the whole workgroup, and makes its writes to buffers visible.
    StorageBarrier "storageBarrier" => Impure [only(Compute, VOID, &[])];

    // The Vulkan extension's. The checker itself types the method of arrays, and a program cannot write its name.
    /// length(): The number of elements, columns or components.
    ArrayLength ".length" => Pure [];

    /// bitfieldExtract(value, first, count): These bits, moved down. An `int` keeps their sign.
    BitfieldExtract "bitfieldExtract" => Pure [vulkan(I, &[I, INT, INT]), vulkan(U, &[U, INT, INT])];
    /// bitfieldInsert(base, bits, first, count): `base`, with these bits replaced by the lowest of `bits`.
    BitfieldInsert "bitfieldInsert" => Pure [vulkan(I, &[I, I, INT, INT]), vulkan(U, &[U, U, INT, INT])];
    /// bitfieldReverse(value): The 32 bits in reverse order.
    BitfieldReverse "bitfieldReverse" => Pure [vulkan(I, &[I]), vulkan(U, &[U])];
    /// uaddCarry(x, y, out carry): Returns the sum, and writes 1 if it has wrapped round, or else 0.
    UaddCarry "uaddCarry"
    /// usubBorrow(x, y, out borrow): Returns the difference, and writes 1 if it has wrapped round, or else 0.
    UsubBorrow "usubBorrow" => WritesLast [vulkan(U, &[U, U, U])];
    /// umulExtended(x, y, out high, out low): Writes the two halves of the product, which has 64 bits.
    UmulExtended "umulExtended" => WritesLastTwo [vulkan(VOID, &[U, U, U, U])];
    /// imulExtended(x, y, out high, out low): Writes the two halves of the signed product, which has 64 bits.
    ImulExtended "imulExtended" => WritesLastTwo [vulkan(VOID, &[I, I, I, I])];

    /// dFdxFine(value): `dFdx`, from this pixel's own row.
    DFdxFine "dFdxFine"
    /// dFdyFine(value): `dFdy`, from this pixel's own column.
    DFdyFine "dFdyFine"
    /// fwidthFine(value): `fwidth`, from this pixel's own row and column.
    FwidthFine "fwidthFine"
    /// dFdxCoarse(value): `dFdx`, which may be the same for four pixels.
    DFdxCoarse "dFdxCoarse"
    /// dFdyCoarse(value): `dFdy`, which may be the same for four pixels.
    DFdyCoarse "dFdyCoarse"
    /// fwidthCoarse(value): `fwidth`, which may be the same for four pixels.
    FwidthCoarse "fwidthCoarse"
    /// interpolateAtCentroid(input): The input's value at a point that the primitive covers.
    InterpolateAtCentroid "interpolateAtCentroid" => FragmentOnly [vulkan(G, &[G])];
    /// interpolateAtSample(input, number): The input's value at this sample of the pixel.
    InterpolateAtSample "interpolateAtSample" => FragmentOnly [vulkan(G, &[G, INT])];
    /// interpolateAtOffset(input, offset): The input's value this far from the centre of the pixel.
    InterpolateAtOffset "interpolateAtOffset" => FragmentOnly [vulkan(G, &[G, FLOAT2])];

    /// texture(image, coords) | texture(image, coords, bias): `sample` at full precision. For a shadow texture the
    /// last coordinate is the depth to compare with.
    Texture "texture" => Pure [
        vulkan(VALUE, &[FILTERED, LOOKUP]), vulkan(VALUE, &[FILTERED, LOOKUP, FLOAT]),
        vulkan(VALUE, &[CUBES, POINT]), vulkan(VALUE, &[CUBES, POINT, FLOAT]),
        vulkan(VALUE, &[SHADOW_CUBES, POINT, FLOAT]),
    ];
    /// textureLod(image, coords, level): `texture` at this level of detail.
    TextureLod "textureLod" => Pure [vulkan(VALUE, &[FILTERED, LOOKUP, FLOAT]), vulkan(VALUE, &[CUBES, POINT, FLOAT])];
    /// textureGrad(image, coords, dx, dy): `texture` at the level of detail that these changes per pixel imply.
    TextureGrad "textureGrad" => Pure [
        vulkan(VALUE, &[FILTERED, LOOKUP, DIRECTION, DIRECTION]), vulkan(VALUE, &[CUBES, POINT, DIRECTION, DIRECTION]),
    ];
    /// textureOffset(image, coords, offset) | textureOffset(image, coords, offset, bias): `texture`, a constant
    /// number of texels away.
    TextureOffset "textureOffset" => Pure [
        vulkan(VALUE, &[SHIFTABLE, LOOKUP, OFFSET]), vulkan(VALUE, &[SHIFTABLE, LOOKUP, OFFSET, FLOAT]),
    ];
    /// textureLodOffset(image, coords, level, offset): `textureLod`, a constant number of texels away.
    TextureLodOffset "textureLodOffset" => Pure [vulkan(VALUE, &[SHIFTABLE, LOOKUP, FLOAT, OFFSET])];
    /// textureGradOffset(image, coords, dx, dy, offset): `textureGrad`, a constant number of texels away.
    TextureGradOffset "textureGradOffset" => Pure [vulkan(VALUE, &[SHIFTABLE, LOOKUP, DIRECTION, DIRECTION, OFFSET])];
    /// textureProj(image, coords) | textureProj(image, coords, bias): `texture`, where the last coordinate divides
    /// the others.
    TextureProj "textureProj" => Pure TEXTURE_PROJ;
    /// textureProjLod(image, coords, level): `textureProj` at this level of detail.
    TextureProjLod "textureProjLod" => Pure projective![FLOAT];
    /// textureProjGrad(image, coords, dx, dy): `textureProj` with these changes per pixel.
    TextureProjGrad "textureProjGrad" => Pure projective![DIRECTION, DIRECTION];
    /// textureProjOffset(image, coords, offset) | textureProjOffset(image, coords, offset, bias): `textureProj`, a
    /// constant number of texels away.
    TextureProjOffset "textureProjOffset" => Pure TEXTURE_PROJ_OFFSET;
    /// textureProjLodOffset(image, coords, level, offset): `textureProjLod`, a constant number of texels away.
    TextureProjLodOffset "textureProjLodOffset" => Pure projective![FLOAT, OFFSET];
    /// textureProjGradOffset(image, coords, dx, dy, offset): `textureProjGrad`, a constant number of texels away.
    TextureProjGradOffset "textureProjGradOffset" => Pure projective![DIRECTION, DIRECTION, OFFSET];
    /// textureGather(image, coords) | textureGather(image, coords, component): One component of each of the four
    /// texels that filtering would mix. A shadow texture takes the depth to compare with instead.
    TextureGather "textureGather" => Pure [
        vulkan(TEXEL, &[GATHERED, POINT]), vulkan(TEXEL, &[GATHERED, POINT, INT]),
        vulkan(TEXEL, &[GATHERED_SHADOW, POINT, FLOAT]),
    ];
    /// textureGatherOffset(image, coords, offset) | textureGatherOffset(image, coords, offset, component):
    /// `textureGather`, some texels away. A shadow texture takes the depth before the offset.
    TextureGatherOffset "textureGatherOffset" => Pure [
        vulkan(TEXEL, &[GATHERED_FLAT, POINT, OFFSET]), vulkan(TEXEL, &[GATHERED_FLAT, POINT, OFFSET, INT]),
        vulkan(TEXEL, &[GATHERED_FLAT_SHADOW, POINT, FLOAT, OFFSET]),
    ];
    /// textureGatherOffsets(image, coords, offsets) | textureGatherOffsets(image, coords, offsets, component):
    /// `textureGatherOffset` with a constant offset for each of the four texels.
    TextureGatherOffsets "textureGatherOffsets" => Pure [
        vulkan(TEXEL, &[GATHERED_FLAT, POINT, OFFSETS]), vulkan(TEXEL, &[GATHERED_FLAT, POINT, OFFSETS, INT]),
        vulkan(TEXEL, &[GATHERED_FLAT_SHADOW, POINT, FLOAT, OFFSETS]),
    ];
    /// texelFetch(image, texel, level) | texelFetch(buffer, texel): One texel of a level, or one of its samples.
    TexelFetch "texelFetch" => Pure [
        vulkan(TEXEL, &[FETCHED, ADDRESS, INT]), vulkan(TEXEL, &[WITH_SAMPLES, ADDRESS, INT]),
        vulkan(TEXEL, &[BUFFERS, ADDRESS]),
    ];
    /// texelFetchOffset(image, texel, level, offset): `texelFetch`, a constant number of texels away.
    TexelFetchOffset "texelFetchOffset" => Pure [vulkan(TEXEL, &[FETCHED, ADDRESS, INT, OFFSET])];
    /// textureQueryLod(image, coords): The level that `texture` would read, and the level of detail before clamping.
    TextureQueryLod "textureQueryLod" => FragmentOnly [vulkan(FLOAT2, &[ANY_FILTERED, DIRECTION])];
    /// textureQueryLevels(image): The number of levels.
    TextureQueryLevels "textureQueryLevels" => Pure [vulkan(INT, &[WITH_LEVELS])];
    /// textureSamples(image): The number of samples in each texel.
    TextureSamples "textureSamples" => Pure [vulkan(INT, &[WITH_SAMPLES])];

    /// imageLoad(image, texel) | imageLoad(image, texel, number): One texel, or one of its samples.
    ImageLoad "imageLoad" => Pure [vulkan(TEXEL, &[IMAGES, ADDRESS]), vulkan(TEXEL, &[SAMPLE_IMAGES, ADDRESS, INT])];
    /// imageStore(image, texel, value) | imageStore(image, texel, number, value): Stores one texel, or one of its
    /// samples.
    ImageStore "imageStore" => Impure [
        vulkan(VOID, &[IMAGES, ADDRESS, TEXEL]), vulkan(VOID, &[SAMPLE_IMAGES, ADDRESS, INT, TEXEL]),
    ];
    /// imageSize(image): The width and height in texels, and any depth or layers.
    ImageSize "imageSize" => Pure [vulkan(SIZE, &[IMAGES]), vulkan(SIZE, &[SAMPLE_IMAGES])];
    /// imageSamples(image): The number of samples in each texel.
    ImageSamples "imageSamples" => Pure [vulkan(INT, &[SAMPLE_IMAGES])];

    /// atomicMin(memory, value): Stores the lesser of the two in one step, and returns the earlier value.
    AtomicMin "atomicMin"
    /// atomicMax(memory, value): Stores the greater of the two in one step, and returns the earlier value.
    AtomicMax "atomicMax"
    /// atomicAnd(memory, value): Stores `memory & value` in one step, and returns the earlier value.
    AtomicAnd "atomicAnd"
    /// atomicOr(memory, value): Stores the bits of both in one step, and returns the earlier value.
    AtomicOr "atomicOr"
    /// atomicXor(memory, value): Stores `memory ^ value` in one step, and returns the earlier value.
    AtomicXor "atomicXor"
    /// atomicExchange(memory, value): Stores `value` in one step, and returns the earlier value.
    AtomicExchange "atomicExchange" => Atomic [
        vulkan(UINT, &[ATOMIC, UINT]), vulkan(INT, &[INT, INT]), vulkan(UINT, &[UINT, UINT]),
    ];
    /// atomicCompSwap(memory, expected, value): Stores `value` if `memory` is as expected, and returns the earlier
    /// value.
    AtomicCompSwap "atomicCompSwap" => Atomic [
        vulkan(UINT, &[ATOMIC, UINT, UINT]), vulkan(INT, &[INT, INT, INT]), vulkan(UINT, &[UINT, UINT, UINT]),
    ];
    /// imageAtomicAdd(image, texel, value) | imageAtomicAdd(image, texel, number, value): `atomicAdd` on a texel.
    ImageAtomicAdd "imageAtomicAdd"
    /// imageAtomicMin(image, texel, value) | imageAtomicMin(image, texel, number, value): `atomicMin` on a texel.
    ImageAtomicMin "imageAtomicMin"
    /// imageAtomicMax(image, texel, value) | imageAtomicMax(image, texel, number, value): `atomicMax` on a texel.
    ImageAtomicMax "imageAtomicMax"
    /// imageAtomicAnd(image, texel, value) | imageAtomicAnd(image, texel, number, value): `atomicAnd` on a texel.
    ImageAtomicAnd "imageAtomicAnd"
    /// imageAtomicOr(image, texel, value) | imageAtomicOr(image, texel, number, value): `atomicOr` on a texel.
    ImageAtomicOr "imageAtomicOr"
    /// imageAtomicXor(image, texel, value) | imageAtomicXor(image, texel, number, value): `atomicXor` on a texel.
    ImageAtomicXor "imageAtomicXor" => Impure IMAGE_ATOMIC;
    /// imageAtomicExchange(image, texel, value) | imageAtomicExchange(image, texel, number, value): `atomicExchange`
    /// on a texel, which may be a `float` too.
    ImageAtomicExchange "imageAtomicExchange" => Impure [
        vulkan(COMPONENT, &[IMAGES, ADDRESS, COMPONENT]), vulkan(COMPONENT, &[SAMPLE_IMAGES, ADDRESS, INT, COMPONENT]),
    ];
    /// imageAtomicCompSwap(image, texel, expected, value) | imageAtomicCompSwap(image, texel, number, expected, value):
    /// `atomicCompSwap` on a texel.
    ImageAtomicCompSwap "imageAtomicCompSwap" => Impure [
        vulkan(COMPONENT, &[INT_IMAGES, ADDRESS, COMPONENT, COMPONENT]),
        vulkan(COMPONENT, &[INT_SAMPLE_IMAGES, ADDRESS, INT, COMPONENT, COMPONENT]),
    ];

    /// barrier(): GLSL's name for `workgroupBarrier`.
    Barrier "barrier"
    /// groupMemoryBarrier(): Orders this invocation's accesses to all memory, as its workgroup sees them.
    GroupMemoryBarrier "groupMemoryBarrier"
    /// memoryBarrierShared(): Orders this invocation's accesses to `workgroup` variables.
    MemoryBarrierShared "memoryBarrierShared" => Impure [only(VulkanCompute, VOID, &[])];
    /// memoryBarrier(): Orders this invocation's accesses to all memory. It waits for nobody.
    MemoryBarrier "memoryBarrier"
    /// memoryBarrierBuffer(): Orders this invocation's accesses to buffers.
    MemoryBarrierBuffer "memoryBarrierBuffer"
    /// memoryBarrierImage(): Orders this invocation's accesses to images.
    MemoryBarrierImage "memoryBarrierImage" => Impure [vulkan(VOID, &[])];
}

impl Intrinsic {
    /// The signatures that a program sees.
    pub(crate) fn signatures(self, profile: Profile) -> impl Iterator<Item = &'static Signature> {
        self.all_signatures().iter().filter(move |signature| signature.module.is_visible(profile))
    }

    /// How many of its parameters, which are the last, are `out`.
    pub fn out_parameters(self) -> usize {
        match self.effect() {
            Effect::WritesLast => 1,
            Effect::WritesLastTwo => 2,
            Effect::Pure | Effect::FragmentOnly | Effect::Atomic | Effect::Impure => 0,
        }
    }

    /// Whether it changes its first argument in one step.
    pub fn is_atomic_update(self) -> bool {
        self.effect() == Effect::Atomic
    }

    /// Whether it changes a texel in one step.
    pub fn is_image_atomic(self) -> bool {
        self.name().starts_with("imageAtomic")
    }

    pub(crate) fn is_method(self) -> bool {
        self.name().starts_with('.')
    }

    pub(crate) fn is_pure(self) -> bool {
        matches!(self.effect(), Effect::Pure | Effect::FragmentOnly)
    }

    pub(crate) fn is_fragment_only(self) -> bool {
        self.effect() == Effect::FragmentOnly
    }
}
