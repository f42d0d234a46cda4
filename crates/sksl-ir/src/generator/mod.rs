//! Lowers the syntax tree to the typed tree, in one pass and in source order.
//!
//! Invariant: one mistake gives one error. A `convert_*` method checks and reports, and its `Err` is
//! the proof that it did; a declaration that fails still binds its name, to poison. A `make_*` method
//! takes operands that are already checked and coerced, and folds what the language says it folds.

mod coercion;
mod declaration;
mod dialect;
mod expression;
mod indexing;
mod integer_division;
mod newer_skia;
mod program;
mod scope;
mod specialization;
mod statement;
mod strict;
mod unknown;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_syntax::ast::{self, Ast, Item};
use sksl_syntax::{Allocator, Code, Diagnostic, Diagnostics, Name, Names, Reported, Span};
use smallvec::SmallVec;

use crate::index::Recorder;
use crate::overloads::{OverloadIndex, Overloads};
use crate::symbols::{Symbol, SymbolTable};
use crate::types::Interner;
use crate::{Arenas, Checked, Expr, ExprKind, Feature, Kind, Profile, Program, Stmt, Ty, VariableId};
use specialization::Specialized;

/// An expression in the arena.
type Node<'a> = &'a Expr<'a>;

/// Checks one program and builds its typed tree, which outlives the syntax tree `'d`.
pub struct IrGenerator<'a: 'd, 'd> {
    arenas: &'a Arenas<'a>,
    nodes: Allocator<'a>,
    diagnostics: &'d mut Diagnostics,
    types: Interner<'a>,
    program: Program<'a>,
    /// The text being lowered: the user's, or for a moment that of a built-in.
    unit: Unit<'a, 'd>,
    /// The built-ins with bodies that have been lowered, by name.
    library: FxHashMap<&'a str, Overloads<'a>>,
    overloads: OverloadIndex<'a>,
    /// The stack on which the bodies that are open grow.
    statements: Vec<Stmt<'a>>,
    /// How much more folding may do, or the error that it has done too much.
    allowance: Checked<usize>,
}

/// The state that belongs to one text.
struct Unit<'a, 'd> {
    source: &'a str,
    items: Vec<Item<'d>>,
    comments: Vec<Span>,
    names: Names<'a>,
    symbols: SymbolTable<'a>,
    is_builtin: bool,
    /// The program's own, except that a built-in is never strict.
    profile: Profile,
    /// Set if a syntax error has lost a declaration.
    incomplete: Option<Reported>,
    body: Body<'a>,
    /// The built-in names that declarations have taken, with what each meant before, and those declarations.
    hidden_builtins: FxHashMap<Name, Option<Symbol<'a>>>,
    refused_declarations: FxHashSet<Span>,
    /// The error that the program is a playground's, which covers its implied uniforms.
    playground: Option<Reported>,
    /// The divisions of integer literals that have lost a remainder: the dividend and the result of each.
    truncated_divisions: BTreeMap<Span, (Span, f64)>,
    /// Set if the reference index is asked for.
    index: Option<Box<Recorder<'a>>>,
    /// The constants that follow from specialisation constants, by variable and component.
    specialized: FxHashMap<(VariableId, u8), Specialized<'a>>,
    /// The ids that specialisation constants have, and where.
    constant_ids: FxHashMap<u32, Span>,
    /// The last type that strict mode has refused.
    refused_type: Option<(Span, Reported)>,
}

/// The state that belongs to the function being lowered.
#[derive(Default)]
struct Body<'a> {
    /// The return type, and the header that gives it.
    returns: Option<(Ty<'a>, Span)>,
    /// Every variable written so far, for the loops around the write.
    written: SmallVec<[VariableId; 16]>,
    calls: u32,
    /// What was said about each `return`, by its start. It counts only if folding keeps the statement.
    deferred: FxHashMap<u32, Diagnostics>,
    /// Set if an error has cost the body a statement or a part of one.
    damaged: Option<Reported>,
}

impl<'a, 'd> Unit<'a, 'd> {
    fn new(ast: Ast<'a, 'd>, is_builtin: bool, profile: Profile) -> Self {
        let Ast { source, items, names, comments, incomplete, .. } = ast;
        let symbols = SymbolTable::new(names.iter().len());
        Self {
            source,
            items,
            comments,
            names,
            symbols,
            is_builtin,
            profile,
            incomplete,
            body: Body::default(),
            truncated_divisions: BTreeMap::new(),
            hidden_builtins: FxHashMap::default(),
            refused_declarations: FxHashSet::default(),
            playground: None,
            index: None,
            specialized: FxHashMap::default(),
            constant_ids: FxHashMap::default(),
            refused_type: None,
        }
    }
}

impl<'a> IrGenerator<'a, '_> {
    /// Whether the program is refused for good, so that checking more of it would only take time. An index
    /// needs all of it.
    fn has_given_up(&self) -> bool {
        (self.diagnostics.is_full() || self.allowance.is_err()) && self.unit.index.is_none()
    }

    /// Charges the folding of so many statements or slots, at `span`.
    fn spend(&mut self, amount: usize, span: Span) -> Checked<()> {
        if self.unit.is_builtin {
            return Ok(());
        }
        self.allowance = self.allowance?.checked_sub(amount).ok_or_else(|| {
            let label = "by here, more than 3,000,000 statements and scalars have been folded";
            self.advise(
                Code::Limit,
                "this program needs too much folding",
                span,
                label,
                "pass large tables as uniforms",
            )
        });
        self.allowance.map(drop)
    }

    fn kind(&self) -> Kind {
        self.program.kind()
    }

    #[inline(always)]
    fn allows(&self, feature: Feature) -> bool {
        self.unit.profile.allows(feature)
    }

    fn text(&self, ident: ast::Ident) -> &'a str {
        self.unit.names.text(ident.name)
    }

    fn source(&self, span: Span) -> &'a str {
        &self.unit.source[span.range()]
    }

    #[inline(always)]
    fn node(&self, kind: ExprKind<'a>, ty: Ty<'a>, span: Span) -> Node<'a> {
        self.nodes.alloc(Expr::new(kind, ty, span))
    }

    fn report(&mut self, error: Diagnostic) -> Reported {
        self.diagnostics.error(error)
    }

    /// Reports an error that has one label, which says all.
    #[cold]
    fn error(
        &mut self,
        code: Code,
        message: impl Into<String>,
        span: Span,
        label: impl Into<String>,
    ) -> Reported {
        self.report(Diagnostic::error(code, message).primary(span, label))
    }

    /// Reports an error that has one label, and says what to do about it.
    #[cold]
    fn advise(
        &mut self,
        code: Code,
        message: impl Into<String>,
        span: Span,
        label: impl Into<String>,
        help: impl AsRef<str>,
    ) -> Reported {
        self.report(Diagnostic::error(code, message).primary(span, label).help(help))
    }

    #[cold]
    fn wrong_kind(&self, feature: &str, span: Span) -> Diagnostic {
        let message = format!("{feature} is not available in {}", self.kind().describe());
        Diagnostic::error(Code::WrongKind, message).primary(span, "not available here").kind_dependent()
    }

    #[cold]
    fn not_in_this_kind(&mut self, feature: &str, span: Span, advice: &str) -> Reported {
        self.report(self.wrong_kind(feature, span).help(advice))
    }
}
