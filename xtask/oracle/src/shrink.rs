//! Cuts an effect down to what shows a difference.

use std::ops::Range;

use anyhow::Result;

use crate::effect::{Effect, Token};
use crate::outline::{self, replaced};

/// Makes cuts for as long as one leaves an effect that `is_wanted`.
pub fn shrink(mut effect: Effect, mut is_wanted: impl FnMut(&Effect) -> Result<bool>) -> Result<Effect> {
    loop {
        let before = effect.tokens.len();
        for find in [statement_cuts, expression_cuts, token_cuts] {
            let (mut cuts, mut next) = (find(&effect.tokens), 0);
            while let Some((range, new)) = cuts.get(next) {
                let smaller = effect.with(replaced(&effect.tokens, range.clone(), new));
                if new.len() < range.len() && is_wanted(&smaller)? {
                    cuts = find(&smaller.tokens);
                    effect = smaller;
                } else {
                    next += 1;
                }
            }
        }
        if effect.tokens.len() == before {
            return Ok(effect);
        }
    }
}

/// A range, and what to put in its place.
type Cut = (Range<usize>, Vec<Token>);

fn statement_cuts(tokens: &[Token]) -> Vec<Cut> {
    let all = outline::statements(tokens);
    let dropped = all.iter().map(|range| (range.clone(), Vec::new()));
    dropped.chain(unwrapped(tokens, &all)).collect()
}

fn expression_cuts(tokens: &[Token]) -> Vec<Cut> {
    let all = [outline::values(tokens), outline::operands(tokens)].concat();
    let simple = [&["1"][..], &["half4", "(", "1", ")"]];
    let simplified = all.iter().flat_map(|range| simple.map(|new| (range.clone(), new.to_vec())));
    simplified.chain(unwrapped(tokens, &all)).collect()
}

fn token_cuts(tokens: &[Token]) -> Vec<Cut> {
    let runs = (1..=4).rev().flat_map(|length| (length..=tokens.len()).map(move |end| end - length..end));
    runs.map(|range| (range, Vec::new())).collect()
}

/// The cuts that replace one of `ranges` with another that lies inside it.
fn unwrapped(tokens: &[Token], ranges: &[Range<usize>]) -> impl Iterator<Item = Cut> {
    ranges.iter().flat_map(move |outer| {
        let inside = ranges.iter().filter(|inner| outer.start <= inner.start && inner.end <= outer.end);
        inside.map(|inner| (outer.clone(), tokens[inner.clone()].to_vec()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::{Kind, tokenize};

    #[test]
    fn only_what_is_wanted_remains() {
        let effect = Effect { kind: Kind::Shader, tokens: tokenize("int a; void f() { g(1, a % 2); }") };
        let shrunk = shrink(effect, |smaller| Ok(smaller.tokens.contains(&"%"))).unwrap();
        assert_eq!(shrunk.tokens, ["%"]);
    }
}
