//! Constructors of scalars, vectors, matrices, arrays and structs.

use sksl_syntax::{Code, Diagnostic, Reported, Span};
use smallvec::SmallVec;

use crate::expr::Marks;
use crate::fold::{self, Numbers};
use crate::generator::{IrGenerator, Node};
use crate::{Checked, ExprKind, Feature, Shape, Traits, Ty, TypeKind};

const NO_ARRAY_CONSTRUCTOR: &str =
    "declare the array without a value and assign each element, as in `a[0] = 1.0;`, or make it a uniform";

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_constructor(
        &mut self,
        ty: Ty<'a>,
        arguments: &mut [Node<'a>],
        span: Span,
    ) -> Checked<Node<'a>> {
        match (ty.kind, &*arguments) {
            (_, &[only]) if only.ty == ty && ty.without_array().as_opaque().is_none() => Ok(only),
            (TypeKind::Basic(shape), &[only]) => self.convert_from_one(shape, only, span),
            (TypeKind::Basic(shape), _) => self.convert_from_slots(shape, arguments, span),
            (TypeKind::Opaque(opaque), _)
                if opaque.is_combined_sampler() && self.allows(Feature::VulkanBuiltins) =>
            {
                self.combine_texture(ty, arguments, span)
            }
            _ if ty.has(Traits::SPECIALIZED) => Err(self.advise(
                Code::InvalidConstructor,
                format!("{ty:#} cannot be constructed"),
                span,
                "a specialisation constant gives its length",
                "declare a variable, and assign its elements in a loop",
            )),
            (TypeKind::Array(..) | TypeKind::Record(_), _)
                if !ty.has(Traits::ATOMIC) && ty.as_handle().is_none() =>
            {
                self.convert_aggregate(ty, arguments, span)
            }
            _ => Err(self.advise(
                Code::InvalidConstructor,
                format!("{ty:#} cannot be constructed"),
                span,
                "it has no constructor",
                "only scalars, vectors, matrices, and arrays and structs of plain data can be",
            )),
        }
    }

    fn convert_from_one(&mut self, shape: Shape, argument: Node<'a>, span: Span) -> Checked<Node<'a>> {
        let ty = shape.ty();
        let Some(from) = argument.ty.shape() else { return Err(self.unfit_argument(ty, argument)) };
        let is_flattened = (from.columns, from.rows, shape.columns, shape.rows) == (2, 2, 1, 4);
        if !(from.is_scalar()
            || from.same_size(shape)
            || from.is_matrix() && shape.is_matrix()
            || is_flattened)
        {
            return self.convert_from_slots(shape, &mut [argument], span);
        }
        if is_flattened {
            let flat = self.make_compound(&[argument], Ty::vector(from.scalar, 4), span);
            return self.make_cast(flat, ty, span);
        }
        if shape.is_scalar() {
            self.check_truncations(argument.span, true);
        }
        let cast = self.make_cast(argument, from.with_scalar(shape.scalar), span)?;
        Ok(if from.is_matrix() {
            self.make_resize(cast, from, shape, span)
        } else {
            self.make_from_scalar(cast, ty, span)
        })
    }

    fn convert_from_slots(
        &mut self,
        shape: Shape,
        arguments: &mut [Node<'a>],
        span: Span,
    ) -> Checked<Node<'a>> {
        let (ty, mut slots) = (shape.ty(), 0);
        for argument in &mut *arguments {
            let from = argument.ty.shape().filter(|from| !from.is_matrix());
            let from = from.ok_or_else(|| self.unfit_argument(ty, argument))?;
            *argument = self.make_cast(argument, from.with_scalar(shape.scalar), argument.span)?;
            slots += from.slots();
        }
        if let [.., last] = arguments
            && (1..last.ty.slots as usize).contains(&slots.saturating_sub(shape.slots()))
            && self.allows(Feature::SpareComponents)
        {
            let kept = last.ty.slots as usize - (slots - shape.slots());
            (*last, slots) = (self.make_swizzle(last, (0..kept as u8).collect(), last.span)?, shape.slots());
        }
        if slots == shape.slots() {
            return Ok(self.make_compound(arguments, ty, span));
        }
        let message = format!("`{ty}` needs {}, but got {slots}", counted(shape.slots(), "component"));
        let error = Diagnostic::error(Code::InvalidConstructor, message)
            .primary(span, format!("{} here", counted(slots, "component")));
        Err(self.report(match arguments {
            [_] if slots > shape.slots() => {
                error.help(format!("select components with `.{}`", &"xyz"[..shape.slots()]))
            }
            _ if slots > shape.slots() => {
                error.help(format!("remove {}", counted(slots - shape.slots(), "component")))
            }
            _ => error.help(format!("add {}", counted(shape.slots() - slots, "component"))),
        }))
    }

    #[cold]
    fn unfit_argument(&mut self, ty: Ty<'a>, argument: Node<'a>) -> Reported {
        let message = format!("{:#} cannot be used to construct {ty:#}", argument.ty);
        let advice = "pass its columns, elements or fields one by one";
        self.advise(Code::InvalidConstructor, message, argument.span, "expected a scalar or a vector", advice)
    }

    /// Reports the type at `span` in `T[](...)`, which has `count` arguments.
    #[cold]
    pub(super) fn unsized_constructor(&mut self, span: Span, count: usize) -> Reported {
        if let Err(reported) =
            self.require(Feature::ArrayValues, "an array constructor", span, NO_ARRAY_CONSTRUCTOR)
        {
            return reported;
        }
        let error = Diagnostic::error(Code::InvalidArray, "this array constructor needs a size")
            .primary(span, "sizes are never inferred");
        let close = Span::at(span.end - 1);
        self.report(match count > 0 && self.source(span).ends_with(']') {
            true => error.safe_fix(format!("write `[{count}]`"), [(close, count.to_string())]),
            false => error.help("give it a size, and one argument for each element"),
        })
    }

    fn convert_aggregate(&mut self, ty: Ty<'a>, arguments: &mut [Node<'a>], span: Span) -> Checked<Node<'a>> {
        if ty.is_array() {
            self.require(Feature::ArrayValues, "an array constructor", span, NO_ARRAY_CONSTRUCTOR)?;
            if let [only] = *arguments
                && only.ty.cost_to(ty).is_some()
            {
                return self.make_cast(only, ty, span);
            }
        } else if ty.as_record().is_some_and(|record| record.name == "Varyings") {
            self.program.whole_varyings.get_or_insert(span);
        }
        let count = ty.part_count() as usize;
        if arguments.len() != count {
            let message = format!("`{ty}` needs {}, but got {}", counted(count, "argument"), arguments.len());
            let label = if ty.is_array() { "one for each element" } else { "one for each field" };
            return Err(self.error(Code::InvalidConstructor, message, span, label));
        }
        self.coerce_all(arguments, (0..).map(|index| ty.part(index)))?;
        let made = self.node(ExprKind::Construct(self.nodes.copy(arguments)), ty, span);
        let has_const_part = arguments.iter().any(|argument| argument.is_known_variable());
        Ok(if has_const_part { self.marked(made, Marks::CONST_PART) } else { made })
    }

    /// A vector or matrix from the slots of `arguments`, which have its component type.
    pub(in crate::generator) fn make_compound(
        &self,
        arguments: &[Node<'a>],
        ty: Ty<'a>,
        span: Span,
    ) -> Node<'a> {
        if let [only] = *arguments
            && only.ty == ty
        {
            return only;
        }
        let mut values = Numbers::new();
        for argument in arguments {
            match argument.numbers() {
                Some(known) => known.iter().for_each(|&value| values.push(value)),
                None => {
                    let kind = match repeated_scalar(arguments) {
                        Some(scalar) if ty.is_vector() => ExprKind::Splat(scalar),
                        _ => ExprKind::Construct(self.flattened(arguments)),
                    };
                    return self.node(kind, ty, span);
                }
            }
        }
        let constant = self.constant(&values, ty, span);
        match *arguments {
            [only] if stays_whole(only) => self.marked(constant, Marks::WRAPPED),
            _ => constant,
        }
    }

    /// `arguments` in the arena, with the parts of each constructor among them in its place.
    fn flattened(&self, arguments: &[Node<'a>]) -> &'a [Node<'a>] {
        let mut parts = SmallVec::<[Node; 16]>::new();
        for &argument in arguments {
            match argument.kind {
                ExprKind::Construct(inner @ [_, _, ..]) => parts.extend_from_slice(inner),
                _ => parts.push(argument),
            }
        }
        self.nodes.copy(&parts)
    }

    /// `scalar` itself, a vector full of it, or a matrix with it on the diagonal.
    pub(super) fn make_from_scalar(&self, scalar: Node<'a>, ty: Ty<'a>, span: Span) -> Node<'a> {
        let Some(shape) = ty.shape().filter(|_| scalar.ty != ty) else { return scalar };
        let rows = usize::from(shape.rows);
        match scalar.number() {
            Some(value) => {
                let entry =
                    |slot: usize| if shape.is_vector() || slot / rows == slot % rows { value } else { 0.0 };
                let constant = self.constant(&(0..shape.slots()).map(entry).collect::<Numbers>(), ty, span);
                if shape.is_matrix() { self.marked(constant, Marks::DIAGONAL) } else { constant }
            }
            None if shape.is_vector() => self.node(ExprKind::Splat(scalar), ty, span),
            None => self.node(ExprKind::Diagonal(scalar), ty, span),
        }
    }

    fn make_resize(&self, matrix: Node<'a>, from: Shape, to: Shape, span: Span) -> Node<'a> {
        if from.same_size(to) {
            return matrix;
        }
        let resized = self.node(ExprKind::Resize(matrix), to.ty(), span);
        let values = matrix
            .known()
            .and_then(|_| (0..to.slots()).map(|slot| fold::known_slot(resized, slot)).collect());
        values.map_or(resized, |values: Numbers| {
            self.marked(self.constant(&values, to.ty(), span), Marks::RESIZED)
        })
    }
}

/// Whether Skia keeps the known `argument` of a constructor in one piece, and not as a list of scalars.
fn stays_whole(argument: Node) -> bool {
    let is_uniform = |values: &[f64]| values.iter().all(|&value| value == values[0]);
    argument.is_known_variable()
        || !argument.form().is_empty()
        || argument.ty.is_vector() && argument.numbers().is_some_and(is_uniform)
}

/// The scalar that fills every slot of `arguments`, if there is one.
fn repeated_scalar<'a>(arguments: &[Node<'a>]) -> Option<Node<'a>> {
    let scalar =
        |argument: Node<'a>| if let ExprKind::Splat(inner) = argument.kind { inner } else { argument };
    let first = Some(scalar(arguments[0])).filter(|first| first.ty.slots == 1)?;
    arguments[1..].iter().all(|other| fold::is_same_tree(first, scalar(other))).then_some(first)
}

/// "1 thing" or "2 things".
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
