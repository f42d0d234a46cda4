//! Finds the text of the built-in functions that are written in SkSL.

use super::Module;
use crate::Kind;

const TEXT: &str = include_str!("library.sksl");
const HEADING: &str = "//# ";

/// Whether a program of this kind would see a section called `name`.
///
/// Only other built-ins can see the helpers, whose names start with `$`.
pub(crate) fn is_visible(name: &str, kind: Kind, from_builtin: bool) -> bool {
    let module = match name {
        "premul" | "unpremul" => Module::Shared,
        "toLinearSrgb" | "fromLinearSrgb" => Module::Effects,
        "proj" | "perp" | "cross_length_2d" | "coverage_bias" => Module::Gpu,
        _ if name.starts_with("blend_") || from_builtin && name.starts_with('$') => Module::Gpu,
        _ => return false,
    };
    module.is_visible(kind)
}

/// The definitions of all overloads of `name`, if a program of this kind has them.
pub(crate) fn find(name: &str, kind: Kind, from_builtin: bool) -> Option<&'static str> {
    if !is_visible(name, kind, from_builtin) {
        return None;
    }
    let (_, rest) = TEXT.split_once(&format!("{HEADING}{name}\n"))?;
    rest.split(HEADING).next()
}

/// The name of every section.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    TEXT.lines().filter_map(|line| line.strip_prefix(HEADING))
}
