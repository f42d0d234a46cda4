//! Values that GLSL computes where a variable is declared, and SkSL only inside a function.
//!
//! Invariant: the globals are set in the order of their declarations, before the shader's own code runs.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use sksl_driver::rule_of;
use sksl_syntax::ast::{Declarator, Item, StmtKind, Variables};
use sksl_syntax::edits::modifier_removals;
use sksl_syntax::{Code, Flags, Rule, Span};

use crate::glsl::model::{Program, VariableId, any_part, declarators_of, extent_of};
use crate::glsl::rewriter::{INDENT, Rewriter};

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    let refused = (!out.port.is_strict).then(|| refused(program, out));
    let is_late = |declarator: &Declarator| {
        let Some((id, value)) = program.declared_at(declarator.name.span).zip(declarator.value) else {
            return false;
        };
        !program.variables[id].flags.contains(Flags::UNIFORM)
            && refused.as_ref().map_or(!program.facts(value).is_constant, |refused| refused.contains(&id))
    };
    for stmt in &program.stmts {
        if let StmtKind::Variables(all) = stmt.kind {
            drop_const(program, out, all, is_late);
        }
    }
    let Some(entry) = program.definition_of(out.port.dialect.entry()) else { return };
    let mut statements = std::mem::take(&mut out.port.setup);
    let mut follows_entry = false;
    for item in &program.ast.items {
        if let Item::Variables(all) = item {
            drop_const(program, out, all, is_late);
        }
        for declarator in declarators_of(item).iter().filter(|declarator| is_late(declarator)) {
            let value = declarator.value.map_or(String::new(), |value| out.text(value.span));
            statements.push(format!("{} = {value};", program.at(declarator.name.span)));
            follows_entry |= declarator.name.span.start > entry.header.start;
            if !out.port.is_strict {
                write_lengths(program, out, item, declarator);
            }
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
    if out.port.dialect.keeps_entry() && !follows_entry {
        out.insert_above(entry.header, &format!("{definition}\n"));
    } else {
        if out.port.dialect.keeps_entry() {
            out.insert_above(entry.header, &format!("void {name}();\n\n"));
        }
        out.overwrite(
            Span::new(program.text.trim_end().len(), program.text.len()),
            format!("\n\n{definition}"),
        );
    }
    out.port.setup.push(format!("{name}();"));
}

/// Fills the `[]` of an array that is about to lose its initializer.
fn write_lengths(program: &Program, out: &mut Rewriter, item: &Item, declarator: &Declarator) {
    let (Item::Variables(all), Some(value)) = (item, declarator.value) else { return };
    let dimensions = declarator.dimensions.iter().chain(all.ty.dimensions);
    for (dimension, length) in dimensions.zip(program.ty(value).lengths()).filter(|it| it.0.size.is_none()) {
        out.overwrite(dimension.span, format!("[{length}]"));
    }
}

/// The variables whose values the checker takes for no constants, and those that then cannot have one either.
/// A GPU program keeps all others, since the size of an array may depend on one.
fn refused(program: &Program, out: &Rewriter) -> FxHashSet<VariableId> {
    let errors = out.port.errors_in(program.text).into_iter();
    let errors = errors.filter(|(_, error)| rule_of(error) == Rule::Code(Code::NotConstant));
    let places = BTreeSet::from_iter(errors.map(|(span, _)| span.start));
    let mut late = FxHashSet::default();
    for (id, variable) in program.variables.iter().enumerate() {
        let Some(value) = variable.initializer else { continue };
        let needs_constant = variable.is_global() || variable.flags.contains(Flags::CONST);
        let is_late = |part| program.variable_id(part).is_some_and(|other| late.contains(&other));
        if needs_constant
            && (places.range(value.span.start..value.span.end).next().is_some() || any_part(value, is_late))
        {
            late.insert(id);
        }
    }
    late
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
