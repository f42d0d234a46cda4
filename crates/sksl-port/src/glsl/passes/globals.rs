//! Values that GLSL computes where a variable is declared, and a strict effect only inside a function.
//!
//! Invariant: the globals are set in the order of their declarations, before the shader's own code runs.

use sksl_syntax::ast::{Declarator, Item, StmtKind, Variables};
use sksl_syntax::edits::modifier_removals;
use sksl_syntax::{Flags, Span};

use crate::glsl::dialect::Dialect;
use crate::glsl::model::{Program, Variable, declarators_of, extent_of};
use crate::glsl::rewriter::{INDENT, Rewriter};

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let is_late = |declarator: &Declarator| {
        let is_uniform = |variable: &Variable| variable.flags.contains(Flags::UNIFORM);
        let value = declarator.value.filter(|value| !program.initialized_by(value).is_some_and(is_uniform));
        value.is_some_and(|value| !program.facts(value).is_constant)
    };
    for stmt in &program.stmts {
        if let StmtKind::Variables(all) = stmt.kind {
            drop_const(program, out, all, is_late);
        }
    }
    let Some(entry) = program.definition_of(out.port.dialect.entry()) else { return };
    let mut statements = std::mem::take(&mut out.port.setup);
    for item in &program.ast.items {
        if let Item::Variables(all) = item {
            drop_const(program, out, all, is_late);
        }
        for declarator in declarators_of(item).iter().filter(|declarator| is_late(declarator)) {
            let value = declarator.value.map_or(String::new(), |value| out.text(value.span));
            statements.push(format!("{} = {value};", program.at(declarator.name.span)));
            let bare = extent_of(&Declarator { value: None, ..*declarator });
            out.overwrite(Span { start: bare.end, ..extent_of(declarator) }, String::new());
        }
    }
    if statements.is_empty() {
        return;
    }
    let name = out.port.unique_name("setGlobals");
    let body = String::from_iter(statements.iter().flat_map(|statement| [INDENT, statement, "\n"]));
    let definition = format!("void {name}() {{\n{body}}}\n");
    if out.port.dialect == Dialect::Plain {
        out.insert_above(entry.header, &format!("{definition}\n"));
    } else {
        out.overwrite(
            Span::new(program.text.trim_end().len(), program.text.len()),
            format!("\n\n{definition}"),
        );
    }
    out.port.setup.push(format!("{name}();"));
}

/// Takes `const` from the variables whose values come late. Any others get declarations of their own.
fn drop_const(program: &Program, out: &mut Rewriter, all: &Variables, is_late: impl Fn(&Declarator) -> bool) {
    if !all.modifiers.flags.contains(Flags::CONST) {
        return;
    }
    let ty = program.at(Span { end: all.declarators[0].name.span.start, ..all.ty.name.span }).trim_end();
    if is_late(&all.declarators[0]) {
        let removals = modifier_removals(program.text, all.modifiers.span, Flags::CONST);
        removals.into_iter().for_each(|(span, text)| out.overwrite(span, text));
    }
    for pair in all.declarators.windows(2).filter(|pair| is_late(&pair[0]) != is_late(&pair[1])) {
        out.overwrite(program.token_after(extent_of(&pair[0]).end, ","), ";".to_owned());
        out.insert(
            pair[1].name.span.start,
            format!("{}{ty} ", if is_late(&pair[1]) { "" } else { "const " }),
        );
    }
}
