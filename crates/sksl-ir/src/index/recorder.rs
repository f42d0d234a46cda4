//! Fills the index from what the checker tells it.
//!
//! Invariant: it looks up no name. Scopes, meanings and overloads are those of the checker's symbol table.

use rustc_hash::FxHashMap;
use sksl_syntax::ast::Ast;
use sksl_syntax::{PieceKind, Span, scan};

use super::declarations::{self, DeclarationId, DeclarationKind};
use super::findings::{Builtin, InScope, Index, Meaning, Overload};
use crate::symbols::Symbol;
use crate::{Expr, FunctionDecl, FunctionId, Intrinsic, Ty};

const WHOLE_TEXT: Span = Span { start: 0, end: u32::MAX };

pub(crate) struct Recorder<'a> {
    pub index: Index<'a>,
    /// The offsets that each open scope covers.
    open: Vec<Span>,
    /// The first declaration of each function.
    functions: FxHashMap<FunctionId, DeclarationId>,
    /// For each parameter of a function that is declared again, the one whose name the body knows it by.
    parameters: FxHashMap<Span, DeclarationId>,
}

impl<'a> Recorder<'a> {
    pub fn new(ast: &Ast<'a, '_>) -> Self {
        let tokens: Vec<_> = scan(ast.source, 0).filter(|piece| piece.kind != PieceKind::Comment).collect();
        let declarations = declarations::list(ast, &tokens);
        let meanings = declarations.iter().map(|own| (own.span, Meaning::Declared(own.id))).collect();
        Self {
            index: Index { tokens, declarations, meanings, ..Index::default() },
            open: Vec::new(),
            functions: FxHashMap::default(),
            parameters: FxHashMap::default(),
        }
    }

    /// A scope begins whose code is `span`. If that is unfinished, it reaches up to the next token, and so
    /// covers a cursor at its end.
    #[cold]
    pub fn open_scope(&mut self, span: Span) {
        let [first, next] = [span.start, span.end].map(|offset| self.index.tokens_before(offset));
        let inside = &self.index.tokens[first..next];
        let count = |texts: [&str; 2]| inside.iter().filter(|token| texts.contains(&token.text)).count();
        let is_finished = inside.last().is_some_and(|last| matches!(last.text, ";" | "}"))
            && count(["{", "("]) <= count(["}", ")"]);
        let open_end = self.index.tokens.get(next).map_or(u32::MAX, |token| token.span.start);
        self.open.push(Span { end: if is_finished { span.end - 1 } else { open_end }, ..span });
    }

    #[cold]
    pub fn close_scope(&mut self) {
        self.open.pop();
    }

    /// The declaration that the symbol table knows by the place `declared`.
    fn bound_at(&self, declared: Span) -> Option<DeclarationId> {
        self.parameters.get(&declared).copied().or_else(|| Some(self.index.declared_at(declared)?.id))
    }

    /// The name that is declared at `declared` stands for `symbol` in the rest of the open scope.
    #[cold]
    pub fn bind(&mut self, declared: Span, symbol: Symbol<'a>) {
        let Some(id) = self.bound_at(declared) else { return };
        let declaration = &mut self.index.declarations[id.0];
        if let Symbol::Variable(variable) = symbol {
            declaration.ty = Some(variable.ty);
            declaration.value = variable.known;
        } else if let Symbol::BlockField(block, field) = symbol {
            declaration.ty = Some(block.ty.part(field));
        }
        self.enter_scope(id);
    }

    fn enter_scope(&mut self, id: DeclarationId) {
        let declaration = self.index.declaration(id);
        let start = match declaration.kind {
            DeclarationKind::Variable | DeclarationKind::Field => declaration.whole.end + 1,
            DeclarationKind::Parameter | DeclarationKind::Function | DeclarationKind::Record => {
                declaration.span.end
            }
        };
        let scope = self.open.last().unwrap_or(&WHOLE_TEXT);
        let reach = Span { start: start.max(scope.start), end: scope.end };
        self.index.scopes.push(InScope { declaration: id, reach });
    }

    /// The prototype or definition whose name is at `name` declares `function`, unless it has an error.
    #[cold]
    pub fn function(&mut self, name: Span, function: Option<&FunctionDecl>) {
        let Some(own) = self.bound_at(name) else { return };
        self.enter_scope(own);
        let Some(function) = function else { return };
        let first = *self.functions.entry(function.id).or_insert(own);
        self.link(own, first);
        // Skia takes the names of the parameters from the first declaration, and ignores any others.
        for position in 1..=function.parameters.len() {
            let [own, first] = [own, first].map(|function| DeclarationId(function.0 + position));
            let parameter = self.index.declaration(own);
            let place = if parameter.name.is_empty() { parameter.whole } else { parameter.span };
            self.parameters.insert(place, first);
            if parameter.name == self.index.declaration(first).name {
                self.link(own, first);
            }
        }
    }

    fn link(&mut self, own: DeclarationId, first: DeclarationId) {
        let declaration = &mut self.index.declarations[own.0];
        declaration.first = first;
        self.index.meanings.insert(declaration.span, Meaning::Declared(first));
    }

    /// The name at `name` has been found as `symbol`, which the program has `declared` there unless it is built in.
    #[cold]
    pub fn name(&mut self, name: Span, symbol: Symbol<'a>, declared: Option<Span>) {
        if let Some(declared) = declared {
            let first = self.bound_at(declared).map(|id| self.index.declaration(id).first);
            return self.index.meanings.extend(first.map(|first| (name, Meaning::Declared(first))));
        }
        match symbol {
            Symbol::Variable(_) | Symbol::Capabilities => self.builtin(name, Builtin::Variable),
            Symbol::Type(_) | Symbol::Alias(_) => self.builtin(name, Builtin::Type),
            Symbol::Function(_) | Symbol::Library(_) => self.builtin(name, Builtin::Function),
            Symbol::BlockField(..) | Symbol::Poison(_) => {}
        }
    }

    #[cold]
    pub fn builtin(&mut self, name: Span, builtin: Builtin) {
        self.index.meanings.insert(name, Meaning::Builtin(builtin));
    }

    /// The member `name` at `span` is selected from a `ty`, in which it is the `field` of that number or none.
    #[cold]
    pub fn member(&mut self, name: &str, span: Span, ty: Ty<'a>, field: Option<u32>) {
        let meaning = self.index.member(ty, name, field.map(|field| field as usize));
        self.index.meanings.extend(meaning.map(|meaning| (span, meaning)));
    }

    /// The call of the name at `name` has chosen `overload`.
    #[cold]
    pub fn call(&mut self, name: Span, overload: Overload<'a>) {
        let meaning = match overload {
            Overload::Declared(function) => {
                let first = self.functions.get(&function.id).copied();
                first.map_or(Meaning::Builtin(Builtin::Function), Meaning::Declared)
            }
            Overload::Intrinsic(Intrinsic::Eval, ..) => Meaning::Builtin(Builtin::Method),
            Overload::Intrinsic(..) => Meaning::Builtin(Builtin::Function),
        };
        self.index.meanings.insert(name, meaning);
        self.index.overloads.insert(name, overload);
    }

    /// The expression at `target` is written to, or a part of it is.
    #[cold]
    pub fn write(&mut self, target: Span) {
        self.index.written_ends.insert(target.end);
    }

    /// `expr` has been checked, after all its operands.
    #[cold]
    pub fn expression(&mut self, expr: &'a Expr<'a>) {
        self.index.expressions.insert(expr.span, expr);
        self.index.types_by_end.entry(expr.span.end).or_insert(expr.ty);
    }
}
