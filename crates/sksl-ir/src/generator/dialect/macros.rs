//! Fixes for `#define`: a constant where that means the same, and otherwise the text written out.

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Declarator, ExprKind as Syntax, Item, Macro, Variables};
use sksl_syntax::edits::removal;
use sksl_syntax::{Flags, Occurrence, PieceKind, scan};

use super::Edits;
use crate::generator::{IrGenerator, Unit};
use crate::symbols::Symbol;
use crate::{Feature, Scalar, Storage, Ty, Variable};

/// The most bytes that writing out one macro may add.
const MAX_EXPANSION: usize = 20_000;
/// The most tokens that are searched for the end of a declaration. A constant can always go above it.
const MAX_SEARCHED: usize = 10_000;

/// Whether `body`, written out at `place`, stays one operand.
fn stays_together(body: &ast::Expr, place: &Occurrence) -> bool {
    let is_followed_by_suffix = place.after.is_some_and(|it| matches!(it.text, "." | "["));
    match body.kind {
        Syntax::Binary(_, left, _) | Syntax::Ternary(&[left, ..]) if left.span.start > body.span.start => {
            true
        }
        Syntax::Binary(op, ..) => {
            let binds = |piece: Option<sksl_syntax::Piece>| {
                piece.and_then(|it| it.binary_op()).map(|it| it.precedence())
            };
            binds(place.before) < Some(op.precedence())
                && binds(place.after) <= Some(op.precedence())
                && !is_followed_by_suffix
                && !place.before.is_some_and(|it| matches!(it.text, "!" | "~"))
        }
        Syntax::Ternary(_) => false,
        _ => true,
    }
}

