//! Finds the text of the built-in functions that are written in SkSL.

use super::Module;
use crate::{Feature, Profile};

const TEXT: &str = include_str!("library.sksl");
const HEADING: &str = "//# ";

/// Whether a program would see a section called `name`.
///
/// Only other built-ins can see the helpers, whose names start with `$`.
pub(crate) fn is_visible(name: &str, profile: Profile, from_builtin: bool) -> bool {
    let module = match name {
        "premul" | "unpremul" => Module::Shared,
        "toLinearSrgb" | "fromLinearSrgb" => Module::Effects,
        "proj" | "perp" | "cross_length_2d" | "coverage_bias" => Module::Gpu,
        _ if name.starts_with("blend_") || from_builtin && name.starts_with('$') => Module::Gpu,
        _ => return false,
    };
    module.is_visible(profile)
}

/// The definitions of all overloads of `name`, if a program has them.
pub(crate) fn find(name: &str, profile: Profile, from_builtin: bool) -> Option<&'static str> {
    if !is_visible(name, profile, from_builtin) {
        return None;
    }
    SECTIONS.iter().find(|(section, _)| *section == name).map(|&(_, text)| text)
}

/// Whether a program that sees `name` may also call it.
pub(crate) fn is_callable(name: &str, profile: Profile) -> bool {
    profile.allows(Feature::ColorTransforms) || !name.ends_with("LinearSrgb")
}

/// The name of every section.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().map(|&(name, _)| name)
}

/// The name and the text of each section, found when the compiler is built.
static SECTIONS: [(&str, &str); count_sections()] = {
    let (mut sections, mut rest, mut at) = ([("", ""); count_sections()], split_at(TEXT, HEADING).1, 0);
    while at < sections.len() {
        let (section, after) = split_at(rest, HEADING);
        (sections[at], rest, at) = (split_at(section, "\n"), after, at + 1);
    }
    sections
};

const fn count_sections() -> usize {
    let (mut rest, mut count) = (split_at(TEXT, HEADING).1, 0);
    while !rest.is_empty() {
        (rest, count) = (split_at(rest, HEADING).1, count + 1);
    }
    count
}

/// What comes before the first `mark`, and what comes after it. `str::split_once` is not `const`.
const fn split_at<'a>(text: &'a str, mark: &str) -> (&'a str, &'a str) {
    let (mut start, mut matched) = (0, 0);
    while matched < mark.len() {
        if start + matched == text.len() {
            return (text, "");
        }
        let is_equal = text.as_bytes()[start + matched] == mark.as_bytes()[matched];
        (start, matched) = if is_equal { (start, matched + 1) } else { (start + 1, 0) };
    }
    (text.split_at(start).0, text.split_at(start + matched).1)
}
