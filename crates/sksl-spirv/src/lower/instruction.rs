//! The tables that say which instruction an operator or an intrinsic becomes.
//!
//! Invariant: [`form`] has one arm for each intrinsic, so a new one does not compile until it has its own.

use sksl_ir::{Expr, Intrinsic, Scalar};
use sksl_syntax::BinaryOp;
use spirv::{GlslStd450Op as Glsl, MemorySemantics, Op, Scope};

/// Chooses among the floating, signed and unsigned forms of an instruction.
fn by_group<T>(scalar: Scalar) -> impl Fn(T, T, T) -> T {
    move |float, signed, unsigned| match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

/// The instruction that applies `op` to each component. Signed `%` has none.
pub(super) fn opcode(op: BinaryOp, scalar: Scalar) -> Op {
    use BinaryOp::*;
    let pick = by_group(scalar);
    match op {
        Equal if scalar == Scalar::Bool => Op::LogicalEqual,
        NotEqual | Xor if scalar == Scalar::Bool => Op::LogicalNotEqual,
        Add => pick(Op::FAdd, Op::IAdd, Op::IAdd),
        Sub => pick(Op::FSub, Op::ISub, Op::ISub),
        Mul => pick(Op::FMul, Op::IMul, Op::IMul),
        Div => pick(Op::FDiv, Op::SDiv, Op::UDiv),
        Rem => Op::UMod,
        Shl => Op::ShiftLeftLogical,
        Shr if scalar.is_signed() => Op::ShiftRightArithmetic,
        Shr => Op::ShiftRightLogical,
        BitAnd => Op::BitwiseAnd,
        BitXor => Op::BitwiseXor,
        BitOr => Op::BitwiseOr,
        Less => pick(Op::FOrdLessThan, Op::SLessThan, Op::ULessThan),
        Greater => pick(Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan),
        LessEqual => pick(Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual),
        GreaterEqual => pick(Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual),
        Equal => pick(Op::FOrdEqual, Op::IEqual, Op::IEqual),
        NotEqual => pick(Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual),
        And | Or | Xor | Comma => unreachable!("`{}` does not work by component", op.text()),
    }
}

/// How an intrinsic is lowered.
pub(super) enum Form {
    /// It depends on the values of its arguments alone.
    Value(Instruction),
    /// It returns one member of this function's result, and writes the other to its last argument.
    Split(Glsl),
    /// It has the two halves of a result of 64 bits.
    Wide(Op),
    /// It takes an input anew, at another point of the pixel.
    Interpolate(Glsl),
    ArrayLength,
    Atomic(Op),
    /// It orders this memory for all within the scope.
    Barrier(Op, Scope, MemorySemantics),
    Eval,
    // The first argument of the rest is a texture.
    Image(ImageAccess),
    Lookup(Lookup),
    Gather,
    QueryLevel,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Instruction {
    Core(Op),
    /// An operation that the module can fold.
    Folding(Op),
    /// A function of `GLSL.std.450`.
    Extended(Glsl),
    /// The same, with scalar arguments spread to the size of the result.
    Widened(Glsl),
    /// `OpFMod`, widened likewise.
    Modulo,
    Saturate,
    Select,
    /// An operation on two matrices, component by component.
    ByColumn(Op),
    /// A derivative whose sign RTFlip changes.
    Flipped(Op),
}

#[derive(Clone, Copy)]
pub(super) enum ImageAccess {
    Subpass,
    Read,
    Write,
    Size,
    /// One component of the size.
    Extent(u32),
    /// The number of levels or of samples.
    Count(Op),
}

/// A way to sample.
#[derive(Clone, Copy)]
pub(super) struct Lookup {
    pub projects: bool,
    pub level: Level,
    pub has_offset: bool,
}

/// How the level of detail is chosen.
#[derive(Clone, Copy)]
pub(super) enum Level {
    /// By the neighbouring pixels, and any bias.
    Implied,
    /// The same, but without a bias it may get Skia's.
    Sharpened,
    Given,
    Gradients,
}

impl Level {
    /// How many arguments always say it.
    pub fn arguments(self) -> usize {
        match self {
            Self::Implied | Self::Sharpened => 0,
            Self::Given => 1,
            Self::Gradients => 2,
        }
    }
}

const ALL_MEMORY: MemorySemantics = MemorySemantics::UNIFORM_MEMORY
    .union(MemorySemantics::WORKGROUP_MEMORY)
    .union(MemorySemantics::IMAGE_MEMORY);

pub(super) fn form(intrinsic: Intrinsic, arguments: &[&Expr]) -> Form {
    use Intrinsic::*;
    let first = arguments.first().and_then(|first| first.ty.shape());
    let scalar = first.map_or(Scalar::Float, |shape| shape.scalar);
    let is_bool = |argument: &Expr| argument.ty.shape().is_some_and(|shape| shape.scalar == Scalar::Bool);
    let pick = by_group(scalar);
    let core = |op| Form::Value(Instruction::Core(op));
    let folding = |op| Form::Value(Instruction::Folding(op));
    let extended = |function| Form::Value(Instruction::Extended(function));
    let widened = |function| Form::Value(Instruction::Widened(function));
    let lookup = |projects, level, has_offset| Form::Lookup(Lookup { projects, level, has_offset });
    let atomic = |signed, unsigned| {
        let is_signed =
            arguments.last().and_then(|value| value.ty.as_scalar()).is_some_and(Scalar::is_signed);
        Form::Atomic(if is_signed { signed } else { unsigned })
    };
    let wait = |memory| Form::Barrier(Op::ControlBarrier, Scope::Workgroup, memory);
    let order = |scope, memory| Form::Barrier(Op::MemoryBarrier, scope, memory);
    match intrinsic {
        Radians => extended(Glsl::Radians),
        Degrees => extended(Glsl::Degrees),
        Sin => extended(Glsl::Sin),
        Cos => extended(Glsl::Cos),
        Tan => extended(Glsl::Tan),
        Asin => extended(Glsl::Asin),
        Acos => extended(Glsl::Acos),
        Atan if arguments.len() == 1 => extended(Glsl::Atan),
        Atan => extended(Glsl::Atan2),
        Sinh => extended(Glsl::Sinh),
        Cosh => extended(Glsl::Cosh),
        Tanh => extended(Glsl::Tanh),
        Asinh => extended(Glsl::Asinh),
        Acosh => extended(Glsl::Acosh),
        Atanh => extended(Glsl::Atanh),
        Pow => extended(Glsl::Pow),
        Exp => extended(Glsl::Exp),
        Log => extended(Glsl::Log),
        Exp2 => extended(Glsl::Exp2),
        Log2 => extended(Glsl::Log2),
        Sqrt => extended(Glsl::Sqrt),
        InverseSqrt => extended(Glsl::InverseSqrt),
        Floor => extended(Glsl::Floor),
        Ceil => extended(Glsl::Ceil),
        Fract => extended(Glsl::Fract),
        Trunc => extended(Glsl::Trunc),
        // Folding takes ties to even, and code means the same folded or not.
        Round | RoundEven => extended(Glsl::RoundEven),
        Abs => extended(pick(Glsl::FAbs, Glsl::SAbs, Glsl::SAbs)),
        Sign => extended(pick(Glsl::FSign, Glsl::SSign, Glsl::SSign)),
        Min => widened(pick(Glsl::FMin, Glsl::SMin, Glsl::UMin)),
        Max => widened(pick(Glsl::FMax, Glsl::SMax, Glsl::UMax)),
        Clamp => widened(pick(Glsl::FClamp, Glsl::SClamp, Glsl::UClamp)),
        Saturate => Form::Value(Instruction::Saturate),
        Mix if is_bool(arguments[2]) => Form::Value(Instruction::Select),
        Mix => widened(Glsl::FMix),
        Step => widened(Glsl::Step),
        Smoothstep => widened(Glsl::SmoothStep),
        Fma => extended(Glsl::Fma),
        Ldexp => extended(Glsl::Ldexp),
        Length => extended(Glsl::Length),
        Distance => extended(Glsl::Distance),
        Cross => extended(Glsl::Cross),
        Normalize => extended(Glsl::Normalize),
        FaceForward => extended(Glsl::FaceForward),
        Reflect => extended(Glsl::Reflect),
        Refract => extended(Glsl::Refract),
        Inverse => extended(Glsl::MatrixInverse),
        Determinant => extended(Glsl::Determinant),
        FindLsb => extended(Glsl::FindILsb),
        FindMsb => extended(pick(Glsl::FindSMsb, Glsl::FindSMsb, Glsl::FindUMsb)),
        PackUnorm2x16 => extended(Glsl::PackUnorm2x16),
        PackSnorm2x16 => extended(Glsl::PackSnorm2x16),
        PackHalf2x16 => extended(Glsl::PackHalf2x16),
        PackUnorm4x8 => extended(Glsl::PackUnorm4x8),
        PackSnorm4x8 => extended(Glsl::PackSnorm4x8),
        UnpackUnorm2x16 => extended(Glsl::UnpackUnorm2x16),
        UnpackSnorm2x16 => extended(Glsl::UnpackSnorm2x16),
        UnpackHalf2x16 => extended(Glsl::UnpackHalf2x16),
        UnpackUnorm4x8 => extended(Glsl::UnpackUnorm4x8),
        UnpackSnorm4x8 => extended(Glsl::UnpackSnorm4x8),
        LessThan => folding(opcode(BinaryOp::Less, scalar)),
        LessThanEqual => folding(opcode(BinaryOp::LessEqual, scalar)),
        GreaterThan => folding(opcode(BinaryOp::Greater, scalar)),
        GreaterThanEqual => folding(opcode(BinaryOp::GreaterEqual, scalar)),
        Equal => folding(opcode(BinaryOp::Equal, scalar)),
        NotEqual => folding(opcode(BinaryOp::NotEqual, scalar)),
        Any => folding(Op::Any),
        All => folding(Op::All),
        Not => folding(Op::LogicalNot),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => core(Op::Bitcast),
        Dot if first.is_some_and(|shape| shape.is_scalar()) => folding(Op::FMul),
        Dot => core(Op::Dot),
        IsNan => core(Op::IsNan),
        IsInf => core(Op::IsInf),
        Transpose => core(Op::Transpose),
        OuterProduct => core(Op::OuterProduct),
        BitCount => core(Op::BitCount),
        DFdx => core(Op::DPdx),
        DFdy => Form::Value(Instruction::Flipped(Op::DPdy)),
        Fwidth => core(Op::Fwidth),
        DFdxFine => core(Op::DPdxFine),
        DFdyFine => Form::Value(Instruction::Flipped(Op::DPdyFine)),
        FwidthFine => core(Op::FwidthFine),
        DFdxCoarse => core(Op::DPdxCoarse),
        DFdyCoarse => Form::Value(Instruction::Flipped(Op::DPdyCoarse)),
        FwidthCoarse => core(Op::FwidthCoarse),
        BitfieldExtract if scalar.is_signed() => core(Op::BitFieldSExtract),
        BitfieldExtract => core(Op::BitFieldUExtract),
        BitfieldInsert => core(Op::BitFieldInsert),
        BitfieldReverse => core(Op::BitReverse),
        Mod => Form::Value(Instruction::Modulo),
        MatrixCompMult => Form::Value(Instruction::ByColumn(Op::FMul)),
        Modf => Form::Split(Glsl::ModfStruct),
        Frexp => Form::Split(Glsl::FrexpStruct),
        AtomicLoad => Form::Atomic(Op::AtomicLoad),
        AtomicStore => Form::Atomic(Op::AtomicStore),
        AtomicAdd | ImageAtomicAdd => Form::Atomic(Op::AtomicIAdd),
        AtomicMin | ImageAtomicMin => atomic(Op::AtomicSMin, Op::AtomicUMin),
        AtomicMax | ImageAtomicMax => atomic(Op::AtomicSMax, Op::AtomicUMax),
        AtomicAnd | ImageAtomicAnd => Form::Atomic(Op::AtomicAnd),
        AtomicOr | ImageAtomicOr => Form::Atomic(Op::AtomicOr),
        AtomicXor | ImageAtomicXor => Form::Atomic(Op::AtomicXor),
        AtomicExchange | ImageAtomicExchange => Form::Atomic(Op::AtomicExchange),
        AtomicCompSwap | ImageAtomicCompSwap => Form::Atomic(Op::AtomicCompareExchange),
        WorkgroupBarrier | Barrier => wait(MemorySemantics::WORKGROUP_MEMORY),
        StorageBarrier => wait(MemorySemantics::UNIFORM_MEMORY),
        MemoryBarrier => order(Scope::Device, ALL_MEMORY),
        MemoryBarrierBuffer => order(Scope::Device, MemorySemantics::UNIFORM_MEMORY),
        MemoryBarrierImage => order(Scope::Device, MemorySemantics::IMAGE_MEMORY),
        MemoryBarrierShared => order(Scope::Workgroup, MemorySemantics::WORKGROUP_MEMORY),
        GroupMemoryBarrier => order(Scope::Workgroup, ALL_MEMORY),
        UaddCarry => Form::Wide(Op::IAddCarry),
        UsubBorrow => Form::Wide(Op::ISubBorrow),
        UmulExtended => Form::Wide(Op::UMulExtended),
        ImulExtended => Form::Wide(Op::SMulExtended),
        InterpolateAtCentroid => Form::Interpolate(Glsl::InterpolateAtCentroid),
        InterpolateAtSample => Form::Interpolate(Glsl::InterpolateAtSample),
        InterpolateAtOffset => Form::Interpolate(Glsl::InterpolateAtOffset),
        ArrayLength => Form::ArrayLength,
        Eval => Form::Eval,
        Sample => lookup(false, Level::Sharpened, false),
        Texture => lookup(false, Level::Implied, false),
        SampleLod | TextureLod => lookup(false, Level::Given, false),
        SampleGrad | TextureGrad => lookup(false, Level::Gradients, false),
        TextureOffset => lookup(false, Level::Implied, true),
        TextureLodOffset => lookup(false, Level::Given, true),
        TextureGradOffset => lookup(false, Level::Gradients, true),
        TextureProj => lookup(true, Level::Implied, false),
        TextureProjLod => lookup(true, Level::Given, false),
        TextureProjGrad => lookup(true, Level::Gradients, false),
        TextureProjOffset => lookup(true, Level::Implied, true),
        TextureProjLodOffset => lookup(true, Level::Given, true),
        TextureProjGradOffset => lookup(true, Level::Gradients, true),
        TextureGather | TextureGatherOffset | TextureGatherOffsets => Form::Gather,
        TextureQueryLod => Form::QueryLevel,
        TextureQueryLevels => Form::Image(ImageAccess::Count(Op::ImageQueryLevels)),
        TextureSamples | ImageSamples => Form::Image(ImageAccess::Count(Op::ImageQuerySamples)),
        SubpassLoad => Form::Image(ImageAccess::Subpass),
        TextureRead | TexelFetch | TexelFetchOffset | ImageLoad => Form::Image(ImageAccess::Read),
        TextureWrite | ImageStore => Form::Image(ImageAccess::Write),
        TextureSize | ImageSize => Form::Image(ImageAccess::Size),
        TextureWidth => Form::Image(ImageAccess::Extent(0)),
        TextureHeight => Form::Image(ImageAccess::Extent(1)),
    }
}
