//! What each global is to the host, and which of them make up a block.

use sksl_ir::{Field, Program, Scalar, Ty, Variable};
use sksl_syntax::{Flags, Qualifier};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Input,
    Output,
    /// A texture, a sampler or a child.
    Handle,
    LooseUniform,
    UniformBlock,
    PushConstants,
    Buffer,
    Workgroup,
    Private,
}

pub(super) fn role(variable: &Variable) -> Role {
    if variable.ty.as_handle().is_some() {
        return Role::Handle;
    }
    match variable.flags {
        flags if flags.contains(Flags::IN) => Role::Input,
        flags if flags.contains(Flags::OUT) => Role::Output,
        flags if flags.contains(Flags::UNIFORM) => match variable.ty.is_block() {
            false => Role::LooseUniform,
            true if variable.layout.has(Qualifier::PushConstant) => Role::PushConstants,
            true => Role::UniformBlock,
        },
        flags if flags.contains(Flags::BUFFER) => Role::Buffer,
        flags if flags.contains(Flags::WORKGROUP) => Role::Workgroup,
        _ => Role::Private,
    }
}

impl Role {
    pub fn has_binding(self) -> bool {
        matches!(self, Self::Handle | Self::UniformBlock | Self::Buffer)
    }
}

/// The uniforms outside blocks, used or not, which form one block.
pub(crate) fn loose_uniforms<'a>(program: &'a Program<'a>) -> impl Iterator<Item = &'a Variable<'a>> {
    program.globals.iter().map(|global| global.variable).filter(|global| role(global) == Role::LooseUniform)
}

/// The fields of `block`, or else the loose uniforms; and after them `u_skRTFlip` if the block `hosts_flip`.
pub(crate) fn block_fields<'a>(
    program: &'a Program<'a>,
    block: Option<&Variable<'a>>,
    hosts_flip: bool,
) -> SmallVec<[Field<'a>; 8]> {
    let mut fields: SmallVec<_> = match block {
        Some(block) => block.ty.without_array().fields().into(),
        None => loose_uniforms(program).map(Variable::as_field).collect(),
    };
    if hosts_flip {
        fields.push(Field::implied("u_skRTFlip", Ty::vector(Scalar::Float, 2)));
    }
    fields
}
