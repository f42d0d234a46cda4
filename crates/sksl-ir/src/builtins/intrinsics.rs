//! The signatures of the built-in functions that have no SkSL body.
//!
//! Invariant: a function's signatures stand in the order that breaks ties between overloads.

use super::signature::Module::{self, Compute, Effects, Gpu, Shared};
use super::signature::{Pattern, Signature};
use crate::Scalar::{self, Bool, Float, Half, Int, Short, Uint, Ushort};
use crate::{Opaque, Profile};

// Families. `G` and its relatives stand for a `float` overload and a `half` one.
const G: Pattern = Pattern::Any(None);
const F: Pattern = Pattern::Any(Some(Float));
const I: Pattern = Pattern::Any(Some(Int));
const U: Pattern = Pattern::Any(Some(Uint));
const B: Pattern = Pattern::Any(Some(Bool));
const GV: Pattern = Pattern::Vector(None);
const IV: Pattern = Pattern::Vector(Some(Int));
const SV: Pattern = Pattern::Vector(Some(Short));
const UV: Pattern = Pattern::Vector(Some(Uint));
const USV: Pattern = Pattern::Vector(Some(Ushort));
const BV: Pattern = Pattern::Vector(Some(Bool));
const SQUARE: Pattern = Pattern::Square;
const MATRIX: Pattern = Pattern::Matrix;
const READABLE: Pattern = Pattern::Texture(&[Opaque::ReadonlyTexture, Opaque::Texture]);
const WRITABLE: Pattern = Pattern::Texture(&[Opaque::WriteonlyTexture, Opaque::Texture]);
const TEXTURE: Pattern =
    Pattern::Texture(&[Opaque::Texture, Opaque::ReadonlyTexture, Opaque::WriteonlyTexture]);

// Single types.
const G1: Pattern = g(1, 1);
const VOID: Pattern = Pattern::Void;
const BOOL: Pattern = fixed(Bool, 1);
const INT: Pattern = fixed(Int, 1);
const UINT: Pattern = fixed(Uint, 1);
const UINT2: Pattern = fixed(Uint, 2);
const FLOAT: Pattern = fixed(Float, 1);
const FLOAT2: Pattern = fixed(Float, 2);
const FLOAT3: Pattern = fixed(Float, 3);
const FLOAT4: Pattern = fixed(Float, 4);
const HALF4: Pattern = fixed(Half, 4);
const SAMPLER: Pattern = Pattern::Handle(Opaque::Sampler2D);
const EXTERNAL: Pattern = Pattern::Handle(Opaque::SamplerExternal);
const RECT: Pattern = Pattern::Handle(Opaque::Sampler2DRect);
const ATOMIC: Pattern = Pattern::Handle(Opaque::Atomic);

const fn g(columns: u8, rows: u8) -> Pattern {
    Pattern::Fixed(None, columns, rows)
}

const fn fixed(scalar: Scalar, rows: u8) -> Pattern {
    Pattern::Fixed(Some(scalar), 1, rows)
}

const fn only(module: Module, returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    Signature { returns, parameters, module, is_es3: false }
}

const fn es2(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    only(Shared, returns, parameters)
}

const fn es3(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    Signature { is_es3: true, ..es2(returns, parameters) }
}

const fn gpu(returns: Pattern, parameters: &'static [Pattern]) -> Signature {
    only(Gpu, returns, parameters)
}

