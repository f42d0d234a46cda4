//! Swizzles.
//!
//! Invariant: a `Swizzle` node has a vector as its base and only components in its mask. The digits
//! `0` and `1` become a constructor, and a swizzle of a scalar a splat.

use sksl_syntax::ast::Ident;
use sksl_syntax::{Code, Diagnostic, Span};
use smallvec::SmallVec;

use crate::expr::Marks;
use crate::generator::{IrGenerator, Node};
use crate::{Checked, Expr, ExprKind, Mask, Shape, Ty, fold};

const LETTER_SETS: [&str; 4] = ["xyzw", "rgba", "stpq", "LTRB"];

/// The set that a letter belongs to, and the component that it names.
fn component(letter: u8) -> Option<(usize, u8)> {
    let find = |(set, letters): (usize, &&str)| {
        Some((set, letters.bytes().position(|known| known == letter)? as u8))
    };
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

/// The valid swizzle that is most like `text`: its components in one set of letters, as far as `base` has them.
fn nearest_swizzle(text: &str, base: Shape) -> Option<String> {
    let is_uv = text.bytes().all(|letter| matches!(letter, b'u' | b'v'));
    let guess = |letter: u8| match is_uv {
        true => Some((0, letter - b'u')),
        false => component(letter).or_else(|| component(letter.to_ascii_lowercase())),
    };
    let guesses: Vec<_> = text.bytes().take(6).map(guess).collect();
    let set = LETTER_SETS[guesses.iter().flatten().next()?.0];
    // A stray letter in a longer swizzle most likely stands for the component at its place.
    let strays = guesses.iter().filter(|guess| guess.is_none()).count();
    let lanes = guesses.iter().zip(0..).map(|(guess, at)| guess.map_or(at, |guess| guess.1));
    let letters = lanes
        .filter(|&lane| lane < base.rows)
        .take(4)
        .map(|lane| char::from(set.as_bytes()[usize::from(lane)]));
    Some(letters.collect())
        .filter(|mask: &String| !mask.is_empty() && text.len() <= 5 && strays <= text.len() / 3)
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
                .secondary(base.span, format!("this is {:#}", base.ty));
            let error = match nearest_swizzle(text, shape) {
                None if text == "length" => error.help("for a vector's length, call `length(v)`"),
                None => error.help(format!(
                    "write one to four letters of `{}`, or of `{}`; `0` and `1` may stand among them",
                    &LETTER_SETS[0][..shape.slots()],
                    &LETTER_SETS[1][..shape.slots()],
                )),
                Some(meant) => error.did_you_mean(member.span, &meant),
            };
            self.report(error)
        })?;
        let scalar = shape.scalar.concrete();
        let base = self.coerce(base, shape.with_scalar(scalar))?;
        let picked = self.make_swizzle(base, letters, span)?;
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
        self.make_swizzle(extended, order, span)
    }

    /// Components of a scalar or vector. Those that become known under a cast must fit its type.
    pub(super) fn make_swizzle(&mut self, base: Node<'a>, mask: Mask, span: Span) -> Checked<Node<'a>> {
        let shape = base.ty.shape().expect("only scalars and vectors are swizzled");
        let (ty, lanes) = (Ty::vector(shape.scalar, mask.count()), mask.lanes());
        if lanes.iter().copied().eq(0..shape.rows) {
            return Ok(base);
        }
        if let Some(values) = base.numbers().filter(|_| !base.form().contains(Marks::WRAPPED)) {
            let picked: fold::Numbers = lanes.iter().map(|&lane| values[usize::from(lane)]).collect();
            return Ok(self.constant(&picked, ty, span));
        }
        let folded = match base.kind {
            _ if shape.is_scalar() => Some(self.make_from_scalar(base, ty, span)),
            ExprKind::Splat(scalar) => Some(self.make_from_scalar(scalar, ty, span)),
            ExprKind::Swizzle(inner, first) => Some(self.make_swizzle(inner, first.then(mask), span)?),
            ExprKind::Cast(inner) => {
                let picked = self.make_swizzle(inner, mask, span)?;
                Some(self.make_cast(picked, ty, span)?)
            }
            ExprKind::Construct(arguments) => self.select_from_constructor(base, arguments, mask, ty)?,
            _ => None,
        };
        Ok(folded.unwrap_or_else(|| self.node(ExprKind::Swizzle(base, mask), ty, span)))
    }

    /// Picks straight from a constructor's arguments, unless that loses or repeats any work.
    fn select_from_constructor(
        &mut self,
        base: Node<'a>,
        arguments: &[Node<'a>],
        mask: Mask,
        ty: Ty<'a>,
    ) -> Checked<Option<Node<'a>>> {
        let mut runs = SmallVec::<[(usize, Mask); 4]>::new();
        for &lane in mask.lanes() {
            let (index, slot) = fold::locate(arguments, lane.into());
            match runs.last_mut() {
                Some((last, run)) if *last == index => run.push(slot as u8),
                _ => runs.push((index, [slot as u8].into_iter().collect())),
            }
        }
        for (index, argument) in arguments.iter().enumerate() {
            let uses: u8 = runs.iter().filter(|run| run.0 == index).map(|run| run.1.count()).sum();
            if argument.ty.shape().is_none_or(|shape| shape.is_matrix())
                || uses > 1 && !is_trivial(argument)
                || uses != 1 && argument.has_side_effects()
            {
                return Ok(None);
            }
        }
        // Skia would also reorder around a side effect, and so change the value.
        let evaluated = runs.iter().map(|run| run.0).filter(|&index| arguments[index].known().is_none());
        if base.has_side_effects() && !evaluated.is_sorted() {
            return Ok(None);
        }
        let parts = runs.iter().map(|&(index, run)| self.make_swizzle(arguments[index], run, base.span));
        let parts = parts.collect::<Checked<SmallVec<[_; 4]>>>()?;
        Ok(Some(self.make_compound(&parts, ty, base.span)))
    }
}

/// Whether, by Skia's measure, evaluating `expr` twice costs nothing.
fn is_trivial(expr: &Expr) -> bool {
    use ExprKind::*;
    match expr.kind {
        Swizzle(inner, _) | Field(inner, _) | Cast(inner) | Splat(inner) | Diagonal(inner) => {
            is_trivial(inner)
        }
        Unary(op, operand) => op.step().is_none() && is_trivial(operand),
        Index(base, index) => matches!(index.kind, Literal(_)) && is_trivial(base),
        Variable(_) | Literal(_) | Constant(_) => true,
        _ => false,
    }
}
