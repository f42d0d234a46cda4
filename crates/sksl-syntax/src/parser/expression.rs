//! Expressions: precedence climbing over the grammar's flat operands and operators.
//!
//! Invariant: `depth` moves exactly as in Skia's parser, since its limit decides verdicts.

use super::{Builder, Parsed, TooDeep};
use crate::ast::{Expr, ExprKind, Ident};
use crate::lexer::number;
use crate::lexer::token::{Token, Value, class};
use crate::{BinaryOp, Code, Diagnostic, Span, UnaryOp};

/// The limit on the height of a tree. Skia's depth misses left operands, which later passes recurse into.
const MAX_HEIGHT: u32 = 256;

type Built<'a> = Parsed<&'a Expr<'a>>;

fn starts_suffix(class: u8) -> bool {
    matches!(class, b'(' | b'[' | b'.' | class::DOT_NUMBER | class::INCREMENT)
}

impl<'a> Builder<'_, 'a, '_> {
    fn leaf(&mut self, kind: ExprKind<'a>, span: Span) -> &'a Expr<'a> {
        self.height = 0;
        self.arena.alloc(Expr { kind, span })
    }

    /// A node from `first` to the cursor, above the last expression and others of height `others`.
    #[inline(always)]
    fn node(&mut self, kind: ExprKind<'a>, first: Span, others: u32) -> Built<'a> {
        self.height = self.height.max(others) + 1;
        if self.height > MAX_HEIGHT {
            return Err(self.too_tall());
        }
        Ok(self.arena.alloc(Expr { kind, span: self.since(first) }))
    }

    #[cold]
    fn too_tall(&mut self) -> TooDeep {
        let error = Diagnostic::error(Code::TooDeep, "this expression is too deep")
            .primary(
                self.previous_span(),
                format!("more than {MAX_HEIGHT} operations are applied one after another"),
            )
            .help("move a part into a variable");
        TooDeep(self.diagnostics.error(error))
    }

    /// A whole expression. If it has a syntax error, nothing in it is checked further.
    pub(super) fn full_expression(&mut self) -> Built<'a> {
        let expr = self.expression()?;
        Ok(self.unless_broken(expr))
    }

    pub(super) fn unless_broken(&mut self, expr: &'a Expr<'a>) -> &'a Expr<'a> {
        match self.doubt() {
            Some(reported) => self.leaf(ExprKind::Error(reported), expr.span),
            None => expr,
        }
    }

    /// Reports the marker that stands where an expression should.
    pub(super) fn missing_expression(&mut self) -> &'a Expr<'a> {
        let (span, reported) = (self.token().span, self.report_marker());
        self.leaf(ExprKind::Error(reported), span)
    }