macro_rules! intrinsics {
    ($($($variant:ident $name:literal)+ => $signatures:expr;)*) => {
        /// A built-in function that the back end implements.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Intrinsic {
            $($(#[doc = concat!("`", $name, "`")] $variant,)+)*
        }

        impl Intrinsic {
            pub(crate) const ALL: &[Self] = &[$($(Self::$variant,)+)*];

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
    Radians "radians" Degrees "degrees" Sin "sin" Cos "cos" Tan "tan" Asin "asin" Acos "acos"
    Exp "exp" Log "log" Exp2 "exp2" Log2 "log2" Sqrt "sqrt" InverseSqrt "inversesqrt"
    Floor "floor" Ceil "ceil" Fract "fract" Normalize "normalize" Saturate "saturate" => [es2(G, &[G])];
    Sinh "sinh" Cosh "cosh" Tanh "tanh" Asinh "asinh" Acosh "acosh" Atanh "atanh"
    Trunc "trunc" Round "round" RoundEven "roundEven"
    DFdx "dFdx" DFdy "dFdy" Fwidth "fwidth" => [es3(G, &[G])];
    Atan "atan" => [es2(G, &[G, G]), es2(G, &[G])];
    Pow "pow" Reflect "reflect" => [es2(G, &[G, G])];
    Abs "abs" Sign "sign" => [es2(G, &[G]), es3(I, &[I])];
    Mod "mod" => [es2(G, &[G, G1]), es2(G, &[G, G])];
    Min "min" Max "max" => [
        es2(G, &[G, G]), es2(G, &[G, G1]),
        es3(I, &[I, I]), es3(I, &[I, INT]), es3(U, &[U, U]), es3(U, &[U, UINT]),
    ];
    Clamp "clamp" => [
        es2(G, &[G, G, G]), es2(G, &[G, G1, G1]),
        es3(I, &[I, I, I]), es3(I, &[I, INT, INT]), es3(U, &[U, U, U]), es3(U, &[U, UINT, UINT]),
    ];
    Mix "mix" => [
        es2(G, &[G, G, G]), es2(G, &[G, G, G1]), es3(G, &[G, G, B]), gpu(I, &[I, I, B]), gpu(B, &[B, B, B]),
    ];
    Step "step" => [es2(G, &[G, G]), es2(G, &[G1, G])];
    Smoothstep "smoothstep" => [es2(G, &[G, G, G]), es2(G, &[G1, G1, G])];
    IsNan "isnan" IsInf "isinf" => [es3(B, &[G])];
    Modf "modf" => [es3(G, &[G, G])];
    FloatBitsToInt "floatBitsToInt" => [es3(I, &[F])];
    FloatBitsToUint "floatBitsToUint" => [es3(U, &[F])];
    IntBitsToFloat "intBitsToFloat" => [es3(F, &[I])];
    UintBitsToFloat "uintBitsToFloat" => [es3(F, &[U])];
    PackUnorm2x16 "packUnorm2x16" => [es3(UINT, &[FLOAT2])];
    UnpackUnorm2x16 "unpackUnorm2x16" => [es3(FLOAT2, &[UINT])];
    Length "length" => [es2(G1, &[G])];
    Distance "distance" Dot "dot" => [es2(G1, &[G, G])];
    Cross "cross" => [es2(g(1, 3), &[g(1, 3), g(1, 3)])];
    FaceForward "faceforward" => [es2(G, &[G, G, G])];
    Refract "refract" => [es2(G, &[G, G, G1])];
    MatrixCompMult "matrixCompMult" => [es2(SQUARE, &[SQUARE, SQUARE]), es3(MATRIX, &[MATRIX, MATRIX])];
    Inverse "inverse" => [es2(SQUARE, &[SQUARE])];
    Determinant "determinant" => [es3(G1, &[SQUARE])];
    Transpose "transpose" => [
        es3(SQUARE, &[SQUARE]),
        es3(g(2, 3), &[g(3, 2)]), es3(g(2, 4), &[g(4, 2)]), es3(g(3, 2), &[g(2, 3)]),
        es3(g(3, 4), &[g(4, 3)]), es3(g(4, 2), &[g(2, 4)]), es3(g(4, 3), &[g(3, 4)]),
    ];
    OuterProduct "outerProduct" => [
        es3(SQUARE, &[GV, GV]),
        es3(g(2, 3), &[g(1, 3), g(1, 2)]), es3(g(2, 4), &[g(1, 4), g(1, 2)]),
        es3(g(3, 2), &[g(1, 2), g(1, 3)]), es3(g(3, 4), &[g(1, 4), g(1, 3)]),
        es3(g(4, 2), &[g(1, 2), g(1, 4)]), es3(g(4, 3), &[g(1, 3), g(1, 4)]),
    ];
    LessThan "lessThan" LessThanEqual "lessThanEqual"
    GreaterThan "greaterThan" GreaterThanEqual "greaterThanEqual" => [
        es2(BV, &[GV, GV]), es2(BV, &[IV, IV]), es2(BV, &[SV, SV]), es3(BV, &[UV, UV]), es3(BV, &[USV, USV]),
    ];
    Equal "equal" NotEqual "notEqual" => [
        es2(BV, &[GV, GV]), es2(BV, &[IV, IV]), es2(BV, &[SV, SV]), es3(BV, &[UV, UV]), es3(BV, &[USV, USV]),
        es2(BV, &[BV, BV]),
    ];
    Any "any" All "all" => [es2(BOOL, &[BV])];
    Not "not" => [es2(BV, &[BV])];

    // The method of children. A program cannot write its name.
    Eval ".eval" => [
        only(Effects, HALF4, &[FLOAT2, Pattern::Handle(Opaque::Shader)]),
        only(Effects, HALF4, &[HALF4, Pattern::Handle(Opaque::ColorFilter)]),
        only(Effects, HALF4, &[HALF4, HALF4, Pattern::Handle(Opaque::Blender)]),
    ];

    Fma "fma" => [gpu(G, &[G, G, G])];
    Frexp "frexp" Ldexp "ldexp" => [gpu(G, &[G, I])];
    PackSnorm2x16 "packSnorm2x16" PackHalf2x16 "packHalf2x16" => [gpu(UINT, &[FLOAT2])];
    PackUnorm4x8 "packUnorm4x8" PackSnorm4x8 "packSnorm4x8" => [gpu(UINT, &[FLOAT4])];
    UnpackSnorm2x16 "unpackSnorm2x16" UnpackHalf2x16 "unpackHalf2x16" => [gpu(FLOAT2, &[UINT])];
    UnpackUnorm4x8 "unpackUnorm4x8" UnpackSnorm4x8 "unpackSnorm4x8" => [gpu(FLOAT4, &[UINT])];
    BitCount "bitCount" FindLsb "findLSB" FindMsb "findMSB" => [gpu(I, &[I]), gpu(I, &[U])];

    Sample "sample" => [
        gpu(HALF4, &[SAMPLER, FLOAT2]), gpu(HALF4, &[SAMPLER, FLOAT3]), gpu(HALF4, &[SAMPLER, FLOAT3, FLOAT]),
        gpu(HALF4, &[EXTERNAL, FLOAT2]), gpu(HALF4, &[EXTERNAL, FLOAT2, FLOAT]),
        gpu(HALF4, &[RECT, FLOAT2]), gpu(HALF4, &[RECT, FLOAT3]),
    ];
    SampleLod "sampleLod" => [gpu(HALF4, &[SAMPLER, FLOAT2, FLOAT]), gpu(HALF4, &[SAMPLER, FLOAT3, FLOAT])];
    SampleGrad "sampleGrad" => [gpu(HALF4, &[SAMPLER, FLOAT2, FLOAT2, FLOAT2])];
    TextureRead "textureRead" => [gpu(HALF4, &[READABLE, UINT2]), gpu(HALF4, &[SAMPLER, UINT2])];
    TextureSize "textureSize" => [gpu(UINT2, &[SAMPLER]), gpu(UINT2, &[TEXTURE])];
    SubpassLoad "subpassLoad" => [
        gpu(HALF4, &[Pattern::Handle(Opaque::SubpassInput)]),
        gpu(HALF4, &[Pattern::Handle(Opaque::SubpassInputMs), INT]),
    ];
    AtomicLoad "atomicLoad" => [gpu(UINT, &[ATOMIC])];
    AtomicStore "atomicStore" => [gpu(VOID, &[ATOMIC, UINT])];
    AtomicAdd "atomicAdd" => [gpu(UINT, &[ATOMIC, UINT])];

    TextureWrite "textureWrite" => [only(Compute, VOID, &[WRITABLE, UINT2, HALF4])];
    TextureWidth "textureWidth" TextureHeight "textureHeight" => [only(Compute, UINT, &[TEXTURE])];
    WorkgroupBarrier "workgroupBarrier" StorageBarrier "storageBarrier" => [only(Compute, VOID, &[])];
}

impl Intrinsic {
    /// The signatures that a program sees.
    pub(crate) fn signatures(self, profile: Profile) -> impl Iterator<Item = &'static Signature> {
        self.all_signatures().iter().filter(move |signature| signature.module.is_visible(profile))
    }

    /// Whether its last parameter is `out`.
    pub fn has_out_parameter(self) -> bool {
        matches!(self, Self::Modf | Self::Frexp)
    }

    pub(crate) fn is_pure(self) -> bool {
        use Intrinsic::*;
        !matches!(
            self,
            Modf | Frexp | AtomicStore | AtomicAdd | TextureWrite | WorkgroupBarrier | StorageBarrier
        )
    }

    /// Whether it means nothing outside the fragment stage, although the language offers it everywhere.
    pub(crate) fn is_fragment_only(self) -> bool {
        matches!(self, Self::DFdx | Self::DFdy | Self::Fwidth | Self::SubpassLoad)
    }
}
