//! The known causes of differences from Skia m144, as `docs/skia-differences.md` describes them.
//!
//! Invariant: a cause is never recognised by a message or a pattern alone. Its rewrite takes the cause
//! out of the effect, must leave one judge's verdict as it was, and must bring the other round to it.

use std::ops::Range;

use anyhow::Result;

use crate::effect::{Effect, Token};
use crate::outline::{after_group, find_outside, replaced};
use crate::verdict::{self, Skia, Verdict};
use crate::vocabulary::{is_literal, is_name, is_type};

/// The judge to whom a rewrite makes no difference.
#[derive(Clone, Copy)]
enum Unmoved {
    Ours,
    Skia,
}

/// Removes a cause at one position, if it may be there, and changes nothing before that position.
type Rewrite = fn(&[Token], usize) -> Option<Vec<Token>>;

struct Cause {
    name: &'static str,
    unmoved: Unmoved,
    /// What our first error must say, for the rewrite to be tried. Empty if we may also accept.
    error: &'static str,
    rewrite: Rewrite,
}

const PREMUL: &str = "m144 has no `premul`";
const HALF_RANGE: &str = "in m144 `half` has the range of `float`";
const HALF_ERROR: &str = "is out of range for `half`";

const CAUSES: [Cause; 9] = [
    Cause { name: PREMUL, unmoved: Unmoved::Ours, error: "", rewrite: call_unpremul },
    Cause { name: PREMUL, unmoved: Unmoved::Skia, error: "", rewrite: rename_premul },
    Cause {
        name: "in m144 a float literal prefers a `half` overload",
        unmoved: Unmoved::Ours,
        error: "",
        rewrite: type_float_argument,
    },
    Cause { name: HALF_RANGE, unmoved: Unmoved::Skia, error: HALF_ERROR, rewrite: lower_large_literal },
    Cause { name: HALF_RANGE, unmoved: Unmoved::Skia, error: HALF_ERROR, rewrite: widen_half },
    Cause {
        name: "m144 lets the count of a strict loop overflow",
        unmoved: Unmoved::Skia,
        error: "this loop is not allowed",
        rewrite: lower_huge_integer,
    },
    Cause {
        name: "m144 rounds the count of a float loop with `!=`",
        unmoved: Unmoved::Skia,
        error: "this loop is not allowed",
        rewrite: order_float_test,
    },
    Cause {
        name: "Skia folds `faceforward` to a wrong zero",
        unmoved: Unmoved::Skia,
        error: "",
        rewrite: expand_faceforward,
    },
    Cause {
        name: "Skia folds `++x == ++x` to a wrong value",
        unmoved: Unmoved::Skia,
        error: "",
        rewrite: decide_stepping_comparison,
    },
];

/// The cause of a difference on `effect`. Of several at once, it is the last that had to be removed.
pub fn explain(effect: &Effect, skia: &mut Skia) -> Result<Option<&'static str>> {
    for is_cumulative in [false, true] {
        let mut rewritten = effect.clone();
        for cause in &CAUSES {
            rewritten = cause.remove(if is_cumulative { &rewritten } else { effect }, skia)?;
            if rewritten != *effect && agree_closely(&rewritten, skia)? {
                return Ok(Some(cause.name));
            }
        }
    }
    Ok(None)
}

/// Whether both accept, or both refuse the same line. A rewrite that breaks the effect proves nothing.
fn agree_closely(effect: &Effect, skia: &mut Skia) -> Result<bool> {
    Ok(match skia.judge(effect)? {
        Verdict::Refuses(error) => {
            let mut ours = verdict::our_errors(effect).into_iter().flatten();
            ours.any(|(line, _)| error.starts_with(&format!("error: {line}:")))
        }
        theirs => theirs.agrees_with(&verdict::ours(effect)),
    })
}

impl Cause {
    /// Rewrites `effect` wherever that leaves alone what the unmoved judge says.
    fn remove(&self, effect: &Effect, skia: &mut Skia) -> Result<Effect> {
        let mut effect = effect.clone();
        let has_error = matches!(verdict::ours(&effect), Verdict::Refuses(it) if it.contains(self.error));
        if !has_error && !self.error.is_empty() {
            return Ok(effect);
        }
        let mut judge = |effect: &Effect| match self.unmoved {
            Unmoved::Ours => Ok(format!("{:?}", verdict::our_errors(effect))),
            Unmoved::Skia => skia.judge(effect).map(|verdict| verdict.to_string()),
        };
        let verdict = judge(&effect)?;
        for at in (0..effect.tokens.len()).rev() {
            if let Some(rewritten) = (self.rewrite)(&effect.tokens, at).map(|tokens| effect.with(tokens))
                && judge(&rewritten)? == verdict
            {
                effect = rewritten;
            }
        }
        Ok(effect)
    }
}

/// `unpremul` has the signatures of `premul`, and m144 has it.
fn call_unpremul(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    rename(tokens, at, "premul", "unpremul")
}

/// For an effect that declares a `premul` of its own.
fn rename_premul(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    rename(tokens, at, "premul", "own_premul")
}

