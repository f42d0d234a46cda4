//! Statements.

use super::builder::{Builder, Parsed};
use crate::ast::{Case, Expr, For, Stmt, StmtKind};
use crate::grammar::{Rule, class};
use crate::lexer::token::Value;
use crate::{Reported, Span};

impl<'a> Builder<'_, 'a, '_> {
    /// The statements of a `block` that has been entered, and its closing brace.
    pub(super) fn block(&mut self) -> Parsed<(&'a [Stmt<'a>], Span)> {
        self.bump();
        let mut statements = self.nested(Self::statements)?;
        if let Err(reported) = self.close_brace()
            && self.surplus_brace(self.cursor).is_some()
        {
            self.recovery.cut_blocks += 1;
            let rest = Stmt { kind: StmtKind::Error(reported), span: self.token().span };
            statements = self.arena.copy(&[statements, &[rest]].concat());
        }
        self.leave();
        Ok((statements, self.previous_span()))
    }

    pub(super) fn close_brace(&mut self) -> Result<(), Reported> {
        self.begin_unit();
        self.expect(class::R_BRACE).inspect_err(|&reported| self.incomplete = Some(reported))
    }

    fn statements(&mut self) -> Parsed<&'a [Stmt<'a>]> {
        let first = self.statements.len();
        while self.peek().is_some_and(|rule| rule != Rule::missing_close_brace) {
            let statement = self.statement()?;
            self.statements.push(statement);
        }
        let statements = self.arena.copy(&self.statements[first..]);
        self.statements.truncate(first);
        Ok(statements)
    }

    fn statement(&mut self) -> Parsed<Stmt<'a>> {
        self.begin_unit();
        self.nested(Self::clause)
    }

    /// A statement, or the first clause of a `for`, which does not count towards the depth.
    fn clause(&mut self) -> Parsed<Stmt<'a>> {
        let first = self.token().span;
        let kind = match self.peek() {
            Some(Rule::modifiers | Rule::variables) => {
                let modifiers = self.modifiers();
                self.variables(modifiers)?.map_or_else(StmtKind::Error, |variables| {
                    StmtKind::Variables(self.arena.alloc(variables))
                })
            }
            Some(Rule::block) if self.enter(Rule::block) => StmtKind::Block(self.block()?.0),
            Some(Rule::too_deep) => return Err(self.too_deep()),
            Some(Rule::expression_statement) => {
                let expr = self.inside(Self::terminated)?;
                self.current_error().map_or(StmtKind::Expr(expr), StmtKind::Error)
            }
            Some(Rule::empty_statement) => self.inside(|_| Ok(StmtKind::Empty))?,
            Some(Rule::return_statement) => self.inside(Self::return_statement)?,
            Some(Rule::jump_statement) => self.inside(Self::jump_statement)?,
            Some(Rule::if_statement) => self.inside(Self::if_statement)?,
            Some(Rule::for_statement) => self.inside(Self::for_statement)?,
            Some(Rule::while_statement) => self.inside(Self::while_statement)?,
            Some(Rule::do_statement) => self.inside(Self::do_statement)?,
            Some(Rule::switch_statement) => self.inside(Self::switch_statement)?,
            _ => StmtKind::Error(self.report_marker()),
        };
        Ok(Stmt { kind, span: self.since(first) })
    }

    fn body(&mut self) -> Parsed<&'a Stmt<'a>> {
        let body = self.statement()?;
        Ok(self.arena.alloc(body))
    }

    /// An expression and its `;`.
    fn terminated(&mut self) -> Parsed<&'a Expr<'a>> {
        let expr = self.expression()?;
        self.semicolon();
        Ok(self.unless_broken(expr))
    }

    fn condition(&mut self) -> Parsed<&'a Expr<'a>> {
        if !self.eat(class::L_PAREN) {
            return Ok(self.missing_expression());
        }
        let test = self.expression()?;
        let _ = self.expect(class::R_PAREN);
        Ok(self.unless_broken(test))
    }

    fn return_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        if matches!(self.class(), class::SEMICOLON | class::R_BRACE) {
            self.semicolon();
            return Ok(StmtKind::Return(None));
        }
        Ok(StmtKind::Return(Some(self.terminated()?)))
    }

    fn jump_statement(&mut self) -> Parsed<StmtKind<'a>> {
        let Value::Jump(jump) = self.bump().value else {
            unreachable!("the lexer gives each `JUMP` its kind")
        };
        self.semicolon();
        Ok(StmtKind::Jump(jump))
    }

    fn if_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        let test = self.condition()?;
        let then = self.body()?;
        let otherwise = if self.eat(class::ELSE) { Some(self.body()?) } else { None };
        Ok(StmtKind::If(test, then, otherwise))
    }

    fn while_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        Ok(StmtKind::While(self.condition()?, self.body()?))
    }

    fn do_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        let body = self.body()?;
        self.begin_unit();
        if !self.eat(class::WHILE) {
            return Ok(StmtKind::Do(body, self.missing_expression()));
        }
        let test = self.condition()?;
        self.semicolon();
        Ok(StmtKind::Do(body, test))
    }

    fn for_statement(&mut self) -> Parsed<StmtKind<'a>> {
        let keyword = self.bump().span;
        if let Err(reported) = self.expect(class::L_PAREN) {
            return Ok(StmtKind::Error(reported));
        }
        let init = self.clause()?;
        let test = self.expression_before(class::SEMICOLON)?;
        let step = self.expression_before(class::R_PAREN)?;
        let (header, broken) = (self.since(keyword), self.current_error());
        let body = self.statement()?;
        Ok(match broken {
            Some(reported) => StmtKind::Error(reported),
            None => StmtKind::For(self.arena.alloc(For { init, test, step, header, body })),
        })
    }

    fn switch_statement(&mut self) -> Parsed<StmtKind<'a>> {
        self.bump();
        let selector = self.condition()?;
        if let Err(reported) = self.expect(class::L_BRACE) {
            return Ok(StmtKind::Error(reported));
        }
        let lost_statements = (self.peek() == Some(Rule::missing_case)).then(|| self.report_marker());
        let mut cases = Vec::new();
        while self.enter(Rule::case) {
            self.begin_unit();
            let is_default = self.class() == class::DEFAULT;
            let keyword = self.bump().span;
            let value = if is_default { None } else { Some(self.expression()?) };
            let value = value.map(|value| self.unless_broken(value));
            let _ = self.expect(class::COLON);
            cases.push(Case { value, label: self.since(keyword), body: self.statements()? });
            self.leave();
        }
        let _ = self.close_brace();
        Ok(lost_statements.map_or(StmtKind::Switch(selector, self.arena.copy(&cases)), StmtKind::Error))
    }
}
