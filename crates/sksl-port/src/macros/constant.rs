//! Whether a constant can take the place of a macro.
//!
//! Invariant: the checker judges the macro's text, in a program that holds only it and the earlier constants
//! that it names. Those are given by value, so a chain of macros takes time in step with its length.

use rustc_hash::FxHashMap;
use sksl_ir::{Arenas, Expr, Feature, Profile, Scalar, catalogue};
use sksl_syntax::ast::{self, Declarator, ExprKind, Item, Variables};
use sksl_syntax::{Occurrence, Piece, PieceKind, scan};

use super::definitions::Macro;
use crate::source::Source;

pub(super) struct Constant {
    pub ty: String,
    /// Its value, in literals.
    value: String,
}

/// The constant that means the same as `definition` at all its `uses`, given the `earlier` ones.
pub(super) fn find(
    source: &Source,
    definition: &Macro,
    uses: &[Occurrence],
    earlier: &FxHashMap<&str, Constant>,
) -> Option<Constant> {
    let body = source.at(definition.body);
    let name = definition.name.text;
    let profile = Profile::of(source.kind, &source.ast);
    let is_taken =
        catalogue::is_type(name) || catalogue::is_function(name, profile) || name.starts_with("sk_");
    if is_taken || body.contains(['\\', ';', '#']) {
        return None;
    }
    let is_strict = !profile.allows(Feature::UnsignedTypes);
    let mut preamble = if is_strict { "" } else { "#version 300\n" }.to_owned();
    let named: FxHashMap<_, _> = scan(body, 0).filter_map(|word| earlier.get_key_value(word.text)).collect();
    for (name, Constant { ty, value }) in named {
        preamble += &format!("const {ty} {name} = {ty}({value});\n");
    }
    let text = format!("{preamble}float value = {body};");
    let arenas = Arenas::default();
    let trial = Source::new(&text, source.kind, &arenas);
    let items = &trial.ast.items;
    let own = &items[items.partition_point(|item| (item.start() as usize) < preamble.len())..];
    let &[Item::Variables(&Variables { declarators: &[Declarator { value, .. }], broken: None, .. })] = own
    else {
        return None;
    };
    let syntax = value.filter(|syntax| is_one_operand(syntax, definition, uses))?;
    let value = trial.index().expression(syntax.span).filter(|value| value.is_constant_expression())?;

    let is_unsigned = |piece: Piece| piece.kind == PieceKind::Number && piece.text.ends_with(['u', 'U']);
    let shape = value.ty.shape()?;
    let is_uint = shape.scalar == Scalar::IntLiteral && scan(body, 0).any(is_unsigned);
    let scalar = if is_uint { Scalar::Uint } else { shape.scalar.concrete() };
    let ty = shape.with_scalar(scalar);
    let fits = value.number().is_none_or(|number| scalar.represent(number).is_some());
    let is_nameable = !is_strict || scalar != Scalar::Uint;
    (fits && is_nameable).then(|| Constant { ty: ty.to_string(), value: literals(value, scalar) })
}

/// The components of `value`. If folding has not found them, only its type matters.
fn literals(value: &Expr, scalar: Scalar) -> String {
    let literal = |number: &f64| if scalar.is_float() { format!("{number:?}") } else { number.to_string() };
    Vec::from_iter(value.numbers().unwrap_or(&[1.0]).iter().map(literal)).join(", ")
}

/// Whether no operator beside any of the `uses` would tear the `body` of a macro apart.
fn is_one_operand(body: &ast::Expr, definition: &Macro, uses: &[Occurrence]) -> bool {
    let is_bare = |first: &ast::Expr| first.span.start == body.span.start;
    if uses.iter().any(Occurrence::is_member) {
        false
    } else if let ExprKind::Binary(op, left, _) = body.kind
        && is_bare(left)
    {
        let binding = |piece: Option<Piece>| Some(piece?.binary_op()?.precedence());
        let stays_together = |word: &Occurrence| {
            binding(word.before) < Some(op.precedence())
                && binding(word.after) <= Some(op.precedence())
                && !word.after.is_some_and(|suffix| matches!(suffix.text, "." | "["))
                && !word.before.is_some_and(|prefix| matches!(prefix.text, "!" | "~"))
        };
        !definition.is_nested && uses.iter().all(stays_together)
    } else {
        uses.is_empty() || !matches!(body.kind, ExprKind::Ternary(&[test, ..]) if is_bare(test))
    }
}
