//! Operators.

use super::Machine;
use super::value::{Entry, Site, Unknown, Value};
use crate::Host;
use crate::number::{Number, NumberType};
use crate::syntax::tree::{Node, Operator};
use crate::text::{Edit, plain};

impl<'a> Machine<'a> {
    pub(super) fn operations(
        &mut self,
        first: &'a Node,
        rest: &'a [(Operator, Node)],
        site: Site<'a>,
    ) -> Value<'a> {
        let mut left = self.entry_of(first);
        for (operator, right) in rest {
            let value = left.value;
            left.value = match operator {
                Operator::And => self.branch(value, |machine| machine.evaluate(right), |_| value),
                Operator::Or => self.branch(value, |_| value, |machine| machine.evaluate(right)),
                Operator::OrElse => {
                    let is_null = self.equality(value, Value::Null);
                    self.branch(is_null, |machine| machine.evaluate(right), |_| value)
                }
                _ => {
                    let right = self.entry_of(right);
                    self.operate(left, *operator, right, site)
                }
            };
        }
        left.value
    }

    pub(super) fn operate(
        &mut self,
        left: Entry<'a>,
        operator: Operator,
        right: Entry<'a>,
        site: Site<'a>,
    ) -> Value<'a> {
        let is_text = |entry: Entry<'a>| self.contents(entry.value).traits().is_some();
        match operator {
            Operator::Add if is_text(left) || is_text(right) => self.join(&[left, right], site),
            Operator::Remainder if is_text(left) => {
                let fillers = match self.contents(right.value) {
                    Value::List(items) => {
                        Vec::from_iter(items.iter().map(|&item| self.entry(item, right.site)))
                    }
                    Value::Record(entries) => entries.to_vec(),
                    _ => vec![right],
                };
                self.edit(left.value, Edit::Percent(self.pieces(&fillers)), site)
            }
            Operator::Pair => {
                let entries =
                    [Entry { name: Some("first"), ..left }, Entry { name: Some("second"), ..right }];
                self.container(Value::Record(self.arena.alloc(entries)))
            }
            Operator::Equal => self.equality(left.value, right.value),
            Operator::NotEqual => {
                let is_equal = self.equality(left.value, right.value);
                self.not(is_equal)
            }
            Operator::OrElse => {
                let is_null = self.equality(left.value, Value::Null);
                self.choose(is_null, right.value, left.value)
            }
            _ => self.map(left.value, &mut |machine, left| {
                machine.map(right.value, &mut |machine, right| machine.compute(left, operator, right))
            }),
        }
    }

    fn compute(&mut self, left: Value<'a>, operator: Operator, right: Value<'a>) -> Value<'a> {
        let host = self.module().source.host;
        let known = match (self.contents(left), self.contents(right)) {
            (Value::List(first), Value::List(second)) if operator == Operator::Add && self.has_fuel() => {
                Some(self.list(&[first, second].concat()))
            }
            (Value::List(items), Value::Number(step)) if operator == Operator::Step => {
                let step = step.whole().filter(|&step| step > 0);
                step.map(|step| self.list(&Vec::from_iter(items.iter().copied().step_by(step))))
            }
            (Value::Number(left), Value::Number(right)) => match operator {
                Operator::DownTo => self.range(right.value, left.value + 1.0).map(|list| self.reversed(list)),
                Operator::Less => Some(Value::Bool(left.value < right.value)),
                Operator::LessOrEqual => Some(Value::Bool(left.value <= right.value)),
                Operator::Greater => Some(Value::Bool(left.value > right.value)),
                Operator::GreaterOrEqual => Some(Value::Bool(left.value >= right.value)),
                Operator::Until => self.range(left.value, right.value),
                Operator::Through => self.range(left.value, right.value + 1.0),
                _ => left.compute(host, operator, right).map(Value::Number),
            },
            _ => None,
        };
        known.unwrap_or_else(|| {
            let types = [left, right].map(number_type);
            // Points and sizes can be added too, but what is scaled and then given to a shader is a number.
            let is_number = match operator {
                _ if left.is_many() => false,
                // SkiaSharp multiplies matrices too.
                Operator::Multiply if host == Host::CSharp => types.iter().any(Option::is_some),
                Operator::Multiply | Operator::Divide | Operator::Remainder => true,
                Operator::Add | Operator::Subtract => types.iter().any(Option::is_some),
                _ => false,
            };
            let ty = match types.map(Option::flatten) {
                [Some(left), Some(right)] => Some(left.max(right)),
                [Some(ty), None] | [None, Some(ty)] => Some(ty).filter(|&ty| ty != NumberType::Int),
                [None, None] => None,
            };
            self.describe(Unknown {
                number: is_number.then_some(ty),
                ..self.derive(operator, &[left, right])
            })
        })
    }

    pub(super) fn equality(&mut self, left: Value<'a>, right: Value<'a>) -> Value<'a> {
        self.map(left, &mut |machine, left| {
            machine.map(right, &mut |machine, right| {
                let is_equal = match (left, right) {
                    (Value::Unknown(_), Value::Bool(true)) => return left,
                    (Value::Unknown(_), Value::Bool(false)) => return machine.not(left),
                    (Value::Unknown(_), _) | (_, Value::Unknown(_)) => {
                        (left.key() == right.key()).then_some(true)
                    }
                    (Value::Text(_), Value::Text(_)) => {
                        plain(left).zip(plain(right)).map(|(left, right)| left == right)
                    }
                    _ => Some(left.key() == right.key()),
                };
                is_equal.map_or_else(
                    || {
                        let (subject, other) =
                            if let Value::Unknown(_) = left { (left, right) } else { (right, left) };
                        let compares = Some((subject.key(), other.key()));
                        machine.describe(Unknown { compares, ..machine.derive("==", &[subject, other]) })
                    },
                    Value::Bool,
                )
            })
        })
    }

    /// Whether `subject` is the value with this key.
    pub(super) fn comparison(&self, subject: Value<'a>, key: u64) -> Value<'a> {
        self.describe(Unknown { compares: Some((subject.key(), key)), ..self.derive(key, &[subject]) })
    }

    pub(super) fn not(&self, value: Value<'a>) -> Value<'a> {
        self.choose(value, Value::Bool(false), Value::Bool(true))
    }

    pub(super) fn negate(&mut self, value: Value<'a>) -> Value<'a> {
        self.map(value, &mut |machine, value| {
            // JavaScript reads a number from a text here.
            let read =
                plain(value).and_then(|text| Number::parse(Host::JavaScript, &text)).map(Value::Number);
            machine.compute(Value::Number(Number::int(-1)), Operator::Multiply, read.unwrap_or(value))
        })
    }
}

/// As [`Unknown::number`].
pub fn number_type(value: Value) -> Option<Option<NumberType>> {
    let of_one = |value: &Value| match value {
        Value::Number(number) => Some(Some(number.ty)),
        Value::Unknown(unknown) => unknown.number,
        _ => None,
    };
    let types = value.alternatives()?.iter().map(of_one).collect::<Option<Vec<_>>>()?;
    Some(*types.first()?).map(|first| first.filter(|_| types.iter().all(|&ty| ty == first)))
}
