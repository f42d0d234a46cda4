//! `#define`: a constant where that means the same, and otherwise the text written out.
//!
//! Invariant: macros are ported in the order of the text, so each can build on the constants before it.

mod constant;
mod definitions;

use rustc_hash::FxHashMap;
use sksl_syntax::ast::Item;
use sksl_syntax::edits::{gap_between, removal};
use sksl_syntax::{Diagnostic, Occurrence, Piece, Span, scan};

use crate::source::{Edit, Source};
use constant::Constant;
use definitions::Macro;

/// The most bytes that writing out one macro may add.
const MAX_EXPANSION: usize = 20_000;
/// The most tokens that are searched for the end of a declaration. A constant can always go above it.
const MAX_SEARCHED: usize = 10_000;

pub(crate) struct Macros<'a, 's> {
    source: &'s Source<'a>,
    definitions: Vec<Macro<'a>>,
    /// Those that have become constants so far.
    constants: FxHashMap<&'a str, Constant>,
}

impl<'a, 's> Macros<'a, 's> {
    pub fn of(source: &'s Source<'a>) -> Self {
        Self { source, definitions: definitions::replaceable(source), constants: FxHashMap::default() }
    }

    /// Replaces the macro whose `#define` is at `head`.
    pub fn port(&mut self, error: Diagnostic, head: Span) -> Option<Diagnostic> {
        let source = self.source;
        let definition =
            &self.definitions[self.definitions.binary_search_by_key(&head, |own| own.head).ok()?];
        let name = definition.name.text;
        let places = Vec::from_iter(source.words.find(name));
        // A word of that name before the definition is something else.
        let uses = &places[places.partition_point(|word| word.span <= definition.name.span)..];
        if uses.len() + 1 == places.len()
            && let Some(constant) = constant::find(source, definition, uses, &self.constants)
        {
            let message = format!("declare a constant: `const {} {name} = ...;`", constant.ty);
            let edits = as_constant(source, definition, &constant.ty);
            self.constants.insert(name, constant);
            Some(error.safe_fix(message, edits))
        } else if uses.is_empty() {
            Some(error.safe_fix("remove it", [removal(source.text, definition.span)]))
        } else {
            let edits = written_out(source, definition, uses)?;
            Some(error.safe_fix(format!("write its text in place of each `{name}`"), edits))
        }
    }
}

fn as_constant(source: &Source, definition: &Macro, ty: &str) -> Vec<Edit> {
    let Macro { name, head, span, body, .. } = *definition;
    // A macro inside a function lasts beyond it, so its constant goes above the function.
    if let Some(item) = item_around(source, span) {
        let declaration = format!("const {ty} {} = {};\n", name.text, source.at(body));
        return vec![source.insertion_above(item.start(), &declaration), removal(source.text, span)];
    }
    let equals = if name.span.end == body.start { " = " } else { "= " };
    vec![(head, format!("const {ty}")), (body.before(), equals.to_owned()), (span.after(), ";".to_owned())]
}

/// The top-level declaration that `directive` lies in.
fn item_around<'a>(source: &Source<'a>, directive: Span) -> Option<Item<'a>> {
    let items = &source.ast.items;
    let item = items[items.partition_point(|item| item.start() < directive.start).checked_sub(1)?];
    let pieces = scan(source.text, item.start() as usize).take(MAX_SEARCHED);
    let mut depth = 0;
    let has_ended = pieces.take_while(|piece| piece.span.start < directive.start).any(|piece| {
        depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
        depth == 0 && matches!(piece.text, ";" | "}")
    });
    (!has_ended && !matches!(item, Item::Version(..) | Item::Extension(_))).then_some(item)
}

fn written_out(source: &Source, definition: &Macro, uses: &[Occurrence]) -> Option<Vec<Edit>> {
    let body = Vec::from_iter(source.at(definition.body).split('\\').map(str::trim)).join(" ");
    if body.len() * uses.len() > MAX_EXPANSION || body.contains("//") {
        return None;
    }
    let last = scan(&body, 0).last().map(|piece| piece.text);
    let edit = |word: &Occurrence| {
        let touches = |piece: &Piece| piece.span.end == word.span.start || piece.span.start == word.span.end;
        let [before, after] =
            [word.before, word.after].map(|piece| piece.filter(touches).map_or("", |piece| piece.text));
        let gaps = [gap_between(before, &body), gap_between(last.unwrap_or(before), after)];
        (word.span, gaps.join(&body))
    };
    Some(uses.iter().map(edit).chain([removal(source.text, definition.span)]).collect())
}
