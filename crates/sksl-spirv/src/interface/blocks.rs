//! Uniform blocks, push constants and buffers.

use sksl_ir::layout::Rules;
use sksl_ir::{BuiltinVariable, Field, Intrinsic, Scalar, Storage, Traits, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Flags};
use spirv::{Decoration, StorageClass};

use super::description::Contents;
use super::numbering::{Bindings, set_of};
use super::{Role, role};
use crate::lower::{Bounds, Home, Lowering, Memory, Place, Purpose, Step};
use crate::module::NONE;

/// The last offset at which a `float2` fits into a block of 2 GB.
const MAX_RT_FLIP_OFFSET: u32 = (1 << 31) - 16;

/// Whether `u_skRTFlip` can be appended to this global.
pub(super) fn can_host_rt_flip(variable: &Variable) -> bool {
    matches!(role(variable), Role::UniformBlock | Role::PushConstants) && !variable.ty.is_array()
}

fn rt_flip_field<'a>() -> Field<'a> {
    Field {
        name: "u_skRTFlip",
        ty: Ty::vector(Scalar::Float, 2),
        layout: Default::default(),
        span: Default::default(),
    }
}

fn member<'a>(memory: Memory, fields: &[Field<'a>], index: usize) -> Place<'a> {
    Place::in_memory(memory, Ty::void()).then(Step::Known(index as u32), fields[index].ty)
}

impl<'a> Lowering<'a> {
    /// Whether RTFlip is asked for, and reachable code uses something that it adjusts.
    pub(super) fn needs_rt_flip(&self) -> bool {
        let is_adjusted = |it: &Variable| {
            matches!(it.storage, Storage::Builtin(BuiltinVariable::FragCoord | BuiltinVariable::Clockwise))
        };
        let mut intrinsics = self.plan.reachable.iter().flat_map(|function| &function.facts.fragment_only);
        self.options.rt_flip
            && (!self.main.parameters.is_empty()
                || self.plan.used_globals().any(|(variable, _)| is_adjusted(variable))
                || intrinsics.any(|&(intrinsic, _)| intrinsic == Intrinsic::DFdy))
    }

