//! Makes mutants: small random edits of the seeds, and of earlier mutants that stayed valid.
//!
//! Invariant: the same seeds, random seed and verdicts give the same mutants.

use std::ops::Range;

use fastrand::Rng;

use crate::effect::{Effect, Kind, Token};
use crate::outline::{self, replaced};
use crate::vocabulary::{self, FAMILIES, FRAMES, NUMBERS, QUALIFIERS, TYPES, WRAPPERS, is_name, is_type};

/// How many valid mutants are kept to be mutated further, and how many tokens each may have.
const MAX_SURVIVORS: usize = 500;
const MAX_SURVIVOR_TOKENS: usize = 400;

type Edit = fn(&mut Mutator, &[Token]) -> Option<Vec<Token>>;

/// Each edit, with its weight. An edit gives `None` where it finds nothing to work on.
const EDITS: [(usize, Edit); 13] = [
    (24, Mutator::swap_within_family),
    (8, Mutator::swap_name),
    (3, Mutator::rename_everywhere),
    (4, Mutator::add_qualifier),
    (20, Mutator::wrap_expression),
    (10, Mutator::copy_expression),
    (8, Mutator::wrap_statement),
    (5, Mutator::drop_statement),
    (4, Mutator::copy_statement),
    (2, Mutator::move_statement),
    (3, Mutator::splice),
    (6, Mutator::disturb_token),
    (2, Mutator::switch_version),
];

pub struct Mutator {
    rng: Rng,
    seeds: Vec<Effect>,
    survivors: Vec<Effect>,
    families: Vec<Vec<Token>>,
    wrappers: Vec<Vec<Token>>,
    frames: Vec<Vec<Token>>,
}

