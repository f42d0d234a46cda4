//! Runs the pest grammar over the tokens, and builds the tree from its pairs.
//!
//! Invariant: the builder follows the pairs, and reads the tokens between them directly. Leaving a
//! pair always moves to its end, so the builder cannot lose its place, whatever the text.

mod declaration;
mod directive;
mod expression;
mod modifiers;
mod recovery;
mod statement;

use pest::Parser;
use smallvec::SmallVec;

use crate::ast::{Ast, Expr, Ident, Stmt};
use crate::lexer::token::{Token, Value, class};
use crate::lexer::{self, Tokens};
use crate::{Allocator, Code, Diagnostic, Diagnostics, Names, Pages, Reported, Span};
use grammar::{Grammar, Rule};
pub(crate) use recovery::too_deep;

#[allow(dead_code, clippy::all, reason = "pest generates it")]
mod grammar {
    pub struct Grammar;
    include!("generated.rs");
}

/// Skia's limit on the length of a source.
pub const MAX_SOURCE_BYTES: usize = 8_388_606;
/// Skia's limit on the constructs that are open at one point.
const MAX_DEPTH: u32 = 50;

/// Few trees take less.
const BYTES_PER_TOKEN: usize = 26;

/// Parses `source`. Syntax errors go to `diagnostics`, and the tree holds all that could be read.
pub fn parse<'s, 'a>(source: &'s str, arena: &'a Pages, diagnostics: &mut Diagnostics) -> Ast<'s, 'a> {
    read(source, arena, diagnostics, false)
}

/// The same for an editor: the tree keeps code that has syntax errors, so checking it gives errors that mean nothing.
pub fn parse_leniently<'s, 'a>(
    source: &'s str,
    arena: &'a Pages,
    diagnostics: &mut Diagnostics,
) -> Ast<'s, 'a> {
    read(source, arena, diagnostics, true)
}

fn read<'s, 'a>(
    source: &'s str,
    arena: &'a Pages,
    diagnostics: &mut Diagnostics,
    is_lenient: bool,
) -> Ast<'s, 'a> {
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("the source is longer than {MAX_SOURCE_BYTES} bytes");
        let error = Diagnostic::error(Code::SourceTooLong, message)
            .primary(Span::default(), "")
            .help("this is Skia's limit; pass large tables as uniforms or textures");
        let incomplete = Some(diagnostics.error(error));
        return Ast {
            source,
            tokens: 0,
            items: vec![],
            names: Names::default(),
            comments: vec![],
            macros: vec![],
            incomplete,
        };
    }
    crate::allow::read_comments(source, diagnostics);
    let Tokens { classes, tokens, names, comments, macros, faults, cut_short, missing_file } =
        lexer::lex(source, diagnostics);
    let mut builder = Builder {
        source,
        arena: arena.allocator(classes.len() * BYTES_PER_TOKEN),
        diagnostics,
        names,
        classes: classes.as_bytes(),
        tokens: &tokens,
        faults: &faults,
        events: Vec::new(),
        next_event: 0,
        start_rule: Rule::declarations,
        cursor: 0,
        depth: 0,
        height: 0,
        recovery: recovery::State::default(),
        is_lenient,
        incomplete: cut_short.or(missing_file),
        arguments: Vec::with_capacity(16),
        statements: Vec::with_capacity(24),
    };
    let mut items = Vec::with_capacity(16);
    while builder.cursor < classes.len() {
        if builder.recovery.is_hopeless() {
            builder.incomplete = builder.diagnostics.failure();
            break;
        }
        builder.run_grammar(&classes);
        match builder.item() {
            Ok(item) => {
                items.extend(item);
                builder.skip_cut_blocks();
            }
            Err(TooDeep(reported)) => {
                builder.incomplete = Some(reported);
                break;
            }
        }
    }
    Ast {
        source,
        tokens: classes.len(),
        items,
        names: builder.names,
        comments,
        macros,
        incomplete: builder.incomplete,
    }
}

/// The one error that ends parsing.
struct TooDeep(Reported);
type Parsed<T> = Result<T, TooDeep>;

/// A list that is seldom long, before it moves to the arena.
type List<T> = SmallVec<[T; 4]>;

/// The start of a pair, with its rule, or the end of one, at a token's number.
#[derive(Clone, Copy)]
struct Event {
    start_of: Option<Rule>,
    at: u32,
}

