//! Lowers the syntax tree to the typed tree, in one pass and in source order.
//!
//! Invariant: one mistake gives one error. A `convert_*` method checks and reports, and its `Err` is
//! the proof that it did; a declaration that fails still binds its name, to poison. A `make_*` method
//! takes operands that are already checked and coerced, and folds what the language says it folds.

mod coercion;
mod declaration;
mod expression;
mod scope;
mod statement;

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Ast, Item};
use sksl_syntax::{Code, Diagnostic, Diagnostics, Names, Reported, Span};

use crate::overloads::{OverloadIndex, Overloads};
use crate::symbols::SymbolTable;
use crate::types::Interner;
use crate::{Arenas, Checked, Expr, ExprKind, Kind, Program, Stmt, Ty, VariableId, analysis, lint};

/// The most statements and slots of known values that folding may go over. Each costs time and memory, and
/// a small source can ask for a vast number.
const MAX_FOLDING: usize = 3_000_000;

/// An expression in the arena.
type Node<'a> = &'a Expr<'a>;

/// Checks one program and builds its typed tree.
pub struct IrGenerator<'a, 'd> {
    arenas: &'a Arenas<'a>,
    diagnostics: &'d mut Diagnostics,
    types: Interner<'a>,
    program: Program<'a>,
    /// The text being lowered: the user's, or for a moment that of a built-in.
    unit: Unit<'a>,
    /// The built-ins with bodies that have been lowered, by name.
    library: FxHashMap<&'a str, Overloads<'a>>,
    overloads: OverloadIndex<'a>,
    /// The stack on which the bodies that are open grow.
    statements: Vec<Stmt<'a>>,
    /// How much more folding may do, or the error that it has done too much.
    allowance: Checked<usize>,
}

/// The state that belongs to one text.
struct Unit<'a> {
    source: &'a str,
    names: Names<'a>,
    symbols: SymbolTable<'a>,
    is_builtin: bool,
    is_strict: bool,
    /// Set if a syntax error has lost a declaration.
    incomplete: Option<Reported>,
    body: Body<'a>,
}

/// The state that belongs to the function being lowered.
#[derive(Default)]
struct Body<'a> {
    returns: Option<Ty<'a>>,
    /// Every variable written so far, for the loops around the write.
    written: Vec<VariableId>,
    calls: u32,
    /// What was said about each `return`, by its start. It counts only if folding keeps the statement.
    deferred: FxHashMap<u32, Diagnostics>,
    /// Set if an error has cost the body a statement or a part of one.
    damaged: Option<Reported>,
}

impl<'a> Unit<'a> {
    fn new(ast: Ast<'a>, is_builtin: bool, is_strict: bool) -> (Self, Vec<Item<'a>>) {
        let Ast { source, items, names, incomplete, .. } = ast;
        let symbols = SymbolTable::new(names.iter().len());
        (Self { source, names, symbols, is_builtin, is_strict, incomplete, body: Body::default() }, items)
    }
}

impl<'a, 'd> IrGenerator<'a, 'd> {
    /// Checks `ast` as a program of `kind`. The result can be compiled if `diagnostics` has no error.
    pub fn run(
        ast: Ast<'a>,
        kind: Kind,
        arenas: &'a Arenas<'a>,
        diagnostics: &'d mut Diagnostics,
    ) -> Program<'a> {
        let (unit, items) = Unit::new(ast, false, kind.is_effect());
        let program = Program {
            kind,
            globals: Vec::new(),
            bodies: Vec::new(),
            mentioned: Vec::new(),
            call_order: Vec::new(),
            main: None,
            usage: Vec::with_capacity(32),
            local_size: [None; 3],
        };
        let types = Interner::new(&arenas.types);
        let statements = Vec::with_capacity(32);
        let mut this = Self {
            arenas,
            diagnostics,
            types,
            program,
            unit,
            library: FxHashMap::default(),
            overloads: OverloadIndex::default(),
            allowance: Ok(MAX_FOLDING),
            statements,
        };
        this.refuse_private_names();
        for &item in &items {
            if this.has_given_up() {
                return this.program;
            }
            this.convert_item(item);
        }
        analysis::check_program(&mut this.program, this.unit.incomplete, this.diagnostics);
        lint::check(&this.program, &items, this.diagnostics);
        this.program
    }

    fn convert_item(&mut self, item: Item<'a>) {
        match item {
            Item::Version(version, span) => self.convert_version(version, span),
            Item::Extension(span) if self.kind().is_effect() => {
                self.not_in_this_kind("`#extension`", span);
            }
            Item::Extension(_) => {}
            Item::Modifiers(modifiers) => self.convert_modifiers_only(modifiers),
            Item::Variables(variables) => self.convert_variables(variables, crate::Storage::Global),
            Item::Function(function) => self.convert_function(function),
            Item::Struct(record) => self.convert_struct(record),
            Item::Block(record) => self.convert_block(record),
        }
    }

    fn convert_version(&mut self, version: u32, span: Span) {
        self.unit.is_strict &= version == 100;
        if version == 300 && self.kind() == Kind::ColorFilter {
            self.not_in_this_kind("`#version 300`", span);
        }
    }

    /// Whether the program is refused for good, so that checking more of it would only take time.
    fn has_given_up(&self) -> bool {
        self.diagnostics.is_full() || self.allowance.is_err()
    }

    /// Charges the folding of so many statements or slots, at `span`.
    fn spend(&mut self, amount: usize, span: Span) -> Checked<()> {
        if self.unit.is_builtin {
            return Ok(());
        }
        self.allowance = self.allowance?.checked_sub(amount).ok_or_else(|| {
            let label = "by here, more than 3,000,000 statements and scalars have been folded";
            self.error(Code::Limit, "this program needs too much folding", span, label)
        });
        self.allowance.map(drop)
    }

    fn kind(&self) -> Kind {
        self.program.kind
    }

    fn text(&self, ident: ast::Ident) -> &'a str {
        self.unit.names.text(ident.name)
    }

    fn source(&self, span: Span) -> &'a str {
        &self.unit.source[span.range()]
    }

    #[inline(always)]
    fn node(&self, kind: ExprKind<'a>, ty: Ty<'a>, span: Span) -> Node<'a> {
        self.arenas.nodes.alloc(Expr::new(kind, ty, span))
    }

    fn report(&mut self, error: Diagnostic) -> Reported {
        self.diagnostics.error(error)
    }

    /// Reports an error that has one label and no advice.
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

    #[cold]
    fn not_in_this_kind(&mut self, feature: &str, span: Span) -> Reported {
        let message = format!("{feature} is not available in {}", self.kind().describe());
        self.report(
            Diagnostic::error(Code::WrongKind, message).primary(span, "not available here").kind_dependent(),
        )
    }

    /// Refuses a feature of `#version 300` in strict mode. `advice` says how to do without it.
    fn require_es3(&mut self, feature: impl std::fmt::Display, span: Span, advice: &str) -> Checked<()> {
        if !self.unit.is_strict {
            return Ok(());
        }
        let error =
            Diagnostic::error(Code::StrictFeature, format!("{feature} is not available in strict ES2 mode"))
                .primary(span, "needs `#version 300`")
                .help(advice);
        Err(self.report(analysis::explain_strict_mode(error)))
    }
}
