//! Turns the grammar's markers into messages.
//!
//! Invariant: a statement or declaration gets at most one syntax error, and none if the lexer has
//! already refused a part of it.

use super::{Builder, MAX_DEPTH, Rule, TooDeep};
use crate::lexer::token::{Value, class};
use crate::{Code, Diagnostic, Reported, Span};

#[derive(Default)]
pub(super) struct State {
    /// The first token of the current statement or declaration.
    start: usize,
    /// Its syntax error.
    pub error: Option<Reported>,
    /// The token after the text that the last error skipped.
    resumed: Option<(usize, Reported)>,
    /// The syntax errors so far, reported or not.
    count: u32,
}

impl State {
    /// Whether the text is so far from SkSL that reading on would only take time.
    pub fn is_hopeless(&self) -> bool {
        self.count > 10_000
    }
}

#[cold]
pub(crate) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Code::TooDeep, "this is nested or chained too deeply")
        .primary(span, format!("more than {MAX_DEPTH} constructs are open here"))
        .note(
            "Skia counts each open statement, block, parenthesis and \
             call, and each operator or `else if` of a chain",
        )
        .help("move a part into a variable or a function")
}

impl Builder<'_, '_> {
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
        let same_statement = !self.classes[self.cursor..].iter().any(|class| b";{}".contains(class));
        TooDeep(match is_cut {
            Some(&(_, reported)) if same_statement => reported,
            _ => self.diagnostics.error(too_deep(self.token().span)),
        })
    }

    /// Takes a statement's `;`. One that is only forgotten at the end of a line casts no doubt on the rest.
    pub(super) fn semicolon(&mut self) {
        if !self.eat(b';') {
            let (before, is_line_end) = (self.recovery.error, self.is_line_end());
            self.report_marker();
            if is_line_end {
                self.recovery.error = before;
            }
        }
    }

    fn is_line_end(&self) -> bool {
        let gap = self.source.get(self.previous_span().end as usize..self.token().span.start as usize);
        matches!(self.class(), 0 | b'}') || gap.is_some_and(|gap| gap.contains('\n'))
    }

    /// Reports a syntax error, unless an earlier error explains it.
    #[cold]
    pub(super) fn report(&mut self, describe: impl FnOnce(&Self) -> Diagnostic) -> Reported {
        self.recovery.count += 1;
        let first_fault = self.faults.partition_point(|&(at, _)| at < self.recovery.start);
        let fault = self.faults.get(first_fault).filter(|&&(at, _)| at <= self.cursor);
        let no_progress = self.recovery.resumed.as_ref().filter(|&&(at, _)| at == self.cursor);
        let earlier = self.recovery.error.or(fault.or(no_progress).map(|&(_, reported)| reported));
        let earlier = earlier.or(self.diagnostics.failure().filter(|_| self.diagnostics.is_full()));
        let reported = earlier.unwrap_or_else(|| {
            let error = describe(self);
            self.diagnostics.error(error)
        });
        self.recovery.error = Some(reported);
        reported
    }

    /// Reports the marker at the cursor, and moves past the text that it skipped.
    #[cold]
    pub(super) fn report_marker(&mut self) -> Reported {
        let marker = self.peek();
        let reported = self.report(|builder| builder.describe(marker));
        let first = self.cursor;
        if marker.is_some_and(|marker| self.enter(marker)) {
            self.leave();
        }
        // The text that was skipped may have declared any of its names.
        for token in &self.tokens[first..self.cursor] {
            if let Value::Name(name) = token.value {
                self.names.set_excuse(name, reported);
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
            Some(Rule::missing_semicolon | Rule::missing_separator) => self.missing_token(";"),
            Some(Rule::missing_colon) => self.missing_token(":"),
            Some(Rule::missing_close_paren | Rule::unclosed_header | Rule::unclosed_layout) => {
                self.missing_token(")")
            }
            Some(Rule::missing_close_bracket) => self.missing_token("]"),
            Some(Rule::missing_close_brace) => self.missing_token("}"),
            Some(Rule::missing_open_paren) => self.expected("`(`"),
            Some(Rule::missing_open_brace) => self.expected("`{`"),
            Some(Rule::missing_body) => self.expected("`{` or `;`"),
            Some(Rule::missing_while) => self.expected("`while`"),
            Some(Rule::missing_expression) => self.expected("an expression"),
            Some(Rule::missing_integer) => self.expected("an integer literal"),
            Some(Rule::missing_type) => self.expected("a type"),
            Some(Rule::missing_case) => self.expected("`case` or `default`"),
            Some(Rule::missing_name)
                if matches!(self.class(), class::MODIFIER | class::LAYOUT | b'A'..=b'Z') =>
            {
                self.expected("a name").note(format!("`{}` is a keyword", &self.source[here.range()]))
            }
            Some(Rule::missing_name) => self.expected("a name"),
            Some(Rule::missing_statement | Rule::stray_statement) => self.expected("a statement"),
            Some(Rule::stray_field) => self.expected("a field"),
            Some(Rule::brace_initializer) => {
                error("SkSL has no brace initializers", "expected an expression")
                    .help("call a constructor, as in `float2(1, 2)` or `float[2](1, 2)`")
            }
            Some(Rule::local_struct) => {
                error("a struct cannot be declared inside a function", "declared here")
                    .help("move it above the function")
            }
            _ => self.expected("a declaration"),
        }
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let here = self.token().span;
        let found = match self.class() {
            0 => "the end of the file".to_owned(),
            _ => format!("`{}`", &self.source[here.range()]),
        };
        Diagnostic::error(Code::Syntax, format!("expected {what}, found {found}"))
            .primary(here, format!("expected {what}"))
    }

    /// A missing closer. Where the next token is on a later line, the fault lies at the end of this one.
    fn missing_token(&self, token: &str) -> Diagnostic {
        let mut error = self.expected(&format!("`{token}`"));
        if self.is_line_end() {
            let after = self.previous_span().after();
            error.labels[0].span = after;
            error = error.suggest(format!("add `{token}`"), [(after, token.to_owned())]);
        }
        error
    }
}
