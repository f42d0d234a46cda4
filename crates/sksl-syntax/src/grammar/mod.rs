//! The parser that `xtask/grammar` derives from `sksl.pest`.
//!
//! Invariant: on any tokens it gives the pairs that stock pest gives from that grammar.

#[allow(dead_code, non_camel_case_types, unused_parens, clippy::all, reason = "it is generated")]
#[rustfmt::skip]
mod generated;
#[cfg(test)]
mod tests;

pub(crate) use generated::{Rule, class};

/// The starts and ends of pairs, in the order of the text.
pub(crate) type Pairs<'i> = pest::iterators::Tokens<'i, Rule>;

/// The pairs of the first declaration in `classes`, and of all others that start before the token `limit`.
pub(crate) fn parse_declarations(classes: &str, limit: usize) -> Pairs<'_> {
    let pairs = pest::state(classes, |mut state| {
        loop {
            state = generated::declaration(state)?;
            if state.position().pos() >= limit.min(classes.len()) {
                return Ok(state);
            }
        }
    });
    pairs.expect("`stray_global` matches any token").tokens()
}
