//! The state of the tree builder, and how it moves through pairs and tokens.
//!
//! Invariant: the pairs say which construct comes next. A token is taken only if no pair starts or ends
//! before it, and leaving a pair always moves to its end, so no text can make the builder lose its place.

use smallvec::SmallVec;

use crate::ast::{Expr, Stmt};
use crate::grammar::{self, Pairs, Rule, class};
use crate::lexer::token::Token;
use crate::{Allocator, Diagnostics, Names, Reported, Span};

/// The tokens at which a statement may end or a block may start: the grammar's `boundary`.
pub(super) const BOUNDARIES: [u8; 3] = [class::SEMICOLON, class::L_BRACE, class::R_BRACE];

/// pest is started again after this many tokens. A start costs time, and each pair in its queue 80 bytes.
const BATCH_TOKENS: usize = 96;

/// The one error that ends parsing.
pub(super) struct TooDeep(pub Reported);
pub(super) type Parsed<T> = Result<T, TooDeep>;

/// A list that is seldom long, before it moves to the arena.
pub(super) type List<T> = SmallVec<[T; 4]>;

pub(super) struct Builder<'s, 'a, 'b> {
    pub source: &'s str,
    pub arena: Allocator<'a>,
    pub diagnostics: &'b mut Diagnostics,
    pub names: Names<'s>,
    pub classes: &'b [u8],
    pub tokens: &'b [Token],
    pub faults: &'b [(usize, Reported)],
    pub edges: Edges<'b>,
    /// The number of the next token.
    pub cursor: usize,
    /// Skia's parse depth.
    pub depth: u32,
    /// The height of the expression that was built last.
    pub height: u32,
    pub recovery: Recovery,
    pub is_lenient: bool,
    pub has_vulkan_line: bool,
    pub incomplete: Option<Reported>,
    /// Stacks on which lists grow before they move to the arena.
    pub arguments: Vec<&'a Expr<'a>>,
    pub statements: Vec<Stmt<'a>>,
}

/// What is remembered of syntax errors.
#[derive(Default)]
pub(super) struct Recovery {
    /// The blocks that the grammar has ended early, because a function starts in them.
    pub cut_blocks: u32,
    /// The first token of the current statement or declaration.
    pub start: usize,
    /// Its syntax error.
    pub error: Option<Reported>,
    /// The token after the text that the last error skipped.
    pub resumed: Option<(usize, Reported)>,
    /// The syntax errors so far, reported or not.
    pub count: u32,
}

/// The starts and ends of the pairs that have been parsed but not yet built.
#[derive(Default)]
pub(super) struct Edges<'b> {
    /// The rule of the next edge, if that is a start.
    starts: Option<Rule>,
    /// The number of the token that it stands before; 0 if there is none left.
    at: usize,
    rest: Option<Pairs<'b>>,
    /// The number of the token from which `rest` counts.
    base: usize,
    /// Whether pairs have ever been left over.
    has_wasted: bool,
}

impl Edges<'_> {
    fn advance(&mut self) {
        (self.starts, self.at) = match self.rest.as_mut().and_then(Iterator::next) {
            Some(pest::Token::Start { rule, pos }) => (Some(rule), self.base + pos.pos()),
            Some(pest::Token::End { pos, .. }) => (None, self.base + pos.pos()),
            None => (None, 0),
        };
    }
}

impl<'b> Builder<'_, '_, 'b> {
    /// Makes sure that the pairs of the declaration at the cursor come next.
    pub fn run_grammar(&mut self, classes: &'b str) {
        if self.peek().is_some() {
            return;
        }
        // Pairs are left over if recovery has skipped text that the grammar took as declarations. Such a
        // declaration can reach to the end of the file, so parsing ahead again could take quadratic time.
        let has_wasted = self.edges.has_wasted || self.edges.starts.is_some();
        self.edges = Edges { base: self.cursor, has_wasted, ..Edges::default() };
        let limit = if has_wasted { 0 } else { BATCH_TOKENS };
        self.edges.rest = Some(grammar::parse_declarations(&classes[self.cursor..], limit));
        self.edges.advance();
    }

    /// The rule of the pair that starts at the cursor.
    pub fn peek(&self) -> Option<Rule> {
        self.edges.starts.filter(|_| self.edges.at == self.cursor)
    }

    /// Enters the pair at the cursor, if it is a `rule`.
    #[inline(always)]
    pub fn enter(&mut self, rule: Rule) -> bool {
        let is_found = self.peek() == Some(rule);
        if is_found {
            self.edges.advance();
        }
        is_found
    }

    /// Moves past the end of the pair that was entered last.
    #[inline(always)]
    pub fn leave(&mut self) {
        if self.edges.starts.is_some() {
            self.skip_inner_pairs();
        }
        self.cursor = self.edges.at;
        self.edges.advance();
    }

    /// Only recovery leaves any.
    #[cold]
    fn skip_inner_pairs(&mut self) {
        let mut open = 0;
        while open > 0 || self.edges.starts.is_some() {
            open += if self.edges.starts.is_some() { 1 } else { -1 };
            self.edges.advance();
        }
    }

    /// Moves past the pair at the cursor.
    pub fn skip_pair(&mut self) {
        self.edges.advance();
        self.leave();
    }

    /// Builds the inside of the pair at the cursor.
    pub fn inside<T>(&mut self, build: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.edges.advance();
        let built = build(self)?;
        self.leave();
        Ok(built)
    }

    pub fn token(&self) -> Token {
        self.tokens[self.cursor]
    }

    /// The class of the next token.
    pub fn class(&self) -> u8 {
        self.classes.get(self.cursor).copied().unwrap_or(class::END)
    }

    pub fn bump(&mut self) -> Token {
        let token = self.token();
        self.cursor = self.classes.len().min(self.cursor + 1);
        token
    }

    /// Takes the next token if it is of this class, and no pair starts or ends before it.
    pub fn eat(&mut self, class: u8) -> bool {
        let is_found = self.class() == class && self.edges.at > self.cursor;
        self.cursor += usize::from(is_found);
        is_found
    }

    pub fn previous_span(&self) -> Span {
        self.tokens[self.cursor.saturating_sub(1)].span
    }

    /// From the start of `first` to the end of the last token taken.
    pub fn since(&self, first: Span) -> Span {
        Span { start: first.start, end: self.previous_span().end.max(first.start) }
    }
}