    pub(super) fn expression(&mut self) -> Built<'a> {
        let outer = self.depth;
        let mut left = self.assignment()?;
        while self.eat(b',') {
            self.deepen()?;
            let height = self.height;
            let right = self.assignment()?;
            left = self.node(ExprKind::Binary(BinaryOp::Comma, left, right), left.span, height)?;
        }
        self.depth = outer;
        Ok(left)
    }

    #[inline]
    pub(super) fn assignment(&mut self) -> Built<'a> {
        let left = self.binary(1)?;
        if matches!(self.class(), b'=' | b'?' | class::OPERATOR) {
            self.rest_of_assignment(left)
        } else {
            Ok(left)
        }
    }

    fn rest_of_assignment(&mut self, left: &'a Expr<'a>) -> Built<'a> {
        let height = self.height;
        if let Value::Assign(op) = self.token().value
            && self.take()
        {
            let value = self.nested(Self::assignment)?;
            return self.node(ExprKind::Assign(op, left, value), left.span, height);
        }
        if !self.eat(b'?') {
            return Ok(left);
        }
        self.nested(|this| {
            let then = this.expression()?;
            let height = height.max(this.height);
            let _ = this.expect(b':');
            let otherwise = this.assignment()?;
            this.node(ExprKind::Ternary(this.arena.alloc([left, then, otherwise])), left.span, height)
        })
    }

    /// An operand, and the operators after it that bind at least as tightly as `loosest`.
    #[inline]
    fn binary(&mut self, loosest: u8) -> Built<'a> {
        let left = self.operand()?;
        match self.token().value {
            Value::Binary(op) if op.precedence() >= loosest => self.chain(left, loosest),
            _ => Ok(left),
        }
    }

    fn chain(&mut self, mut left: &'a Expr<'a>, loosest: u8) -> Built<'a> {
        let (outer, mut chain) = (self.depth, u8::MAX);
        while let Value::Binary(op) = self.token().value
            && op.precedence() >= loosest
            && self.take()
        {
            if op.precedence() < chain {
                (self.depth, chain) = (outer, op.precedence());
            }
            self.deepen()?;
            let height = self.height;
            let right = self.binary(chain + 1)?;
            left = self.node(ExprKind::Binary(op, left, right), left.span, height)?;
        }
        self.depth = outer;
        Ok(left)
    }

    fn operand(&mut self) -> Built<'a> {
        let Token { value, span } = self.token();
        let kind = match value {
            Value::Name(name) => Some(ExprKind::Name(name)),
            Value::Int(value) => Some(ExprKind::Int(value)),
            Value::Float(value) => Some(ExprKind::Float(value)),
            _ => None,
        };
        match kind.filter(|_| self.take()) {
            Some(kind) => {
                let term = self.leaf(kind, span);
                self.suffixes(term)
            }
            None => self.other_operand(),
        }
    }

    #[inline(never)]
    fn other_operand(&mut self) -> Built<'a> {
        let (Token { value, span }, class) = (self.token(), self.class());
        if !self.take() {
            // The grammar lets suffixes follow any operand, even one that is missing.
            let missing = self.missing_expression();
            return self.suffixes(missing);
        }
        let op = match value {
            Value::None if class == b'(' => return self.group(span),
            Value::Prefix(op) => op,
            Value::Binary(BinaryOp::Add) => UnaryOp::Plus,
            Value::Binary(BinaryOp::Sub) => UnaryOp::Negate,
            _ => {
                let term = self.term(value, span);
                return self.suffixes(term);
            }
        };
        let operand = self.nested(Self::operand)?;
        self.node(ExprKind::Unary(op, operand), span, 0)
    }

    fn term(&mut self, mut value: Value, span: Span) -> &'a Expr<'a> {
        if let Value::DotNumber = value {
            value = number::read(self.source, span.start as usize, self.diagnostics).0;
        }
        let kind = match value {
            Value::Float(value) => ExprKind::Float(value),
            Value::Bool(value) => ExprKind::Bool(value),
            Value::Invalid(reported) => ExprKind::Error(reported),
            _ => ExprKind::Error(self.report(|this| this.expected("an expression"))),
        };
        self.leaf(kind, span)
    }

    /// What follows the `(` at `open`.
    fn group(&mut self, open: Span) -> Built<'a> {
        let inner = self.nested(Self::expression)?;
        let _ = self.expect(b')');
        let group = self.arena.alloc(Expr { kind: inner.kind, span: self.since(open) });
        self.suffixes(group)
    }

    #[inline]
    fn suffixes(&mut self, base: &'a Expr<'a>) -> Built<'a> {
        if starts_suffix(self.class()) { self.some_suffixes(base) } else { Ok(base) }
    }

    fn some_suffixes(&mut self, mut base: &'a Expr<'a>) -> Built<'a> {
        let outer = self.depth;
        loop {
            let (class, height) = (self.class(), self.height);
            if !(starts_suffix(class) && self.is_loose()) {
                self.depth = outer;
                return Ok(base);
            }
            let Token { value, span } = self.token();
            self.deepen()?;
            let kind = self.nested(|this| {
                this.cursor += 1;
                Ok(match (class, value) {
                    (b'(', _) => ExprKind::Call(base, this.arguments()?),
                    (b'[', _) => ExprKind::Index(base, this.bracketed()?),
                    (b'.', _) => match this.ident() {
                        Ok(name) => ExprKind::Member(base, name),
                        Err(_) if this.is_lenient => ExprKind::Member(
                            base,
                            Ident { name: this.names.intern("", span).0, span: span.after() },
                        ),
                        Err(reported) => ExprKind::Error(reported),
                    },
                    (_, Value::Prefix(UnaryOp::PreIncrement)) => {
                        ExprKind::Unary(UnaryOp::PostIncrement, base)
                    }
                    (_, Value::Prefix(_)) => ExprKind::Unary(UnaryOp::PostDecrement, base),
                    _ => {
                        let span = Span { start: span.start + 1, ..span };
                        let (name, _) = this.names.intern(&this.source[span.range()], span);
                        ExprKind::Member(base, Ident { name, span })
                    }
                })
            })?;
            base = self.node(kind, base.span, height)?;
        }
    }

    fn arguments(&mut self) -> Parsed<&'a &'a [&'a Expr<'a>]> {
        let (first, mut height) = (self.arguments.len(), 0);
        if !self.eat(b')') {
            loop {
                let argument = self.assignment()?;
                self.arguments.push(argument);
                height = height.max(self.height);
                if !self.eat(b',') {
                    break;
                }
            }
            let _ = self.expect(b')');
        }
        self.height = height;
        let arguments = self.arena.copy(&self.arguments[first..]);
        self.arguments.truncate(first);
        Ok(self.arena.alloc(arguments))
    }

    /// What follows a `[`.
    pub(super) fn bracketed(&mut self) -> Parsed<Option<&'a Expr<'a>>> {
        let mut inside = None;
        if !self.eat(b']') {
            inside = Some(self.expression()?);
            let _ = self.expect(b']');
        }
        Ok(inside)
    }
}
