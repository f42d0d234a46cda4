//! The lines of declarations and statements.
//!
//! Invariant: the text parses, so brackets pair up and nesting is bounded. Each method lays out all but the
//! gap before its first token, and returns the number of the token after its last.

use std::ops::Range;

use super::layout::{Break, Gap, Layout};
use super::tokens::operands_of;

impl Layout<'_> {
    pub fn statements(&mut self, range: Range<usize>, depth: usize) {
        let mut at = range.start;
        while at < range.end {
            // A `;` after a block is an empty statement, but reads as the block's end.
            if self.tokens.text(at) == ";" && at > range.start {
                self.gaps[at].levels = depth;
            } else {
                self.start_line(at, depth);
            }
            at = self.statement(at, depth);
        }
    }

    fn statement(&mut self, at: usize, depth: usize) -> usize {
        match self.tokens.text(at) {
            "{" => self.block(at, depth, Self::statements),
            "if" => {
                let header = self.header(at, depth);
                let end = self.body(at, header, depth);
                if self.tokens.text(end) != "else" {
                    return end;
                }
                self.after_body(header, end, depth);
                if self.tokens.text(end + 1) == "if" {
                    self.beside(end + 1, depth);
                    return self.statement(end + 1, depth);
                }
                self.body(end, end + 1, depth)
            }
            "for" | "while" => {
                let header = self.header(at, depth);
                self.body(at, header, depth)
            }
            "do" => {
                let end = self.body(at, at + 1, depth);
                self.after_body(at + 1, end, depth);
                let semicolon = self.header(end, depth);
                self.gaps[semicolon].levels = depth;
                semicolon + 1
            }
            "switch" => {
                let brace = self.header(at, depth);
                self.beside(brace, depth);
                self.block(brace, depth, Self::cases)
            }
            first if first.starts_with('#') => {
                let end = at + 1 + operands_of(first);
                (at + 1..end).for_each(|operand| self.beside(operand, depth + 1));
                end
            }
            _ => self.simple(at, depth),
        }
    }

    /// Puts the token `at` on the line of the one before it.
    fn beside(&mut self, at: usize, depth: usize) {
        self.gaps[at] = Gap { breaks: Break::Never, is_spaced: true, group: None, levels: depth };
    }

    fn block(&mut self, open: usize, depth: usize, inside: fn(&mut Self, Range<usize>, usize)) -> usize {
        let close = self.tokens.partner(open);
        inside(self, open + 1..close, depth + 1);
        self.start_line(close, depth);
        if close == open + 1 && self.tokens.comments(close).is_empty() {
            self.gaps[close] = Gap::default();
        }
        close + 1
    }

    /// A keyword and its parentheses.
    fn header(&mut self, keyword: usize, depth: usize) -> usize {
        self.beside(keyword + 1, depth + 1);
        self.brackets(keyword + 1);
        self.tokens.partner(keyword + 1) + 1
    }

    /// The statement at `at`, which the one at `keyword` controls.
    fn body(&mut self, keyword: usize, at: usize, depth: usize) -> usize {
        match self.tokens.text(at) {
            "{" => {
                self.beside(at, depth);
                self.statement(at, depth)
            }
            "if" | "for" | "while" | "do" | "switch" => {
                self.start_line(at, depth + 1);
                self.statement(at, depth + 1)
            }
            first => {
                let end = self.statement(at, depth + 1);
                let group = self.group(keyword..end);
                self.gaps[at].is_spaced = first != ";";
                self.allow_break(at, Break::WithGroup, group, 1);
                end
            }
        }
    }

    /// The `else` or `while` at `at`, after the statement at `body`.
    fn after_body(&mut self, body: usize, at: usize, depth: usize) {
        if self.tokens.text(body) == "{" { self.beside(at, depth) } else { self.start_line(at, depth) }
    }

    fn cases(&mut self, range: Range<usize>, depth: usize) {
        let tokens = self.tokens;
        let is_label = |&at: &usize| matches!(tokens.text(at), "case" | "default");
        let starts = Vec::from_iter(tokens.outermost(range.clone()).filter(is_label).chain([range.end]));
        for pair in starts.windows(2) {
            let (label, end, mut open) = (pair[0], pair[1], 1);
            let ends_label = |&at: &usize| {
                open += i32::from(tokens.text(at) == "?") - i32::from(tokens.text(at) == ":");
                open == 0
            };
            let colon = tokens.outermost(label..end).find(ends_label).unwrap_or(label);
            self.start_line(label, depth);
            self.keyword_and_value(label..colon);
            let mut body = colon + 1;
            if tokens.text(body) == "{" {
                self.beside(body, depth);
                body = self.statement(body, depth);
            }
            self.statements(body..end, depth + 1);
        }
    }

    /// A declaration, an expression or a jump.
    fn simple(&mut self, at: usize, depth: usize) -> usize {
        let tokens = self.tokens;
        let is_end = |&at: &usize| matches!(tokens.text(at), ";" | "{");
        let end = tokens.outermost(at..tokens.end()).find(is_end).unwrap_or(tokens.end() - 1);
        self.keyword_and_value(at..end);
        if tokens.text(end) != "{" {
            if end > at {
                self.gaps[end].levels = depth + 1;
            }
            return end + 1;
        }
        self.beside(end, depth);
        let after = self.block(end, depth, Self::statements);
        if tokens.text(end.wrapping_sub(1)) == ")" {
            return after;
        }
        // The variables of a struct or an interface block.
        self.beside(after, depth);
        self.gaps[after].is_spaced = tokens.text(after) != ";";
        self.simple(after, depth)
    }

    fn keyword_and_value(&mut self, range: Range<usize>) {
        let group = self.group(range.clone());
        let has_keyword = range.len() > 1 && matches!(self.tokens.text(range.start), "return" | "case");
        let value = range.start + usize::from(has_keyword);
        if has_keyword {
            self.gaps[value].is_spaced = true;
            self.allow_break(value, Break::Never, group, 1);
        }
        self.expression(value..range.end, group);
    }
}
