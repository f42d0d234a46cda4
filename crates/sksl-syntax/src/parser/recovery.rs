//! Turns the grammar's markers into messages.
//!
//! Invariant: a statement or declaration gets at most one syntax error, and none if the lexer has
//! already refused a part of it.

use super::builder::{BOUNDARIES, Builder, Parsed, TooDeep};
use crate::ast::Ident;
use crate::depth::{MAX_DEPTH, too_deep};
use crate::grammar::{Rule, class};
use crate::lexer::token::{Token, Value};
use crate::{Code, Diagnostic, LEADING_KEYWORDS, Reported, closest};

/// The most tokens that one error searches for a bracket.
const MAX_SEARCHED: usize = 20_000;

impl Builder<'_, '_, '_> {
    /// Takes the token that the grammar requires here, or reports the marker that took its place.
    pub(super) fn expect(&mut self, class: u8) -> Result<(), Reported> {
        if self.eat(class) { Ok(()) } else { Err(self.report_marker()) }
    }

    /// Does the same for the last token of a pair, and leaves that.
    pub(super) fn close(&mut self, class: u8) {
        let _ = self.expect(class);
        self.leave();
    }

    pub(super) fn ident(&mut self) -> Result<Ident, Reported> {
        match self.token() {
            Token { value: Value::Name(name), span } if self.eat(class::NAME) => Ok(Ident { name, span }),
            _ => Err(self.report_marker()),
        }
    }

    /// Opens one more construct, as Skia counts them.
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(self.too_deep()) } else { Ok(()) }
    }

    /// Builds a construct that counts towards the parse depth.
    pub(super) fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        let built = build(self)?;
        self.depth -= 1;
        Ok(built)
    }

    /// The syntax error of the current statement or declaration, which a lenient parse overlooks.
    pub(super) fn current_error(&self) -> Option<Reported> {
        self.recovery.error.filter(|_| !self.is_lenient)
    }

    /// Starts a statement or declaration, which may have a syntax error of its own.
    pub(super) fn begin_unit(&mut self) {
        self.recovery.start = self.cursor;
        self.recovery.error = None;
    }

    #[cold]
    pub(super) fn too_deep(&mut self) -> TooDeep {
        // The lexer may have cut the tokens short for the same reason.
        let is_cut =
            self.faults.last().filter(|&&(at, _)| at == self.classes.len() && self.incomplete.is_some());
        let same_statement = !self.classes[self.cursor..].iter().any(|class| BOUNDARIES.contains(class));
        TooDeep(match is_cut {
            Some(&(_, reported)) if same_statement => reported,
            _ => self.diagnostics.error(too_deep(self.token().span)),
        })
    }

    /// The number of the first `}` from `first` on that no `{` there opens.
    pub(super) fn surplus_brace(&self, first: usize) -> Option<usize> {
        let mut depth = 0;
        let found = self.classes[first..].iter().take(MAX_SEARCHED).position(|&class| {
            depth += i32::from(class == class::L_BRACE) - i32::from(class == class::R_BRACE);
            depth < 0
        });
        found.map(|distance| first + distance)
    }

    /// Moves past what is left of the blocks that were ended early.
    pub(super) fn skip_cut_blocks(&mut self) {
        while self.recovery.cut_blocks > 0 {
            self.recovery.cut_blocks -= 1;
            self.cursor = self.surplus_brace(self.cursor).map_or(self.cursor, |at| at + 1);
        }
    }

    /// Takes a statement's `;`. One that is only forgotten at the end of a line does not break the rest.
    pub(super) fn semicolon(&mut self) {
        if !self.eat(class::SEMICOLON) {
            let (before, is_line_end) = (self.recovery.error, self.is_line_end());
            self.report_marker();
            if is_line_end {
                self.recovery.error = before;
            }
        }
    }

    fn is_line_end(&self) -> bool {
        let gap = self.source.get(self.previous_span().end as usize..self.token().span.start as usize);
        matches!(self.class(), class::END | class::R_BRACE) || gap.is_some_and(|gap| gap.contains('\n'))
    }

    /// Reports a syntax error, unless an earlier error explains it.
    #[cold]
    pub(super) fn report(&mut self, describe: impl FnOnce(&Self) -> Diagnostic) -> Reported {
        self.recovery.count += 1;
        let first_fault = self.faults.partition_point(|&(at, _)| at < self.recovery.start);
        let fault = self.faults.get(first_fault).filter(|&&(at, _)| at <= self.cursor);
        let no_progress = self.recovery.resumed.as_ref().filter(|&&(at, _)| at == self.cursor);
        let earlier = self.recovery.error.or(fault.or(no_progress).map(|&(_, reported)| reported));
        let earlier = earlier.or_else(|| self.macro_call()).or(self.diagnostics.overflow());
        let reported = earlier.unwrap_or_else(|| {
            let error = describe(self);
            self.diagnostics.error(error)
        });
        self.recovery.error = Some(reported);
        reported
    }

    /// The error of the macro that the current statement starts by calling, which may stand for anything.
    fn macro_call(&self) -> Option<Reported> {
        let Value::Name(name) = self.tokens[self.recovery.start].value else { return None };
        self.names
            .poisoned_by(name)
            .filter(|_| self.classes.get(self.recovery.start + 1) == Some(&class::L_PAREN))
    }

    /// Reports the marker at the cursor, and moves past the text that it skipped.
    #[cold]
    pub(super) fn report_marker(&mut self) -> Reported {
        let marker = self.peek();
        let reported = self.report(|builder| builder.describe(marker));
        let first = self.cursor;
        if marker.is_some() {
            self.skip_pair();
        }
        // The text that was skipped may have declared any of its names.
        for token in &self.tokens[first..self.cursor] {
            if let Value::Name(name) = token.value {
                self.names.poison(name, reported);
            }
        }
        self.recovery.resumed = Some((self.cursor, reported));
        reported
    }

    fn describe(&self, marker: Option<Rule>) -> Diagnostic {
        let here = self.token().span;
        let error =
            |message: &str, label: &str| Diagnostic::error(Code::Syntax, message).primary(here, label);
        match marker {
            Some(Rule::missing_semicolon | Rule::missing_separator) => self.missing_semicolon(),
            Some(Rule::missing_colon) => self.missing_token(":"),
            Some(Rule::missing_close_paren | Rule::unclosed_header | Rule::unclosed_layout) => {
                self.missing_closer(class::L_PAREN, class::R_PAREN)
            }
            Some(Rule::missing_close_bracket) => self.missing_closer(class::L_BRACKET, class::R_BRACKET),
            Some(Rule::missing_close_brace) if self.surplus_brace(self.cursor).is_some() => {
                error("a function cannot be defined inside another", "defined here")
                    .help("move it above the other function")
            }
            Some(Rule::missing_close_brace) => self.missing_closer(class::L_BRACE, class::R_BRACE),
            Some(Rule::missing_open_paren) => self.expected("`(`"),
            Some(Rule::missing_open_brace) => self.expected("`{`"),
            Some(Rule::missing_body) => self.expected("`{` or `;`"),
            Some(Rule::missing_while) => self.expected("`while`"),
            Some(Rule::missing_expression) => self.expected("an expression"),
            Some(Rule::missing_integer) => self.expected("an integer literal"),
            Some(Rule::missing_type) => self.expected("a type"),
            Some(Rule::missing_case) => self.expected("`case` or `default`"),
            Some(Rule::missing_name)
                if matches!(self.class(), class::MODIFIER | class::LAYOUT | class::IF..=class::STRUCT) =>
            {
                self.expected("a name")
                    .help(format!("`{}` is a keyword; choose another name", &self.source[here.range()]))
            }
            Some(Rule::missing_name) => self.expected("a name"),
            Some(Rule::stray_statement) if self.class() == class::ELSE => {
                error("this `else` follows no `if`", "expected a statement")
                    .help("check the `if` before it for a stray `;` or missing braces")
            }
            Some(Rule::missing_statement | Rule::stray_statement) => self.expected("a statement"),
            Some(Rule::stray_field) => self.expected("a field"),
            Some(Rule::braced_values) => error("SkSL has no lists in braces", "expected an expression")
                .help("call a constructor, as in `float2(1, 2)`"),
            Some(Rule::local_struct) => {
                error("a struct cannot be declared inside a function", "declared here")
                    .help("move it above the function")
            }
            // What is left is `stray_global` or `missing_declaration`.
            _ if self.class() == class::R_BRACE => error("this `}` closes nothing", "expected a declaration")
                .help("remove it, or add the `{` that is missing before it"),
            _ => self
                .expected("a declaration")
                .note("only variables, structs and functions stand outside a function"),
        }
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let here = self.token().span;
        let found = match self.class() {
            class::END => "the end of the file".to_owned(),
            _ => format!("`{}`", &self.source[here.range()]),
        };
        Diagnostic::error(Code::Syntax, format!("expected {what}, found {found}"))
            .primary(here, format!("expected {what}"))
    }

    /// A missing `;`, or what looks like one because the statement started wrongly.
    fn missing_semicolon(&self) -> Diagnostic {
        let (first, taken) =
            (self.tokens[self.recovery.start].span, &self.classes[self.recovery.start..self.cursor]);
        let word = &self.source[first.range()];
        match closest(word, LEADING_KEYWORDS).filter(|_| taken.len() <= 2 && !self.is_line_end()) {
            Some(meant) if matches!(taken, [class::NAME] | [class::NAME, class::NAME]) => {
                Diagnostic::error(Code::Syntax, format!("expected a keyword or a type, found `{word}`"))
                    .primary(first, "not a keyword")
                    .did_you_mean(first, meant)
            }
            _ if matches!(taken, [.., class::NAME, class::NAME]) && self.class() == class::L_PAREN => self
                .missing_token(";")
                .help("declare functions outside other functions, and variables as `T name = T(...)`"),
            _ => self.missing_token(";"),
        }
    }

    fn follows_cast(&self) -> bool {
        let is_operand = matches!(self.class(), class::NAME | class::LITERAL) && !self.is_line_end();
        is_operand
            && matches!(self.classes[..self.cursor], [.., before, class::L_PAREN, class::NAME, class::R_PAREN] if before != class::NAME)
    }

    /// A missing bracket, with the one that it should close. The fix closes all of its sort that are open.
    fn missing_closer(&self, open: u8, close: u8) -> Diagnostic {
        let (mut depth, mut openers) = (0, Vec::new());
        for (&class, token) in self.classes[..self.cursor].iter().zip(self.tokens).rev().take(MAX_SEARCHED) {
            match class {
                _ if class == close => depth += 1,
                _ if class == open && depth > 0 => depth -= 1,
                _ if class == open => openers.push(token.span),
                class::L_BRACE | class::R_BRACE => break,
                class::SEMICOLON if open != class::L_BRACE && !openers.is_empty() => break,
                _ => {}
            }
        }
        let mut error = self.missing_token(&char::from(close).to_string());
        for edit in error.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.text = edit.text.repeat(openers.len().max(1));
        }
        openers.iter().take(1).fold(error, |error, &span| error.secondary(span, "to close this"))
    }

    /// A missing closer. Where the next token is on a later line, the fault lies at the end of this one.
    fn missing_token(&self, token: &str) -> Diagnostic {
        let mut error = self.expected(&format!("`{token}`"));
        if self.follows_cast() {
            return error
                .help("SkSL has no casts in parentheses; convert with a constructor, as in `float(x)`");
        }
        if self.is_line_end() || self.class() == class::SEMICOLON {
            let after = self.previous_span().after();
            if self.is_line_end() {
                error.labels[0].span = after;
            }
            error = error.suggest(format!("add `{token}`"), [(after, token.to_owned())]);
        }
        error
    }
}
