//! The numbers that a scalar can be, as far as that can be proved.
//!
//! Invariant: a range holds every value of its expression, at any time. What is not understood can be anything.

use sksl_ir::Scalar;
use sksl_syntax::ast::{ExprKind, StmtKind};
use sksl_syntax::{BinaryOp, Flags, UnaryOp};

use super::counters::{Step, comparisons};
use crate::glsl::model::{Meaning, Node, Program, Storage, VariableId, arguments};

/// The most expressions that one question may look at.
const MAX_VISITS: u32 = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    const NONE: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);

    const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    fn or(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    fn map(self, rising: fn(f64) -> f64) -> Self {
        Self::new(rising(self.low), rising(self.high))
    }

    /// The range of an `operation` that has its extremes at the ends of both ranges.
    fn combine(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let ends =
            [self.low, self.high].map(|left| [other.low, other.high].map(|right| operation(left, right)));
        let point = |value: f64| if value.is_nan() { Self::ANY } else { Self::new(value, value) };
        ends.into_iter().flatten().map(point).fold(Self::NONE, Self::or)
    }
}

pub(super) struct Ranges<'a> {
    program: &'a Program<'a>,
    visits: u32,
}

impl<'a> Ranges<'a> {
    pub fn new(program: &'a Program<'a>) -> Self {
        Self { program, visits: 0 }
    }

    pub fn of(&mut self, expr: Node<'a>) -> Range {
        self.visits = 0;
        self.expr(expr)
    }

    /// All that is ever stored in a variable, but for its steps in `direction`.
    pub fn start_of(&mut self, id: VariableId, direction: f64) -> Range {
        self.visits = 0;
        let range = self.variable(id);
        if direction > 0.0 { Range::new(range.low, range.low) } else { Range::new(range.high, range.high) }
    }

    fn expr(&mut self, expr: Node<'a>) -> Range {
        self.visits += 1;
        let facts = self.program.facts(expr);
        match facts.value.as_deref() {
            Some(&[value]) if !value.is_nan() => return Range::new(value, value),
            _ if self.visits > MAX_VISITS || facts.ty.slots() != 1 => return Range::ANY,
            _ => {}
        }
        let range = match (expr.kind, facts.meaning) {
            (_, Meaning::Variable(id)) => self.in_loop(id, expr),
            (_, Meaning::Function(id)) => {
                match self.program.functions[id].definition().and_then(|it| it.body) {
                    Some((&[only], _)) => {
                        if let StmtKind::Return(Some(value)) = only.kind {
                            self.expr(value)
                        } else {
                            Range::ANY
                        }
                    }
                    _ => Range::ANY,
                }
            }
            (ExprKind::Call(_, &&[only]), Meaning::Constructor) => self.expr(only),
            (_, Meaning::Builtin(name)) => self.builtin(name, arguments(expr)),
            (ExprKind::Unary(UnaryOp::Negate, operand), _) => {
                Range::new(0.0, 0.0).combine(self.expr(operand), |a, b| a - b)
            }
            (ExprKind::Binary(op, left, right), _) => operation(op, self.expr(left), self.expr(right)),
            (ExprKind::Assign(None, _, value), _) => self.expr(value),
            (ExprKind::Ternary(&[_, then, otherwise]), _) => self.expr(then).or(self.expr(otherwise)),
            _ => Range::ANY,
        };
        match facts.ty.scalar() {
            Some(Scalar::Float) => range,
            Some(Scalar::Bool) => Range::new(0.0, 1.0),
            _ => range.map(f64::trunc),
        }
    }

