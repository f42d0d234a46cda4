//! The fix for `half-precision`: `float` in place of `half`.
//!
//! Invariant: a fix is offered only after the program has been run with it, and has drawn the same at both
//! precisions. Of those that do, the smallest is taken.

use std::collections::BTreeMap;

use sksl::{Kind, Options};
use sksl_driver::inspect;
use sksl_ir::{Declaration, DeclarationKind, Index};
use sksl_syntax::{Diagnostic, Piece, Span};

type Edits = BTreeMap<Span, String>;

/// Adds the fix to `lint`, which blames `culprit` in the program `text`.
pub(crate) fn offer(
    lint: Diagnostic,
    culprit: Span,
    text: &str,
    kind: Kind,
    mut is_cured: impl FnMut(&str) -> bool,
) -> Diagnostic {
    let mut candidates = inspect(text, &Options::new().kind(kind), |view| candidates(&view.index, culprit));
    candidates.dedup_by(|(_, wider), (_, narrower)| wider == narrower);
    match candidates.into_iter().find(|(_, edits)| !edits.is_empty() && is_cured(&edited(text, edits))) {
        Some((message, edits)) => lint.suggest(message, edits),
        None => lint.help("compute this as a `float`, from operands that are `float`"),
    }
}

/// The edits to try, from the fewest, each with what it does.
fn candidates(index: &Index, culprit: Span) -> Vec<(String, Edits)> {
    let tokens = |span: Span| &index.tokens[index.tokens_before(span.start)..index.tokens_before(span.end)];
    // The code at `span`, and the declarations of the variables and functions that it names.
    let with_names = |span: Span| {
        let named = tokens(span).iter().filter_map(|token| index.declaration_of(token.span));
        Vec::from_iter(named.map(|declaration| declaration.head).chain([span]))
    };
    let around = |kind| {
        let holds =
            |declaration: &&Declaration| declaration.kind == kind && declaration.whole.contains(culprit);
        index.declarations.iter().find(holds)
    };
    // The result of `main` is a colour, for which 16 bits are enough.
    let is_main = |found: &&Declaration| found.kind == DeclarationKind::Function && found.name == "main";
    let results = Vec::from_iter(
        index.declarations.iter().filter(is_main).map(|main| main.head.before().to(main.span)),
    );
    let edits = |spans: Vec<Span>| {
        let all = spans.into_iter().flat_map(tokens);
        all.filter(|token| !results.iter().any(|result| result.contains(token.span)))
            .filter_map(widened)
            .collect()
    };

    let statement = around(DeclarationKind::Variable).map_or(culprit, |variable| variable.whole);
    let mut all = vec![("compute this as a `float`".to_owned(), edits(with_names(statement)))];
    all.extend(around(DeclarationKind::Function).map(|function| {
        (format!("compute with `float` in `{}`", function.name), edits(with_names(function.whole)))
    }));
    all.push(("compute with `float` throughout".to_owned(), edits(vec![Span { start: 0, end: u32::MAX }])));
    all
}

fn widened(token: &Piece) -> Option<(Span, String)> {
    const SIZES: [&str; 13] =
        ["", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"];
    match token.text.strip_prefix("half") {
        Some(size) if SIZES.contains(&size) => Some((token.span, format!("float{size}"))),
        _ => matches!(token.text, "mediump" | "lowp").then(|| (token.span, "highp".to_owned())),
    }
}

fn edited(text: &str, edits: &Edits) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        result.extend([&text[copied..span.start as usize], new]);
        copied = span.end as usize;
    }
    result + &text[copied..]
}