impl<'a> IrGenerator<'a, '_> {
    #[cold]
    pub(super) fn port_macros(&mut self, macros: &[Macro<'a>]) {
        let mut constants = FxHashMap::default();
        for it in macros {
            let places: Vec<_> = self.words().find(it.name).collect();
            // A word of that name before the definition is something else.
            let uses = &places[places.partition_point(|place| place.span.start <= it.name_span.start)..];
            let is_free = uses.len() + 1 == places.len() && self.builtin(it.name).is_none();
            let fix = match self.macro_value(it, &constants).filter(|_| is_free) {
                Some((body, variable)) if is_one_operand(it, body, uses) => {
                    constants.insert(it.name, variable);
                    Some((
                        format!("declare a constant: `const {} {} = ...;`", variable.ty, it.name),
                        self.as_constant(it, variable.ty),
                    ))
                }
                _ if uses.is_empty() => {
                    Some(("remove it".to_owned(), vec![removal(self.unit.source, it.span)]))
                }
                _ => self
                    .written_out(it, uses)
                    .map(|edits| (format!("write its text in place of each `{}`", it.name), edits)),
            };
            self.diagnostics.amend(it.head, |error| match fix {
                Some((message, edits)) => error.safe_fix(message, edits),
                None => error.help("declare a `const` or a function instead"),
            });
        }
    }

    /// The macro's text as an expression and a variable for it, if it is constant given the earlier `constants`.
    fn macro_value(
        &mut self,
        it: &Macro<'a>,
        constants: &FxHashMap<&str, &'a Variable<'a>>,
    ) -> Option<(&'a ast::Expr<'a>, &'a Variable<'a>)> {
        let body = self.source(it.body);
        let (text, mut unheard) = (
            self.nodes.with_room(body.len() + 8).alloc_str(&format!("T v = {body};")),
            self.diagnostics.fresh(),
        );
        let ast = sksl_syntax::parse(text, &self.arenas.nodes, &mut unheard);
        let [
            Item::Variables(&Variables {
                declarators: &[Declarator { value: Some(syntax), .. }],
                broken: None,
                ..
            }),
        ] = ast.items[..]
        else {
            return None;
        };
        let mut unit = Unit::new(ast, false, self.unit.profile);
        for (name, text, span) in unit.names.iter() {
            constants
                .get(text)
                .inspect(|&&variable| unit.symbols.bind(name, Symbol::Variable(variable), Some(span)));
        }
        let (outer, heard) =
            (std::mem::replace(&mut self.unit, unit), std::mem::replace(self.diagnostics, unheard));
        let allowance = self.allowance;
        let value = self.convert_expr(syntax);
        (self.unit, *self.diagnostics, self.allowance) = (outer, heard, allowance);

        let value =
            value.ok().filter(|value| value.is_constant_expression() && !body.contains(['\\', ';', '#']))?;
        let is_unsigned =
            scan(body, 0).any(|it| it.kind == PieceKind::Number && it.text.ends_with(['u', 'U']));
        let ty = match value.ty.shape()? {
            shape if shape.scalar == Scalar::IntLiteral && is_unsigned => Ty::scalar(Scalar::Uint),
            shape => shape.with_scalar(shape.scalar.concrete()),
        };
        let fits = |number: f64| ty.as_scalar().is_some_and(|scalar| scalar.represent(number).is_some());
        let is_nameable = self.allows(Feature::UnsignedTypes) || ty != Ty::scalar(Scalar::Uint);
        let variable = self.new_variable(it.name, it.name_span, ty, Storage::Global);
        variable.flags = Flags::CONST;
        variable.known = value.numbers().map(|numbers| self.constant(numbers, ty, it.body));
        (value.number().is_none_or(fits) && is_nameable).then_some((syntax, variable))
    }

    /// A macro inside a function lasts beyond it, so its constant goes above the function.
    fn as_constant(&self, it: &Macro<'a>, ty: Ty) -> Edits {
        let (items, source) = (&self.unit.items, self.unit.source);
        let before = items.partition_point(|item| item.start() < it.span.start).checked_sub(1);
        let around = before.map(|at| items[at]).filter(|item| {
            let pieces = scan(source, item.start() as usize).take(MAX_SEARCHED);
            let mut depth = 0;
            let has_ended = pieces.take_while(|piece| piece.span.start < it.span.start).any(|piece| {
                depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
                depth == 0 && matches!(piece.text, ";" | "}")
            });
            !has_ended && !matches!(item, Item::Version(..) | Item::Extension(_))
        });
        let name = it.name;
        match around {
            Some(item) => {
                let declaration = format!("const {ty} {name} = {};\n", self.source(it.body));
                vec![self.insertion_above(item.start(), &declaration), removal(source, it.span)]
            }
            None => {
                let gap = sksl_syntax::Span { start: it.name_span.end, end: it.body.start };
                let equals = if gap.range().is_empty() { " = " } else { "= " };
                vec![
                    (it.head, format!("const {ty}")),
                    (gap.after(), equals.to_owned()),
                    (it.span.after(), ";".to_owned()),
                ]
            }
        }
    }

    fn written_out(&self, it: &Macro<'a>, uses: &[Occurrence]) -> Option<Edits> {
        let lines: Vec<_> = self.source(it.body).split('\\').map(str::trim).collect();
        let (body, source) = (lines.join(" "), self.unit.source);
        let edit = |place: &Occurrence| {
            // Signs that touch would be read as one token.
            let gap = |outer: Option<char>, inner: Option<char>| {
                let is_sign = |c: Option<char>| c.is_some_and(|c| "+-*/%<>=&|^!".contains(c));
                if is_sign(outer) && is_sign(inner) { " " } else { "" }
            };
            let before = gap(source[..place.span.start as usize].chars().next_back(), body.chars().next());
            let after = gap(source[place.span.end as usize..].chars().next(), body.chars().next_back());
            (place.span, format!("{before}{body}{after}"))
        };
        let is_small = body.len() * uses.len() <= MAX_EXPANSION && !body.contains("//");
        is_small.then(|| uses.iter().map(edit).chain([removal(source, it.span)]).collect())
    }
}

fn is_one_operand(it: &Macro, body: &ast::Expr, uses: &[Occurrence]) -> bool {
    let is_open = matches!(body.kind, Syntax::Binary(_, left, _) if left.span.start == body.span.start);
    !(is_open && it.is_nested) && uses.iter().all(|place| !place.is_member() && stays_together(body, place))
}
