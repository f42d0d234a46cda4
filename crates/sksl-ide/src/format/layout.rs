//! Where lines may and must break. Widths play no part yet.
//!
//! Invariant: it follows from the tokens and comments alone. The exceptions are a matrix that was written
//! on several lines, and a line on which a comment allows a lint; printing keeps both as they were.

use std::ops::Range;

use sksl_syntax::{PieceKind, scan};

use super::tokens::{Comment, Tokens};

/// When a line breaks before a token.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Break {
    /// Only if a comment forces it.
    #[default]
    Never,
    /// If its group does not fit on the line.
    WithGroup,
    /// If the tokens from here to before this one then fit better.
    Fill(usize),
    /// As `Fill`, between the items of a list: also if they fit nowhere.
    Wrap(usize),
    Always,
}

/// What lies before a token.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub breaks: Break,
    /// Whether it is a space, if it is no line break.
    pub is_spaced: bool,
    /// After a line break, the token is indented by `levels` from the line on which this group starts, or else
    /// from the margin.
    pub group: Option<usize>,
    pub levels: usize,
}

/// Tokens that stay on one line if they can.
pub(super) struct Group {
    pub tokens: Range<usize>,
    pub is_forced: bool,
    /// Whether its later lines are level with its first, if it starts that.
    pub hangs: bool,
}

pub(super) struct Layout<'t> {
    pub tokens: &'t Tokens<'t>,
    pub gaps: Vec<Gap>,
    pub groups: Vec<Group>,
}

impl<'t> Layout<'t> {
    pub fn new(tokens: &'t Tokens<'t>) -> Self {
        let mut this = Self { tokens, gaps: vec![Gap::default(); tokens.all.len()], groups: Vec::new() };
        this.statements(0..tokens.end(), 0);
        this.start_line(tokens.end(), 0);
        (1..tokens.end()).for_each(|at| this.keep_apart(at));
        (0..=tokens.end()).for_each(|at| this.keep_allowed_lines(at));
        this
    }

    pub fn start_line(&mut self, at: usize, depth: usize) {
        self.gaps[at] = Gap { breaks: Break::Always, is_spaced: true, group: None, levels: depth };
    }

    pub fn group(&mut self, tokens: Range<usize>) -> usize {
        self.groups.push(Group { tokens, is_forced: false, hangs: false });
        self.groups.len() - 1
    }

    /// Lets the line break before the token `at`, to `levels` further in than the start of `group`.
    pub fn allow_break(&mut self, at: usize, breaks: Break, group: usize, levels: usize) {
        self.gaps[at] = Gap { breaks, group: Some(group), levels, ..self.gaps[at] };
    }

    /// Puts a space between two tokens that would read as others without one, as in `- -x` and `1 .x`.
    fn keep_apart(&mut self, at: usize) {
        let [first, second] = [&self.tokens.all[at - 1], &self.tokens.all[at]];
        let is_plain = |text: &str| matches!(text, "(" | ")" | "[" | "]" | "," | ";");
        if !self.gaps[at].is_spaced && !is_plain(first.text) && !is_plain(second.text) {
            let joined = [first.text, second.text].concat();
            self.gaps[at].is_spaced = scan(&joined, 0).next().is_none_or(|piece| piece.text != first.text)
                || first.kind == PieceKind::Number && second.text.starts_with('.');
        }
    }

    /// A comment that allows a lint covers one line, so the tokens of that line stay together.
    fn keep_allowed_lines(&mut self, at: usize) {
        let tokens = self.tokens;
        let allows =
            |comment: &Comment| comment.text.contains("skslc:") && !comment.text.contains("allow-file");
        let Some(comment) = tokens.comments(at).iter().position(allows) else { return };
        let follows_code =
            at > 0 && tokens.comments(at)[..=comment].iter().all(|comment| comment.breaks == 0);
        let covered = at - usize::from(follows_code);
        let joins = |at: usize| at > 0 && at < tokens.end() && tokens.is_on_same_line(at);
        // A line with many such comments is walked once.
        let is_open = |at: usize| joins(at) && !tokens.comments(at).iter().any(allows);
        let first = (0..=covered).rev().find(|&token| !is_open(token)).unwrap_or(0);
        let end = (covered + 1..)
            .find(|&token| token != at && !is_open(token) || !joins(token))
            .unwrap_or(covered + 1);
        self.gaps[first + 1..end].iter_mut().for_each(|gap| gap.breaks = Break::Never);
        for edge in [first, end].into_iter().filter(|&edge| edge <= tokens.end() && !joins(edge)) {
            if self.gaps[edge].breaks != Break::Never {
                self.gaps[edge].breaks = Break::Always;
            }
        }
    }
}
