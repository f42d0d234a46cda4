//! The optimiser: three things that can be worked out before any text is seen.
//!
//! pest tries each alternative in turn, and saves its state before each sequence. Most of the time
//! neither is needed.
//!
//! - **Dispatch.** The next few tokens rule out most alternatives of a choice, and settle most lookaheads.
//! - **Inlining.** A silent rule that would only dispatch on the same token again is replaced by what it would choose.
//!   That saves 1.5% of a compile's instructions.
//! - **No needless backtracking.** A sequence that cannot fail half-way has nothing to restore.
//!
//! Invariant: only work that is sure to change nothing is left out, so the pairs stay the same.

use pest_meta::optimizer::OptimizedExpr as Expr;

use crate::grammar::{Grammar, alternatives, parts};

/// The most tokens that a dispatch looks at. Three tell a function from a variable.
const WINDOW: usize = 3;

/// Stands in a window for the end of the input.
pub const END: u8 = 0;

/// What an expression does on all inputs that start with certain tokens.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Fails,
    /// It matches, up to this offset.
    Ends(usize),
    /// It matches, but later tokens decide how far.
    Matches,
    /// That depends on later tokens, or on the stack.
    Unknown,
}

impl Outcome {
    fn is_success(self) -> bool {
        matches!(self, Self::Ends(_) | Self::Matches)
    }
}

/// A tree of tests on the next tokens, one level for each, with what is left to do at its leaves.
#[derive(PartialEq)]
pub enum Dispatch<T> {
    Leaf(T),
    Switch(Vec<(Vec<u8>, Dispatch<T>)>),
}

impl Grammar {
    /// The alternatives that are worth trying, by the next tokens.
    pub fn dispatch_choice(&self, choice: &Expr) -> Dispatch<Vec<Expr>> {
        self.dispatch(&[], &|window| {
            let viable = Vec::from_iter(
                self.viable(choice, window).into_iter().map(|expr| self.inlined(expr, window)),
            );
            let is_settled = viable.len() <= 1 && !window.is_empty();
            (viable, is_settled)
        })
    }

