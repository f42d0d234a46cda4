//! Which variables may be read before they are set.
//!
//! One walk tracks the parts that some path has not written. The lint `read-before-write` asks the opposite,
//! whether no path has, and so cannot tell where a zero is needed.
//!
//! Invariant: a variable that is not found is written on every path, before each read.

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_syntax::ast::{ExprKind, For, Jump, Stmt, StmtKind};
use sksl_syntax::{BinaryOp, Flags};

use super::counters::{Index, comparisons};
use super::loops::jumps;
use crate::glsl::model::{Meaning, Node, Program, Storage, VariableId, base, lane_of, statements_of};

/// One bit for each component, field, column or element. The last stands for all that follow too.
type Parts = u128;
/// The unwritten parts of each variable that has any.
type Unset = FxHashMap<VariableId, Parts>;

/// With more variables than this waiting for a value, a further one is simply found.
const MAX_TRACKED: usize = 256;

/// The variables that need a zero, in a program that starts at the function called `entry`.
pub(super) fn read_early<'a>(program: &'a Program<'a>, entry: &str) -> FxHashSet<VariableId> {
    let has_prototypes = program.functions.iter().any(|function| function.declarations.len() > 1);
    let mut walk = Walk {
        program,
        unset: Unset::default(),
        found: FxHashSet::default(),
        outputs: Vec::new(),
        has_prototypes,
    };
    let is_unset_global = |&id: &VariableId| {
        let variable = &program.variables[id];
        variable.storage == Storage::Global && variable.initializer.is_none() && variable.flags.is_empty()
    };
    let globals = Vec::from_iter((0..program.variables.len()).filter(is_unset_global));
    let has_entry = program.functions.iter().any(|function| function.name == entry);
    let is_read_outside = |&&id: &&VariableId| {
        program.variables[id].uses.iter().any(|it| program.function_at(it.span).is_none())
    };
    walk.found.extend(globals.iter().filter(|id| !has_entry || is_read_outside(id)));
    for function in &program.functions {
        let Some(definition) = function.definition() else { continue };
        let outputs = definition.parameters.iter().filter(|it| it.modifiers.flags.is_out_only());
        walk.outputs = outputs.filter_map(|it| program.declared_at(it.name?.span)).collect();
        walk.unset.clear();
        let tracked = walk.outputs.iter().chain(if function.name == entry { &globals[..] } else { &[] });
        Vec::from_iter(tracked.copied()).into_iter().for_each(|id| walk.track(id));
        definition.body.iter().flat_map(|(body, _)| *body).for_each(|stmt| walk.stmt(stmt));
        walk.leave_function();
    }
    walk.found
}

struct Walk<'a> {
    program: &'a Program<'a>,
    unset: Unset,
    found: FxHashSet<VariableId>,
    /// The function's `out` parameters, which its caller reads.
    outputs: Vec<VariableId>,
    /// Whether a function can call one that is defined after it.
    has_prototypes: bool,
}

fn bit(number: usize) -> Parts {
    1 << number.min(Parts::BITS as usize - 1)
}

impl<'a> Walk<'a> {
    fn track(&mut self, id: VariableId) {
        let ty = self.program.variables[id].ty;
        let count = ty.indexed().map_or(self.program.fields(ty).len().max(1), |(_, count)| count as usize);
        if self.unset.len() < MAX_TRACKED {
            self.unset.insert(id, bit(count - 1) | (bit(count - 1) - 1));
        } else {
            self.found.insert(id);
        }
    }

    fn leave_function(&mut self) {
        self.found.extend(self.outputs.iter().filter(|id| self.unset.contains_key(id)));
        self.unset.clear();
    }

    /// Walks code that may not run, and gives what it leaves unset.
    fn maybe(&mut self, walk: impl FnOnce(&mut Self)) -> Unset {
        let before = self.unset.clone();
        walk(self);
        std::mem::replace(&mut self.unset, before)
    }

    fn either(&mut self, first: impl FnOnce(&mut Self), second: impl FnOnce(&mut Self)) {
        let after_first = self.maybe(first);
        second(self);
        after_first.into_iter().for_each(|(id, parts)| *self.unset.entry(id).or_default() |= parts);
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        match stmt.kind {
            StmtKind::Block(all) => all.iter().for_each(|inner| self.stmt(inner)),
            StmtKind::Variables(all) => {
                for declarator in all.declarators {
                    match (declarator.value, self.program.declared_at(declarator.name.span)) {
                        (Some(value), _) => self.expr(value),
                        (None, id) => id.into_iter().for_each(|id| self.track(id)),
                    }
                }
            }
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::If(test, then, otherwise) => {
                self.expr(test);
                self.either(
                    |walk| walk.stmt(then),
                    |walk| otherwise.into_iter().for_each(|it| walk.stmt(it)),
                );
            }
            StmtKind::For(header) => {
                self.stmt(&header.init);
                header.test.into_iter().for_each(|test| self.expr(test));
                self.maybe(|walk| walk.stmt(&header.body));
                self.maybe(|walk| header.step.into_iter().for_each(|step| walk.expr(step)));
                for id in self.filled_by(header).unwrap_or_default() {
                    self.unset.remove(&id);
                }
            }
            StmtKind::While(test, body) | StmtKind::Do(body, test) => {
                self.maybe(|walk| walk.stmt(body));
                self.maybe(|walk| walk.expr(test));
            }
            StmtKind::Switch(selector, cases) => {
                self.expr(selector);
                cases
                    .iter()
                    .for_each(|case| _ = self.maybe(|walk| case.body.iter().for_each(|it| walk.stmt(it))));
            }
            StmtKind::Return(value) => {
                value.into_iter().for_each(|value| self.expr(value));
                self.leave_function();
            }
            // What follows the loop or the `switch` counts on nothing that was written in it.
            StmtKind::Jump(Jump::Break | Jump::Continue) => self.unset.clear(),
            StmtKind::Empty | StmtKind::Jump(Jump::Discard) | StmtKind::Error(_) => {}
        }
    }

