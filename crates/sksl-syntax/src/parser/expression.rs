//! Expressions: a Pratt pass over the flat run of operands and operators. Names, literals and infix operators have
//! no pair, since one would say no more than their token does.
//!
//! Invariant: `depth` moves exactly as in Skia's parser, since its limit decides verdicts.

use super::builder::{Builder, Parsed, TooDeep};
use crate::ast::{Expr, ExprKind, Ident};
use crate::grammar::{Rule, class};
use crate::lexer::number;
use crate::lexer::token::{Token, Value};
use crate::{BinaryOp, Code, Diagnostic, Span, UnaryOp};

/// The limit on the height of a tree. Skia's depth misses left operands, which later passes recurse into.
const MAX_HEIGHT: u32 = 256;

type Built<'a> = Parsed<&'a Expr<'a>>;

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

    /// `expr`, unless its statement has a syntax error. Then nothing in it is checked further.
    pub(super) fn unless_broken(&mut self, expr: &'a Expr<'a>) -> &'a Expr<'a> {
        match self.current_error() {
            Some(reported) => self.leaf(ExprKind::Error(reported), expr.span),
            None => expr,
        }
    }

    /// Reports the marker that stands where an expression should.
    pub(super) fn missing_expression(&mut self) -> &'a Expr<'a> {
        let span = self.token().span;
        let reported = self.report_marker();
        self.leaf(ExprKind::Error(reported), span)
    }

    pub(super) fn expression(&mut self) -> Built<'a> {
        let outer = self.depth;
        let mut left = self.assignment()?;
        while self.eat(class::COMMA) {
            self.deepen()?;
            let height = self.height;
            let right = self.assignment()?;
            left = self.node(ExprKind::Binary(BinaryOp::Comma, left, right), left.span, height)?;
        }
        self.depth = outer;
        Ok(left)
    }

    /// All up to the next comma. Assignments and `?:` bind loosest, and to the right.
    #[inline(always)]
    pub(super) fn assignment(&mut self) -> Built<'a> {
        match (self.peek(), self.classes.get(self.cursor + 1)) {
            // Half of all are one name or literal.
            (None, Some(&(class::COMMA | class::R_PAREN | class::SEMICOLON))) => Ok(self.atom()),
            _ => self.operations(),
        }
    }

    #[inline(never)]
    fn operations(&mut self) -> Built<'a> {
        let left = self.binary(1)?;
        let height = self.height;
        match self.token().value {
            Value::Assign(op) if self.eat(self.class()) => {
                let value = self.nested(Self::assignment)?;
                self.node(ExprKind::Assign(op, left, value), left.span, height)
            }
            _ if self.peek() == Some(Rule::conditional) => self.conditional(left),
            _ => Ok(left),
        }
    }

    #[inline(never)]
    fn conditional(&mut self, test: &'a Expr<'a>) -> Built<'a> {
        let test_height = self.height;
        self.enter(Rule::conditional);
        self.bump();
        self.nested(|this| {
            let then = this.expression()?;
            let height = test_height.max(this.height);
            this.close(class::COLON);
            let otherwise = this.assignment()?;
            this.node(ExprKind::Ternary(this.arena.alloc([test, then, otherwise])), test.span, height)
        })
    }

    /// An operand, and the operators after it that bind at least as tightly as `loosest`.
    fn binary(&mut self, loosest: u8) -> Built<'a> {
        let mut left = self.operand()?;
        let outer = self.depth;
        // Skia counts a chain of operators of one precedence as open, until a looser one follows.
        let mut chain = u8::MAX;
        while let Value::Binary(op) = self.token().value
            && op.precedence() >= loosest
            && self.eat(self.class())
        {
            if op.precedence() < chain {
                self.depth = outer;
                chain = op.precedence();
            }
            self.deepen()?;
            let height = self.height;
            let right = self.binary(chain + 1)?;
            left = self.node(ExprKind::Binary(op, left, right), left.span, height)?;
        }
        self.depth = outer;
        Ok(left)
    }

    #[inline(always)]
    fn operand(&mut self) -> Built<'a> {
        let term = match self.peek() {
            None => self.atom(),
            Some(Rule::prefix) => return self.prefixed(),
            Some(Rule::group) => self.group()?,
            Some(_) => self.missing_expression(),
        };
        if self.peek().is_some() { self.suffixes(term) } else { Ok(term) }
    }

    #[inline(never)]
    fn prefixed(&mut self) -> Built<'a> {
        let Token { value, span } = self.token();
        self.skip_pair();
        let op = match value {
            Value::Prefix(op) => op,
            Value::Binary(sign) => {
                if sign == BinaryOp::Add {
                    UnaryOp::Plus
                } else {
                    UnaryOp::Negate
                }
            }
            _ => unreachable!("the lexer gives each `prefix` its operator"),
        };
        let operand = self.nested(Self::operand)?;
        self.node(ExprKind::Unary(op, operand), span, 0)
    }

    /// A name or a literal.
    #[inline(always)]
    fn atom(&mut self) -> &'a Expr<'a> {
        let Token { mut value, span } = self.bump();
        if let Value::DotNumber = value {
            value = number::read(self.source, span.start as usize, self.has_vulkan_line, self.diagnostics).0;
        }
        let kind = match value {
            Value::Name(name) => ExprKind::Name(name),
            Value::Int(value) => ExprKind::Int(value),
            Value::Uint(value) => ExprKind::Uint(value),
            Value::Float(value) => ExprKind::Float(value),
            Value::Bool(value) => ExprKind::Bool(value),
            Value::Invalid(reported) => ExprKind::Error(reported),
            _ => unreachable!("the lexer gives each name and literal its value"),
        };
        self.leaf(kind, span)
    }

    #[inline(never)]
    fn group(&mut self) -> Built<'a> {
        self.enter(Rule::group);
        let open = self.bump().span;
        let inner = self.nested(Self::expression)?;
        self.close(class::R_PAREN);
        Ok(self.arena.alloc(Expr { kind: inner.kind, span: self.since(open) }))
    }

    #[inline(never)]
    fn suffixes(&mut self, mut base: &'a Expr<'a>) -> Built<'a> {
        let outer = self.depth;
        loop {
            let height = self.height;
            let kind = match self.peek() {
                Some(Rule::arguments) => ExprKind::Call(base, self.suffix(Self::arguments)?),
                Some(Rule::brackets) => ExprKind::Index(base, self.suffix(Self::brackets)?),
                Some(Rule::member) => self.suffix(|this| Ok(this.member(base)))?,
                Some(Rule::number_swizzle) => self.suffix(|this| Ok(this.number_swizzle(base)))?,
                Some(Rule::postfix) => self.suffix(|this| Ok(this.postfix(base)))?,
                _ => break,
            };
            base = self.node(kind, base.span, height)?;
        }
        self.depth = outer;
        Ok(base)
    }

    /// Skia counts a suffix twice: while it is open, and until its operand ends.
    fn suffix<T>(&mut self, build: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        self.nested(|this| this.inside(build))
    }

    fn member(&mut self, base: &'a Expr<'a>) -> ExprKind<'a> {
        let dot = self.bump().span;
        match self.ident() {
            Ok(name) => ExprKind::Member(base, name),
            Err(_) if self.is_lenient => {
                ExprKind::Member(base, Ident { name: self.names.intern("", dot).0, span: dot.after() })
            }
            Err(reported) => ExprKind::Error(reported),
        }
    }

    fn number_swizzle(&mut self, base: &'a Expr<'a>) -> ExprKind<'a> {
        let with_dot = self.token().span;
        let span = Span { start: with_dot.start + 1, ..with_dot };
        let (name, _) = self.names.intern(&self.source[span.range()], span);
        ExprKind::Member(base, Ident { name, span })
    }

    fn postfix(&self, base: &'a Expr<'a>) -> ExprKind<'a> {
        let is_increment = matches!(self.token().value, Value::Prefix(UnaryOp::PreIncrement));
        ExprKind::Unary(if is_increment { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement }, base)
    }

    fn arguments(&mut self) -> Parsed<&'a &'a [&'a Expr<'a>]> {
        self.bump();
        let (first, mut height) = (self.arguments.len(), 0);
        if !self.eat(class::R_PAREN) {
            loop {
                let argument = self.assignment()?;
                self.arguments.push(argument);
                height = height.max(self.height);
                if !self.eat(class::COMMA) {
                    break;
                }
            }
            let _ = self.expect(class::R_PAREN);
        }
        self.height = height;
        let arguments = self.arena.copy(&self.arguments[first..]);
        self.arguments.truncate(first);
        Ok(self.arena.alloc(arguments))
    }

    /// The inside of `brackets`: an index, or the size of an array.
    pub(super) fn brackets(&mut self) -> Parsed<Option<&'a Expr<'a>>> {
        self.bump();
        self.expression_before(class::R_BRACKET)
    }

    /// An expression, if there is one, and the token that ends it.
    pub(super) fn expression_before(&mut self, end: u8) -> Parsed<Option<&'a Expr<'a>>> {
        if self.eat(end) {
            return Ok(None);
        }
        let expr = self.expression()?;
        let _ = self.expect(end);
        Ok(Some(expr))
    }
}
