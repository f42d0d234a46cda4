//! The edits of one pass. Whatever no edit touches keeps its layout and its comments.
//!
//! Invariant: a pass rewrites from the inside out. [`Rewriter::text`] has the edits so far, so new text that is
//! made from it takes them over, and replaces them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use sksl_syntax::ast::{Stmt, StmtKind, Variables};
use sksl_syntax::edits::{as_operand, indent_before, removal, with_comments_above};
use sksl_syntax::{Span, scan};

use super::model::{Node, Program, extent_of};
use super::port::Port;

/// One level of indentation in new code.
pub(crate) const INDENT: &str = "    ";

pub(crate) struct Rewriter<'a, 'p> {
    program: &'a Program<'a>,
    pub port: &'p mut Port,
    /// By their place, and then in the order in which they were made.
    edits: BTreeMap<(Span, usize), String>,
    count: usize,
}

impl<'a, 'p> Rewriter<'a, 'p> {
    pub fn new(program: &'a Program<'a>, port: &'p mut Port) -> Self {
        Self { program, port, edits: BTreeMap::new(), count: 0 }
    }

    /// How many edits have been made, and the text after them.
    pub fn finish(self) -> (usize, String) {
        (self.count, self.apply(Span::new(0, self.program.text.len()), self.edits.iter()))
    }

