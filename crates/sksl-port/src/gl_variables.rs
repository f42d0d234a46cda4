//! GLSL's built-in variables, whose names start with `gl_`.
//!
//! Invariant: a variable is ported at all of its places, or at none.

use sksl_syntax::{Diagnostic, Occurrence, Span, scan};

use crate::source::{Edit, Source};

/// Writes `ours` for the variable at `name`, which means the same.
pub(crate) fn rename(source: &Source, error: Diagnostic, name: Span, ours: &str) -> Diagnostic {
    error.safe_fix(format!("write `{ours}`"), source.replacing(source.at(name), ours))
}

/// Writes `sk_FragColor` for `gl_FragData[0]`, if no other element is used.
pub(crate) fn frag_data(source: &Source, error: Diagnostic) -> Option<Diagnostic> {
    let edit = |word: Occurrence| {
        let suffix = Vec::from_iter(scan(source.text, word.span.end as usize).take(3));
        let is_first = suffix.iter().map(|piece| piece.text).eq(["[", "0", "]"]);
        is_first.then(|| (word.span.to(suffix[2].span), "sk_FragColor".to_owned()))
    };
    let edits: Vec<Edit> = source.words.find("gl_FragData").map(edit).collect::<Option<_>>()?;
    Some(error.safe_fix("write `sk_FragColor`", edits))
}

/// Offers the parameter of a shader's `main` for `gl_FragCoord.xy`, if nothing else is used.
pub(crate) fn frag_coord(source: &Source, error: Diagnostic) -> Option<Diagnostic> {
    let (main, coords) = source.main_with_input()?;
    let coords = source.name(coords);
    let body = main.header.after().to(main.body?.1);
    let edit = |word: Occurrence| {
        let dot = word.after.filter(|next| next.text == ".")?;
        let mask = scan(source.text, dot.span.end as usize).next()?;
        let replaced = if mask.text == "xy" { word.span.to(mask.span) } else { word.span };
        let is_planar = mask.text.chars().all(|letter| "xy".contains(letter));
        (is_planar && body.contains(word.span)).then(|| (replaced, coords.to_owned()))
    };
    let edits: Vec<Edit> = source.words.find("gl_FragCoord").map(edit).collect::<Option<_>>()?;
    Some(error.suggest(format!("use `{coords}`"), edits))
}
