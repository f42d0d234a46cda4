//! Which layout qualifiers may stand where.

use sksl_syntax::Qualifier::{self, *};
use sksl_syntax::ast::{Layout, Modifiers};
use sksl_syntax::{Code, Diagnostic, Flags, Span};

use super::declared::Declared;
use crate::generator::IrGenerator;
use crate::{Feature, Kind, Opaque, Profile, Storage, Ty};

impl<'a> IrGenerator<'a, '_> {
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
        let first_word = self.source(modifiers.span).bytes().take_while(u8::is_ascii_alphabetic).count();
        let keyword = Span { end: modifiers.span.start + first_word as u32, ..modifiers.span };
        let error = Diagnostic::error(Code::InvalidLayout, message)
            .primary(keyword, "")
            .help("remove the qualifiers that are marked");
        let mut last_reason = "";
        self.report(refused.fold(error, |error, (entry, reason)| {
            error.secondary(
                entry.span,
                if std::mem::replace(&mut last_reason, reason) == reason { "" } else { reason },
            )
        }));
    }

    /// A storage texture needs exactly one pixel format.
    pub(super) fn check_pixel_format(&mut self, ty: Ty<'a>, layout: Layout, span: Span) {
        let formats = Qualifier::FORMATS.iter().filter(|&&format| layout.has(format)).count();
        if ty.as_opaque().is_some_and(Opaque::is_storage_texture) && formats != 1 {
            let label = "give it one of `layout(rgba8)`, `layout(rgba32f)` and `layout(r32f)`";
            self.error(Code::InvalidLayout, "a storage texture needs one pixel format", span, label);
        }
    }

    pub(super) fn check_variable_layout(&mut self, declared: Declared<'a>) {
        let (profile, modifiers) = (self.unit.profile, declared.modifiers);
        self.check_pixel_format(declared.ty, modifiers.layout, declared.span);
        self.refuse_qualifiers(&modifiers, |qualifier| refusal_reason(qualifier, declared, profile));
        let layout = modifiers.layout;
        let is_frag_color = layout.get(Location) == Some(0) && layout.get(Index) == Some(0);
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

    /// `layout(...) in;` and its like, which mean something only with a workgroup size.
    pub(in crate::generator) fn convert_modifiers_only(&mut self, modifiers: Modifiers) {
        let sizes = Qualifier::LOCAL_SIZES.map(|size| modifiers.layout.entry(size));
        if !self.allows(Feature::LayoutQualifiers) {
            self.not_in_this_kind("a declaration of modifiers alone", modifiers.span, "remove it");
        } else if sizes.iter().any(Option::is_some) && !self.allows(Feature::Workgroups) {
            self.not_in_this_kind(
                "a workgroup size",
                modifiers.span,
                "remove it, or make this a compute program",
            );
        } else if sizes.iter().any(Option::is_some) && modifiers.flags != Flags::IN {
            self.error(
                Code::LocalSize,
                "a workgroup size is declared with `in` alone",
                modifiers.span,
                "expected `layout(...) in;`",
            );
        }
        for (axis, entry) in sizes.into_iter().enumerate() {
            let Some(entry) = entry else { continue };
            let name = entry.qualifier.text();
            if self.program.local_size[axis].replace(entry.value).is_some() {
                self.error(
                    Code::LocalSize,
                    format!("`{name}` is given twice"),
                    entry.span,
                    "given again here; remove one",
                );
            } else if entry.value == 0 {
                self.error(
                    Code::LocalSize,
                    format!("`{name}` cannot be 0"),
                    entry.span,
                    "must be at least 1",
                );
            }
        }
    }
}

/// Why a variable or block cannot have a qualifier.
fn refusal_reason(qualifier: Qualifier, declared: Declared, profile: Profile) -> Option<&'static str> {
    let Declared { ty, modifiers: Modifiers { flags, layout, .. }, storage, .. } = declared;
    let (opaque, has_any) = (ty.as_opaque(), |all: &[Qualifier]| all.iter().any(|&other| layout.has(other)));
    let is_colour = ty
        .without_array()
        .shape()
        .is_some_and(|shape| shape.is_vector() && shape.rows >= 3 && shape.scalar.is_float());
    let is_loose_uniform = flags.contains(Flags::UNIFORM) && !ty.is_block() && opaque.is_none();
    let (is_refused, reason) = match qualifier {
        _ if storage != Storage::Global => (true, "a local variable takes no layout"),
        Color => (
            !(profile.allows(Feature::ColorUniforms) && flags.contains(Flags::UNIFORM) && is_colour),
            "only for an effect's uniforms of three or four floats",
        ),
        _ if !profile.allows(Feature::LayoutQualifiers) => (true, "an effect takes only `color`"),
        Builtin => (true, "only for Skia's own declarations"),
        Rgba8 | Rgba32f | R32f => {
            (!opaque.is_some_and(Opaque::is_storage_texture), "only for storage textures")
        }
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
        Texture => (
            !opaque.is_some_and(|opaque| {
                opaque.is_combined_sampler() || opaque.is_storage_texture() || opaque.is_subpass_input()
            }),
            "only for textures",
        ),
        Sampler => (
            !opaque.is_some_and(|opaque| opaque.is_combined_sampler() || opaque == Opaque::Sampler),
            "only for samplers",
        ),
        PushConstant => (
            !has_any(&[Vulkan, WebGpu])
                || has_any(&[Binding, Set])
                || flags.intersects(Flags::IN | Flags::OUT),
            "needs `vulkan` or `webgpu`, and excludes `binding`, `set`, `in` and `out`",
        ),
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
