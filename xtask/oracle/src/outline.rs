//! Finds statements and expressions in a list of tokens, by brackets and punctuation alone.
//!
//! Invariant: any list is taken, however broken, and every range returned lies inside it.

use std::ops::Range;

use crate::effect::Token;
use crate::vocabulary::{is_literal, is_name, is_type};

/// The position just after the bracket that closes the one at `open`.
pub fn after_group(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    for (at, &token) in tokens.iter().enumerate().skip(open) {
        depth += i32::from(matches!(token, "(" | "[" | "{")) - i32::from(matches!(token, ")" | "]" | "}"));
        if depth <= 0 {
            return (at > open).then_some(at + 1);
        }
    }
    None
}

/// The position of the first of `stops` from `start` that is outside all brackets opened since.
pub fn find_outside(tokens: &[Token], start: usize, stops: &[&str]) -> Option<usize> {
    let mut at = start;
    loop {
        at = match *tokens.get(at)? {
            token if stops.contains(&token) => return Some(at),
            "(" | "[" | "{" => after_group(tokens, at)?,
            ")" | "]" | "}" => return None,
            _ => at + 1,
        };
    }
}

/// Every statement, field and declaration, at any depth.
pub fn statements(tokens: &[Token]) -> Vec<Range<usize>> {
    let follows_one = |at: usize| matches!(tokens[at], ";" | "{" | "}" | ":") || tokens[at].starts_with('#');
    let statement = |start| {
        let stop = find_outside(tokens, start, &[";", "{"])?;
        let end = if tokens[stop] == "{" { after_group(tokens, stop)? } else { stop + 1 };
        Some(start..if tokens[start] == "struct" { find_outside(tokens, end, &[";"])? + 1 } else { end })
    };
    (0..tokens.len()).filter(|&at| at == 0 || follows_one(at - 1)).filter_map(statement).collect()
}

/// Every name, literal, call and group that is used as a value, with each run of its suffixes.
pub fn operands(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (start, pair) in tokens.windows(2).enumerate().skip(1) {
        let (before, token, next) = (tokens[start - 1], pair[0], pair[1]);
        let is_group = token == "(" && !matches!(before, "if" | "for" | "while" | "switch" | "layout" | "]");
        let is_word = is_name(token) && !is_name(next) || is_type(token) && next == "(";
        if before == "." || is_name(before) || is_type(before) || !(is_group || is_word || is_literal(token))
        {
            continue;
        }
        let mut end = if is_group { after_group(tokens, start) } else { Some(start + 1) };
        while let Some(at) = end.filter(|&at| at < tokens.len()) {
            found.extend((tokens[at] != "(").then_some(start..at));
            end = match tokens[at] {
                "(" | "[" => after_group(tokens, at),
                "." => Some(at + 2),
                _ => None,
            };
        }
    }
    found
}

/// Every initializer, assigned or returned value, argument and index.
pub fn values(tokens: &[Token]) -> Vec<Range<usize>> {
    let starts = (1..tokens.len()).filter(|&at| matches!(tokens[at - 1], "=" | "return" | "(" | "," | "["));
    let ranges = starts.filter_map(|at| Some(at..find_outside(tokens, at, &[";", ",", ")", "]"])?));
    let is_declaration =
        |part: &[Token]| matches!(part, [.., _, last] if is_name(last) && !part.contains(&"."));
    ranges
        .filter(|range| {
            !range.is_empty() && !is_declaration(&tokens[range.start..range.end.min(range.start + 2)])
        })
        .collect()
}

/// Whether a program that is otherwise valid gives `main` a body.
pub fn defines_main(tokens: &[Token]) -> bool {
    let has_body = |open| after_group(tokens, open).is_some_and(|end| tokens.get(end) == Some(&"{"));
    tokens.windows(2).enumerate().any(|(at, pair)| pair == ["main", "("] && has_body(at + 1))
}

/// `tokens` with `range` replaced.
pub fn replaced(tokens: &[Token], range: Range<usize>, new: &[Token]) -> Vec<Token> {
    [&tokens[..range.start], new, &tokens[range.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::tokenize;

    fn texts(text: &'static str, find: fn(&[Token]) -> Vec<Range<usize>>) -> Vec<String> {
        let tokens = tokenize(text);
        find(&tokens).into_iter().map(|range| tokens[range].concat()).collect()
    }

    #[test]
    fn statements_nest() {
        assert_eq!(texts("if (a) { b; } c;", statements), ["if(a){b;}", "b;", "c;"]);
    }

    #[test]
    fn declared_names_are_no_operands() {
        assert_eq!(texts("int a = f(1).x;", operands), ["f(1)", "f(1).x", "1"]);
    }

    #[test]
    fn a_prototype_does_not_define_main() {
        assert!(!defines_main(&tokenize("half4 main(float2 p); void f() {}")));
        assert!(defines_main(&tokenize("half4 main(float2 p) { return p.xyxy; }")));
    }
}
