//! One walk over a folded function: it counts reads and writes, gathers the function's facts, and makes
//! the checks that code dropped by folding escapes.

use rustc_hash::FxHashMap;
use sksl_syntax::ast::Jump;
use sksl_syntax::{BinaryOp, Code, Diagnostic, Diagnostics, Flags, Reported, Span};
use smallvec::SmallVec;

use super::globals::MAX_SLOTS;
use super::returns;
use crate::Intrinsic::{GroupMemoryBarrier, MemoryBarrier, MemoryBarrierBuffer, StorageBarrier};
use crate::{
    Expr, ExprKind, Facts, Feature, Function, FunctionId, Profile, Program, Stmt, StmtKind, Traits, Usage,
    Variable, VariableId,
};

/// What the generator knows about a body beyond its statements.
pub(crate) struct BodyRules {
    pub profile: Profile,
    /// What was said about each `return`, by its start.
    pub deferred: FxHashMap<u32, Diagnostics>,
    /// Set if an error has cost the body something.
    pub damaged: Option<Reported>,
    /// The closing brace.
    pub end: Span,
}

pub(crate) fn check_function<'a>(
    function: &mut Function<'a>,
    rules: BodyRules,
    program: &mut Program<'a>,
    diagnostics: &mut Diagnostics,
) {
    let decl = function.decl;
    let mut walk = Walk {
        function: decl.id,
        may_return: rules.profile.allows(Feature::ReturnFromMain) || decl.name != "main",
        last: function.body.last().map(|stmt| stmt.span),
        rules,
        usage: &mut program.usage,
        diagnostics,
        facts: Facts::default(),
        slots: 0,
        depth: 0,
        enclosing: SmallVec::new(),
        has_stray_jump: false,
    };
    function.parameters.iter().for_each(|parameter| walk.count_slots(parameter));
    function.body.iter().for_each(|stmt| walk.stmt(stmt));
    let Walk { facts, rules, has_stray_jump, .. } = walk;
    function.facts = facts;

    if !decl.returns.is_void() && !has_stray_jump && !returns::on_every_path(function.body) {
        let error = Diagnostic::error(
            Code::MissingReturn,
            format!("`{}` can end without returning a value", decl.name),
        )
        .primary(function.span, format!("it must return {:#}", decl.returns))
        .secondary(rules.end, "a path reaches this point")
        .help(
            "add a `return` at the end; Skia does not look at \
             conditions, so every `if` needs an `else` that returns",
        );
        diagnostics.error(error);
    }
    let must_write = rules.damaged.is_none() && !program.profile.allows(Feature::UnwrittenOut);
    for parameter in function.parameters.iter().filter(|_| must_write) {
        if diagnostics.is_full() {
            break;
        }
        if parameter.flags.is_out_only() && program.usage(parameter).writes == 0 {
            let message = format!("`{}` never writes to its `out` parameter `{}`", decl.name, parameter.name);
            diagnostics.error(
                Diagnostic::error(Code::UnwrittenOut, message)
                    .primary(parameter.span, "never written")
                    .help("assign to it, or declare it `inout`"),
            );
        }
    }
}

/// Says why an error of strict mode applies.
pub(crate) fn explain_strict_mode(error: Diagnostic) -> Diagnostic {
    let note = "`#version 300` would allow this, but Android and Skia's CPU back end cannot run that";
    error.note(note).kind_dependent()
}

/// A construct that `break` can leave.
#[derive(Clone, Copy, PartialEq)]
enum Enclosing {
    Loop { index: Option<VariableId> },
    Switch,
}

#[derive(Clone, Copy, PartialEq)]
enum Access {
    Read,
    Write,
    Update,
}

struct Walk<'a, 'b> {
    function: FunctionId,
    may_return: bool,
    /// The function's last statement.
    last: Option<Span>,
    rules: BodyRules,
    usage: &'b mut [Usage],
    diagnostics: &'b mut Diagnostics,
    facts: Facts<'a>,
    slots: u32,
    depth: u32,
    enclosing: SmallVec<[Enclosing; 4]>,
    has_stray_jump: bool,
}