    /// Moves `u_skRTFlip`, the last of `fields`, from the next free offset to the one that was asked for.
    #[cold]
    pub fn move_rt_flip(&mut self, block: &str, fields: &[Field<'a>], offsets: &mut [u32], wanted: u32) {
        let Some((offset, others)) = offsets.split_last_mut() else { return };
        let error =
            Diagnostic::error(Code::InvalidOffset, format!("`u_skRTFlip` cannot be at offset {wanted}"));
        if !wanted.is_multiple_of(8) || wanted > MAX_RT_FLIP_OFFSET {
            let error = error.primary(self.main.span, "this program needs it");
            self.errors.push(error.help("choose an RTFlip offset that is a multiple of 8, and below 2 GB"));
        } else if wanted < *offset {
            let culprit = others.iter().rposition(|&start| start <= wanted).unwrap_or(0);
            self.errors.push(
                error
                    .primary(fields[culprit].span, format!("`{block}` takes {offset} bytes before it"))
                    .note(
                        "RTFlip appends it to this block, to adjust \
                         `sk_FragCoord`, `sk_Clockwise` and `dFdy`",
                    )
                    .help(format!(
                        "keep the block within {wanted} bytes, declare a \
                         smaller `uniform` block first, or turn RTFlip off"
                    )),
            );
        } else {
            *offset = wanted;
        }
    }

    /// The one block of all uniforms outside blocks, used or not.
    pub(super) fn declare_loose_uniforms(&mut self, hosts_flip: bool, bindings: &mut Bindings) {
        let uniforms = self.globals().filter(|it| role(it) == Role::LooseUniform);
        let as_field =
            |it: &Variable<'a>| Field { name: it.name, ty: it.ty, layout: it.layout, span: it.span };
        let fields: Vec<_> = uniforms.clone().map(as_field).chain(hosts_flip.then(rt_flip_field)).collect();
        if fields.is_empty() {
            return;
        }
        let (class, rules) = (StorageClass::Uniform, Some(Rules::Std140));
        let name = if hosts_flip && fields.len() == 1 { "sksl_synthetic_uniforms" } else { "_UniformBuffer" };
        let ty = self.struct_type(name, &fields, rules, self.options.rt_flip_offset.filter(|_| hosts_flip));
        let pointer = self.module.variable(class, ty.into(), NONE);
        let memory = Memory { rules, is_constant: true, ..Memory::plain(pointer, class) };
        self.module.decorate(&[ty], Decoration::Block, None);
        self.module.keep(memory.pointer);
        let binding = bindings.next(0);
        self.bind(memory.pointer, 0, binding);
        self.describe(name, Some((0, binding)), || Contents::Block {
            name,
            fields: fields.clone(),
            rules: Rules::Std140,
            hosts_flip,
            variable: None,
        });
        for (index, uniform) in uniforms.enumerate() {
            self.homes[uniform.id.index()] = Home::Place(member(memory, &fields, index));
        }
        if hosts_flip {
            self.interface.rt_flip = Some(member(memory, &fields, fields.len() - 1));
        }
    }

    pub(super) fn declare_block(
        &mut self,
        variable: &'a Variable<'a>,
        hosts_flip: bool,
        bindings: &mut Bindings,
    ) -> Home<'a> {
        // SPIR-V 1.3 gave buffers a storage class of their own.
        let (class, rules, decoration) = match role(variable) {
            Role::UniformBlock => (StorageClass::Uniform, Rules::Std140, Decoration::Block),
            Role::PushConstants => (StorageClass::PushConstant, Rules::Std430, Decoration::Block),
            _ if self.options.minor_version < 3 => {
                (StorageClass::Uniform, Rules::Std430, Decoration::BufferBlock)
            }
            _ => (StorageClass::StorageBuffer, Rules::Std430, Decoration::Block),
        };
        let block = variable.ty.without_array();
        let fields: Vec<_> = block.fields().iter().copied().chain(hosts_flip.then(rt_flip_field)).collect();
        let name = block.as_record().map_or("", |record| record.name);
        let slot = (class != StorageClass::PushConstant).then(|| (set_of(variable), bindings.of(variable)));
        self.describe(variable.display_name(), slot, || Contents::Block {
            name,
            fields: fields.clone(),
            rules,
            hosts_flip,
            variable: Some(variable),
        });
        let flip_offset = self.options.rt_flip_offset.filter(|_| hosts_flip);
        let block_type = match self.options.webgpu && class == StorageClass::PushConstant {
            true => self.padded_struct(name, &fields, rules, flip_offset, Purpose::PushConstants),
            false => self.struct_type(name, &fields, Some(rules), flip_offset),
        };
        let rules = Some(rules);
        self.module.decorate(&[block_type], decoration, None);
        self.set_type(block, rules, block_type);

        // The language does not enforce `readonly`, so it is passed on only where it is true.
        let is_readonly =
            variable.flags.contains(Flags::READONLY) && self.program.usage(variable).writes == 0;
        let is_shared = role(variable) == Role::Buffer && !is_readonly;
        // A barrier orders only coherent memory. That is said of the members, since naga would turn it
        // on the variable into an attribute that WGSL does not have.
        let is_coherent = is_shared && self.plan.orders_buffers;
        for index in 0..fields.len() as u32 {
            if is_readonly {
                self.module.decorate(&[block_type, index], Decoration::NonWritable, None);
            } else if is_coherent {
                self.module.decorate(&[block_type, index], Decoration::Coherent, None);
            }
        }
        let ty = self.ty_in(variable.ty, rules);
        let pointer = self.module.variable(class, ty, NONE);
        self.module.name(&[pointer], variable.name);
        self.module.keep(pointer);
        if let Some((set, binding)) = slot {
            self.bind(pointer, set, binding);
        } else if variable.ty.is_array()
            || self.globals().take_while(|it| it.id != variable.id).any(|it| role(it) == Role::PushConstants)
        {
            self.unsupported(
                "a shader has only one block of push constants",
                variable.span,
                "this is one too many",
            );
        }
        let bounds = match variable.ty {
            ty if ty.is_array() => Bounds::Descriptors,
            ty if ty.has(Traits::UNSIZED) => Bounds::Unsized,
            _ => Bounds::Known,
        };
        let is_constant = role(variable) != Role::Buffer;
        let memory = Memory { pointer, class, rules, is_constant, is_shared, bounds };
        if hosts_flip {
            self.interface.rt_flip = Some(member(memory, &fields, fields.len() - 1));
        }
        Home::Place(Place::in_memory(memory, variable.ty))
    }
}
