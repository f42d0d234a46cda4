//! Swizzles.
//!
//! Invariant: a `Swizzle` node has a vector as its base and only components in its mask. The digits
//! `0` and `1` become a constructor, and a swizzle of a scalar a splat.

use sksl_syntax::ast::Ident;
use sksl_syntax::{Code, Diagnostic, Span};
use smallvec::SmallVec;

use crate::generator::{IrGenerator, Node};
use crate::{Checked, Expr, ExprKind, Mask, Shape, Ty, fold};

const LETTER_SETS: [&str; 4] = ["xyzw", "rgba", "stpq", "LTRB"];

/// The set that a letter belongs to, and the component that it names.
fn component(letter: u8) -> Option<(usize, u8)> {
    let find =
        |(set, letters): (usize, &&str)| Some((set, letters.bytes().position(|it| it == letter)? as u8));
    LETTER_SETS.iter().enumerate().find_map(find)
}

/// The components that the letters of `text` name, or why they name none.
fn parse_letters(text: &str, base: Shape) -> Result<Mask, String> {
    if text.len() > 4 {
        return Err("a swizzle has one to four components".to_owned());
    }
    let (mut mask, mut first_set) = (Mask::default(), None);
    for letter in text.bytes().filter(|letter| !matches!(letter, b'0' | b'1')) {
        let shown = char::from(letter);
        match component(letter) {
            None => return Err(format!("`{shown}` is not a component")),
            Some((set, _)) if *first_set.get_or_insert(set) != set => {
                return Err(format!("`{shown}` is from another set of letters"));
            }
            Some((_, lane)) if lane >= base.rows => {
                return Err(format!("{:#} has no component `{shown}`", base.ty()));
            }
            Some((_, lane)) => mask.push(lane),
        }
    }
    if mask.count() == 0 { Err("a swizzle needs at least one letter".to_owned()) } else { Ok(mask) }
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_swizzle(
        &mut self,
        base: Node<'a>,
        shape: Shape,
        member: Ident,
        span: Span,
    ) -> Checked<Node<'a>> {
        let text = self.text(member);
        let letters = parse_letters(text, shape).map_err(|problem| {
            let error = Diagnostic::error(Code::InvalidSwizzle, format!("invalid swizzle `.{text}`"))
                .primary(member.span, problem)
                .note(
                    "a swizzle takes its letters from one of `xyzw`, `rgba`, \
                     `stpq` and `LTRB`, and may add `0` and `1`",
                );
            self.report(error)
        })?;
        let scalar = shape.scalar.concrete();
        let base = self.coerce(base, shape.with_scalar(scalar))?;
        let picked = self.make_swizzle(base, letters, span);
        if usize::from(letters.count()) == text.len() {
            return Ok(picked);
        }

        // Append the digits to the components, then put all in order.
        let (mut parts, mut order, mut next_letter) =
            (SmallVec::<[Node; 4]>::from_slice(&[picked]), Mask::default(), 0);
        for character in text.bytes() {
            if character.is_ascii_digit() {
                order.push(letters.count() + parts.len() as u8 - 1);
                parts.push(self.constant(&[f64::from(character - b'0')], Ty::scalar(scalar), span));
            } else {
                order.push(next_letter);
                next_letter += 1;
            }
        }
        let extended = self.make_compound(&parts, Ty::vector(scalar, order.count()), span);
        Ok(self.make_swizzle(extended, order, span))
    }

    /// Components of a scalar or vector.
    pub(super) fn make_swizzle(&self, base: Node<'a>, mask: Mask, span: Span) -> Node<'a> {
        let shape = base.ty.shape().expect("only scalars and vectors are swizzled");
        let (ty, lanes) = (Ty::vector(shape.scalar, mask.count()), mask.lanes());
        if lanes.iter().copied().eq(0..shape.rows) {
            return base;
        }
        if let Some(values) = base.numbers() {
            let picked: fold::Numbers = lanes.iter().map(|&lane| values[usize::from(lane)]).collect();
            return self.constant(&picked, ty, span);
        }
        let folded = match base.kind {
            _ if shape.is_scalar() => Some(self.make_from_scalar(base, ty, span)),
            ExprKind::Splat(scalar) => Some(self.make_from_scalar(scalar, ty, span)),
            ExprKind::Swizzle(inner, first) => Some(self.make_swizzle(inner, first.then(mask), span)),
            ExprKind::Construct(arguments) => self.select_from_constructor(base, arguments, mask, ty),
            _ => None,
        };
        folded.unwrap_or_else(|| self.node(ExprKind::Swizzle(base, mask), ty, span))
    }

    /// Picks straight from a constructor's arguments, unless that loses or repeats any work.
    fn select_from_constructor(
        &self,
        base: Node<'a>,
        arguments: &[Node<'a>],
        mask: Mask,
        ty: Ty<'a>,
    ) -> Option<Node<'a>> {
        let mut runs = SmallVec::<[(usize, Mask); 4]>::new();
        for &lane in mask.lanes() {
            let (index, slot) = fold::locate(arguments, lane.into());
            match runs.last_mut() {
                Some((last, run)) if *last == index => run.push(slot as u8),
                _ => runs.push((index, [slot as u8].into_iter().collect())),
            }
        }
        for (at, &(index, _)) in runs.iter().enumerate() {
            let is_repeated = runs[..at].iter().any(|&(earlier, _)| earlier == index);
            if arguments[index].ty.shape()?.is_matrix() || is_repeated && !is_trivial(arguments[index]) {
                return None;
            }
        }
        if base.has_side_effects() && (runs.len() > 1 || self.select_argument(base, runs[0].0).is_none()) {
            return None;
        }
        let parts = runs.iter().map(|&(index, run)| self.make_swizzle(arguments[index], run, base.span));
        Some(self.make_compound(&parts.collect::<SmallVec<[_; 4]>>(), ty, base.span))
    }
}

/// Whether evaluating `expr` twice costs nothing.
fn is_trivial(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Swizzle(base, _) | ExprKind::Field(base, _) => is_trivial(base),
        ExprKind::Variable(_) | ExprKind::Literal(_) | ExprKind::Constant(_) => true,
        _ => false,
    }
}
