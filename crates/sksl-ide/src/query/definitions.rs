//! The names that a program declares, and where each is visible.
//!
//! Invariant: a scope that is not closed lasts up to the next token, so it covers a cursor at its end.

use rustc_hash::FxHashMap;
use sksl::internal::View;
use sksl_ir::Overload;
use sksl_syntax::ast::{
    self, Declarator, Expr, ExprKind, Function, Ident, Item, Modifiers, Record, Stmt, StmtKind,
};
use sksl_syntax::{Flags, Piece, Span};

use super::Class;

pub(super) struct Definition<'a> {
    pub name: &'a str,
    /// The name's place.
    pub span: Span,
    pub class: Class,
    /// Where the bare name means it. `None` for a field, which needs a `.`.
    pub scope: Option<Span>,
    /// The whole declaration, and its modifiers and type.
    pub whole: Span,
    pub head: Span,
    /// The number of the first declaration of the same thing: a definition's is its prototype.
    pub first: usize,
    /// The number of the struct or function that it lies in.
    pub parent: Option<usize>,
    pub function: Option<&'a Function<'a>>,
}

#[derive(Default)]
pub(super) struct Definitions<'a> {
    pub all: Vec<Definition<'a>>,
    by_span: FxHashMap<Span, usize>,
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// The span of what stands before each `.`, by its end.
    pub receivers: FxHashMap<u32, Span>,
    /// Every expression, outer ones first.
    pub expressions: Vec<&'a Expr<'a>>,
}

impl<'a> Definitions<'a> {
    pub fn new(view: &'a View<'a>, tokens: &[Piece]) -> Self {
        let declared = view.index.functions.iter().filter_map(|(span, it)| match it {
            Overload::Declared(function) => Some((*span, function.id.index())),
            Overload::Intrinsic(..) => None,
        });
        let mut walk = Walk {
            ast: &view.ast,
            tokens,
            found: Self::default(),
            functions: declared.collect(),
            firsts: FxHashMap::default(),
            parent: None,
        };
        view.ast.items.iter().for_each(|item| walk.item(item));
        walk.found
    }

    /// The number of the definition whose name is at `span`.
    pub fn at(&self, span: Span) -> Option<usize> {
        self.by_span.get(&span).copied()
    }

    /// The numbers of the definitions of `name` that are in scope at `offset`, the innermost first.
    pub fn visible(&self, name: &str, offset: u32) -> impl Iterator<Item = usize> + use<'a, '_> {
        let all = self.by_name.get(name).map_or(&[][..], Vec::as_slice);
        let earlier = &all[..all.partition_point(|&it| self.all[it].span.start <= offset)];
        earlier.iter().rev().copied().filter(move |&it| self.all[it].is_visible_at(offset))
    }

    /// The numbers of all definitions of `name`.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }
}

impl Definition<'_> {
    pub fn is_visible_at(&self, offset: u32) -> bool {
        self.scope.is_some_and(|scope| (scope.start..=scope.end).contains(&offset))
    }
}

struct Walk<'a, 't> {
    ast: &'a ast::Ast<'a, 'a>,
    tokens: &'t [Piece<'t>],
    found: Definitions<'a>,
    /// The compiler's number for the function at each name, and the first definition with each number.
    functions: FxHashMap<Span, usize>,
    firsts: FxHashMap<usize, usize>,
    parent: Option<usize>,
}

const FILE_END: u32 = u32::MAX;