    /// The alternatives that `window` does not rule out, up to the first that is sure to match.
    fn viable<'e>(&self, choice: &'e Expr, window: &[u8]) -> Vec<&'e Expr> {
        let mut viable = Vec::new();
        for alternative in alternatives(choice) {
            let outcome = self.run(alternative, window, 0);
            if outcome != Outcome::Fails {
                viable.push(alternative);
            }
            if outcome.is_success() {
                break;
            }
        }
        viable
    }

    /// What is left of a viable `expr`, where the first token of `window` has been seen.
    fn inlined(&self, expr: &Expr, window: &[u8]) -> Expr {
        let Some(first) = window.get(..1) else { return expr.clone() };
        match expr {
            // Tokens that are only taken can then share an arm.
            Expr::Ident(name) if self.is_token(name) => Expr::Ident("ANY".to_owned()),
            Expr::Ident(name) if self.is_silent(name) => {
                match self.viable(&self.definitions[name], first)[..] {
                    [only] if is_short(only) => self.inlined(only, first),
                    _ => expr.clone(),
                }
            }
            Expr::Seq(head, rest) => Expr::Seq(Box::new(self.inlined(head, first)), rest.clone()),
            _ => expr.clone(),
        }
    }

    /// Whether `expr` matches, by the next tokens; `None` where it has to be tried.
    pub fn dispatch_lookahead(&self, expr: &Expr) -> Dispatch<Option<bool>> {
        self.dispatch(&[], &|window| match self.run(expr, window, 0) {
            Outcome::Fails => (Some(false), true),
            Outcome::Ends(_) | Outcome::Matches => (Some(true), true),
            Outcome::Unknown => (None, false),
        })
    }

    /// Widens `window` until `decide` calls its answer settled. Tokens that lead to the same share an arm.
    fn dispatch<T: PartialEq>(&self, window: &[u8], decide: &impl Fn(&[u8]) -> (T, bool)) -> Dispatch<T> {
        let (answer, is_settled) = decide(window);
        if is_settled || window.len() == WINDOW {
            return Dispatch::Leaf(answer);
        }
        let mut arms: Vec<(Vec<u8>, Dispatch<T>)> = Vec::new();
        for next in self.tokens.iter().map(|&(_, byte)| byte).chain([END]) {
            let subtree = self.dispatch(&[window, &[next]].concat(), decide);
            match arms.iter_mut().find(|(_, other)| *other == subtree) {
                Some((tokens, _)) => tokens.push(next),
                None => arms.push((vec![next], subtree)),
            }
        }
        match arms[..] {
            [(_, Dispatch::Leaf(_))] => arms.remove(0).1,
            _ => Dispatch::Switch(arms),
        }
    }

    /// Runs `expr` from offset `at` of an input of which only `window` is known. This ends, because
    /// every cycle of rules takes a token: pest refuses left recursion.
    fn run(&self, expr: &Expr, window: &[u8], at: usize) -> Outcome {
        match expr {
            Expr::Str(text) if text.is_empty() => Outcome::Ends(at),
            Expr::Str(text) => take(window, at, |next| text.as_bytes() == [next]),
            Expr::Ident(name) if name == "ANY" => take(window, at, |next| next != END),
            Expr::Ident(name) if name != "DROP" => self.run(&self.definitions[name], window, at),
            Expr::Seq(first, rest) => match self.run(first, window, at) {
                Outcome::Ends(end) => self.run(rest, window, end),
                Outcome::Matches if self.can_fail(rest) => Outcome::Unknown,
                same @ (Outcome::Matches | Outcome::Fails | Outcome::Unknown) => same,
            },
            Expr::Choice(first, rest) => match self.run(first, window, at) {
                Outcome::Fails => self.run(rest, window, at),
                Outcome::Unknown if self.run(rest, window, at).is_success() => Outcome::Matches,
                same @ (Outcome::Ends(_) | Outcome::Matches | Outcome::Unknown) => same,
            },
            Expr::Rep(inner) => match self.run(inner, window, at) {
                Outcome::Fails => Outcome::Ends(at),
                Outcome::Ends(end) => self.run(expr, window, end),
                Outcome::Matches | Outcome::Unknown => Outcome::Matches,
            },
            Expr::PosPred(inner) | Expr::NegPred(inner) => match self.run(inner, window, at) {
                Outcome::Unknown => Outcome::Unknown,
                known if known.is_success() == matches!(expr, Expr::PosPred(_)) => Outcome::Ends(at),
                Outcome::Fails | Outcome::Ends(_) | Outcome::Matches => Outcome::Fails,
            },
            // What is left uses the stack.
            _ => Outcome::Unknown,
        }
    }

    /// Whether a part of a sequence can fail after an earlier one has changed the parser's state.
    pub fn can_fail_half_way(&self, sequence: &Expr) -> bool {
        let is_guard = |part: &&Expr| matches!(part, Expr::PosPred(_) | Expr::NegPred(_));
        parts(sequence).into_iter().skip_while(is_guard).skip(1).any(|part| self.can_fail(part))
    }

    fn can_fail(&self, expr: &Expr) -> bool {
        !self.run(expr, &[], 0).is_success()
    }
}

/// Whether `expr` is at most two names, so that a copy of it is no longer than a dispatch.
fn is_short(expr: &Expr) -> bool {
    let parts = parts(expr);
    parts.len() <= 2 && parts.iter().all(|part| matches!(part, Expr::Ident(_)))
}

/// Matches the token at `at`, if it `fits`.
fn take(window: &[u8], at: usize, fits: impl Fn(u8) -> bool) -> Outcome {
    window
        .get(at)
        .map_or(Outcome::Unknown, |&next| if fits(next) { Outcome::Ends(at + 1) } else { Outcome::Fails })
}
