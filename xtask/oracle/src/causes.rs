//! The known causes of differences from real Skia, as `docs/skia-differences.md` describes them.
//!
//! Invariant: a cause is never recognised by a message or a pattern alone. Its rewrite takes the cause
//! out of the effect, must leave one judge's verdict as it was, and must bring the other round to it.

use std::ops::Range;

use anyhow::Result;

use crate::effect::{Effect, Token};
use crate::outline::{after_group, find_outside, operands, replaced};
use crate::verdict::{Ours, Skia, Verdict};
use crate::vocabulary::{QUALIFIERS, is_literal, is_name, is_type, words};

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

const LOOP_ERROR: &str = "this loop is not allowed";

const fn cause(name: &'static str, unmoved: Unmoved, error: &'static str, rewrite: Rewrite) -> Cause {
    Cause { name, unmoved, error, rewrite }
}

/// Those of m144, beside which we judge as m151.
const OF_M144: &[Cause] = &[
    cause(PREMUL, Unmoved::Ours, "", call_unpremul),
    cause(PREMUL, Unmoved::Skia, "", rename_premul),
    cause("in m144 a float literal prefers a `half` overload", Unmoved::Ours, "", type_float_argument),
    cause(HALF_RANGE, Unmoved::Skia, HALF_ERROR, lower_large_literal),
    cause(HALF_RANGE, Unmoved::Skia, HALF_ERROR, widen_half),
    cause("m144 lets the count of a strict loop overflow", Unmoved::Skia, LOOP_ERROR, lower_huge_integer),
    cause("m144 rounds the count of a float loop with `!=`", Unmoved::Skia, LOOP_ERROR, order_float_test),
];

const OF_CANVASKIT: &[Cause] = &[
    cause("libc++ refuses a subnormal literal", Unmoved::Ours, "", raise_tiny_literal),
    cause(
        "an older Skia lacks a qualifier that means nothing on a struct",
        Unmoved::Ours,
        "",
        drop_struct_qualifier,
    ),
];

/// Android 13 has a later state of m100 than CanvasKit, and we follow Android.
const OF_M100: &[Cause] = &[
    cause("CanvasKit's m100 has no `mat2x2`", Unmoved::Ours, "", use_native_matrix_name),
    cause("CanvasKit's m100 folds no product of two matrices", Unmoved::Ours, "", multiply_by_component),
    cause("m100 folds a built-in function to infinity", Unmoved::Ours, "", drop_converted_call),
    cause("m100 folds `-1 * 0xFFFFFFFF` out of range", Unmoved::Ours, "", lower_huge_integer),
];

const OF_ALL: &[Cause] = &[
    cause("Skia folds `faceforward` to a wrong zero", Unmoved::Skia, "", expand_faceforward),
    cause("Skia folds `++x == ++x` to a wrong value", Unmoved::Skia, "", decide_stepping_comparison),
];

/// The two sides of a comparison.
pub struct Judges {
    pub ours: Ours,
    pub skia: Skia,
    /// The oldest in `skia`.
    pub release: &'static str,
}

impl Judges {
    fn causes(&self) -> impl Iterator<Item = &'static Cause> + use<> {
        let groups: &[_] = match self.release {
            "m144" => &[OF_M144, OF_ALL],
            "m100" => &[OF_CANVASKIT, OF_M100, OF_ALL],
            _ => &[OF_CANVASKIT, OF_ALL],
        };
        groups.iter().copied().flatten()
    }
}

/// The cause of a difference on `effect`. Of several at once, it is the last that had to be removed.
pub fn explain(effect: &Effect, judges: &mut Judges) -> Result<Option<&'static str>> {
    for is_cumulative in [false, true] {
        let mut rewritten = effect.clone();
        for cause in judges.causes() {
            rewritten = cause.remove(if is_cumulative { &rewritten } else { effect }, judges)?;
            if rewritten != *effect && agree_closely(&rewritten, judges)? {
                return Ok(Some(cause.name));
            }
        }
    }
    Ok(None)
}

/// Whether both accept, or both refuse the same line. A rewrite that breaks the effect proves nothing.
fn agree_closely(effect: &Effect, judges: &mut Judges) -> Result<bool> {
    Ok(match judges.skia.judge(effect)? {
        Verdict::Refuses(error) => {
            let mut ours = judges.ours.errors(effect).into_iter().flatten();
            ours.any(|(line, _)| error.starts_with(&format!("error: {line}:")))
        }
        theirs => theirs.agrees_with(&judges.ours.judge(effect)),
    })
}

impl Cause {
    /// Rewrites `effect` wherever that leaves alone what the unmoved judge says.
    fn remove(&self, effect: &Effect, judges: &mut Judges) -> Result<Effect> {
        let mut effect = effect.clone();
        let has_error = matches!(judges.ours.judge(&effect), Verdict::Refuses(it) if it.contains(self.error));
        if !has_error && !self.error.is_empty() {
            return Ok(effect);
        }
        let mut judge = |effect: &Effect| match self.unmoved {
            Unmoved::Ours => Ok(format!("{:?}", judges.ours.errors(effect))),
            Unmoved::Skia => judges.skia.judge(effect).map(|verdict| verdict.to_string()),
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

/// A literal below the least normal `float` becomes one just above it.
fn raise_tiny_literal(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let (value, _) = number(tokens[at])?;
    let raised = if value as f32 == 0.0 { "0.0" } else { "2e-38" };
    (value > 0.0 && value < f32::MIN_POSITIVE.into()).then(|| replaced(tokens, at..at + 1, &[raised]))
}

/// `readonly struct` becomes `struct`.
fn drop_struct_qualifier(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let is_qualifier = words(QUALIFIERS).contains(&tokens[at]);
    (is_qualifier && tokens.get(at + 1) == Some(&"struct")).then(|| replaced(tokens, at..at + 1, &[]))
}

/// `int(f(a))` becomes `int(1.0)`, if the call has no name among its arguments.
fn drop_converted_call(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let [ty, "(", callee, "(", ..] = tokens[at..] else { return None };
    let call = at + 2..after_group(tokens, at + 3)?;
    let is_constant = !tokens[at + 3..call.end].iter().any(|token| is_name(token));
    (is_type(ty) && is_name(callee) && is_constant).then(|| replaced(tokens, call, &["1.0"]))
}

/// `mat2x2` becomes `float2x2`.
fn use_native_matrix_name(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let names = [("mat2x2", "float2x2"), ("mat3x3", "float3x3"), ("mat4x4", "float4x4")];
    names.into_iter().find_map(|(glsl, native)| rename(tokens, at, glsl, native))
}

/// `a * b` becomes `matrixCompMult(a, b)`, which only two matrices fit.
fn multiply_by_component(tokens: &[Token], at: usize) -> Option<Vec<Token>> {
    let operands = (tokens[at] == "*").then(|| operands(tokens))?;
    let left = operands.iter().find(|operand| operand.end == at)?.clone();
    let right = operands.iter().rfind(|operand| operand.start == at + 1)?.clone();
    let call =
        [&["matrixCompMult", "("], &tokens[left.clone()], &[","], &tokens[right.clone()], &[")"]].concat();
    Some(replaced(tokens, left.start..right.end, &call))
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
