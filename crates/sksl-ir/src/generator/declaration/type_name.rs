//! Types as they are written: their names and qualifiers.

use sksl_syntax::ast::{Ident, Modifiers, TypeName};
use sksl_syntax::edits::modifier_removals;
use sksl_syntax::{Code, Diagnostic, Flags, Span};

use crate::generator::IrGenerator;
use crate::generator::unknown::Role;
use crate::symbols::Symbol;
use crate::{Checked, Feature, Opaque, Scalar, Shape, Ty};

impl<'a> IrGenerator<'a, '_> {
    /// The type of a declaration. The modifiers that become part of it are taken out of `modifiers`.
    pub(super) fn convert_type(
        &mut self,
        syntax: &TypeName,
        modifiers: &mut Modifiers<'a>,
    ) -> Checked<Ty<'a>> {
        let mut qualifiers = modifiers.flags & (Flags::PRECISION | Flags::ACCESS);
        modifiers.flags -= qualifiers;
        let mut ty = self.named_type(syntax.name)?;
        if ty.is_block() {
            let message = format!("the interface block `{ty}` cannot be used as a type");
            return Err(self.error(Code::InvalidType, message, syntax.name.span, "declare a struct instead"));
        }
        // In GLSL, access is no part of a type and a texture's precision means nothing here. But a `texture2D` with
        // an access is still SkSL's storage texture.
        if !qualifiers.is_empty() && self.allows(Feature::VulkanDeclarations) {
            if ty.as_opaque().is_some() {
                qualifiers -= Flags::PRECISION;
            }
            if self.text(syntax.name) == "texture2D" && !qualifiers.is_empty() {
                ty = Ty::opaque(Opaque::Texture);
            } else {
                modifiers.flags |= qualifiers & Flags::ACCESS;
                qualifiers -= Flags::ACCESS;
            }
        }
        if !qualifiers.is_empty() || ty == Ty::opaque(Opaque::Texture) {
            ty = self.qualify(ty, qualifiers, modifiers.span.to(syntax.name.span))?;
        }
        self.with_dimensions(ty, syntax.dimensions)
    }

    fn named_type(&mut self, ident: Ident) -> Checked<Ty<'a>> {
        match (self.lookup(ident.name), self.hidden_builtin(ident.name)) {
            (Some(Symbol::Type(ty) | Symbol::Alias(ty)), _) | (_, Some(Symbol::Type(ty))) => {
                self.used_type(ty, ident)
            }
            (Some(Symbol::Poison(reported)), _) => Err(reported),
            (Some(_), _) => {
                let error =
                    Diagnostic::error(Code::UnknownType, format!("`{}` is not a type", self.text(ident)))
                        .primary(ident.span, "expected a type")
                        .help("if this is no declaration, an operator or a `;` is missing after it");
                let declared = self.binding(ident.name).declared;
                Err(self.report(
                    declared
                        .into_iter()
                        .fold(error, |error, place| error.secondary(place, "it is declared here")),
                ))
            }
            (None, _) => {
                let reported = self.unknown_name(ident, Role::Type);
                self.declare_poison(ident, reported);
                Err(reported)
            }
        }
    }

    /// The type `ty`, which `ident` names, unless strict mode lacks it. One line gets one such error.
    pub(in crate::generator) fn used_type(&mut self, ty: Ty<'a>, ident: Ident) -> Checked<Ty<'a>> {
        self.record_type_name(ident, ty);
        let Some(feature) = ty.shape().and_then(Shape::feature) else { return Ok(ty) };
        let advice = if feature == Feature::UnsignedTypes {
            "use `int` and its vectors; for a hash, compute with floats"
        } else {
            "use a square matrix, or one vector for each column"
        };
        if let Some((earlier, reported)) = self.unit.refused_type
            && !self.source(earlier.to(ident.span)).contains(['\n', ';'])
        {
            return Err(reported);
        }
        let outcome = self.require(feature, format_args!("the type `{ty}`"), ident.span, advice);
        self.unit.refused_type = outcome.err().map(|reported| (ident.span, reported));
        outcome.map(|()| self.note_es3_type(ty, ident))?;
        Ok(ty)
    }

    fn qualify(&mut self, ty: Ty<'a>, qualifiers: Flags, span: Span) -> Checked<Ty<'a>> {
        let (precision, access) = (qualifiers & Flags::PRECISION, qualifiers & Flags::ACCESS);
        if !precision.is_empty() && !self.allows(Feature::PrecisionQualifiers) {
            let message = format!("`{}` is not available in {}", precision.text(), self.kind().describe());
            let error = Diagnostic::error(Code::WrongKind, message)
                .primary(span, "only effects have precision qualifiers");
            let edits = modifier_removals(self.unit.source, span, precision);
            return Err(self.report(
                error
                    .safe_fix("remove it: `float` is high precision, and `half` medium", edits)
                    .kind_dependent(),
            ));
        }
        let lowered = ty.shape().and_then(|shape| match shape.scalar {
            Scalar::Float => Some(shape.with_scalar(Scalar::Half)),
            Scalar::Int => Some(shape.with_scalar(Scalar::Short)),
            Scalar::Uint => Some(shape.with_scalar(Scalar::Ushort)),
            _ => None,
        });
        let is_texture = ty == Ty::opaque(Opaque::Texture);
        let problem = match (lowered, qualifiers) {
            (Some(_), Flags::HIGHP) => return Ok(ty),
            (Some(lowered), Flags::MEDIUMP | Flags::LOWP) => return Ok(lowered),
            (_, Flags::READONLY) if is_texture => return Ok(Ty::opaque(Opaque::ReadonlyTexture)),
            (_, Flags::WRITEONLY) if is_texture => return Ok(Ty::opaque(Opaque::WriteonlyTexture)),
            _ if is_texture => "a `texture2D` must be either `readonly` or `writeonly`".to_owned(),
            _ if !access.is_empty() => format!("`{}` cannot qualify the type `{ty}`", access.text()),
            (Some(_), _) => "a type takes only one precision qualifier".to_owned(),
            (None, _) => format!("`{}` cannot qualify the type `{ty}`", precision.text()),
        };
        let advice = if is_texture {
            "write exactly one of the two"
        } else {
            "remove it; precision is for `float` and `int` types, and access for `texture2D` and buffers"
        };
        Err(self.advise(Code::InvalidModifier, problem, span, "in this type", advice))
    }
}
