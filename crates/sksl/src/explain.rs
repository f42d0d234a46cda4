//! What each error code and lint means.
//!
//! Invariant: the registry gives names and titles, and `explanations/` one text for each name, under a
//! line `## NAME`; only a lint that is a pass carries its own.
//! The texts are searched when asked for, so a compile pays nothing for them.

use sksl_syntax::{Code, Lint};

use crate::UnknownName;

const TEXTS: &str = concat!(
    include_str!("../explanations/syntax.md"),
    include_str!("../explanations/names.md"),
    include_str!("../explanations/expressions.md"),
    include_str!("../explanations/declarations.md"),
    include_str!("../explanations/statements.md"),
    include_str!("../explanations/strict.md"),
    include_str!("../explanations/program.md"),
    include_str!("../explanations/codegen.md"),
    include_str!("../explanations/files.md"),
    include_str!("../explanations/lints.md"),
);

/// What an error code such as `E0201` or a lint such as `narrowing` means, with an example of the mistake
/// and one of the cure. The text is Markdown, wrapped to be read in a terminal. `e0201` and `201` work too.
///
/// ```
/// assert!(sksl::explain("E0102")?.starts_with("# E0102: A malformed or too large number\n"));
/// # Ok::<(), sksl::UnknownName>(())
/// ```
///
/// # Errors
///
/// If no code or lint has this name. The message gives the nearest that exist.
pub fn explain(name: &str) -> Result<String, UnknownName> {
    let wanted = canonical(name);
    let (name, title) =
        entries().find(|(known, _)| *known == wanted).ok_or_else(|| unknown(name, &wanted))?;
    let rest = TEXTS.split_once(&format!("## {name}\n")).map_or("", |(_, rest)| rest);
    let text = rest.split_once("\n## ").map_or(rest, |(text, _)| text);
    let text = Lint::from_name(name).and_then(sksl_ir::lint_explanation).unwrap_or(text);
    Ok(format!("# {name}: {title}\n\n{}\n", text.trim()))
}

/// A name and its title.
type Entry = (&'static str, &'static str);

fn entries() -> impl Iterator<Item = Entry> {
    let codes = Code::ALL.iter().map(|code| (code.name(), code.title()));
    codes.chain(Lint::ALL.iter().map(|lint| (lint.name(), lint.title())))
}

/// `name` as the registry would spell it.
fn canonical(name: &str) -> String {
    number(name).map_or_else(|| name.to_ascii_lowercase(), |number| format!("E{number:04}"))
}

/// The number in a code.
fn number(name: &str) -> Option<u32> {
    name.strip_prefix(['E', 'e']).unwrap_or(name).parse().ok()
}

/// Offers the closest spelling, or else the closest number, or else every lint.
fn unknown(name: &str, canonical: &str) -> UnknownName {
    let closest = sksl_syntax::closest(canonical, entries().map(|(known, _)| known)).or_else(|| {
        let wanted = number(name)?;
        Code::ALL
            .iter()
            .map(|code| code.name())
            .min_by_key(|code| number(code).map(|known| known.abs_diff(wanted)))
    });
    let lints = || Vec::from_iter(Lint::ALL.iter().map(|lint| lint.name())).join(", ");
    let offer = closest.map_or_else(
        || format!("codes look like E0201, and the lints are {}", lints()),
        |meant| format!("did you mean `{meant}`?"),
    );
    sksl_driver::unknown_name(format!("unknown error code or lint `{name}`; {offer}"))
}
