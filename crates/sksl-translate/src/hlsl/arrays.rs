//! Writes arrays without casts, which Microsoft's compilers take and glslang does not.
//!
//! Invariant: naga casts to an array type only to get zeros, as in `(float[4])0`, or to load an array of
//! two-row matrices, which by now has that type already.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::text::{declarations, pattern};

/// The element type, the dimensions, and the first character of the operand.
static CAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"\((\w+)((?:\[\d+\])+)\)(\w)"));

/// An array of zeros becomes the member of a constant struct, to which every compiler can cast 0.
pub(super) fn remove_casts(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut numbers = HashMap::new();
    for declaration in declarations(text) {
        let mut constants = String::new();
        let mut replace = |cast: &Captures| {
            let (_, [element, dimensions, operand]) = cast.extract();
            if operand != "0" {
                return operand.to_owned();
            }
            let next = numbers.len();
            let number = numbers.entry(format!("{element}{dimensions}")).or_insert_with(|| {
                constants += &format!("\nstruct _Zeros{next} {{ {element} values{dimensions}; }};\n");
                constants += &format!("static const _Zeros{next} _zeros{next} = (_Zeros{next})0;\n");
                next
            });
            format!("_zeros{number}.values")
        };
        let mut rewritten = String::with_capacity(declaration.len());
        for line in declaration.split_inclusive('\n') {
            if line.contains("])") {
                rewritten += &CAST.replace_all(line, &mut replace);
            } else {
                rewritten += line;
            }
        }
        plain += &constants;
        plain += &rewritten;
    }
    plain
}