    fn apply<'e>(&self, span: Span, edits: impl Iterator<Item = (&'e (Span, usize), &'e String)>) -> String {
        let (mut text, mut done) = (String::new(), span.start);
        for (&(edit, _), new) in edits {
            // Only the blanks around two removals can overlap.
            append(&mut text, self.program.at(Span { start: done, end: edit.start.max(done) }));
            append(&mut text, new);
            done = done.max(edit.end);
        }
        append(&mut text, self.program.at(Span { start: done.min(span.end), ..span }));
        text
    }

    /// The edits in `span`, but for the insertions at its ends.
    fn inside(&self, span: Span) -> impl Iterator<Item = (&(Span, usize), &String)> {
        let edits = self.edits.range((span.before(), usize::MAX)..);
        edits
            .take_while(move |((edit, _), _)| edit.start < span.end)
            .filter(move |(key, _)| span.contains(key.0))
    }

    /// The text of `span`, as it has been rewritten so far.
    pub fn text(&self, span: Span) -> String {
        self.apply(span, self.inside(span))
    }

    /// That of `expr`, in parentheses unless it needs none as an operand.
    pub fn operand(&self, expr: Node) -> String {
        as_operand(&self.text(expr.span))
    }

    /// That of `expr` as an argument, without the parentheses that it no longer needs.
    pub fn argument(&self, expr: Node) -> String {
        unparenthesised(self.text(expr.span))
    }

    /// Those of `exprs` as a list of arguments.
    pub fn arguments(&self, exprs: &[Node]) -> String {
        Vec::from_iter(exprs.iter().map(|expr| self.argument(expr))).join(", ")
    }

    pub fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.overwrite(Span::at(at), text.into());
    }

    /// Replaces `span` with `text`, and with it all its comments.
    pub fn overwrite(&mut self, span: Span, text: String) {
        for key in Vec::from_iter(self.inside(span).map(|(&key, _)| key)) {
            self.edits.remove(&key);
        }
        self.count += 1;
        self.edits.insert((span, self.count), text);
    }

    /// Replaces `span` with `text`. The comments that `text` lacks go before it.
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        let text = text.into();
        let comments = self.program.comments_in(span).iter().map(|&comment| self.program.at(comment));
        let kept = |comment: &str| match comment.starts_with("//") {
            true => format!("{comment}\n{}", self.indent_at(span.start)),
            false => format!("{comment} "),
        };
        let mut lost = String::new();
        let mut comments = comments.peekable();
        if comments.peek().is_some() {
            let present = FxHashSet::from_iter(scan(&text, 0).map(|piece| piece.text));
            lost.extend(comments.filter(|comment| !present.contains(comment)).map(kept));
        }
        self.overwrite(span, lost + &text);
    }

    /// Removes `span`, and its line if it has that to itself.
    pub fn remove(&mut self, span: Span) {
        self.overwrite(removal(self.program.text, span).0, String::new());
    }

    /// Removes the item of this number, and the comments and the blank line that belong to it.
    pub fn remove_item(&mut self, number: usize) {
        let extent = self.program.extents[number];
        let mut span = removal(self.program.text, Span { start: self.start_of_item(number), ..extent }).0;
        let (before, after) =
            (&self.program.text[..span.start as usize], &self.program.text[span.end as usize..]);
        span.end += u32::from((before.is_empty() || before.ends_with("\n\n")) && after.starts_with('\n'));
        self.overwrite(span, String::new());
    }

    /// Writes `before` and `after` around `span`.
    pub fn wrap(&mut self, span: Span, before: &str, after: &str) {
        self.overwrite(span, format!("{before}{}{after}", self.text(span)));
    }

    /// Makes `expr` the argument of `function`.
    pub fn call_on(&mut self, expr: Node, function: impl std::fmt::Display) {
        self.overwrite(expr.span, format!("{function}({})", self.argument(expr)));
    }

    /// The white space at the start of the line that `at` lies in.
    pub fn indent_at(&self, at: u32) -> &'a str {
        let text = self.program.text;
        let line = &text[text[..at as usize].rfind('\n').map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// What goes between the statement at `at` and a new one beside it.
    pub fn separator(&self, at: u32) -> String {
        indent_before(self.program.text, at).map_or(" ".to_owned(), |indent| format!("\n{indent}"))
    }

    /// Replaces `stmt` with several statements, in braces if it is the whole body of a branch or a loop.
    pub fn replace_statement(&mut self, stmt: &Stmt, statements: &[String]) {
        if self.is_bare_body(stmt) && statements.len() != 1 {
            self.replace_with_block(stmt, statements);
        } else {
            self.replace(stmt.span, statements.join(&self.separator(stmt.span.start)));
        }
    }

    /// Replaces `stmt` with a block of statements.
    pub fn replace_with_block(&mut self, stmt: &Stmt, statements: &[String]) {
        let outer = self.separator(stmt.span.start);
        let inner = if outer == " " { outer.clone() } else { format!("{outer}{INDENT}") };
        let indented = Vec::from_iter(statements.iter().map(|it| it.replace('\n', &format!("\n{INDENT}"))));
        self.overwrite(stmt.span, format!("{{{inner}{}{outer}}}", indented.join(&inner)));
    }

    pub fn is_bare_body(&self, stmt: &Stmt) -> bool {
        let owner = self.program.owner(stmt.span);
        owner.is_some_and(|owner| !matches!(owner.kind, StmtKind::Block(_) | StmtKind::Switch(..)))
    }

    /// Puts `statements` first in the block that has this `body` and starts with the `brace`.
    pub fn start_block_with(&mut self, brace: Span, body: &[Stmt], statements: &[String]) {
        let gap = body.first().map_or(" ".to_owned(), |first| self.separator(first.span.start));
        // A comment after the brace stays on that line.
        let first = body.first().map_or(brace.end, |first| first.span.start);
        let comments = self.program.comments_in(Span { start: brace.end, end: first }).iter();
        let beside = comments.take_while(|it| gap != " " && !self.program.at(brace.to(**it)).contains('\n'));
        self.insert(
            beside.last().unwrap_or(&brace).end,
            String::from_iter(statements.iter().flat_map(|it| [&*gap, it])),
        );
    }

    /// Puts `statements` last in the block that has this `body` and ends with the `brace`.
    pub fn end_block_with(&mut self, brace: Span, body: &[Stmt], statements: &[String]) {
        let (at, indent, end) = match indent_before(self.program.text, brace.start) {
            Some(outer) => {
                let inner = body.last().map_or(INDENT, |last| self.indent_at(last.span.start));
                (brace.start - outer.len() as u32, inner, "\n")
            }
            None => (brace.start, "", " "),
        };
        self.insert(at, String::from_iter(statements.iter().flat_map(|it| [indent, it, end])));
    }

    /// Ends the local declaration `all` after its declarator `number`, and puts `statements` there.
    pub fn follow_declarator(&mut self, all: &Variables, number: usize, statements: &[String]) {
        let is_last = number + 1 == all.declarators.len();
        let end = extent_of(&all.declarators[number]).end;
        let gap = self.separator(all.modifiers.span.start);
        let mut text = format!(";{gap}{}", statements.join(&gap));
        if !is_last {
            let head = Span { end: all.declarators[0].name.span.start, ..all.modifiers.span };
            text += &format!("{gap}{} ", self.text(head).trim_end());
        }
        let mut token = self.program.token_after(end, if is_last { ";" } else { "," });
        token.end += u32::from(!is_last && self.program.text[token.end as usize..].starts_with(' '));
        self.overwrite(token, text);
    }

    /// Where the item of this number starts, with the comments above it. One at the very top is about the file.
    pub fn start_of_item(&self, number: usize) -> u32 {
        let Program { text, ast, extents, .. } = self.program;
        let start = with_comments_above(text, &ast.comments, extents[number].start);
        if text[..start as usize].trim().is_empty() { extents[number].start } else { start }
    }

    /// Puts whole `lines` above the item that `place` lies in.
    pub fn insert_above(&mut self, place: Span, lines: &str) {
        let start = self.start_of_item(self.program.item_at(place));
        match indent_before(self.program.text, start) {
            Some(indent) => self.insert(start - indent.len() as u32, lines),
            None => self.insert(start, format!("\n{lines}")),
        }
    }

    /// The name of a helper for the code at `place`. Its `definition`, with `$` for that name, is added above
    /// its first user. Helpers that want one name are overloads.
    pub fn helper(&mut self, place: Span, wanted: &str, definition: &str) -> String {
        let name = self.port.name(wanted);
        let definition = definition.replace('$', &name);
        if self.port.helpers.insert(definition.clone()) {
            self.insert_above(place, &format!("{definition}\n\n"));
        }
        name
    }
}

/// Adds `new` to `text`, so that no two tokens run together.
pub(crate) fn append(text: &mut String, new: &str) {
    if let (Some(last), Some(first)) = (text.chars().next_back(), new.chars().next()) {
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if is_word(last) && is_word(first)
            || matches!((last, first), ('+', '+') | ('-', '-') | ('/', '/' | '*'))
        {
            text.push(' ');
        }
    }
    *text += new;
}

/// The expression `text` without parentheses around it, unless an argument needs them.
pub(crate) fn unparenthesised(text: String) -> String {
    let inner = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inner
        .filter(|inner| is_one_argument(inner))
        .map(|inner| inner.trim_matches(' ').to_owned())
        .unwrap_or(text)
}

/// Whether the brackets of `text` pair up, and no comma or comment stands outside them.
fn is_one_argument(text: &str) -> bool {
    let mut depth = 0;
    scan(text, 0).all(|piece| {
        depth += i32::from(matches!(piece.text, "(" | "[")) - i32::from(matches!(piece.text, ")" | "]"));
        depth > 0 || depth == 0 && piece.text != "," && !piece.text.starts_with("//")
    })
}
