//! A `switch` whose cases fall through, which WGSL lacks and naga misreads.
//!
//! Invariant: each case is lowered once, so the code grows only by the tests.

use sksl_ir::{Case, Stmt, StmtKind, Ty};
use spirv::Op;

use crate::lower::context::Lowering;
use crate::module::{Id, NONE, ValueType};

/// Whether control certainly does not run off the end of `statements`.
fn jumps_away(statements: &[Stmt]) -> bool {
    statements.iter().any(|stmt| match stmt.kind {
        StmtKind::Jump(_) | StmtKind::Return(_) => true,
        StmtKind::If(_, &[then, otherwise]) => jumps_away(then) && jumps_away(otherwise),
        StmtKind::Expr(_)
        | StmtKind::Declare(..)
        | StmtKind::Loop(_)
        | StmtKind::Switch(..)
        | StmtKind::Poison(_) => false,
    })
}

/// Whether the statements of one case may run on into those of another.
#[cold]
pub(in crate::lower) fn falls_through(cases: &[Case]) -> bool {
    cases.iter().filter(|case| !case.body.is_empty()).rev().skip(1).any(|case| !jumps_away(case.body))
}

impl<'a> Lowering<'a> {
    /// Lowers each case as an `if` that runs when it matches, or when an earlier case has run.
    #[cold]
    pub(in crate::lower) fn switch_as_tests(&mut self, selector: Id, cases: &'a [Case<'a>]) {
        let (outer, boolean, selector_type) =
            (self.scope, self.ty(Ty::bool()), self.module.type_of(selector).id);
        let [no, yes] = [0.0, 1.0].map(|value| self.number(Ty::bool(), value));
        let entered = self.temporary(boolean, no);
        self.module.name(&[entered], "falls_through");
        self.breakable(ValueType::default(), &mut |this, exit| {
            this.scope.break_join = exit;
            for group in cases.split_inclusive(|case| !case.body.is_empty()) {
                let Some(last) = group.last().filter(|_| this.block != NONE) else { break };
                // `default` is last, so it runs unless a case has left.
                if last.value.is_none() {
                    this.statements(last.body);
                    break;
                }
                let mut test = this.module.emit(Op::Load, boolean, &[entered]);
                for (value, link) in group.iter().filter_map(|case| case.value).zip(0..) {
                    let value = this.module.scalar_constant(selector_type, value as u32);
                    let matches = this.module.apply(Op::IEqual, boolean, &[selector, value]);
                    test = this.module.pure(Op::LogicalOr, boolean, &[test, matches]);
                    test = this.shorten_chain(test, link);
                }
                this.branch(test, ValueType::default(), &mut |this, taken| {
                    if taken {
                        this.module.emit(Op::Store, NONE, &[entered, yes]);
                        this.statements(last.body);
                    }
                    NONE
                });
            }
            this.jump(exit, NONE);
        });
        self.scope = outer;
    }
}
