//! Expressions: literals, names, and the dispatch to each other construct.

mod assignment;
mod binary;
mod call;
mod constructor;
mod identity;
mod index;
mod no_overload;
mod overload;
mod resource_call;
mod swizzle;
mod ternary;
mod unary;

pub(super) use resource_call::MAX_DISTANCES;
use sksl_syntax::ast::{self, ExprKind as Syntax, Ident};
use sksl_syntax::{Code, Diagnostic, Name, Reported, Span, clipped, closest};

use super::unknown::Role;
use super::{IrGenerator, Node};
use crate::symbols::Symbol;
use crate::{Builtin, Checked, Expr, ExprKind, Feature, Scalar, Shape, Ty, Variable, builtins};

impl<'a> IrGenerator<'a, '_> {
    /// Checks and folds an expression that must be a value.
    pub(super) fn convert_expr(&mut self, expr: &ast::Expr) -> Checked<Node<'a>> {
        let made = self.convert_by_kind(expr)?;
        self.record(|index| index.expression(made));
        Ok(made)
    }

    #[inline(always)]
    fn convert_by_kind(&mut self, expr: &ast::Expr) -> Checked<Node<'a>> {
        let span = expr.span;
        let literal =
            |this: &Self, value, scalar| Ok(this.node(ExprKind::Literal(value), Ty::scalar(scalar), span));
        let made = match expr.kind {
            Syntax::Int(value) => return literal(self, value.into(), Scalar::IntLiteral),
            Syntax::Uint(value) => return literal(self, value.into(), Scalar::Uint),
            Syntax::Float(value) => {
                self.check_float_literal(value, span);
                return literal(self, value.into(), Scalar::FloatLiteral);
            }
            Syntax::Bool(value) => return literal(self, value.into(), Scalar::Bool),
            Syntax::Name(name) => return self.convert_name(name, span),
            Syntax::Error(reported) => return Err(reported),
            Syntax::Unary(op, operand) => self.convert_unary(op, operand, span),
            Syntax::Binary(op, left, right) => self.convert_binary(op, left, right, span),
            Syntax::Assign(op, target, value) => self.convert_assignment(op, target, value, span),
            Syntax::Ternary(operands) => self.convert_ternary(operands, span),
            Syntax::Call(callee, arguments) => self.convert_call(callee, arguments, span),
            Syntax::Index(base, index) => self.convert_index(base, index, span),
            Syntax::Member(base, member) => self.convert_member(base, member, span),
        }?;
        // What is left of a folded expression stands for all of its text.
        Ok(if made.span == span { made } else { self.nodes.alloc(Expr { span, ..*made }) })
    }

    /// Converts both, so that each may report.
    #[inline(always)]
    fn convert_pair(&mut self, left: &ast::Expr, right: &ast::Expr) -> Checked<(Node<'a>, Node<'a>)> {
        let (left, right) = (self.convert_expr(left), self.convert_expr(right));
        Ok((left?, right?))
    }

    /// Converts an expression whose components are sure to become those of `like`, if they are floats.
    /// A literal gets that type at once, which saves the node that its coercion would leave behind. An
    /// editor is shown the literal as it is written.
    #[inline(always)]
    fn convert_like(&mut self, expr: &ast::Expr, like: Option<Ty<'a>>) -> Checked<Node<'a>> {
        let written = match expr.kind {
            Syntax::Int(value) => f64::from(value),
            Syntax::Float(value) => f64::from(value),
            _ => return self.convert_expr(expr),
        };
        if let Some(Shape { scalar: scalar @ (Scalar::Float | Scalar::Half), .. }) = like.and_then(Ty::shape)
            && let Some(value) = scalar.represent(written)
            && self.unit.index.is_none()
        {
            self.check_float_literal(written as f32, expr.span);
            return Ok(self.node(ExprKind::Literal(value), Ty::scalar(scalar), expr.span));
        }
        self.convert_expr(expr)
    }

    /// Converts an expression and coerces it.
    pub(super) fn convert_as(&mut self, expr: &ast::Expr, ty: Ty<'a>) -> Checked<Node<'a>> {
        let expr = self.convert_expr(expr)?;
        self.coerce(expr, ty)
    }

    pub(super) fn convert_name(&mut self, name: Name, span: Span) -> Checked<Node<'a>> {
        let ident = self.name_at(name, span);
        self.record_name(ident);
        match self.lookup(name) {
            Some(Symbol::Variable(variable)) => self.reference(variable, span),
            Some(Symbol::BlockField(block, index)) => {
                let block = self.reference(block, span)?;
                self.convert_field(block, index, span)
            }
            Some(Symbol::Poison(reported)) => Err(reported),
            Some(Symbol::Capabilities) if !self.allows(Feature::Capabilities) => {
                Err(self.not_in_this_kind("`sk_Caps`", span, "let the app pass what it knows as a uniform"))
            }
            Some(Symbol::Capabilities) => {
                Err(self.not_a_value("a set of flags", "name one of its fields", span))
            }
            Some(Symbol::Type(_) | Symbol::Alias(_)) => Err(self.type_as_value(span)),
            Some(Symbol::Function(_) | Symbol::Library(_)) => {
                Err(self.not_a_value("a function", "call it with `(...)`", span))
            }
            None => Err(self.unknown_name(ident, Role::Value)),
        }
    }

    /// The name that is all of the expression at `span`, but for any parentheses.
    #[inline]
    pub(super) fn name_at(&self, name: Name, span: Span) -> Ident {
        if self.unit.source.as_bytes()[span.start as usize] != b'(' {
            return Ident { name, span };
        }
        let mut pieces = sksl_syntax::scan(self.unit.source, span.start as usize);
        Ident {
            name,
            span: pieces
                .find(|piece| piece.kind == sksl_syntax::PieceKind::Word)
                .map_or(span, |word| word.span),
        }
    }

    #[inline(always)]
    fn reference(&mut self, variable: &'a Variable<'a>, span: Span) -> Checked<Node<'a>> {
        self.program.usage[variable.id.index()].mentions += 1;
        self.usable(self.node(ExprKind::Variable(variable), variable.ty, span))
    }

    /// Refuses an expression whose type is poison, or a resource's in an effect.
    fn usable(&mut self, expr: Node<'a>) -> Checked<Node<'a>> {
        if expr.ty.checked()? == Ty::unavailable() {
            return Err(self.not_in_this_kind(
                "a value of a texture, sampler or atomic type",
                expr.span,
                "read images through a child `shader`",
            ));
        }
        Ok(expr)
    }

    fn type_as_value(&mut self, span: Span) -> Reported {
        self.not_a_value("a type", "construct a value with `(...)`", span)
    }

    #[cold]
    fn not_a_value(&mut self, what: &str, advice: &str, span: Span) -> Reported {
        let message = format!("`{}` is {what}, not a value", self.source(span));
        self.report(
            Diagnostic::error(Code::NotAValue, message).primary(span, "expected a value").help(advice),
        )
    }

    fn convert_member(&mut self, base: &ast::Expr, member: Ident, span: Span) -> Checked<Node<'a>> {
        let name = self.text(member);
        if let Syntax::Name(base_name) = base.kind
            && let Some(Symbol::Capabilities) = self.binding(base_name).symbol
            && self.allows(Feature::Capabilities)
        {
            self.record_name(self.name_at(base_name, base.span));
            return match builtins::CAPABILITIES.into_iter().find(|(field, _)| *field == name) {
                Some((_, value)) => {
                    self.record(|index| index.builtin(member.span, Builtin::Capability));
                    Ok(self.node(ExprKind::Capability(value), Ty::bool(), span))
                }
                None => {
                    let error =
                        Diagnostic::error(Code::UnknownField, format!("`sk_Caps` has no field `{name}`"))
                            .primary(member.span, "unknown field");
                    let names = builtins::CAPABILITIES.map(|(name, _)| name);
                    Err(self.report(match closest(name, names) {
                        None => error.note(format!("its fields are {}", names.join(", "))),
                        Some(meant) => error.did_you_mean(member.span, meant),
                    }))
                }
            };
        }
        let base = self.convert_expr(base)?;
        self.select_member(base, member, span)
    }

    fn select_member(&mut self, base: Node<'a>, member: Ident, span: Span) -> Checked<Node<'a>> {
        self.record_member(member, base.ty);
        if let Some(shape) = base.ty.shape().filter(|shape| !shape.is_matrix()) {
            return self.convert_swizzle(base, shape, member, span);
        }
        match self.types.field_index(base.ty, self.text(member)) {
            Some(index) => self.convert_field(base, index, span),
            None => Err(self.unknown_member(base, member, span)),
        }
    }

    #[cold]
    fn unknown_member(&mut self, base: Node<'a>, member: Ident, span: Span) -> Reported {
        let name = self.text(member);
        if base.ty.is_child() && name == "eval" {
            return self.not_a_value("a method", "call it with `(...)`", span);
        }
        let error = Diagnostic::error(Code::UnknownField, format!("`{}` has no member `{name}`", base.ty))
            .primary(member.span, "unknown member");
        let fields: Vec<_> =
            base.ty.fields().iter().take(12).map(|field| format!("`{}`", clipped(field.name))).collect();
        let meant = closest(name, base.ty.fields().iter().take(1000).map(|field| field.name));
        self.report(match meant {
            _ if base.ty.shape().is_some() => error.help("select a column with `[...]`"),
            _ if base.ty.is_child() => {
                error.suggest("the only method of a child is `eval`", [(member.span, "eval".to_owned())])
            }
            Some(meant) => error.did_you_mean(member.span, meant),
            None if base.ty.is_array() && name == "length" => {
                error.help("keep the length in a `const int`, and size the array with it")
            }
            None if base.ty.is_array() => error.help("select an element with `[...]` first"),
            None if fields.is_empty() => error.note("only structs, blocks, scalars and vectors have members"),
            None if fields.len() < base.ty.fields().len() => {
                error.note(format!("its first fields are {}", fields.join(", ")))
            }
            None => error.note(format!("its fields are {}", fields.join(", "))),
        })
    }

    fn convert_field(&mut self, base: Node<'a>, index: u32, span: Span) -> Checked<Node<'a>> {
        let field = self.select_argument(base, index as usize);
        let field = field.and_then(|field| self.newer_fold(Feature::FieldFolding, field, span));
        let field =
            field.unwrap_or_else(|| self.node(ExprKind::Field(base, index), base.ty.part(index), span));
        self.usable(field)
    }

    /// Argument `index` of `base`, if that is a constructor whose other arguments have no side effects.
    fn select_argument(&self, base: Node<'a>, index: usize) -> Option<Node<'a>> {
        let ExprKind::Construct(arguments) = base.foldable().unwrap_or(base).kind else { return None };
        let is_needed = |(at, argument): (usize, &Node)| at != index && argument.has_side_effects();
        (!base.has_side_effects() || !arguments.iter().enumerate().any(is_needed)).then(|| arguments[index])
    }
}
