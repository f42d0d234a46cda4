//! Rust names for the names of files and of declarations.
//!
//! Invariant: every name that comes out is an identifier in each edition since 2018, and hides nothing that
//! the generated code uses.

use std::collections::HashMap;

/// The strict and reserved keywords of all editions, other than those in [`NEVER_RAW`].
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct \
    trait true try type typeof unsafe unsized use virtual where while yield";
/// What `r#` cannot make a name.
const NEVER_RAW: [&str; 6] = ["self", "Self", "super", "crate", "_", ""];
/// The types that generated code names without a path.
const PRIMITIVES: [&str; 6] = ["f32", "i32", "str", "u8", "u32", "usize"];

/// `name` with `_` for each character that Rust refuses, and before one that cannot come first.
fn letters(name: &str) -> String {
    // The joiners count as parts of identifiers only in recent versions of Unicode.
    let is_allowed = |c| unicode_ident::is_xid_continue(c) && !matches!(c, '\u{200c}' | '\u{200d}');
    let name: String = name.chars().map(|c| if is_allowed(c) { c } else { '_' }).collect();
    if name.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) { name } else { format!("_{name}") }
}

/// The name of a field or a module.
pub(super) fn identifier(name: &str) -> String {
    match letters(name) {
        name if NEVER_RAW.contains(&&*name) => name + "_",
        name if KEYWORDS.split_whitespace().any(|keyword| keyword == name) => format!("r#{name}"),
        name => name,
    }
}

/// The way from a module to the top of the generated file, if `depth` modules enclose its items.
pub(super) fn to_top(depth: usize) -> String {
    "super::".repeat(depth)
}

/// The name of a struct.
pub(super) fn type_name(name: &str) -> String {
    if PRIMITIVES.contains(&name) { format!("{name}_") } else { identifier(name) }
}

/// The name of a constant: `normalMap` and `BINDING` give `NORMAL_MAP_BINDING`.
pub(super) fn constant(name: &str, suffix: &str) -> String {
    let (mut words, mut previous) = (String::new(), '_');
    for c in letters(name).chars() {
        if c.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            words.push('_');
        }
        words.push(c.to_ascii_uppercase());
        previous = c;
    }
    format!("{words}_{suffix}")
}

/// The names of one Rust namespace, each with the thing that it stands for.
#[derive(Default)]
pub(super) struct Scope(HashMap<String, String>);

impl Scope {
    /// Gives `name` to `owner`, or says which other thing has it.
    pub fn claim(&mut self, name: &str, owner: &str) -> Result<(), String> {
        match self.0.insert(name.to_owned(), owner.to_owned()) {
            Some(other) => Err(format!("{other} and {owner} would both be `{name}` in Rust; rename one")),
            None => Ok(()),
        }
    }

    /// Gives `owner` the first of `name`, `name_` and so on that is free. This is for the names that the user
    /// has not chosen, which must not fail a build.
    pub fn claim_free(&mut self, name: &str, owner: &str) -> String {
        let mut name = name.to_owned();
        while self.0.contains_key(&name) {
            name = format!("{}_", name.trim_start_matches("r#"));
        }
        self.0.insert(name.clone(), owner.to_owned());
        name
    }
}
