//! Which layout qualifiers may stand where.

use sksl_syntax::Qualifier::{self, *};
use sksl_syntax::ast::{Ident, Layout, LayoutEntry, Modifiers};
use sksl_syntax::{Code, Diagnostic, Flags, Span};
use smallvec::SmallVec;

use super::declared::Declared;
use crate::generator::IrGenerator;
use crate::{Checked, Feature, Form, Kind, Opaque, Profile, Storage, Texel, Traits, Ty};

impl<'a> IrGenerator<'a, '_> {
    /// A copy of `modifiers` that outlives the syntax tree, with the value of each constant that it names.
    #[inline]
    pub(super) fn kept(&mut self, Modifiers { flags, layout, span }: Modifiers) -> Modifiers<'a> {
        Modifiers {
            flags,
            layout: if layout.0.is_empty() { Layout(&[]) } else { self.evaluated(layout) },
            span,
        }
    }

    fn evaluated(&mut self, layout: Layout) -> Layout<'a> {
        let entries: SmallVec<[_; 8]> =
            layout.0.iter().filter_map(|&entry| self.evaluate(entry).ok()).collect();
        Layout(self.nodes.copy(&entries))
    }

    fn evaluate(&mut self, entry: LayoutEntry) -> Checked<LayoutEntry> {
        let value = entry.constant.map_or(Ok(entry.value), |name| self.layout_constant(name))?;
        if entry.qualifier == Align && !value.is_power_of_two() {
            return Err(self.error(
                Code::InvalidLayout,
                "`align` needs a power of two",
                entry.span,
                format!("this is {value}"),
            ));
        }
        Ok(LayoutEntry { value, constant: None, ..entry })
    }

    fn layout_constant(&mut self, Ident { name, span }: Ident) -> Checked<u32> {
        let constant = self.convert_name(name, span)?;
        let value = constant.number().filter(|&value| value >= 0.0 && constant.ty.has(Traits::INTEGER));
        value.map(|value| value as u32).ok_or_else(|| {
            let label = "this is no known integer, or it is negative";
            self.error(Code::NotConstant, "a layout qualifier takes a number or a `const int`", span, label)
        })
    }

    /// Reports the first qualifier for which `refusal_reason` has a reason, together with any others.
    pub(super) fn refuse_qualifiers(
        &mut self,
        modifiers: &Modifiers,
        refusal_reason: impl Fn(Qualifier) -> Option<&'static str>,
    ) {
        let mut refused = modifiers
            .layout
            .0
            .iter()
            .filter_map(|entry| Some((entry, refusal_reason(entry.qualifier)?)))
            .peekable();
        let Some((first, _)) = refused.peek() else { return };
        let message = format!("the layout qualifier `{}` is not allowed here", first.qualifier.text());
        let error = Diagnostic::error(Code::InvalidLayout, message)
            .primary(self.first_word(modifiers), "")
            .help("remove the qualifiers that are marked");
        let mut last_reason = "";
        self.report(refused.fold(error, |error, (entry, reason)| {
            error.secondary(
                entry.span,
                if std::mem::replace(&mut last_reason, reason) == reason { "" } else { reason },
            )
        }));
    }

    fn first_word(&self, modifiers: &Modifiers) -> Span {
        let length = self.source(modifiers.span).bytes().take_while(u8::is_ascii_alphabetic).count();
        Span { end: modifiers.span.start + length as u32, ..modifiers.span }
    }

    /// A storage texture needs one pixel format that suits its type. GLSL's need none if they `may_lack` it.
    pub(super) fn check_pixel_format(&mut self, ty: Ty<'a>, layout: Layout, may_lack: bool, span: Span) {
        let Some(opaque) = ty.as_handle() else { return };
        let Some(texture) = opaque.texture().filter(|texture| texture.form == Form::Storage) else { return };
        let mut formats = layout.0.iter().filter_map(|entry| entry.qualifier.as_format());
        let label = match (formats.next(), formats.next()) {
            (Some(format), None) if Texel::of(format) == texture.texel => return,
            (None, _) if may_lack && opaque.needs_extension() => return,
            _ if !opaque.needs_extension() => {
                "give it one of `layout(rgba8)`, `layout(rgba32f)` and `layout(r32f)`"
            }
            _ => match texture.texel {
                Texel::Float | Texel::Shadow => "give it one of floats, such as `layout(rgba16f)`",
                Texel::Int => "give it one of signed integers, such as `layout(r32i)`",
                Texel::Uint => "give it one of unsigned integers, such as `layout(r32ui)`",
            },
        };
        self.error(Code::InvalidLayout, "a storage texture needs one pixel format", span, label);
    }

    pub(super) fn check_variable_layout(&mut self, declared: Declared<'a>) {
        let (profile, modifiers) = (self.unit.profile, declared.modifiers);
        let is_only_written = modifiers.flags.contains(Flags::WRITEONLY);
        self.check_pixel_format(declared.ty, modifiers.layout, is_only_written, declared.span);
        self.refuse_qualifiers(&modifiers, |qualifier| refusal_reason(qualifier, declared, profile));
        let layout = modifiers.layout;
        if let Some(entry) = layout.entry(PushConstant)
            && refusal_reason(PushConstant, declared, profile).is_none()
            && !(layout.has(Vulkan) || layout.has(WebGpu) || self.allows(Feature::VulkanDeclarations))
        {
            self.report(push_constant_without_api(entry.span, layout, self.first_word(&modifiers)));
        }
        let is_frag_color = layout.get(Location) == Some(0)
            && layout.get(Index) == Some(0)
            && !self.allows(Feature::VulkanDeclarations);
        if is_frag_color && self.kind() == Kind::Fragment && modifiers.flags.contains(Flags::OUT) {
            let message = "`location=0, index=0` belongs to `sk_FragColor`";
            self.error(
                Code::InvalidLayout,
                message,
                modifiers.span,
                "write to `sk_FragColor`, or leave out `index`",
            );
        }
    }
}

