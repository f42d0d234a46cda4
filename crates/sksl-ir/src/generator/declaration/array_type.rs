//! The types of arrays, in declarations and in constructors.
//!
//! Invariant: of several dimensions the leftmost is the outermost, and only that can be unsized.

use sksl_syntax::ast::{self, Dimension, ExprKind as Syntax};
use sksl_syntax::{Code, Reported, Span};

use crate::generator::{IrGenerator, Node};
use crate::symbols::Symbol;
use crate::{Checked, Feature, Opaque, Scalar, Traits, Ty, TypeKind};

/// The most slots of a block with the Vulkan extension. Its offsets still fit 32 bits.
pub(super) const MAX_BLOCK_SLOTS: u32 = 1 << 24;
const MAX_DIMENSIONS: usize = 8;

/// A number of elements, unless there is none; and its number among the specialised lengths, if it is one.
type Length = (Option<u32>, Option<u16>);

impl<'a> IrGenerator<'a, '_> {
    /// `ty` with the dimensions that follow a type or a name in a declaration.
    #[inline]
    pub(super) fn with_dimensions(&mut self, ty: Ty<'a>, dimensions: &[Dimension]) -> Checked<Ty<'a>> {
        if dimensions.is_empty() { Ok(ty) } else { self.with_some_dimensions(ty, dimensions) }
    }

    fn with_some_dimensions(&mut self, ty: Ty<'a>, dimensions: &[Dimension]) -> Checked<Ty<'a>> {
        let is_nested = self.allows(Feature::GlslArrays);
        let wrap = |element, dimension: &Dimension| {
            let size = dimension.size.map(|size| self.convert_expr(size)).transpose()?;
            let length = size.map_or(Ok((None, None)), |size| self.array_length(size))?;
            self.array_of(element, length, dimension.span)
        };
        // Where there can be only one, the error is about the second.
        if is_nested { dimensions.iter().try_rfold(ty, wrap) } else { dimensions.iter().try_fold(ty, wrap) }
    }

    /// The type that `expr` names, if it names one: `T` or `T[size]`. A constructor gives its `arguments`.
    pub(in crate::generator) fn as_type(
        &mut self,
        expr: &ast::Expr,
        arguments: Option<usize>,
    ) -> Option<Checked<Ty<'a>>> {
        match expr.kind {
            Syntax::Name(name) => match self.binding(name).symbol? {
                Symbol::Type(ty) | Symbol::Alias(ty) => {
                    Some(self.used_type(ty, self.name_at(name, expr.span)))
                }
                _ => None,
            },
            Syntax::Index(base, size) => {
                let outer = self.as_type(base, arguments)?;
                Some(outer.and_then(|outer| self.array_type_in_expression(outer, size, arguments, expr.span)))
            }
            _ => None,
        }
    }

    /// `base[size]` in an expression, where the size must convert to `int`. GLSL lets a constructor leave it out.
    pub(in crate::generator) fn array_type_in_expression(
        &mut self,
        base: Ty<'a>,
        size: Option<&ast::Expr>,
        arguments: Option<usize>,
        span: Span,
    ) -> Checked<Ty<'a>> {
        let is_glsl = self.allows(Feature::GlslArrays);
        let length = match (size, arguments) {
            (Some(size), _) if is_glsl => self.convert_expr(size).and_then(|size| self.array_length(size))?,
            (Some(size), _) => {
                self.convert_as(size, Ty::scalar(Scalar::Int)).and_then(|size| self.array_length(size))?
            }
            (None, Some(count @ 1..)) if is_glsl && !base.is_array() => (Some(count as u32), None),
            (None, _) => {
                return Err(self.error(
                    Code::InvalidArray,
                    "this array needs a size",
                    span,
                    "sizes are never inferred",
                ));
            }
        };
        if is_glsl {
            self.with_inner_dimension(base, length, span)
        } else {
            self.array_of(base, length, span)
        }
    }

    fn with_inner_dimension(&mut self, ty: Ty<'a>, length: Length, span: Span) -> Checked<Ty<'a>> {
        let TypeKind::Array(element, outer) = ty.kind else { return self.array_of(ty, length, span) };
        let element = self.with_inner_dimension(element, length, span)?;
        self.array_of(element, (outer, ty.specialized_length), span)
    }

    fn array_of(&mut self, element: Ty<'a>, (length, specialized): Length, span: Span) -> Checked<Ty<'a>> {
        if let Some((message, label)) = self.element_problem(element.checked()?) {
            return Err(self.error(Code::InvalidArray, message, span, label));
        }
        let ty = self.types.specialized_array(element, length, specialized);
        if ty.has(Traits::LARGE) && !self.allows(Feature::LargeBlocks) {
            return Err(self.too_large(span));
        }
        if ty.slots > MAX_BLOCK_SLOTS {
            let (label, advice) =
                ("it has more than 16,777,216 scalars", "leave its size out, and make it the last field");
            return Err(self.advise(Code::Limit, "this array is too large", span, label, advice));
        }
        Ok(ty)
    }

    #[cold]
    pub(super) fn too_large(&mut self, span: Span) -> Reported {
        let (label, advice) = ("it has more than 100,000 scalars", "keep large data in an image or a buffer");
        self.advise(Code::Limit, "this array is too large", span, label, advice)
    }

    /// Why there is no array of `element`: a message and a label.
    fn element_problem(&self, element: Ty<'a>) -> Option<(String, &'static str)> {
        let is_glsl = self.allows(Feature::GlslArrays);
        let is_lone = |opaque: Opaque| opaque.is_child() || !is_glsl;
        let (message, label) = match element.is_array() {
            false if element.is_void() || element.as_handle().is_some_and(is_lone) => {
                return Some((
                    format!("there are no arrays of `{element}`"),
                    "declare each one under a name of its own",
                ));
            }
            false => return None,
            true if !is_glsl => (
                "an array has only one dimension",
                "a second dimension; use one array and compute the index, or an array of structs",
            ),
            true if element.is_block() || element.as_handle().is_some() => {
                ("an array of blocks or textures has only one dimension", "use one, and compute the index")
            }
            true if element.has(Traits::UNSIZED) => {
                ("only the first dimension can be unsized", "give each later one a size")
            }
            true if element.lengths().count() == MAX_DIMENSIONS => {
                ("an array has at most 8 dimensions", "this is one too many")
            }
            true => return None,
        };
        Some((message.to_owned(), label))
    }

    fn array_length(&mut self, size: Node<'a>) -> Checked<Length> {
        let may_be_specialized = size.known().is_none() && !self.unit.specialized.is_empty();
        let specialized = may_be_specialized.then(|| self.specialized(size)).flatten();
        let (code, label) = match size.number().or(specialized.map(|length| length.default)) {
            _ if !size.ty.as_scalar().is_some_and(Scalar::is_integer) => {
                (Code::InvalidArray, format!("this is {:#}", size.ty))
            }
            Some(length) if (1.0..=i32::MAX.into()).contains(&length) => {
                let number = specialized.map(|length| self.number_length(length, size.span)).transpose()?;
                return Ok((Some(length as u32), number));
            }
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
