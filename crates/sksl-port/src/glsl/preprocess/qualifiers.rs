//! `invariant name;` and `precise name;`, which qualify a variable after it has been declared.
//!
//! Invariant: the word moves to the declaration. Only the position, which has none, keeps such a statement.

use rustc_hash::FxHashMap;
use sksl_syntax::Edit;
use sksl_syntax::edits::removal;

use super::code::Code;

pub(super) fn edits(code: &Code) -> Vec<Edit> {
    // The first token of the latest declaration of each name.
    let mut declarations = FxHashMap::default();
    let (mut edits, mut next) = (Vec::new(), 0);
    for at in (0..code.pieces.len()).filter(|&at| matches!(code.at(at), ";" | "{" | "}")) {
        let first = std::mem::replace(&mut next, at + 1);
        let word = code.at(first);
        let is_list = (first + 1..at)
            .step_by(2)
            .all(|name| code.is_word(name) && matches!(code.at(name + 1), "," | ";"));
        if matches!(word, "return" | "else" | "do") {
            continue;
        }
        if !is_list || !matches!(word, "invariant" | "precise") {
            let (mut name, mut is_declaration) = (first + 1, false);
            while name < at {
                is_declaration |= code.is_word(name - 1) && code.is_word(name);
                if is_declaration
                    && code.is_word(name)
                    && (code.is_word(name - 1) || code.at(name - 1) == ",")
                {
                    declarations.insert(code.at(name), first);
                }
                name = code.after(name);
            }
            continue;
        }
        let names = Vec::from_iter((first + 1..at).step_by(2).map(|name| code.at(name)));
        for &declaration in
            names.iter().filter(|name| !name.starts_with("sk_")).filter_map(|name| declarations.get(name))
        {
            edits.push(Edit { span: code.pieces[declaration].span.before(), text: format!("{word} ") });
        }
        let statement = code.span(first..at + 1);
        let (span, text) = match (word, names.contains(&"sk_Position")) {
            ("invariant", true) => (statement, "invariant sk_Position;".to_owned()),
            _ => removal(code.text, statement),
        };
        edits.push(Edit { span, text });
    }
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|a, b| (a.span, &a.text) == (b.span, &b.text));
    edits
}