/// `f(1.0)` becomes `f(float(1.0))`, and `f(b ? 1.0 : 0.0)` likewise.
fn type_float_argument(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let (callee, argument) = argument_at(tokens, at)?;
    let value = tokens[argument.clone()].rsplit(|&token| token == "?").next()?;
    let is_float =
        |token: &Token| is_literal(token) && token.parse::<f64>().is_ok() && token.contains(['.', 'e']);
    let is_untyped = !value.iter().any(|token| is_name(token) || is_type(token));
    (is_name(callee) && is_untyped && value.iter().any(is_float))
        .then(|| surrounded(tokens, argument, &["float", "("], &[")"]))
}

/// A literal that `half` cannot hold becomes one that it can.
fn lower_large_literal(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let (value, is_integer) = number(tokens[at])?;
    (value > 65504.0).then(|| replaced(tokens, at..at + 1, &[if is_integer { "100" } else { "100.0" }]))
}

/// For a value that leaves the range only as it is computed: a `half` becomes a `float`.
fn widen_half(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let widened = |token: Token| match token {
        "half" => "float",
        "half2" => "float2",
        "half3" => "float3",
        "half4" => "float4",
        "half2x2" => "float2x2",
        "half3x3" => "float3x3",
        "half4x4" => "float4x4",
        "mediump" | "lowp" => "highp",
        _ => token,
    };
    (widened(tokens[at]) != tokens[at]).then(|| replaced(tokens, at..at + 1, &[widened(tokens[at])]))
}

/// An integer near the end of the range becomes one that can be doubled.
fn lower_huge_integer(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let (value, is_integer) = number(tokens[at])?;
    (is_integer && value > 1e9).then(|| replaced(tokens, at..at + 1, &["1000000000"]))
}

/// `for (float x = a; x != b; ...)` tests with `<`.
fn order_float_test(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let ["for", "(", "float" | "half", index, ..] = tokens[at..] else { return None };
    let test = find_outside(tokens, at + 2, &[";"])? + 1;
    tokens[test..].starts_with(&[index, "!="]).then(|| replaced(tokens, test + 1..test + 2, &["<"]))
}

/// `faceforward(n, i, r)` becomes `((n) * sign(-dot(i, r)))`, which is what Skia folds.
fn expand_faceforward(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let ["faceforward", "(", ..] = tokens[at..] else { return None };
    let (comma, end) = (find_outside(tokens, at + 2, &[","])?, after_group(tokens, at + 1)?);
    let (normal, rest) = (&tokens[at + 1..comma], &tokens[comma + 1..end]);
    let expanded = [&["("], normal, &[")", "*", "sign", "(", "-", "dot", "("], rest, &[")", ")"]].concat();
    Some(replaced(tokens, at..end, &expanded))
}

/// `++x == ++x` becomes `true`, and `++x != ++x` becomes `false`.
fn decide_stepping_comparison(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let operator = find_outside(tokens, at, &["==", "!="])?;
    let left = &tokens[at..operator];
    let steps = left.iter().any(|&token| matches!(token, "++" | "--"));
    let value = if tokens[operator] == "==" { "true" } else { "false" };
    (steps && tokens[operator + 1..].starts_with(left))
        .then(|| replaced(tokens, at..operator + 1 + left.len(), &[value]))
}

/// Renames `old` everywhere, once `at` has reached its first use.
fn rename(tokens: &[Token], at: usize, old: Token, new: Token) -> Option<Vec<Token>> {
    (tokens[at] == old && !tokens[..at].contains(&old))
        .then(|| tokens.iter().map(|&token| if token == old { new } else { token }).collect())
}

/// If an argument starts at `at`: the token before the call's parenthesis, and the argument.
fn argument_at(tokens: &[Token], at: usize) -> Option<(Token, Range<usize>)> {
    let [.., "(" | ","] = tokens[..at] else { return None };
    let is_around = |open| tokens[open] == "(" && after_group(tokens, open).is_some_and(|end| end > at);
    let open = (1..at).rfind(|&open| is_around(open))?;
    Some((tokens[open - 1], at..find_outside(tokens, at, &[",", ")"])?))
}

fn surrounded(tokens: &[Token], range: Range<usize>, before: &[Token], after: &[Token]) -> Vec<Token> {
    replaced(tokens, range.clone(), &[before, &tokens[range], after].concat())
}

/// The value of a numeric literal, and whether it is an integer.
fn number(token: &str) -> Option<(f64, bool)> {
    match token.strip_prefix("0x") {
        Some(digits) => Some((u32::from_str_radix(digits, 16).ok()?.into(), true)),
        None if is_literal(token) => Some((token.parse().ok()?, !token.contains(['.', 'e', 'E']))),
        None => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::tokenize;

    fn everywhere(text: &'static str, rewrite: Rewrite) -> String {
        let tokens = tokenize(text);
        (0..tokens.len()).rev().fold(tokens, |tokens, at| rewrite(&tokens, at).unwrap_or(tokens)).concat()
    }

    #[test]
    fn only_untyped_float_arguments_get_a_type() {
        assert_eq!(everywhere("f(1.0, 1, x * 2.0);", type_float_argument), "f(float(1.0),1,x*2.0);");
    }

    #[test]
    fn only_equal_operands_that_step_are_decided() {
        assert_eq!(everywhere("f(++x == ++x, x == x);", decide_stepping_comparison), "f(true,x==x);");
    }
}