    /// The arrays of which this loop sets every element.
    fn filled_by(&self, header: &'a For<'a>) -> Option<Vec<VariableId>> {
        let program = self.program;
        let index = Index::of(program, header).filter(|index| (index.first, index.step) == (0.0, 1.0))?;
        let rounds = index.rounds(program, comparisons(program, header.test?).first()?)?;
        let mut exits = Vec::new();
        [Jump::Break, Jump::Continue].into_iter().for_each(|jump| jumps(&header.body, jump, &mut exits));
        let statements = statements_of(&header.body);
        let filled = |stmt: &Stmt| {
            let StmtKind::Expr(expr) = stmt.kind else { return None };
            let ExprKind::Assign(None, target, _) = expr.kind else { return None };
            let ExprKind::Index(list, at) = target.kind else { return None };
            let covers =
                program.variable_id(at?)? == index.id && f64::from(program.ty(list).indexed()?.1) <= rounds;
            program.variable_id(list).filter(|_| covers && exits.is_empty())
        };
        Some(statements.iter().filter_map(filled).collect())
    }

    fn expr(&mut self, expr: Node<'a>) {
        if self.unset.is_empty() {
            return;
        }
        match expr.kind {
            _ if self.program.variable_id(expr.root()).is_some() => {
                self.indices(expr);
                self.read(expr);
            }
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right) => {
                self.expr(left);
                self.maybe(|walk| walk.expr(right));
            }
            ExprKind::Ternary(&[test, then, otherwise]) => {
                self.expr(test);
                self.either(|walk| walk.expr(then), |walk| walk.expr(otherwise));
            }
            _ => {
                let targets = self.program.targets(expr);
                let is_only_written =
                    |it: Node| targets.iter().any(|&(target, reads)| target.span == it.span && !reads);
                expr.for_each_child(|child| {
                    if is_only_written(child) { self.indices(child) } else { self.expr(child) }
                });
                if let Meaning::Function(id) = self.program.facts(expr).meaning {
                    self.call(id);
                }
                targets.iter().for_each(|&(target, _)| self.write(target));
            }
        }
    }

    /// A function is taken to read each global that is named in it, or before it, where its callees are.
    fn call(&mut self, id: usize) {
        let program = self.program;
        let has_prototypes = self.has_prototypes;
        let end = program.functions[id].definition().and_then(|it| it.body).map(|(_, end)| end.end);
        let is_read = |id: &&VariableId| {
            let variable = &program.variables[**id];
            let first = variable
                .uses
                .first()
                .filter(|_| variable.is_global() && !variable.flags.contains(Flags::UNIFORM));
            first.is_some_and(|first| has_prototypes || end.is_none_or(|end| first.span.start < end))
        };
        self.found.extend(self.unset.keys().filter(is_read));
    }

    fn indices(&mut self, place: Node<'a>) {
        base(place).into_iter().for_each(|inner| self.indices(inner));
        if let ExprKind::Index(_, Some(index)) = place.kind {
            self.expr(index);
        }
    }

    /// The variable of `place`, the parts that it lies in, and whether it is all of those.
    fn parts(&self, place: Node<'a>) -> Option<(VariableId, Parts, bool)> {
        let program = self.program;
        let Some(inner) = base(place) else { return Some((program.variable_id(place)?, Parts::MAX, true)) };
        let (id, parts, _) = self.parts(inner)?;
        let own = match place.kind {
            _ if base(inner).is_some() => return Some((id, parts, false)),
            ExprKind::Member(_, name) => {
                let name = program.at(name.span);
                let field = program.fields(program.ty(inner)).iter().position(|field| field.0 == name);
                field
                    .map(bit)
                    .or_else(|| name.chars().try_fold(0, |parts, it| Some(parts | bit(lane_of(it)?))))
            }
            ExprKind::Index(_, index) => {
                index.and_then(|index| program.number(index)).map(|at| bit(at as usize))
            }
            _ => None,
        };
        Some((id, own.unwrap_or(Parts::MAX), own.is_some_and(|own| own < bit(usize::MAX))))
    }

    fn read(&mut self, place: Node<'a>) {
        if let Some((id, parts, _)) = self.parts(place)
            && self.unset.get(&id).is_some_and(|unset| unset & parts != 0)
        {
            self.found.insert(id);
        }
    }

    fn write(&mut self, place: Node<'a>) {
        if let Some((id, parts, true)) = self.parts(place)
            && let Some(unset) =
                self.unset.remove(&id).map(|unset| unset & !parts).filter(|&unset| unset != 0)
        {
            self.unset.insert(id, unset);
        }
    }
}
