//! What expressions and functions read and write, and how Skia would inline each function.
//!
//! Invariant: only places that are written somewhere are followed, each as one bit, so combining effects
//! takes constant time. Places beyond the bits are ignored, which can only lose a warning.

use std::ops::{BitOr, BitOrAssign};

use sksl_syntax::Flags;

use crate::lint::place::{Place, for_each_index};
use crate::{Expr, ExprKind, Function, Program, Stmt, StmtKind, Variable};

/// A set of entries of [`Places`].
pub(super) type Set = u128;

/// The most parts of globals that are followed. The other bits are for the locals of one statement.
const MAX_GLOBAL: usize = 96;

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    pub reads: Set,
    pub writes: Set,
}

impl Effects {
    /// The places that make the order of the two matter.
    pub fn conflicts(self, other: Self) -> Set {
        self.writes & (other.reads | other.writes) | self.reads & other.writes
    }
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { reads: self.reads | other.reads, writes: self.writes | other.writes }
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// The places that are written: those in globals, then those in the locals of the statement at hand.
#[derive(Default)]
pub(super) struct Places<'a> {
    all: Vec<Place<'a>>,
    globals: usize,
}

impl<'a> Places<'a> {
    pub fn of_globals(program: &Program<'a>) -> Self {
        let mut places = Self::default();
        for stmt in program.own_functions().flat_map(|function| function.body) {
            stmt.walk(&mut |stmt| stmt.for_each_expr(|expr| places.gather(expr, true)));
        }
        places.globals = places.all.len();
        places
    }

    /// Follows the locals that `expr` writes, and no others.
    pub fn focus(&mut self, expr: &Expr<'a>) {
        self.all.truncate(self.globals);
        self.gather(expr, false);
    }

    fn gather(&mut self, expr: &Expr<'a>, of_globals: bool) {
        if !expr.has_side_effects() {
            return;
        }
        let most = if of_globals { MAX_GLOBAL } else { Set::BITS as usize };
        expr.for_each_target(|target| {
            if self.all.len() < most && self.written(target) == 0 {
                self.all.extend(Place::of(target).filter(|place| place.variable.is_global() == of_globals));
            }
        });
        expr.kind.for_each_child(|child| self.gather(child, of_globals));
    }

    fn matching(&self, is_wanted: impl Fn(Place<'a>) -> bool) -> Set {
        self.all.iter().enumerate().fold(0, |set, (bit, &place)| set | Set::from(is_wanted(place)) << bit)
    }

    /// The entries that a read of `place` sees.
    pub fn read(&self, place: Place<'a>) -> Set {
        self.matching(|other| other.overlaps(place))
    }

    /// The entry for a write to `target`.
    pub fn written(&self, target: &Expr<'a>) -> Set {
        Place::of(target)
            .map_or(0, |place| self.matching(|other| other.overlaps(place) && other.parts == place.parts))
    }

    /// The variable of one entry in `set`, which is not empty.
    pub fn variable(&self, set: Set) -> &'a Variable<'a> {
        self.all[set.trailing_zeros() as usize].variable
    }
}

/// Effects, split by when they happen once calls are inlined.
#[derive(Clone, Copy, Default)]
pub(super) struct Timed {
    /// In statements that are put before the one with the call.
    pub early: Effects,
    /// Where the call stands.
    pub late: Effects,
}

impl Timed {
    pub fn all(self) -> Effects {
        self.early | self.late
    }
}

/// When a function reads one of its parameters.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    pub early: bool,
    pub late: bool,
    /// The globals that it may have written by then.
    pub after: Set,
}

/// What a caller needs to know of a function.
#[derive(Default)]
pub(super) struct Summary {
    /// Its effects on globals. Only the value of a sole, final `return` is late.
    pub effects: Timed,
    pub parameters: Vec<Reads>,
    pub can_inline: bool,
}

/// The summaries, by function. Those of built-ins are empty.
pub(super) fn summarize<'a>(program: &Program<'a>, places: &Places<'a>) -> Vec<Summary> {
    let mut done: Vec<_> = program.bodies.iter().map(|_| Summary::default()).collect();
    for function in program.call_order.iter().map(|&id| program.function(id)) {
        if function.decl.is_builtin {
            continue;
        }
        let parameters = vec![Reads::default(); function.parameters.len()];
        let summary = Summary { parameters, can_inline: can_inline(program, function), ..Summary::default() };
        let mut walk =
            Walk { places, done: &done, function, summary, written: 0, is_late: false, is_in_loop: false };
        walk.list(function.body);
        done[function.decl.id.index()] = walk.summary;
    }
    done
}

