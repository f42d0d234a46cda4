//! What the sweep needs to know about each opcode that is used.

use spirv::Op;

use super::builder::{Id, Module, NONE};

/// Whether operand `index` is an id, and not a literal.
#[inline]
pub(super) fn is_id(op: Op, index: usize) -> bool {
    match op {
        Op::Constant
        | Op::SpecConstant
        | Op::TypeInt
        | Op::TypeFloat
        | Op::String
        | Op::ExtInstImport
        | Op::SourceContinued => false,
        Op::CompositeExtract
        | Op::ArrayLength
        | Op::TypeVector
        | Op::TypeMatrix
        | Op::TypeImage
        | Op::SelectionMerge
        | Op::Line
        | Op::Name
        | Op::MemberName
        | Op::Decorate
        | Op::MemberDecorate => index == 0,
        Op::CompositeInsert | Op::VectorShuffle | Op::LoopMerge => index < 2,
        Op::TypePointer | Op::Variable | Op::Function => index == 1,
        Op::Source => index == 2,
        Op::SpecConstantOp => index != 0,
        Op::ExtInst => index != 1,
        Op::Switch => index == 0 || index % 2 == 1,
        Op::ImageSampleImplicitLod
        | Op::ImageSampleExplicitLod
        | Op::ImageSampleProjImplicitLod
        | Op::ImageSampleProjExplicitLod
        | Op::ImageFetch
        | Op::ImageRead => index != 2,
        Op::ImageSampleDrefImplicitLod
        | Op::ImageSampleDrefExplicitLod
        | Op::ImageSampleProjDrefImplicitLod
        | Op::ImageSampleProjDrefExplicitLod
        | Op::ImageGather
        | Op::ImageDrefGather
        | Op::ImageWrite => index != 3,
        _ => true,
    }
}

/// Whether an instruction without a type has a result id all the same.
#[inline]
pub(super) fn has_untyped_result(op: Op) -> bool {
    matches!(op, Op::Label | Op::String | Op::ExtInstImport)
        || (Op::TypeVoid as u32..=Op::TypeFunction as u32).contains(&(op as u32))
}

impl Module {
    /// Whether an instruction in a function must stay even if its result is unused.
    #[inline]
    pub(super) fn has_effect(&self, id: Id) -> bool {
        let op = self.op(id);
        op != Op::Nop
            && (self.type_of(id).id == NONE
                || matches!(op, Op::Function | Op::FunctionParameter | Op::FunctionCall)
                || (Op::AtomicLoad as u32..=Op::AtomicXor as u32).contains(&(op as u32)))
    }
}
