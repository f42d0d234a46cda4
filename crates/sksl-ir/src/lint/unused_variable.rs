//! `unused-variable`

use sksl_syntax::{Diagnostic, Diagnostics, Flags, Lint, Span};

use super::syntax::Syntax;
use super::uses::{is_meant_to_be_unused, is_resource, is_used_implicitly};
use crate::{Expr, ExprKind, Program, Stmt, StmtKind, Storage, Variable};

pub(super) const EXPLANATION: &str = "
Nothing reads this variable, so it has no effect on the picture. It may be left
over from an edit, but often a later line uses another variable in its place.

Use it, or remove it. To keep it on purpose, start its name with `_`.

This warns:

```glsl
uniform shader image;

half4 main(float2 p) {
    float2 shifted = p + float2(4, 0);
    return image.eval(p);
}
```

This works:

```glsl
uniform shader image;

half4 main(float2 p) {
    float2 shifted = p + float2(4, 0);
    return image.eval(shifted);
}
```
";

/// The modifiers of a global that something outside the program can see.
const INTERFACE: Flags =
    Flags::UNIFORM.union(Flags::IN).union(Flags::OUT).union(Flags::BUFFER).union(Flags::PIXEL_LOCAL);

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
        if let Some(variable) = target.root_variable().filter(|root| root.span != target.span) {
            let stores = &mut self.stores[variable.id.index()];
            stores.count += 1;
            stores.first.get_or_insert(target.span);
        }
    }
}

pub(super) fn check(program: &Program, syntax: &Syntax, diagnostics: &mut Diagnostics) {
    let count = program.usage.len();
    let mut census = Census { stores: vec![Stores::default(); count], declared: Vec::with_capacity(count) };
    if program.main.is_some() {
        let is_private = |global: &&Variable| {
            !(global.flags.intersects(INTERFACE)
                || is_resource(global)
                || global.ty.is_block()
                || is_used_implicitly(global))
        };
        let globals = program.globals.iter().map(|global| global.variable);
        census.declared.extend(globals.filter(is_private).map(|variable| (variable, false)));
    }
    program.own_functions().flat_map(|function| function.body).for_each(|stmt| census.stmt(stmt));
    for (variable, has_effects) in census.declared {
        let stores = census.stores[variable.id.index()];
        if program.usage(variable).mentions == stores.count && !is_meant_to_be_unused(variable.name) {
            diagnostics.lint_at(Lint::UnusedVariable, variable.span, |lint| match stores.first {
                Some(store) => never_read(lint, variable, store),
                None => never_used(lint, variable, has_effects, syntax),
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
fn never_used(lint: Diagnostic, variable: &Variable, has_effects: bool, syntax: &Syntax) -> Diagnostic {
    let what = if variable.flags.contains(Flags::CONST) { "constant" } else { "variable" };
    let lint = lint
        .message(format!("the {what} `{}` is never used", variable.name))
        .primary(variable.span, "declared here");
    let statement = (variable.storage == Storage::Local).then(|| syntax.local(variable.span)).flatten();
    let (message, text) = match statement.map(|(variables, text)| (variables.declarators, text)) {
        Some((&[only], text)) => match only.value.filter(|_| has_effects) {
            Some(value) => ("keep only its initializer", Span { end: value.span.start, ..text }),
            None => ("remove the declaration", text),
        },
        _ => return lint.help("remove it, or start its name with `_`"),
    };
    lint.help("if that is intended, start its name with `_`").suggest(message, [(text, String::new())])
}