impl<'a> Walk<'a, '_> {
    fn error(&mut self, code: Code, message: &str, span: Span, label: &str) {
        self.diagnostics.error(Diagnostic::error(code, message).primary(span, label));
    }

    fn count_slots(&mut self, variable: &Variable) {
        let before = self.slots;
        self.slots = before.saturating_add(variable.ty.slots);
        if before <= MAX_SLOTS && self.slots > MAX_SLOTS {
            let label = "with this, they have more than 99,999 scalars; make its arrays smaller";
            self.error(Code::Limit, "the variables of this function are too large", variable.span, label);
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        self.depth += 1;
        self.facts.height = self.facts.height.max(self.depth);
        self.facts.nodes += 1;
        let outer = self.enclosing.len();
        match stmt.kind {
            StmtKind::Declare(variable, _) => self.count_slots(variable),
            StmtKind::Loop(looped) => self.enclosing.push(Enclosing::Loop { index: looped.index }),
            StmtKind::Switch(..) => self.enclosing.push(Enclosing::Switch),
            StmtKind::Return(_) => self.check_return(stmt.span),
            StmtKind::Jump(jump) => self.check_jump(jump, stmt.span),
            StmtKind::Expr(_) | StmtKind::If(..) | StmtKind::Poison(_) => {}
        }
        if matches!(stmt.kind, StmtKind::If(..) | StmtKind::Loop(_) | StmtKind::Switch(..)) {
            self.facts.size += 4;
        }
        stmt.for_each_expr(|expr| {
            let earlier = self.facts.calls.len();
            self.copied(expr);
            if let StmtKind::Loop(looped) = stmt.kind
                && (looped.tests_last || looped.step.is_some_and(|step| std::ptr::eq(step, expr)))
            {
                self.facts
                    .called_from_steps
                    .extend(self.facts.calls[earlier..].iter().map(|(callee, _)| callee.id));
            }
        });
        stmt.for_each_child(|child| self.stmt(child));
        self.enclosing.truncate(outer);
        self.depth -= 1;
    }

    fn check_return(&mut self, span: Span) {
        self.facts.returns_early |= self.last != Some(span) || self.depth > 1;
        self.facts.returns_from_nest |= !self.enclosing.is_empty();
        if let Some(deferred) = self.rules.deferred.remove(&span.start) {
            self.diagnostics.absorb(deferred);
        } else if !self.may_return {
            self.error(
                Code::InvalidReturn,
                "a vertex program's `main` cannot contain `return`",
                span,
                "use `if` and `else` instead",
            );
        }
    }

    fn check_jump(&mut self, jump: Jump, span: Span) {
        let (message, label) = match (jump, self.enclosing.last()) {
            (Jump::Discard, _) => return self.facts.discards = true,
            (Jump::Break, Some(_)) | (Jump::Continue, Some(Enclosing::Loop { .. })) => {
                return self.facts.jumps = true;
            }
            (Jump::Break, None) => {
                ("`break` outside a loop or `switch`", "nothing to leave; a function is left with `return`")
            }
            (Jump::Continue, None) => {
                ("`continue` outside a loop", "nothing to continue; a function is left with `return`")
            }
            (Jump::Continue, Some(Enclosing::Switch)) => {
                ("`continue` cannot leave a `switch`", "set a flag and `break` instead")
            }
        };
        self.has_stray_jump |= self.enclosing.is_empty();
        self.error(Code::MisplacedJump, message, span, label);
    }

    /// Walks an expression whose whole value is needed.
    #[inline(always)]
    fn copied(&mut self, expr: &'a Expr<'a>) {
        if !expr.ty.is_copyable() {
            self.facts.uncopyable.get_or_insert((expr.ty, expr.span));
        }
        self.expr(expr, Access::Read);
    }

    #[inline(always)]
    fn expr(&mut self, expr: &'a Expr<'a>, access: Access) {
        self.facts.nodes += 1;
        match expr.kind {
            ExprKind::Variable(variable) => self.variable(variable, access, expr.span),
            _ if expr.known().is_some() => {}
            _ => self.operation(expr, access),
        }
    }

    fn operation(&mut self, expr: &'a Expr<'a>, access: Access) {
        self.depth += 1;
        self.facts.height = self.facts.height.max(self.depth);
        self.facts.size += u32::from(!matches!(expr.kind, ExprKind::Assign(None, ..) | ExprKind::Cast(_)));
        match expr.kind {
            ExprKind::Swizzle(base, _) | ExprKind::Field(base, _) => self.expr(base, access),
            ExprKind::Index(base, index) => {
                self.expr(base, access);
                self.index(base, index);
            }
            ExprKind::Assign(op, target, value) => {
                self.expr(target, if op.is_some() { Access::Update } else { Access::Write });
                self.copied(value);
            }
            ExprKind::Unary(op, target) if op.step().is_some() => self.expr(target, Access::Update),
            ExprKind::Call(&(callee, arguments)) => {
                self.facts.calls.push((callee, expr.span));
                self.note_call(expr);
                for (parameter, argument) in callee.parameters.iter().zip(arguments) {
                    let written =
                        if parameter.flags.contains(Flags::IN) { Access::Update } else { Access::Write };
                    self.expr(
                        argument,
                        if parameter.flags.contains(Flags::OUT) { written } else { Access::Read },
                    );
                }
            }
            ExprKind::Intrinsic(intrinsic, arguments) => {
                self.facts.orders_buffers |= matches!(
                    intrinsic,
                    StorageBarrier | MemoryBarrier | MemoryBarrierBuffer | GroupMemoryBarrier
                );
                self.note_call(expr);
                if intrinsic.is_fragment_only()
                    && self.facts.fragment_only.iter().all(|&(seen, _)| seen != intrinsic)
                {
                    self.facts.fragment_only.push((intrinsic, expr.span));
                }
                for (at, argument) in arguments.iter().enumerate() {
                    let access = match at + intrinsic.out_parameters() >= arguments.len() {
                        true => Access::Write,
                        false
                            if at == 0
                                && intrinsic.is_atomic_update()
                                && !argument.ty.has(Traits::ATOMIC) =>
                        {
                            Access::Update
                        }
                        false => Access::Read,
                    };
                    self.expr(argument, access);
                }
            }
            ExprKind::Cast(array) if expr.ty.is_array() => self.expr(array, Access::Read),
            kind => kind.for_each_child(|child| self.copied(child)),
        }
        self.depth -= 1;
    }

    fn note_call(&mut self, call: &'a Expr<'a>) {
        if self.rules.profile.allows(Feature::VulkanBuiltins) {
            self.facts.all_calls.push(call);
        }
    }

    fn variable(&mut self, variable: &'a Variable<'a>, access: Access, span: Span) {
        let usage = &mut self.usage[variable.id.index()];
        usage.reads += u32::from(access != Access::Write);
        usage.writes += u32::from(access != Access::Read);
        if variable.is_global()
            && variable.known.is_none()
            && usage.seen_in.replace(self.function) != Some(self.function)
        {
            self.facts.globals.push((variable, span));
        }
    }

    fn index(&mut self, base: &'a Expr<'a>, index: &'a Expr<'a>) {
        self.expr(index, Access::Read);
        if index.known().is_some() {
            return;
        }
        if let Some(root) = base.root_variable().filter(|_| !base.ty.is_vector()) {
            self.usage[root.id.index()].indexed = true;
        }
        if !self.rules.profile.allows(Feature::DynamicIndices) && !self.is_constant_index(index) {
            let error = Diagnostic::error(Code::StrictIndex, "an index must be constant in strict ES2 mode")
                .primary(index.span, "only constants and the indices of enclosing `for` loops may stand here")
                .secondary(base.span, format!("this is {:#}", base.ty))
                .help(format!(
                    "pick the element in a loop: `for (int k = 0; k < \
                     {}; k++) {{ if (k == index) ... }}`, with `k` as the index",
                    base.ty.part_count()
                ));
            self.diagnostics.error(explain_strict_mode(error));
        }
    }

    fn is_constant_index(&self, expr: &Expr) -> bool {
        match expr.kind {
            _ if expr.is_constant_expression() => true,
            ExprKind::Variable(variable) => {
                self.enclosing.contains(&Enclosing::Loop { index: Some(variable.id) })
            }
            ExprKind::Call(..) | ExprKind::Intrinsic(..) | ExprKind::Binary(BinaryOp::Comma, ..) => false,
            kind => {
                let mut all = true;
                kind.for_each_child(|child| all &= self.is_constant_index(child));
                all
            }
        }
    }
}
