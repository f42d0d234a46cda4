//! Types as they are written: names, qualifiers and array sizes.

use sksl_syntax::ast::{self, Dimension, ExprKind as Syntax, Ident, Modifiers, TypeName};
use sksl_syntax::edits::modifier_removals;
use sksl_syntax::{Code, Diagnostic, Flags, Span};

use crate::generator::unknown::Role;
use crate::generator::{IrGenerator, Node};
use crate::symbols::Symbol;
use crate::{Checked, Feature, Opaque, Scalar, Shape, Ty};

/// Skia's limit on the slots of an array.
const MAX_ARRAY_SLOTS: u64 = 100_000;

impl<'a> IrGenerator<'a, '_> {
    /// The type of a declaration. The modifiers that become part of it are taken out of `modifiers`.
    pub(super) fn convert_type(
        &mut self,
        syntax: &TypeName,
        modifiers: &mut Modifiers<'a>,
    ) -> Checked<Ty<'a>> {
        let qualifiers = modifiers.flags & (Flags::PRECISION | Flags::ACCESS);
        modifiers.flags -= qualifiers;
        let mut ty = self.named_type(syntax.name)?;
        if ty.is_block() {
            let message = format!("the interface block `{ty}` cannot be used as a type");
            return Err(self.error(Code::InvalidType, message, syntax.name.span, "declare a struct instead"));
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

    /// `ty` with the dimensions that follow a type or a name in a declaration.
    pub(super) fn with_dimensions(&mut self, mut ty: Ty<'a>, dimensions: &[Dimension]) -> Checked<Ty<'a>> {
        for dimension in dimensions {
            let size = dimension.size.map(|size| self.convert_expr(size)).transpose()?;
            ty = self.array_of(ty, size, dimension.span)?;
        }
        Ok(ty)
    }

    /// The type that `expr` names, if it names one: `T` or `T[size]`.
    pub(in crate::generator) fn as_type(&mut self, expr: &ast::Expr) -> Option<Checked<Ty<'a>>> {
        match expr.kind {
            Syntax::Name(name) => match self.binding(name).symbol? {
                Symbol::Type(ty) | Symbol::Alias(ty) => {
                    Some(self.used_type(ty, self.name_at(name, expr.span)))
                }
                _ => None,
            },
            Syntax::Index(base, size) => Some(
                self.as_type(base)?
                    .and_then(|element| self.array_type_in_expression(element, size, expr.span)),
            ),
            _ => None,
        }
    }

    /// `element[size]` in an expression, where the size must be given and convert to `int`.
    pub(in crate::generator) fn array_type_in_expression(
        &mut self,
        element: Ty<'a>,
        size: Option<&ast::Expr>,
        span: Span,
    ) -> Checked<Ty<'a>> {
        let Some(size) = size else {
            return Err(self.error(
                Code::InvalidArray,
                "this array needs a size",
                span,
                "sizes are never inferred",
            ));
        };
        let size = self.convert_as(size, Ty::scalar(Scalar::Int))?;
        self.array_of(element, Some(size), span)
    }

    fn array_of(&mut self, element: Ty<'a>, size: Option<Node<'a>>, span: Span) -> Checked<Ty<'a>> {
        let length = size.map(|size| self.array_length(size)).transpose()?;
        let (message, label) = match element.checked()?.as_opaque() {
            _ if element.is_array() => (
                "an array has only one dimension".to_owned(),
                "a second dimension; use one array and compute the index, or an array of structs",
            ),
            Some(Opaque::Atomic) | None if !element.is_void() => {
                if u64::from(element.slots) * u64::from(length.unwrap_or(0)) <= MAX_ARRAY_SLOTS {
                    return Ok(self.types.array(element, length));
                }
                return Err(self.advise(
                    Code::Limit,
                    "this array is too large",
                    span,
                    "it has more than 100,000 scalars",
                    "keep large data in an image or a buffer",
                ));
            }
            _ => (format!("there are no arrays of `{element}`"), "declare each one under a name of its own"),
        };
        Err(self.error(Code::InvalidArray, message, span, label))
    }

    fn array_length(&mut self, size: Node<'a>) -> Checked<u32> {
        let (code, label) = match size.number() {
            _ if !size.ty.as_scalar().is_some_and(Scalar::is_integer) => {
                (Code::InvalidArray, format!("this is {:#}", size.ty))
            }
            Some(length) if (1.0..=i32::MAX.into()).contains(&length) => return Ok(length as u32),
            Some(length) => (Code::InvalidArray, format!("this is {length}")),
            None => (Code::NotConstant, "not known at compile time".to_owned()),
        };
        Err(self.advise(
            code,
            "the size of an array must be a positive constant `int`",
            size.span,
            label,
            "write a number, or a `const int` for the most that it must hold",
        ))
    }
}
