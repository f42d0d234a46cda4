//! The tokens of the preprocessor, by GLSL's rules for line ends and comments.
//!
//! Invariant: white space and comments are tokens too, so the layout survives whatever is expanded.

use sksl_syntax::{PieceKind, Span, scan};

/// Stands for a continued line's break, which does not end a directive or a `//` comment.
pub(super) const SOFT_BREAK: char = '\u{b}';

/// The number of a `#define`.
pub(crate) type MacroId = usize;

/// What a stretch of the expanded text came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    pub definition: MacroId,
    /// The parameter that it is the argument of; none for a whole use of the macro.
    pub parameter: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A macro's name inside that macro's own expansion. It is never expanded.
    SpentWord,
    Number,
    Symbol,
    Space,
    Comment,
    Newline,
    /// A directive that is passed on as it is written.
    Verbatim,
    /// The place of a `#define`. Like those below, it has no text.
    Site(MacroId),
    Open(Origin),
    Close(Origin),
    /// The end of an expansion that is still being read.
    Leave(MacroId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it stands in the spliced text.
    pub at: u32,
}

impl Token<'_> {
    pub fn mark(kind: Kind) -> Self {
        Self { kind, text: "", at: 0 }
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::SpentWord)
    }

    /// Whether a compiler would see it.
    pub fn is_code(&self) -> bool {
        self.is_word() || matches!(self.kind, Kind::Number | Kind::Symbol)
    }

    pub fn is_layout(&self) -> bool {
        matches!(self.kind, Kind::Space | Kind::Comment | Kind::Newline)
    }

    pub fn span(&self) -> Span {
        Span::new(self.at as usize, self.at as usize + self.text.len())
    }
}

/// `tokens` without the layout at both ends.
pub(super) fn trimmed<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let start = tokens.iter().position(|token| !token.is_layout()).unwrap_or(tokens.len());
    let end = tokens.iter().rposition(|token| !token.is_layout()).map_or(start, |last| last + 1);
    &tokens[start..end]
}

/// A source whose lines end in LF, and whose continued lines are joined.
pub(super) struct Spliced {
    pub text: String,
    /// After each place where bytes were dropped: the offset here, and that in the source.
    shifts: Vec<(u32, u32)>,
}

impl Spliced {
    pub fn new(source: &str) -> Self {
        let mut spliced = Self { text: String::with_capacity(source.len()), shifts: vec![(0, 0)] };
        let after_break =
            |text| ["\r\n", "\n", "\r"].into_iter().find_map(|end| str::strip_prefix(text, end));
        let is_boundary = |c: char| c.is_whitespace() || "(){}[];,".contains(c);
        let mut rest = source;
        while let Some(at) = rest.find(['\\', '\r', '\u{feff}', SOFT_BREAK, '\u{c}']) {
            spliced.text += &rest[..at];
            let mut characters = rest[at..].chars();
            let (first, next) = (characters.next(), characters.as_str());
            let (new, after) = match (first, after_break(next)) {
                (Some('\\'), Some(after)) => {
                    let is_soft = spliced.text.ends_with(is_boundary) || after.starts_with(is_boundary);
                    (is_soft.then_some(SOFT_BREAK), after)
                }
                (Some('\\'), None) => (first, next),
                (Some('\r'), _) => (Some('\n'), next.strip_prefix('\n').unwrap_or(next)),
                (Some('\u{feff}'), _) => (None, next),
                _ => (Some(' '), next),
            };
            spliced.text.extend(new);
            rest = after;
            spliced.shifts.push((spliced.text.len() as u32, (source.len() - rest.len()) as u32));
        }
        spliced.text += rest;
        spliced
    }

    /// The place in the source of a `span` of this text.
    pub fn in_source(&self, span: Span) -> Span {
        let moved = |offset: u32| {
            let (here, there) = self.shifts[self.shifts.partition_point(|shift| shift.0 <= offset) - 1];
            there + (offset - here)
        };
        Span { start: moved(span.start), end: moved(span.end) }
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = &text[at..];
        let blanks = rest.len() - rest.trim_start_matches([' ', '\t', '\r', SOFT_BREAK]).len();
        let (kind, length) = match rest.as_bytes() {
            _ if blanks > 0 => (Kind::Space, blanks),
            [b'\n', ..] => (Kind::Newline, 1),
            [b'/', b'/', ..] => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (Kind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
            [b'#', b'#', ..] => (Kind::Symbol, 2),
            _ => {
                let piece = scan(text, at).next()?;
                let kind = match piece.kind {
                    PieceKind::Word => Kind::Word,
                    PieceKind::Number => Kind::Number,
                    PieceKind::Symbol | PieceKind::Comment => Kind::Symbol,
                };
                (kind, piece.span.end as usize - at)
            }
        };
        at += length;
        Some(Token { kind, text: &rest[..length], at: (at - length) as u32 })
    })
}

/// The words, numbers and symbols of a source, in all its branches and directives.
pub(crate) fn code_of(source: &str) -> Vec<String> {
    tokens(&Spliced::new(source).text).filter(Token::is_code).map(|token| token.text.to_owned()).collect()
}