impl<'a> Walk<'a, '_> {
    fn add(&mut self, name: Ident, class: Class, scope: Option<Span>, head: Span, whole: Span) -> usize {
        let (number, text) = (self.found.all.len(), self.ast.names.text(name.name));
        let parent = self.parent;
        self.found.all.push(Definition {
            name: text,
            span: name.span,
            class,
            scope,
            whole,
            head,
            first: number,
            parent,
            function: None,
        });
        self.found.by_span.insert(name.span, number);
        self.found.by_name.entry(text).or_default().push(number);
        number
    }

    fn item(&mut self, item: &'a Item<'a>) {
        self.parent = None;
        match *item {
            Item::Variables(it) => self.variables(it, None, Some(FILE_END)),
            Item::Function(it) => self.function(it),
            Item::Struct(it) => self.record(it, false),
            Item::Block(it) => self.record(it, it.declarators.is_empty()),
            _ => {}
        }
    }

    fn variables(&mut self, all: &'a ast::Variables<'a>, class: Option<Class>, end: Option<u32>) {
        let ty = all.ty.dimensions.last().map_or(all.ty.name.span, |it| it.span);
        let is_resource = sksl_ir::is_opaque_type(self.ast.names.text(all.ty.name.name));
        let class = class.unwrap_or(if is_resource { Class::Uniform } else { class_of(all.modifiers) });
        self.declarators(all.declarators, class, all.modifiers.span.to(ty), end);
        all.exprs().for_each(|expr| self.expr(expr));
    }

    /// A name is in scope from the end of its initializer.
    fn declarators(&mut self, all: &[Declarator], class: Class, head: Span, end: Option<u32>) {
        for it in all {
            let last =
                it.value.map(|it| it.span).or(it.dimensions.last().map(|it| it.span)).unwrap_or(it.name.span);
            let scope = end.map(|end| Span { start: last.end + 1, end });
            self.add(it.name, class, scope, head, head.to(last));
        }
    }

    fn record(&mut self, record: &'a Record<'a>, fields_are_global: bool) {
        let last_field = record
            .fields
            .iter()
            .flat_map(|it| it.declarators)
            .last()
            .map_or(record.name.span, |it| it.name.span);
        let closer = self.tokens[self.next_token(last_field.end)..].iter().take(16).find(|it| it.text == "}");
        let (head, scope) =
            (record.modifiers.span.to(record.name.span), Span { start: record.name.span.end, end: FILE_END });
        self.parent = Some(self.add(
            record.name,
            Class::Struct,
            Some(scope),
            head,
            head.to(closer.map_or(last_field, |it| it.span)),
        ));
        record
            .fields
            .iter()
            .for_each(|it| self.variables(it, Some(Class::Field), fields_are_global.then_some(FILE_END)));
        self.parent = None;
        self.declarators(record.declarators, class_of(record.modifiers), head, Some(FILE_END));
    }

    fn function(&mut self, function: &'a Function<'a>) {
        let head = function.modifiers.span.to(function.header);
        let (scope, whole) = (
            Span { start: function.name.span.end, end: FILE_END },
            function.body.map_or(head, |(_, end)| head.to(end)),
        );
        let number = self.add(function.name, Class::Function, Some(scope), head, whole);
        let first = self
            .functions
            .get(&function.name.span)
            .map_or(number, |&id| *self.firsts.entry(id).or_insert(number));
        (self.found.all[number].first, self.found.all[number].function, self.parent) =
            (first, Some(function), Some(number));

        let end = function.body.map_or(head.end, |(body, closer)| self.block_end(body, closer.end));
        let earlier =
            self.found.all[first].function.filter(|_| first != number).map_or(&[][..], |it| it.parameters);
        for (at, parameter) in function.parameters.iter().enumerate() {
            parameter
                .dimensions
                .iter()
                .chain(parameter.ty.dimensions)
                .filter_map(|it| it.size)
                .for_each(|it| self.expr(it));
            let Some(name) = parameter.name else { continue };
            let head = parameter.modifiers.span.to(parameter.ty.name.span);
            let own = self.add(
                name,
                Class::Parameter,
                Some(Span { start: function.header.end, end }),
                head,
                parameter.span,
            );
            // Skia takes the names from the prototype, so the two are one.
            let twin = earlier.get(at).and_then(|it| it.name).filter(|it| it.name == name.name);
            self.found.all[own].first = twin.and_then(|it| self.found.at(it.span)).unwrap_or(own);
        }
        function.body.iter().flat_map(|body| body.0).for_each(|stmt| self.stmt(stmt, end));
    }

    fn next_token(&self, offset: u32) -> usize {
        self.tokens.partition_point(|it| it.span.start < offset)
    }

    fn open_end(&self, end: u32) -> u32 {
        self.tokens.get(self.next_token(end)).map_or(FILE_END, |it| it.span.start)
    }

    /// The last offset inside a block with these statements, whose last token ends at `end`.
    fn block_end(&self, statements: &[Stmt], end: u32) -> u32 {
        let is_closed = self.ast.source[..end as usize].ends_with('}')
            && statements.last().is_none_or(|it| it.span.end < end);
        if is_closed { end - 1 } else { self.open_end(end) }
    }

    /// `end` is that of the scope in which the statement stands.
    fn stmt(&mut self, stmt: &'a Stmt<'a>, end: u32) {
        let inner = |body: &Stmt| match body.kind {
            StmtKind::Block(all) => self.block_end(all, body.span.end),
            _ if self.ast.source[body.span.range()].ends_with([';', '}']) => body.span.end - 1,
            _ => self.open_end(stmt.span.end),
        };
        match stmt.kind {
            StmtKind::Variables(it) => return self.variables(it, None, Some(end)),
            StmtKind::Block(all) => {
                let end = inner(stmt);
                all.iter().for_each(|it| self.stmt(it, end));
            }
            StmtKind::For(it) => {
                let end = inner(&it.body);
                [&it.init, &it.body].into_iter().for_each(|it| self.stmt(it, end));
            }
            StmtKind::Switch(_, cases) => {
                let end = inner(stmt);
                cases.iter().flat_map(|it| it.body).for_each(|it| self.stmt(it, end));
            }
            StmtKind::If(_, then, otherwise) => {
                [then].into_iter().chain(otherwise).for_each(|it| self.stmt(it, end))
            }
            StmtKind::While(_, body) | StmtKind::Do(body, _) => self.stmt(body, end),
            _ => {}
        }
        stmt.for_each_expr(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &'a Expr<'a>) {
        expr.walk(&mut |expr| {
            self.found.expressions.push(expr);
            if let ExprKind::Member(base, _) = expr.kind {
                self.found.receivers.insert(base.span.end, base.span);
            }
        });
    }
}

fn class_of(modifiers: Modifiers) -> Class {
    match modifiers.flags {
        flags if flags.contains(Flags::CONST) => Class::Constant,
        flags if flags.contains(Flags::UNIFORM) => Class::Uniform,
        _ => Class::Variable,
    }
}
