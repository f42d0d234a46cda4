//! Blocks, textures, samplers and the children of effects, and the slot of each.

use sksl_ir::layout::Rules;
use sksl_ir::{
    BuiltinVariable, Field, Form, Geometry, Intrinsic, Kind, Opaque, Sampling, Storage, Texel, Variable,
};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier};

use super::builder::{Builder, length};
use super::numbering::{Bindings, set_of};
use super::role::{Role, block_fields, role};
use super::value::{Block, BlockAccess, Handle, Length, Record, Resource, ResourceKind, Slot};

/// Where looking for further errors stops.
const MAX_ERRORS: usize = 100;
/// The last offset at which a `float2` fits into a block of 2 GB.
const MAX_RT_FLIP_OFFSET: u32 = (1 << 31) - 16;

fn is_combined(variable: &Variable) -> bool {
    let texture = variable.ty.without_array().as_texture();
    texture.is_some_and(|texture| texture.form == Form::Combined && texture.geometry != Geometry::Buffer)
}

/// Whether a variable is for an API without combined samplers, so that all of them are split.
fn splits_samplers(variable: &Variable) -> bool {
    is_combined(variable)
        && (variable.layout.has(Qualifier::WebGpu) || variable.layout.has(Qualifier::Direct3d))
}

fn can_host_rt_flip(variable: &Variable) -> bool {
    matches!(role(variable), Role::UniformBlock | Role::PushConstants) && !variable.ty.is_array()
}