struct Builder<'s, 'a, 'b> {
    source: &'s str,
    arena: Allocator<'a>,
    diagnostics: &'b mut Diagnostics,
    names: Names<'s>,
    classes: &'b [u8],
    tokens: &'b [Token],
    faults: &'b [(usize, Reported)],
    /// The pairs of the current declarations.
    events: Vec<Event>,
    next_event: usize,
    /// Whether the grammar takes several declarations at a time, or one.
    start_rule: Rule,
    /// The number of the next token.
    cursor: usize,
    /// Skia's parse depth.
    depth: u32,
    /// The height of the expression that was built last.
    height: u32,
    recovery: recovery::State,
    is_lenient: bool,
    incomplete: Option<Reported>,
    /// Stacks on which lists grow before they move to the arena.
    arguments: Vec<&'a Expr<'a>>,
    statements: Vec<Stmt<'a>>,
}

impl Builder<'_, '_, '_> {
    /// Makes sure that the pairs of the declaration at the cursor come next.
    fn run_grammar(&mut self, classes: &str) {
        if self.peek().is_some() {
            return;
        }
        // Pairs are left over if recovery has skipped text that the grammar took as declarations. Such a
        // declaration can reach to the end of the file, so parsing ahead again could take quadratic time.
        if self.next_event < self.events.len() {
            self.start_rule = Rule::declaration;
        }
        let base = self.cursor;
        let pairs = Grammar::parse(self.start_rule, &classes[base..]);
        let tokens = pairs.expect("`stray_global` matches anything").tokens();
        self.events.clear();
        self.events.reserve(tokens.len());
        self.next_event = 0;
        for token in tokens {
            let (rule, is_start, at) = match token {
                pest::Token::Start { rule, pos } => (rule, true, base + pos.pos()),
                pest::Token::End { rule, pos } => (rule, false, base + pos.pos()),
            };
            let rule = match rule {
                // These have pairs only because an atomic rule cannot be silent.
                Rule::common_steps | Rule::common_list | Rule::rare_list | Rule::fields => continue,
                Rule::plain_variables => Rule::variables,
                Rule::plain_statement => match self.classes[at..] {
                    [class::NAME, class::NAME, ..] => Rule::variables,
                    [class::RETURN, ..] => Rule::return_statement,
                    _ => Rule::expression_statement,
                },
                general => general,
            };
            self.events.push(Event { start_of: is_start.then_some(rule), at: at as u32 });
        }
    }

    /// The rule of the pair that starts at the cursor.
    fn peek(&self) -> Option<Rule> {
        self.events.get(self.next_event).filter(|event| event.at as usize == self.cursor)?.start_of
    }

    /// Enters the pair at the cursor, if it is a `rule`.
    fn enter(&mut self, rule: Rule) -> bool {
        let found = self.peek() == Some(rule);
        self.next_event += usize::from(found);
        found
    }

    /// Moves past the end of the pair that was entered last.
    #[inline]
    fn leave(&mut self) {
        let mut open = 1;
        while let Some(event) = self.events.get(self.next_event).filter(|_| open > 0) {
            open += if event.start_of.is_some() { 1 } else { -1 };
            self.cursor = event.at as usize;
            self.next_event += 1;
        }
    }

    fn token(&self) -> Token {
        self.tokens[self.cursor]
    }

    /// The class of the next token; 0 at the end of the text.
    fn class(&self) -> u8 {
        self.classes.get(self.cursor).copied().unwrap_or(0)
    }

    fn bump(&mut self) -> Token {
        let token = self.token();
        self.cursor = self.classes.len().min(self.cursor + 1);
        token
    }

    /// Whether no pair starts or ends before the next token.
    fn is_loose(&self) -> bool {
        self.events.get(self.next_event).is_some_and(|event| event.at as usize > self.cursor)
    }

    /// Takes the next token if it is loose.
    fn take(&mut self) -> bool {
        let is_loose = self.is_loose();
        self.cursor += usize::from(is_loose);
        is_loose
    }

    /// The same for a token of this class.
    fn eat(&mut self, class: u8) -> bool {
        self.class() == class && self.take()
    }

    /// Takes the token that the grammar requires here, or reports the marker that took its place.
    fn expect(&mut self, class: u8) -> Result<(), Reported> {
        if self.eat(class) { Ok(()) } else { Err(self.report_marker()) }
    }

    fn ident(&mut self) -> Result<Ident, Reported> {
        match self.token() {
            Token { value: Value::Name(name), span } if self.eat(class::NAME) => Ok(Ident { name, span }),
            _ => Err(self.report_marker()),
        }
    }

    fn previous_span(&self) -> Span {
        self.tokens[self.cursor.saturating_sub(1)].span
    }

    /// From the start of `first` to the end of the last token taken.
    fn since(&self, first: Span) -> Span {
        Span { start: first.start, end: self.previous_span().end.max(first.start) }
    }

    /// Opens one more construct, as Skia counts them.
    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(self.too_deep()) } else { Ok(()) }
    }

    /// Builds a construct that counts towards the parse depth.
    fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        let built = build(self)?;
        self.depth -= 1;
        Ok(built)
    }
}
