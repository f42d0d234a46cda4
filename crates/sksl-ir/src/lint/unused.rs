//! `unused-variable`, `unused-function` and `unused-uniform`.
//!
//! Invariant: uses are counted in the text, before folding, so changing a constant cannot bring a warning.
//! A file without `main` is a library, whose top-level names are there for others.

use sksl_syntax::{Diagnostic, Diagnostics, Flags, Lint, Qualifier, Span};

use super::own_functions;
use super::syntax::Definitions;
use crate::{Expr, ExprKind, Opaque, Program, Stmt, StmtKind, Storage, Variable};

/// The modifiers of a global that something outside the program can see.
const INTERFACE: Flags =
    Flags::UNIFORM.union(Flags::IN).union(Flags::OUT).union(Flags::BUFFER).union(Flags::PIXEL_LOCAL);

fn is_meant_to_be_unused(name: &str) -> bool {
    name.starts_with('_')
}

/// Whether the compiler itself may use this global, where the text does not.
fn is_used_implicitly(global: &Variable) -> bool {
    global.layout.has(Qualifier::Builtin)
        || global.name == "sk_RTAdjust"
        || global.ty.fields().iter().any(|it| it.name == "sk_RTAdjust" || it.layout.has(Qualifier::Builtin))
}

fn is_resource(global: &Variable) -> bool {
    global.ty.without_array().as_opaque().is_some_and(|it| it != Opaque::Atomic)
}

pub(super) fn check_uniforms(program: &Program, diagnostics: &mut Diagnostics) {
    if program.main.is_none() {
        return;
    }
    for variable in program.globals.iter().map(|global| global.variable) {
        if program.usage(variable).mentions == 0
            && (variable.flags.contains(Flags::UNIFORM) || is_resource(variable))
            && !is_meant_to_be_unused(variable.display_name())
            && !is_used_implicitly(variable)
        {
            diagnostics.lint_at(Lint::UnusedUniform, variable.span, |lint| unused_uniform(lint, variable));
        }
    }
}

#[cold]
fn unused_uniform(lint: Diagnostic, variable: &Variable) -> Diagnostic {
    let (what, effect) = match variable.ty.without_array().as_opaque() {
        Some(it) if it.is_child() => ("child", "renumbers the children after it"),
        Some(it) if it.is_combined_sampler() || it == Opaque::Sampler => ("sampler", "changes the bindings"),
        Some(_) => ("texture", "changes the bindings"),
        None if variable.ty.without_array().is_block() => ("uniform block", "changes the bindings"),
        None => ("uniform", "changes the layout of the uniforms"),
    };
    lint.message(format!("the {what} `{}` is never used", variable.display_name()))
        .primary(variable.span, "declared here")
        .note(format!("removing it {effect}, so the host must change too"))
        .help("remove it, or keep it with the comment `// skslc: allow(unused-uniform)`")
}

pub(super) fn check_functions(program: &Program, definitions: &Definitions, diagnostics: &mut Diagnostics) {
    let Some(main) = program.main else { return };
    let mut is_called = vec![false; program.bodies.len()];
    program.mentioned.iter().chain([&main]).for_each(|id| is_called[id.index()] = true);
    for function in own_functions(program) {
        let decl = function.decl;
        if !is_called[decl.id.index()]
            && !is_meant_to_be_unused(decl.name)
            && let Some((syntax, text)) = definitions.function(function.span)
        {
            diagnostics.lint_at(Lint::UnusedFunction, syntax.name.span, |lint| {
                lint.message(format!("the function `{}` is never called", decl.name))
                    .primary(syntax.name.span, format!("nothing calls `{decl}`"))
                    .help("if that is intended, start its name with `_`")
                    .suggest("remove the function", [(text, String::new())])
            });
        }
    }
}

/// The statements that do nothing with a variable but store into it.
#[derive(Clone, Copy, Default)]
struct Stores {
    count: u32,
    first: Option<Span>,
}

struct Census<'a> {
    stores: Vec<Stores>,
    /// Each variable, and whether its initializer has side effects.
    declared: Vec<(&'a Variable<'a>, bool)>,
}

impl<'a> Census<'a> {
    fn stmt(&mut self, stmt: &Stmt<'a>) {
        match stmt.kind {
            StmtKind::Declare(variable, value) => {
                self.declared.push((variable, value.is_some_and(Expr::has_side_effects)));
            }
            StmtKind::Expr(expr) => self.store(expr),
            _ => stmt.for_each_child(|child| self.stmt(child)),
        }
    }

    /// An `out` argument is no such store: the call needs a variable there, wanted or not.
    fn store(&mut self, expr: &Expr) {
        let target = match expr.kind {
            ExprKind::Assign(_, target, _) => target,
            ExprKind::Unary(op, target) if op.step().is_some() => target,
            _ => return,
        };
        // An initializer in a `case` has become an assignment, but is no mention.
        if let Some(variable) = target.root_variable().filter(|it| it.span != target.span) {
            let stores = &mut self.stores[variable.id.index()];
            stores.count += 1;
            stores.first.get_or_insert(target.span);
        }
    }
}

pub(super) fn check_variables(program: &Program, definitions: &Definitions, diagnostics: &mut Diagnostics) {
    let count = program.usage.len();
    let mut census = Census { stores: vec![Stores::default(); count], declared: Vec::with_capacity(count) };
    if program.main.is_some() {
        let is_private = |it: &&Variable| {
            !(it.flags.intersects(INTERFACE) || is_resource(it) || it.ty.is_block() || is_used_implicitly(it))
        };
        let globals = program.globals.iter().map(|global| global.variable);
        census.declared.extend(globals.filter(is_private).map(|variable| (variable, false)));
    }
    own_functions(program).flat_map(|function| function.body).for_each(|stmt| census.stmt(stmt));
    for (variable, has_effects) in census.declared {
        let stores = census.stores[variable.id.index()];
        if program.usage(variable).mentions == stores.count && !is_meant_to_be_unused(variable.name) {
            diagnostics.lint_at(Lint::UnusedVariable, variable.span, |lint| match stores.first {
                Some(store) => never_read(lint, variable, store),
                None => never_used(lint, variable, has_effects, definitions),
            });
        }
    }
}

#[cold]
fn never_read(lint: Diagnostic, variable: &Variable, store: Span) -> Diagnostic {
    lint.message(format!("the variable `{}` is written, but its value is never used", variable.name))
        .primary(variable.span, "declared here")
        .secondary(store, "written here")
        .help("use it, remove it and its assignments, or start its name with `_`")
}

#[cold]
fn never_used(lint: Diagnostic, variable: &Variable, has_effects: bool, texts: &Definitions) -> Diagnostic {
    let what = if variable.flags.contains(Flags::CONST) { "constant" } else { "variable" };
    let lint = lint
        .message(format!("the {what} `{}` is never used", variable.name))
        .primary(variable.span, "declared here");
    let statement = (variable.storage == Storage::Local).then(|| texts.local(variable.span)).flatten();
    let (message, text) = match statement.map(|(syntax, text)| (syntax.declarators, text)) {
        Some((&[only], text)) => match only.value.filter(|_| has_effects) {
            Some(value) => ("keep only its initializer", Span { end: value.span.start, ..text }),
            None => ("remove the declaration", text),
        },
        _ => return lint.help("remove it, or start its name with `_`"),
    };
    lint.help("if that is intended, start its name with `_`").suggest(message, [(text, String::new())])
}