impl<'a> Builder<'a, '_> {
    fn add(&mut self, name: &str, global: Option<usize>, kind: ResourceKind) {
        let name = self.name(name);
        let is_used =
            global.is_none_or(|it| self.program.usage(self.program.globals[it].variable).mentions > 0);
        self.interface.resources.push(Resource { name, global, is_used, kind });
    }

    pub(super) fn add_resources(&mut self) {
        let mut bindings = Bindings::new(self.globals());
        let are_split = self.options.webgpu || self.globals().any(splits_samplers);
        let flip_host = self.needs_rt_flip().then(|| self.globals().position(can_host_rt_flip));
        let loose = block_fields(self.program, None, flip_host == Some(None));
        if !loose.is_empty() {
            self.add_loose_uniforms(&loose, flip_host == Some(None), bindings.next(0));
        }
        let mut has_push_constants = false;
        for (global, variable) in self.globals().enumerate() {
            if self.errors.len() >= MAX_ERRORS {
                return;
            }
            self.check_global(variable);
            let hosts_flip = flip_host == Some(Some(global));
            let kind = match role(variable) {
                Role::Handle if self.program.kind().is_effect() => continue,
                Role::Handle if are_split && is_combined(variable) => {
                    self.split_sampler(variable, &mut bindings)
                }
                Role::Handle => {
                    let is_attached = variable.ty.as_handle().is_some_and(Opaque::is_subpass_input);
                    let attachment = is_attached.then(|| bindings.attachment_of(variable));
                    ResourceKind::Handle(Handle {
                        attachment,
                        ..self.handle(variable, bindings.of(variable))
                    })
                }
                Role::UniformBlock | Role::Buffer => {
                    self.block(variable, Some(bindings.of(variable)), hosts_flip)
                }
                Role::PushConstants => {
                    let block = self.block(variable, None, hosts_flip);
                    if std::mem::replace(&mut has_push_constants, true) || variable.ty.is_array() {
                        let message = "a shader has only one block of push constants";
                        self.refuse(message, variable.span, "this is one too many");
                    }
                    block
                }
                Role::Workgroup => ResourceKind::Workgroup,
                Role::Input | Role::Output | Role::LooseUniform | Role::Private => continue,
            };
            self.add(variable.display_name(), Some(global), kind);
        }
        if self.program.kind().is_effect() {
            self.add_children();
        }
        for resource in &mut self.interface.resources {
            if let ResourceKind::SplitSampler { sampler, is_numbered_last: true, .. } = &mut resource.kind {
                *sampler = bindings.next(sampler.set);
            }
        }
    }

    /// Adds the one block of all uniforms outside blocks, if there are any.
    pub fn add_loose_uniforms(&mut self, fields: &[Field<'a>], hosts_flip: bool, slot: Slot) {
        let name = match fields {
            [] => return,
            [_] if hosts_flip => "sksl_synthetic_uniforms",
            [..] => "_UniformBuffer",
        };
        let (record, slot) = (self.block_record(name, fields, Rules::Std140, hosts_flip), Some(slot));
        let block = Block { record, length: Length::Single, slot, access: BlockAccess::Uniform, hosts_flip };
        self.add(name, None, ResourceKind::Block(block));
    }

    fn block(&mut self, variable: &Variable<'a>, slot: Option<Slot>, hosts_flip: bool) -> ResourceKind {
        let mut own_flags = variable.ty.without_array().fields().iter().map(|field| field.flags);
        let is_readonly = own_flags.all(|flags| (flags | variable.flags).contains(Flags::READONLY));
        let access = if role(variable) != Role::Buffer {
            BlockAccess::Uniform
        } else if is_readonly && self.program.usage(variable).writes == 0 {
            // The language does not enforce `readonly`, so it is passed on only where it is true.
            BlockAccess::ReadOnly
        } else {
            BlockAccess::ReadWrite
        };
        let rules = Rules::of(variable);
        let name = variable.ty.without_array().as_record().map_or("", |record| record.name);
        let fields = block_fields(self.program, Some(variable), hosts_flip);
        let record = self.block_record(name, &fields, rules, hosts_flip);
        ResourceKind::Block(Block { record, length: length(variable.ty), slot, access, hosts_flip })
    }

    fn block_record(&mut self, name: &str, fields: &[Field<'a>], rules: Rules, hosts_flip: bool) -> Record {
        let mut record = self.record(name, fields, rules);
        let is_placed = record.placement.extent.size > 0;
        if let Some(wanted) = self.options.rt_flip_offset.filter(|_| hosts_flip && is_placed) {
            self.move_rt_flip(name, fields, &mut record.placement.offsets, wanted);
        }
        record
    }

    /// Whether RTFlip is asked for, and reachable code uses something that it adjusts.
    fn needs_rt_flip(&self) -> bool {
        let is_adjusted = |variable: &Variable| {
            matches!(
                variable.storage,
                Storage::Builtin(BuiltinVariable::FragCoord | BuiltinVariable::Clockwise)
            )
        };
        let mut intrinsics = self.plan.reachable.iter().flat_map(|function| &function.facts.fragment_only);
        self.options.rt_flip
            && (!self.main.parameters.is_empty()
                || self.plan.used_globals().any(|(variable, _)| is_adjusted(variable))
                || intrinsics.any(|&(intrinsic, _)| {
                    matches!(intrinsic, Intrinsic::DFdy | Intrinsic::DFdyFine | Intrinsic::DFdyCoarse)
                }))
    }

    /// Moves `u_skRTFlip`, the last of `fields`, from the next free offset to the one that was asked for.
    #[cold]
    fn move_rt_flip(&mut self, block: &str, fields: &[Field<'a>], offsets: &mut [u32], wanted: u32) {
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

    /// For WebGPU the program need not number the halves.
    fn split_sampler(&mut self, variable: &Variable, bindings: &mut Bindings) -> ResourceKind {
        let [texture, sampler] =
            [Qualifier::Texture, Qualifier::Sampler].map(|half| variable.layout.get(half));
        if !self.options.webgpu && texture.and(sampler).is_none() {
            let message = "where one combined sampler is for `webgpu` or `direct3d`, all are split in two";
            self.refuse(message, variable.span, "this one needs `texture=` and `sampler=`");
        }
        let set = set_of(variable);
        let texture = texture.or(variable.layout.get(Qualifier::Binding));
        let texture = texture.map_or_else(|| bindings.next(set), |binding| Slot { set, binding });
        ResourceKind::SplitSampler {
            texture: self.handle(variable, texture),
            sampler: Slot { set, binding: sampler.unwrap_or(0) },
            is_numbered_last: sampler.is_none(),
        }
    }

    fn handle(&self, variable: &Variable, slot: Slot) -> Handle {
        let opaque = variable.ty.as_handle().expect("the role is that of a handle");
        let sampling = self.program.usage(variable).sampling;
        let is_shadow = opaque.texture().is_some_and(|texture| texture.texel == Texel::Shadow);
        let access = match opaque {
            Opaque::ReadonlyTexture => Flags::READONLY,
            Opaque::WriteonlyTexture => Flags::WRITEONLY,
            _ => Flags::empty(),
        };
        Handle {
            opaque,
            slot,
            length: length(variable.ty),
            format: variable.layout.format(),
            memory: variable.flags & Flags::MEMORY | access,
            // GLSL lets either type of sampler stand for the other, so its use decides.
            compares: is_shadow
                || sampling.contains(Sampling::COMPARED)
                || opaque == Opaque::SamplerShadow && sampling.is_empty(),
            attachment: None,
        }
    }

    /// Child shader `i` has bindings `1 + 2i` and `2 + 2i`. The colours that `main` takes come after them.
    fn add_children(&mut self) {
        let mut last = 0;
        let mut next_pair = || {
            last += 2;
            [last - 1, last].map(|binding| Slot { set: 0, binding })
        };
        for (global, child) in self.globals().enumerate() {
            if let Some(opaque) = child.ty.as_opaque() {
                let pair = (opaque == Opaque::Shader).then(&mut next_pair);
                self.add(child.name, Some(global), ResourceKind::Child(opaque, pair));
            }
        }
        let colors: &[_] = match self.program.kind() {
            Kind::ColorFilter => &["sk_Input"],
            Kind::Blender => &["sk_Src", "sk_Dst"],
            Kind::Shader | Kind::MeshVertex | Kind::MeshFragment => &[],
            Kind::Fragment | Kind::Vertex | Kind::Compute => &[],
        };
        colors.iter().for_each(|name| self.add(name, None, ResourceKind::InputColor(next_pair())));
    }
}
