//! Takes apart the HLSL that naga writes.
//!
//! Invariant: it relies only on naga's layout, with one statement to a line and bodies indented. Of the
//! shader's own text only identifiers reach HLSL, so no comment or string can mislead it.

use regex_lite::Regex;

pub(super) fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// The top-level declarations of `text`, which make up all of it. Each includes the blank lines before it.
pub(super) fn declarations(text: &str) -> Vec<&str> {
    let mut declarations = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        let is_last_line = !line.starts_with(' ') && line.trim_end().ends_with([';', '}']);
        if is_last_line || end == text.len() {
            declarations.push(&text[start..end]);
            start = end;
        }
    }
    declarations
}

/// The indentation, callee and arguments of a line that is one call.
pub(super) fn call_statement(line: &str) -> Option<(&str, &str, Vec<&str>)> {
    let (head, list) = line.trim_end().strip_suffix(");")?.split_once('(')?;
    let callee = head.trim_start();
    if callee.contains(' ') {
        return None;
    }
    let mut depth = 0;
    let ends_argument = |character| {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    let arguments = list.split(ends_argument).map(str::trim_start).collect();
    Some((&head[..head.len() - callee.len()], callee, arguments))
}

/// What to write in place of a call's `callee(`, of each `, ` and of its `)`.
pub(super) struct Spelling {
    pub open: &'static str,
    pub separator: &'static str,
    pub close: String,
}

/// Rewrites each call in `line` for whose callee there is a `spelling`.
pub(super) fn respell_calls(line: &str, spelling: impl Fn(&str) -> Option<Spelling>) -> String {
    let mut respelt = String::with_capacity(line.len());
    let mut open_calls = Vec::new();
    let mut rest = line;
    while let Some(at) = rest.find(['(', ',', ')']) {
        let (before, mark) = (&rest[..at], &rest[at..=at]);
        rest = &rest[at + 1..];
        if mark == "(" {
            open_calls.push(spelling(last_word(before)));
        }
        match (open_calls.last().and_then(Option::as_ref), mark) {
            (None, _) => respelt.extend([before, mark]),
            (Some(call), "(") => respelt.extend([before.trim_end_matches(is_in_word), call.open]),
            (Some(call), ",") => {
                respelt.extend([before, call.separator]);
                rest = rest.trim_start();
            }
            (Some(call), _) => respelt.extend([before, &call.close]),
        }
        if mark == ")" {
            open_calls.pop();
        }
    }
    respelt + rest
}

/// The name of the function that `declaration` defines.
pub(super) fn function_name(declaration: &str) -> Option<&str> {
    let header = declaration.trim_start().lines().find(|line| !line.starts_with('['))?;
    let (before, _) = header.split_once('(')?;
    (!header.ends_with(';')).then(|| last_word(before))
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_word).len()..]
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
