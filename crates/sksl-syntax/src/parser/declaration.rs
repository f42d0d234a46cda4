//! Variables, functions, structs and interface blocks.

use super::builder::{BOUNDARIES, Builder, List, Parsed};
use crate::ast::{Declarator, Dimension, Function, Item, Modifiers, Parameter, Record, TypeName, Variables};
use crate::edits::removal;
use crate::grammar::{Rule, class};
use crate::{Code, Diagnostic, Reported, Span};

/// A construct, unless a syntax error has left nothing of it.
type Recovered<T> = Parsed<Result<T, Reported>>;

impl<'a> Builder<'_, 'a, '_> {
    /// The top-level declaration that the grammar has just parsed.
    pub(super) fn item(&mut self) -> Parsed<Option<Item<'a>>> {
        self.begin_unit();
        if self.enter(Rule::directive) {
            return Ok(self.directive());
        }
        let modifiers = self.modifiers();
        let item = match self.peek() {
            Some(Rule::variables) => {
                self.variables(modifiers)?.map(|variables| Item::Variables(self.arena.alloc(variables)))
            }
            Some(Rule::function) => self
                .inside(|this| this.function(modifiers))?
                .map(|function| Item::Function(self.arena.alloc(function))),
            Some(rule @ (Rule::structure | Rule::interface_block)) => {
                let is_struct = rule == Rule::structure;
                let item = if is_struct { Item::Struct } else { Item::Block };
                self.inside(|this| this.record(modifiers, is_struct))?
                    .map(|record| item(self.arena.alloc(record)))
            }
            Some(Rule::only_modifiers) => {
                let is_bare = modifiers.span.range().is_empty();
                let stray = is_bare.then(|| self.report(Self::stray_semicolon));
                self.skip_pair();
                return Ok(stray.is_none().then_some(Item::Modifiers(modifiers)));
            }
            _ => Err(self.report_marker()),
        };
        self.incomplete = self.incomplete.or(item.err());
        Ok(item.ok())
    }

    fn stray_semicolon(&self) -> Diagnostic {
        let span = self.token().span;
        Diagnostic::error(Code::Syntax, "a `;` cannot stand alone between declarations")
            .primary(span, "expected a declaration")
            .safe_fix("remove it", [removal(self.source, span)])
    }

    #[inline]
    fn dimensions(&mut self) -> Parsed<&'a [Dimension<'a>]> {
        if self.peek() == Some(Rule::brackets) { self.some_dimensions() } else { Ok(&[]) }
    }

    fn some_dimensions(&mut self) -> Parsed<&'a [Dimension<'a>]> {
        let mut dimensions = List::new();
        while self.peek() == Some(Rule::brackets) {
            let open = self.token().span;
            let size = self.inside(Self::brackets)?;
            dimensions.push(Dimension { size, span: self.since(open) });
        }
        Ok(self.arena.copy(&dimensions))
    }

    fn type_name(&mut self) -> Recovered<TypeName<'a>> {
        Ok(match self.ident() {
            Ok(name) => Ok(TypeName { name, dimensions: self.dimensions()? }),
            Err(reported) => Err(reported),
        })
    }

    /// The names that are declared with the type at `ty`.
    fn declarators(&mut self, ty: Span) -> Parsed<&'a [Declarator<'a>]> {
        let mut declarators = List::new();
        loop {
            if let Ok(name) = self.ident() {
                let dimensions = self.dimensions()?;
                let has_value = self.eat(class::EQUALS);
                if self.peek() == Some(Rule::brace_initializer) {
                    self.report(|this| this.brace_initializer(ty, dimensions));
                }
                let value = if has_value { Some(self.assignment()?) } else { None };
                declarators.push(Declarator { name, dimensions, value });
            }
            if !self.eat(class::COMMA) {
                return Ok(self.arena.copy(&declarators));
            }
        }
    }

    /// The error for the `{` at the cursor, which should construct a `ty` with these `dimensions`.
    #[cold]
    fn brace_initializer(&self, ty: Span, dimensions: &[Dimension]) -> Diagnostic {
        let error = Diagnostic::error(Code::Syntax, "SkSL has no brace initializers")
            .primary(self.token().span, "expected an expression");
        let rest = &self.classes[self.cursor + 1..];
        let length = rest
            .iter()
            .position(|class| BOUNDARIES.contains(class))
            .filter(|&at| at > 0 && rest[at] == class::R_BRACE);
        let Some(length) = length else {
            return error.help(
                "call a constructor for each pair of braces, as in `float2(1, 2)` or `float[2](1, 2)`",
            );
        };
        let parts = [ty].into_iter().chain(dimensions.iter().map(|dimension| dimension.span));
        let constructor: String = parts.map(|span| &self.source[span.range()]).collect();
        let (last, close) =
            (self.tokens[self.cursor + length].span, self.tokens[self.cursor + length + 1].span);
        let comma = (rest[length - 1] == class::COMMA).then_some((last, String::new()));
        let edits = [(self.token().span, format!("{constructor}(")), (close, ")".to_owned())];
        let error = match constructor.contains('[') {
            true => error.help("in a strict ES2 effect, declare the array and then assign each element"),
            false => error,
        };
        error.safe_fix(format!("call the constructor: `{constructor}(...)`"), edits.into_iter().chain(comma))
    }

    /// The `variables` at the cursor, or the marker in their place.
    pub(super) fn variables(&mut self, modifiers: Modifiers<'a>) -> Recovered<Variables<'a>> {
        if self.peek() != Some(Rule::variables) {
            return Ok(Err(self.report_marker()));
        }
        self.inside(|this| {
            let first = this.token().span;
            let ty = this.type_name()?;
            let declarators = this.declarators(this.since(first))?;
            this.semicolon();
            Ok(ty.map(|ty| Variables { modifiers, ty, declarators, broken: this.current_error() }))
        })
    }

    fn function(&mut self, modifiers: Modifiers<'a>) -> Recovered<Function<'a>> {
        let first = self.token().span;
        let returns = self.type_name()?;
        let name = self.ident();
        self.bump();
        let mut parameters = List::new();
        if !self.eat(class::R_PAREN) {
            while self.enter(Rule::parameter) {
                if parameters.is_empty() && self.source[self.token().span.range()] == *"void" {
                    self.no_parameters();
                } else {
                    parameters.extend(self.parameter()?);
                }
                self.leave();
                self.eat(class::COMMA);
            }
            let _ = self.expect(class::R_PAREN);
        }
        let header = self.since(first);
        let has_body = self.enter(Rule::block);
        if !has_body && let Err(reported) = self.expect(class::SEMICOLON) {
            self.incomplete = Some(reported);
        }
        let broken = self.current_error();
        let body = if has_body { Some(self.block()?) } else { None };
        let parameters = self.arena.copy(&parameters);
        Ok(returns.and_then(|returns| {
            Ok(Function { modifiers, returns, name: name?, parameters, header, body, broken })
        }))
    }

    /// `(void)`, in which nothing may follow the `void`.
    fn no_parameters(&mut self) {
        self.bump();
        if self.class() != class::R_PAREN {
            self.report(|this| this.expected("`)`").note("`(void)` declares that there are no parameters"));
        }
    }

    fn parameter(&mut self) -> Recovered<Parameter<'a>> {
        let first = self.token().span;
        let modifiers = self.modifiers();
        let ty = self.type_name()?;
        let name = if ty.is_ok() && self.class() == class::NAME { self.ident().ok() } else { None };
        let dimensions = self.dimensions()?;
        Ok(ty.map(|ty| Parameter { modifiers, ty, name, dimensions, span: self.since(first) }))
    }

    fn record(&mut self, modifiers: Modifiers<'a>, is_struct: bool) -> Recovered<Record<'a>> {
        if is_struct {
            self.bump();
        }
        let name = self.ident();
        let (mut fields, mut declarators) = (&[][..], &[][..]);
        if self.expect(class::L_BRACE).is_ok() {
            fields = if is_struct { self.nested(Self::fields)? } else { self.fields()? };
            if self.class() == class::NAME && self.peek().is_none() {
                declarators = self.declarators(name.map_or(Span::default(), |name| name.span))?;
            }
            self.semicolon();
        }
        Ok(name.map(|name| Record { modifiers, name, fields, declarators, broken: self.current_error() }))
    }

    /// The fields and the closing brace. An error that loses a field breaks the whole record.
    fn fields(&mut self) -> Parsed<&'a [Variables<'a>]> {
        let (mut fields, mut broken) = (List::new(), self.recovery.error);
        while self.peek().is_some_and(|rule| rule != Rule::missing_close_brace) {
            self.begin_unit();
            let modifiers = self.modifiers();
            fields.extend(self.variables(modifiers)?);
            broken = broken.or(self.recovery.error);
        }
        let _ = self.close_brace();
        self.recovery.error = broken.or(self.recovery.error);
        Ok(self.arena.copy(&fields))
    }
}