impl Mutator {
    /// There must be at least one seed.
    pub fn new(seeds: Vec<Effect>, random_seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(random_seed),
            seeds,
            survivors: Vec::new(),
            families: FAMILIES.iter().copied().map(vocabulary::words).collect(),
            wrappers: vocabulary::phrases(WRAPPERS),
            frames: vocabulary::phrases(FRAMES),
        }
    }

    pub fn mutant(&mut self) -> Effect {
        let mut effect = self.parent();
        if self.rng.usize(..200) == 0 {
            effect.kind = Kind::ALL[self.rng.usize(..Kind::ALL.len())];
        }
        loop {
            let edits = EDITS.iter().flat_map(|&(weight, edit)| std::iter::repeat_n(edit, weight));
            let edit = self.rng.choice(edits.collect::<Vec<_>>()).expect("there are edits");
            let edited =
                edit(self, &effect.tokens).filter(|tokens| *tokens != effect.tokens && !tokens.is_empty());
            let Some(tokens) = edited else { continue };
            effect.tokens = tokens;
            if self.rng.usize(..8) != 0 {
                return effect;
            }
        }
    }

    /// Keeps a valid mutant as a parent, so that edits can pile up.
    pub fn keep(&mut self, effect: Effect) {
        if effect.tokens.len() > MAX_SURVIVOR_TOKENS {
            return;
        }
        if self.survivors.len() == MAX_SURVIVORS {
            self.survivors.swap_remove(self.rng.usize(..MAX_SURVIVORS));
        }
        self.survivors.push(effect);
    }

    /// Of two effects the shorter, where an edit is likelier to meet another.
    fn parent(&mut self) -> Effect {
        let pool = if self.survivors.is_empty() || self.rng.bool() { &self.seeds } else { &self.survivors };
        let [a, b] = [(); 2].map(|()| &pool[self.rng.usize(..pool.len())]);
        if a.tokens.len() <= b.tokens.len() || self.rng.bool() { a.clone() } else { b.clone() }
    }

    fn position(&mut self, tokens: &[Token], wanted: impl Fn(Token) -> bool) -> Option<usize> {
        self.rng.choice((0..tokens.len()).filter(|&at| wanted(tokens[at])).collect::<Vec<_>>())
    }

    fn any_word(&mut self) -> Option<Token> {
        let family = self.rng.choice(&self.families)?;
        self.rng.choice(family).copied()
    }

    fn expression(&mut self, tokens: &[Token]) -> Option<Range<usize>> {
        let find = if self.rng.usize(..4) == 0 { outline::values } else { outline::operands };
        self.rng.choice(find(tokens))
    }

    fn statement(&mut self, tokens: &[Token]) -> Option<Range<usize>> {
        self.rng.choice(outline::statements(tokens))
    }

    /// `tokens` with `range` put into the place of `X` in `template`.
    fn fill(&mut self, template: &[Token], tokens: &[Token], range: Range<usize>) -> Option<Vec<Token>> {
        let mut nearby = outline::operands(tokens);
        nearby.retain(|other| other.start < range.end && range.start < other.end + 40);
        let other = self.rng.choice(nearby).unwrap_or(range.clone());
        let mut filled = Vec::new();
        for &token in template {
            match token {
                "X" => filled.extend(&tokens[range.clone()]),
                "Y" => filled.extend(&tokens[other.clone()]),
                "T" => filled.push(*self.rng.choice(&*TYPES)?),
                "N" => filled.push(*self.rng.choice(&*NUMBERS)?),
                _ => filled.push(token),
            }
        }
        Some(replaced(tokens, range, &filled))
    }

    fn swap_within_family(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let family = self.rng.choice(&self.families)?.clone();
        let is_kin = |token| {
            family.contains(&token)
                || is_type(token) && family.contains(&"void")
                || vocabulary::is_literal(token) && family.contains(&"0")
        };
        let at = self.position(tokens, is_kin)?;
        Some(replaced(tokens, at..at + 1, &[*self.rng.choice(&family)?]))
    }

    fn swap_name(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (to, from) = (self.position(tokens, is_name)?, self.position(tokens, is_name)?);
        Some(replaced(tokens, to..to + 1, &[tokens[from]]))
    }

    fn rename_everywhere(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let is_word = |token| is_name(token) || is_type(token);
        let old = tokens[self.position(tokens, is_word)?];
        let new = if self.rng.bool() { tokens[self.position(tokens, is_word)?] } else { self.any_word()? };
        Some(tokens.iter().map(|&token| if token == old { new } else { token }).collect())
    }

    fn add_qualifier(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let at = self.position(tokens, |token| is_type(token) || token == "struct")?;
        let family = if self.rng.bool() { QUALIFIERS } else { "const in out inout highp mediump" };
        Some(replaced(tokens, at..at, &[self.rng.choice(vocabulary::words(family))?]))
    }

    fn wrap_expression(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (range, template) = (self.expression(tokens)?, self.rng.choice(&self.wrappers)?.clone());
        self.fill(&template, tokens, range)
    }

    fn copy_expression(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (to, from) = (self.expression(tokens)?, self.expression(tokens)?);
        Some(replaced(tokens, to, &tokens[from]))
    }

    fn wrap_statement(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let (range, template) = (self.statement(tokens)?, self.rng.choice(&self.frames)?.clone());
        self.fill(&template, tokens, range)
    }

    fn drop_statement(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        Some(replaced(tokens, self.statement(tokens)?, &[]))
    }

    fn copy_statement(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let from = self.statement(tokens)?;
        let to = if self.rng.bool() { from.end } else { self.statement(tokens)?.start };
        Some(replaced(tokens, to..to, &tokens[from]))
    }

    fn move_statement(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let from = self.statement(tokens)?;
        let rest = replaced(tokens, from.clone(), &[]);
        let to = self.statement(&rest)?.end;
        Some(replaced(&rest, to..to, &tokens[from]))
    }

    fn splice(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let donor = self.parent().tokens;
        if self.rng.bool() {
            return Some(replaced(tokens, self.expression(tokens)?, &donor[self.expression(&donor)?]));
        }
        let to = self.statement(tokens)?.start;
        Some(replaced(tokens, to..to, &donor[self.statement(&donor)?]))
    }

    fn disturb_token(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let at = self.position(tokens, |_| true)?;
        let (token, word) = (tokens[at], self.any_word()?);
        let new: &[Token] = match self.rng.usize(..8) {
            0 => &[token, token],
            1 => &[word],
            2 => &[token, word],
            3 => &[token, "[", "2", "]"],
            4 => &[token, "[", "]"],
            5 => return Some(replaced(tokens, at..at + 2, &[*tokens.get(at + 1)?, token])),
            _ => &[],
        };
        Some(replaced(tokens, at..at + 1, new))
    }

    fn switch_version(&mut self, tokens: &[Token]) -> Option<Vec<Token>> {
        let old = 0..usize::from(tokens.first()?.starts_with('#'));
        let new: &[Token] = match self.rng.usize(..8) {
            0 => &["#version 100"],
            1 => &["#extension all : enable"],
            _ if old.is_empty() => &["#version 300"],
            _ => &[],
        };
        Some(replaced(tokens, old, new))
    }
}
