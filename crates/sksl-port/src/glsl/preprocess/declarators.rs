//! Declarations whose first name is missing, as in `float, a;`, `struct S { ... }, s;` and `float;`.
//!
//! Invariant: the names that are declared, and their types, stay the same.

use rustc_hash::FxHashSet;
use sksl_syntax::edits::removal;
use sksl_syntax::{Edit, Flags};

use super::code::Code;
use crate::glsl::model::Type;

pub(super) fn edits(code: &Code) -> Vec<Edit> {
    let (mut structs, mut edits) = (FxHashSet::default(), Vec::new());
    let without_comma = |comma: usize| {
        let span = code.pieces[comma].span;
        let has_blank = code.text[span.end as usize..].starts_with(char::is_whitespace);
        Edit { span, text: if has_blank { "" } else { " " }.to_owned() }
    };
    for at in 0..code.pieces.len() {
        let word = code.at(at);
        if word == "struct" && code.at(at + 2) == "{" {
            structs.insert(code.at(at + 1));
            let next = code.after(at + 2);
            edits.extend((code.at(next) == ",").then(|| without_comma(next)));
        }
        let is_type = |word| structs.contains(word) || Type::named(word).is_some();
        if !is_type(word) {
            continue;
        }
        // A variable may hide a struct, and then `S, x = 1;` is an expression.
        if at > 0 && is_type(code.at(at - 1)) {
            structs.remove(word);
            continue;
        }
        let is_qualifier = |&before: &usize| Flags::from_keyword(code.at(before)).is_some();
        let first = (0..at).rev().take_while(is_qualifier).last().unwrap_or(at);
        let before = |count: usize| first.checked_sub(count).map_or(";", |before| code.at(before));
        let starts_statement = matches!(before(1), ";" | "{" | "}");
        let starts_loop = (before(2), before(1)) == ("for", "(");
        match code.at(at + 1) {
            "," if starts_statement || starts_loop => edits.push(without_comma(at + 1)),
            ";" if starts_loop => edits.push(Edit { span: code.span(first..at + 1), text: String::new() }),
            ";" if starts_statement => {
                let (span, text) = removal(code.text, code.span(first..at + 2));
                edits.push(Edit { span, text });
            }
            _ => {}
        }
    }
    edits.sort_by_key(|edit| edit.span);
    edits
}