#[cold]
fn push_constant_without_api(qualifier: Span, layout: Layout, keyword: Span) -> Diagnostic {
    let error =
        Diagnostic::error(Code::InvalidLayout, "`push_constant` needs `vulkan` or `webgpu` beside it")
            .primary(keyword, "")
            .secondary(qualifier, "only those have push constants");
    match layout.has(Metal) || layout.has(Direct3d) {
        true => error.help("name one of the two instead, or give the block a binding"),
        false => error.safe_fix("add `vulkan`", [(qualifier.before(), "vulkan, ".to_owned())]),
    }
}

/// Why a variable or block cannot have a qualifier.
fn refusal_reason(qualifier: Qualifier, declared: Declared, profile: Profile) -> Option<&'static str> {
    let Declared { ty, modifiers: Modifiers { flags, layout, .. }, storage, .. } = declared;
    let (opaque, has_any) =
        (ty.as_handle().or(ty.as_opaque()), |all: &[Qualifier]| all.iter().any(|&other| layout.has(other)));
    let is_colour = ty
        .without_array()
        .shape()
        .is_some_and(|shape| shape.is_vector() && shape.rows >= 3 && shape.scalar.is_float());
    let is_loose_uniform = flags.contains(Flags::UNIFORM) && !ty.is_block() && opaque.is_none();
    let is_memory = ty.is_block() && flags.intersects(Flags::UNIFORM | Flags::BUFFER);
    let (is_refused, reason) = match qualifier {
        _ if storage != Storage::Global => (true, "a local variable takes no layout"),
        Color => (
            !(profile.allows(Feature::ColorUniforms) && flags.contains(Flags::UNIFORM) && is_colour),
            "only for an effect's uniforms of three or four floats",
        ),
        _ if !profile.allows(Feature::LayoutQualifiers) => (true, "an effect takes only `color`"),
        Builtin => (true, "only for Skia's own declarations"),
        Format(_) => (!opaque.is_some_and(Opaque::is_storage_texture), "only for storage textures"),
        Binding | Set | Vulkan | Metal | WebGpu | Direct3d if is_loose_uniform => {
            (true, "not for a uniform outside a block")
        }
        Set => (layout.has(Metal), "Metal has no sets"),
        Vulkan | Metal | WebGpu | Direct3d => (
            Qualifier::BACKENDS.iter().any(|&other| other != qualifier && layout.has(other)),
            "only one API can be named",
        ),
        Texture | Sampler if layout.has(Binding) || !has_any(&[Metal, WebGpu, Direct3d]) => {
            (true, "needs `metal`, `webgpu` or `direct3d`, and excludes `binding`")
        }
        Texture => (opaque.and_then(Opaque::texture).is_none(), "only for textures"),
        Sampler => (
            !opaque.is_some_and(|opaque| opaque.is_combined_sampler() || opaque.is_sampler()),
            "only for samplers",
        ),
        PushConstant if profile.allows(Feature::VulkanDeclarations) => (
            !ty.is_block() || !flags.contains(Flags::UNIFORM) || has_any(&[Binding, Set]),
            "only for a `uniform` block without `binding` and `set`",
        ),
        PushConstant => (
            has_any(&[Binding, Set]) || flags.intersects(Flags::IN | Flags::OUT),
            "excludes `binding`, `set`, `in` and `out`",
        ),
        Std140 | RowMajor | ColumnMajor | Align => (!is_memory, "only for a `uniform` or `buffer` block"),
        Std430 => (
            !is_memory || layout.has(Std140) || flags.contains(Flags::UNIFORM) && !layout.has(PushConstant),
            "only for a buffer or the push constants, and not beside `std140`",
        ),
        ConstantId => (
            !profile.allows(Feature::Specialization) || flags != Flags::CONST || ty.as_scalar().is_none(),
            "only for a `const` scalar",
        ),
        LocalSizeXId | LocalSizeYId | LocalSizeZId | EarlyFragmentTests => {
            (true, "only in `layout(...) in;`")
        }
        DepthAny | DepthGreater | DepthLess | DepthUnchanged => (true, "only for `out float sk_FragDepth;`"),
        Location
        | Index
        | Offset
        | InputAttachmentIndex
        | Binding
        | OriginUpperLeft
        | BlendSupportAllEquations
        | LocalSizeX
        | LocalSizeY
        | LocalSizeZ => return None,
    };
    is_refused.then_some(reason)
}
