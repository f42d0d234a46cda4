//! Recognises `for (T i = A; i op B; step)`, and counts its rounds as Skia does.

use sksl_syntax::{BinaryOp, Span, UnaryOp, ast};

use crate::generator::Node;
use crate::{ExprKind, Scalar, Stmt, StmtKind, Variable};

/// The count that stands for a loop that is too long or never ends.
pub(super) const MAX_TRIPS: u32 = 100_000;

/// Why a loop does not have the counted form.
pub(super) struct Fault {
    pub span: Span,
    pub problem: &'static str,
}

/// A loop header of the counted form.
pub(super) struct Counted<'a> {
    pub index: &'a Variable<'a>,
    pub is_float: bool,
    pub op: BinaryOp,
    /// The two sides of the test.
    pub operands: (Node<'a>, Node<'a>),
    pub step: f64,
    first: f64,
    bound: f64,
}

fn fault<T>(span: Span, problem: &'static str) -> Result<T, Fault> {
    Err(Fault { span, problem })
}

fn known(expr: Node, problem: &'static str) -> Result<f64, Fault> {
    expr.number().ok_or(Fault { span: expr.span, problem })
}

/// The comparison that `test` makes, reading `!(a >= b)` as `a < b`.
fn comparison(test: Node<'_>) -> Option<(BinaryOp, Node<'_>, Node<'_>)> {
    use BinaryOp::*;
    match test.kind {
        ExprKind::Binary(op, left, right) if op.is_ordering() || op.is_equality() => Some((op, left, right)),
        ExprKind::Unary(UnaryOp::Not, inner) => {
            let (op, left, right) = comparison(inner)?;
            let opposites = [(Less, GreaterEqual), (Greater, LessEqual), (Equal, NotEqual)];
            let opposite = |&(a, b)| if a == op { Some(b) } else { (b == op).then_some(a) };
            Some((opposites.iter().find_map(opposite)?, left, right))
        }
        _ => None,
    }
}

impl<'a> Counted<'a> {
    pub fn read(
        init: &[Stmt<'a>],
        test: Option<Node<'a>>,
        step: Option<Node<'a>>,
        syntax: &ast::For,
    ) -> Result<Self, Fault> {
        let &[Stmt { kind: StmtKind::Declare(index, first), .. }] = init else {
            return fault(syntax.init.span, "the first clause must declare one index");
        };
        let Some(scalar) = index.ty.as_scalar().filter(|&scalar| scalar != Scalar::Bool) else {
            return fault(syntax.init.span, "the index must be an integer or a float");
        };
        let Some(first) = first else { return fault(syntax.init.span, "the index needs a first value") };
        let first = known(first, "the first value must be a constant")?;
        let is_index =
            |expr: Node| matches!(expr.kind, ExprKind::Variable(variable) if variable.id == index.id);

        let Some(test) = test else { return fault(syntax.header, "it needs a condition") };
        let Some((op, left, right)) = comparison(test).filter(|(_, left, _)| is_index(left)) else {
            return fault(
                test.span,
                "the condition must compare the index, on the left, with a constant of its type",
            );
        };
        let bound = known(right, "the bound must be a constant")?;

        let Some(step) = step else { return fault(syntax.header, "it needs a step") };
        let (direction, amount) = match step.kind {
            ExprKind::Unary(op, target) if is_index(target) && op.step().is_some() => (op.step(), 1.0),
            ExprKind::Assign(op @ Some(BinaryOp::Add | BinaryOp::Sub), target, amount)
                if is_index(target) =>
            {
                (op, known(amount, "the step must be a constant")?)
            }
            _ => return fault(step.span, "the step must be `++`, `--`, `+=` or `-=` on the index"),
        };
        let step = if direction == Some(BinaryOp::Add) { amount } else { -amount };
        Ok(Self { index, is_float: scalar.is_float(), op, operands: (left, right), step, first, bound })
    }

    /// A number that an integer index stays below in `trips` rounds, if it also stays at or above 0.
    pub fn index_limit(&self, trips: u32) -> Option<u32> {
        let last = self.first + f64::from(trips - 1) * self.step;
        let is_bounded = !self.is_float && trips < MAX_TRIPS && self.first.min(last) >= 0.0;
        // An unsigned index that steps below 0 wraps around, and the loop goes on.
        let wraps = last + self.step < 0.0 && self.index.ty.as_scalar().is_some_and(Scalar::is_unsigned);
        (is_bounded && !wraps).then(|| (self.first.max(last) + 1.0) as u32)
    }

    /// Whether its test is `<=` with the first value of the index.
    pub fn starts_at_upper_bound(&self) -> bool {
        self.op == BinaryOp::LessEqual && self.first == self.bound
    }

    /// The number of rounds, at most [`MAX_TRIPS`].
    pub fn trips(&self) -> u32 {
        let (distance, step) = (self.bound - self.first, self.step);
        let quotient = distance / step;
        let direction = if matches!(self.op, BinaryOp::Less | BinaryOp::LessEqual) { 1.0 } else { -1.0 };
        let trips = match self.op {
            BinaryOp::Equal if distance != 0.0 => return 0,
            BinaryOp::Equal => 1.0,
            BinaryOp::NotEqual if quotient >= 0.0 && quotient.fract() == 0.0 => quotient,
            BinaryOp::NotEqual => return MAX_TRIPS,
            _ if distance * direction < 0.0 => return 0,
            _ if step * direction <= 0.0 => return MAX_TRIPS,
            BinaryOp::Less | BinaryOp::Greater => quotient.ceil(),
            _ => quotient.floor() + 1.0,
        };
        let rounded_up = if self.op.is_ordering() { distance + step - step.signum() } else { 0.0 };
        let overflows = [distance, self.first + trips * step, rounded_up]
            .into_iter()
            .any(|value| Scalar::Int.represent(value).is_none());
        if step == 0.0 || overflows && !self.is_float {
            MAX_TRIPS
        } else {
            trips.min(MAX_TRIPS.into()) as u32
        }
    }
}
