//! Arrays of constants that are only indexed, as functions of the index.
//!
//! Invariant: a table costs nothing until it is read. Its values keep their lines and their comments.

use std::ops::Range;

use rustc_hash::FxHashMap;
use sksl_syntax::Span;
use sksl_syntax::ast::{ExprKind, Item, StmtKind, Variables};

use super::boxes::is_fixed_index;
use crate::glsl::model::{Node, Program, Type, Variable, any_part};
use crate::glsl::rewriter::{INDENT, Rewriter};

/// The most values of a table that is written out, one on each line.
const SHORT: usize = 8;
/// The longest value that shares a line with others.
const NARROW: usize = 12;
/// The most cases of one `switch`. A driver nests what follows each `return`, and Mesa goes wrong at 80 levels.
const MAX_CASES: usize = 32;

struct Table<'a> {
    variable: &'a Variable<'a>,
    constructor: Node<'a>,
    /// All of its declaration.
    span: Span,
    name: String,
}

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let globals = program.ast.items.iter().zip(&program.extents);
    let globals = globals
        .filter_map(|(item, &span)| if let Item::Variables(all) = item { Some((*all, span)) } else { None });
    let locals = program
        .stmts
        .iter()
        .filter_map(|it| if let StmtKind::Variables(all) = it.kind { Some((all, it.span)) } else { None });
    let tables =
        Vec::from_iter(globals.chain(locals).filter_map(|(all, span)| Table::of(program, out, all, span)));
    let names: FxHashMap<_, _> = tables.iter().map(|table| (table.variable.span, &table.name)).collect();
    for &expr in &program.exprs {
        if let ExprKind::Index(list, Some(index)) = expr.kind
            && let Some(name) = program.variable(list).and_then(|variable| names.get(&variable.span))
        {
            out.replace(expr.span, format!("{name}({})", out.argument(index)));
        }
    }
    for table in &tables {
        let definition = table.definition(program, out);
        if table.variable.is_global() {
            out.replace(table.span, definition);
        } else {
            out.remove(table.span);
            out.insert_above(table.span, &format!("{definition}\n\n"));
        }
    }
}

impl<'a> Table<'a> {
    fn of(program: &'a Program<'a>, out: &mut Rewriter, all: &Variables<'a>, span: Span) -> Option<Self> {
        let [only] = all.declarators else { return None };
        let (variable, constructor) = (&program.variables[program.declared_at(only.name.span)?], only.value?);
        let is_local = |part: Node| program.variable(part).is_some_and(|variable| !variable.is_global());
        let values = program.elements(constructor).filter(|values| !values.is_empty())?;
        let are_constant =
            values.iter().all(|value| program.facts(value).is_constant && !any_part(value, is_local));
        let index_of = |used: &Node<'a>| match program.parent(used)?.kind {
            ExprKind::Index(list, index) if list.span == used.span => index,
            _ => None,
        };
        let indices: Vec<_> = variable.uses.iter().map(index_of).collect::<Option<_>>()?;
        // A short local array with fixed indices reads better where it is.
        let should_move = values.len() > SHORT || !indices.iter().all(|index| is_fixed_index(program, index));
        (are_constant && variable.writes.is_empty() && (variable.is_global() || should_move)).then(|| {
            let name = match program.function_at(span) {
                Some(function) => {
                    out.port.unique_name(&format!("{}_{}", program.at(function.name.span), variable.name))
                }
                None => variable.name.to_owned(),
            };
            Self { variable, constructor, span, name }
        })
    }

    fn definition(&self, program: &Program<'a>, out: &mut Rewriter) -> String {
        let (ty, index) = (Type::of(self.variable.ty.element), out.port.name("index"));
        let count = program.elements(self.constructor).map_or(0, <[_]>::len);
        let body = self.lookup(program, out, &index, 0..count, &format!("\n{INDENT}"));
        format!("{ty} {}(int {index}) {{{body}\n}}", self.name)
    }

    /// The statement that returns the values in `range`. Each of its lines starts with `line_break`.
    fn lookup(
        &self,
        program: &Program<'a>,
        out: &Rewriter,
        index: &str,
        range: Range<usize>,
        line_break: &str,
    ) -> String {
        let inner = &format!("{line_break}{INDENT}");
        if range.len() > MAX_CASES {
            let middle = range.start + range.len() / 2;
            let [low, high] = [range.start..middle, middle..range.end]
                .map(|half| self.lookup(program, out, index, half, inner));
            return format!(
                "{line_break}if ({index} < {middle}) {{{low}{line_break}}} else {{{high}{line_break}}}"
            );
        }
        let values = program.elements(self.constructor).unwrap_or_default();
        let shares_lines =
            values.len() > SHORT && values.iter().all(|value| program.at(value.span).len() <= NARROW);
        let (mut cases, mut column) = (String::new(), usize::MAX);
        for number in range.clone() {
            let start = values[..number].last().map_or(self.constructor.span.start, |before| before.span.end);
            let between = Span { start, end: values[number].span.start };
            let label = if number + 1 == range.end { "default".to_owned() } else { format!("case {number}") };
            let case = format!("{label}: return {};", out.text(values[number].span));
            cases += &comments(program, between, inner);
            let is_full = !shares_lines || column.saturating_add(case.len()) > 90;
            let is_new_line = is_full || program.at(between).contains('\n');
            cases.extend([if is_new_line { inner } else { " " }, &case]);
            column = case.len() + 1 + if is_new_line { 0 } else { column };
        }
        if range.end == values.len() {
            cases += &comments(program, Span { start: values[range.end - 1].span.end, ..self.span }, inner);
        }
        format!("{line_break}switch ({index}) {{{cases}{line_break}}}")
    }
}

/// The comments in `gap`, each on the line before it if it was there.
fn comments(program: &Program, gap: Span, line_break: &str) -> String {
    let starts_line = |comment: Span| program.at(Span { end: comment.start, ..gap }).contains('\n');
    program
        .comments_in(gap)
        .iter()
        .flat_map(|&it| [if starts_line(it) { line_break } else { " " }, program.at(it)])
        .collect()
}