/// Whether Skia's inliner may take `function`. Its limit on size is left out, since edits elsewhere move it.
fn can_inline(program: &Program, function: &Function) -> bool {
    fn has_return(stmt: &Stmt) -> bool {
        let mut found = matches!(stmt.kind, StmtKind::Return(_));
        stmt.for_each_child(|child| found |= has_return(child));
        found
    }
    fn returns_only_at_end(list: &[Stmt]) -> bool {
        list.split_last().is_none_or(|(last, others)| {
            let is_final = match last.kind {
                StmtKind::Return(_) => true,
                StmtKind::If(_, &[then, otherwise]) => {
                    returns_only_at_end(then) && returns_only_at_end(otherwise)
                }
                _ => !has_return(last),
            };
            is_final && !others.iter().any(has_return)
        })
    }
    let needs_call = |variable: &&Variable| {
        program.usage(variable).writes > 0
            && (variable.flags.contains(Flags::OUT) || variable.ty.shape().is_none())
    };
    !function.decl.flags.contains(Flags::NOINLINE)
        && !function.parameters.iter().any(needs_call)
        && returns_only_at_end(function.body)
}

struct Walk<'a, 'b> {
    places: &'b Places<'a>,
    done: &'b [Summary],
    function: &'b Function<'a>,
    summary: Summary,
    /// What some path to here has written.
    written: Set,
    is_late: bool,
    is_in_loop: bool,
}

impl<'a> Walk<'a, '_> {
    fn list(&mut self, list: &[Stmt<'a>]) {
        list.iter().for_each(|stmt| self.stmt(stmt));
    }

    fn stmt(&mut self, stmt: &Stmt<'a>) {
        self.is_late = matches!(stmt.kind, StmtKind::Return(_)) && !self.function.facts.returns_early;
        stmt.for_each_expr(|expr| self.expr(expr));
        match stmt.kind {
            StmtKind::If(_, &[then, otherwise]) => {
                let before = self.written;
                self.list(then);
                let after_then = std::mem::replace(&mut self.written, before);
                self.list(otherwise);
                self.written |= after_then;
            }
            // A second round of the outermost loop sees all the writes of those in it.
            StmtKind::Loop(looped) if !self.is_in_loop => {
                self.is_in_loop = true;
                self.list(looped.body);
                self.stmt(stmt);
                self.is_in_loop = false;
            }
            StmtKind::Return(_) if !self.is_in_loop => self.written = 0,
            _ => stmt.for_each_child(|child| self.stmt(child)),
        }
    }

    fn expr(&mut self, expr: &Expr<'a>) {
        if let Some(place) = Place::of(expr) {
            for_each_index(expr, &mut |index| self.expr(index));
            return self.read(place);
        }
        match expr.kind {
            ExprKind::Assign(None, target, value) => {
                for_each_index(target, &mut |index| self.expr(index));
                self.expr(value);
            }
            kind => kind.for_each_child(|child| self.expr(child)),
        }
        if let ExprKind::Call(&(callee, _)) = expr.kind {
            self.add(self.done[callee.id.index()].effects.all());
        }
        expr.for_each_target(|target| self.add(Effects { reads: 0, writes: self.places.written(target) }));
    }

    fn read(&mut self, place: Place<'a>) {
        if place.variable.is_global() {
            self.add(Effects { reads: self.places.read(place), writes: 0 });
        } else if let Ok(at) =
            self.function.parameters.binary_search_by_key(&place.variable.id, |parameter| parameter.id)
        {
            let reads = &mut self.summary.parameters[at];
            *if self.is_late { &mut reads.late } else { &mut reads.early } = true;
            reads.after |= self.written;
        }
    }

    fn add(&mut self, effects: Effects) {
        let Timed { early, late } = &mut self.summary.effects;
        *if self.is_late { late } else { early } |= effects;
        self.written |= effects.writes;
    }
}