    fn builtin(&mut self, name: &str, arguments: &[Node<'a>]) -> Range {
        let ranges = Vec::from_iter(arguments.iter().map(|argument| self.expr(argument)));
        match (name, &ranges[..]) {
            ("sin" | "cos" | "sign", _) => Range::new(-1.0, 1.0),
            ("fract" | "smoothstep" | "step" | "saturate", _) => Range::new(0.0, 1.0),
            ("floor", &[x]) => x.map(f64::floor),
            ("ceil", &[x]) => x.map(f64::ceil),
            ("round", &[x]) => x.map(f64::floor).or(x.map(f64::ceil)),
            ("sqrt", &[x]) => x.map(|value| value.max(0.0).sqrt()),
            ("abs", &[x]) => Range::new(0.0, x.high.max(-x.low)),
            ("min", &[x, y]) => x.combine(y, f64::min),
            ("max", &[x, y]) => x.combine(y, f64::max),
            ("clamp", &[x, low, high]) => x.combine(low, f64::max).combine(high, f64::min),
            ("mod", &[_, y]) if y.low > 0.0 => Range::new(0.0, y.high),
            ("mix", &[x, y, share]) if share.low >= 0.0 && share.high <= 1.0 => x.or(y),
            _ => Range::ANY,
        }
    }

    /// The range of a variable at `place`, which is narrower in the body of the `for` that it counts.
    fn in_loop(&mut self, id: VariableId, place: Node<'a>) -> Range {
        let program = self.program;
        let mut range = self.variable(id);
        let &[write] = &program.variables[id].writes[..] else { return range };
        if let Some(StmtKind::For(header)) = program.owner(program.whole(write).span).map(|stmt| stmt.kind)
            && header.body.span.contains(place.span)
            && header.step.is_some_and(|step| step.span.contains(write.span))
        {
            for test in
                header.test.iter().flat_map(|test| comparisons(program, test)).filter(|it| it.counter == id)
            {
                let bound = self.expr(test.bound);
                match test.op {
                    BinaryOp::Less | BinaryOp::LessEqual => range.high = range.high.min(bound.high),
                    BinaryOp::Greater | BinaryOp::GreaterEqual => range.low = range.low.max(bound.low),
                    _ => {}
                }
            }
        }
        range
    }

    fn variable(&mut self, id: VariableId) -> Range {
        let (program, variable) = (self.program, &self.program.variables[id]);
        if variable.writes.len() > MAX_VISITS as usize {
            return Range::ANY;
        }
        let mut range = match (variable.storage, variable.initializer) {
            (Storage::Implied, _) if matches!(variable.name, "iFrame" | "iTime") => {
                Range::new(0.0, f64::INFINITY)
            }
            (Storage::Parameter(function, number), _) if !variable.flags.contains(Flags::OUT) => {
                let calls = &program.functions[function].calls;
                let given = calls.iter().map(|call| self.expr(arguments(call)[number]));
                given.reduce(Range::or).unwrap_or(Range::ANY)
            }
            _ if variable.flags.intersects(Flags::UNIFORM | Flags::IN | Flags::OUT) => Range::ANY,
            (_, Some(value)) => self.expr(value),
            (_, None) => Range::new(0.0, 0.0),
        };
        for &write in &variable.writes {
            match (Step::of(program, write), write.kind) {
                (Some(step), _) if step.amount > 0.0 => range.high = f64::INFINITY,
                (Some(_), _) => range.low = f64::NEG_INFINITY,
                (None, ExprKind::Assign(None, _, value)) => range = range.or(self.expr(value)),
                (None, _) => return Range::ANY,
            }
        }
        range
    }
}

fn operation(op: BinaryOp, left: Range, right: Range) -> Range {
    match op {
        BinaryOp::Add => left.combine(right, |a, b| a + b),
        BinaryOp::Sub => left.combine(right, |a, b| a - b),
        BinaryOp::Mul => left.combine(right, |a, b| a * b),
        BinaryOp::Div if right.low > 0.0 => left.combine(right, |a, b| a / b),
        BinaryOp::Shl if right.low >= 0.0 => left.combine(right, |a, b| a * b.exp2()),
        BinaryOp::Shr if left.low >= 0.0 => Range::new(0.0, left.high),
        BinaryOp::Rem if right.low > 0.0 => Range::new(0.0, right.high - 1.0),
        BinaryOp::BitAnd if right.low >= 0.0 => Range::new(0.0, right.high),
        _ => Range::ANY,
    }
}
