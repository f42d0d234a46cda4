//! The evaluation of expressions, and its order.
//!
//! Operands go from left to right, except that `=` evaluates its value before its target. `op=` and
//! `inout` read their target as soon as it is found. Results are copied out from left to right.

use super::{Event, Fault, Flow, Interpreter, arithmetic};
use crate::operators::Binary;
use crate::tree::{Expr, Lane, Op, Storage, address};
use crate::types::Type;

/// Some slots of a variable.
struct Place {
    variable: usize,
    slots: Vec<usize>,
}

impl Place {
    fn overlaps(&self, other: &Self) -> bool {
        self.variable == other.variable && self.slots.iter().any(|slot| other.slots.contains(slot))
    }
}

impl Interpreter<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Vec<f64>, Fault> {
        self.note(Event::Evaluated, expr);
        let value = self.compute(expr)?.ok_or(Fault::Value(address(expr)))?;
        self.run.values.insert(address(expr), value.clone());
        Ok(value)
    }

    fn values(&mut self, exprs: &[Expr]) -> Result<Vec<Vec<f64>>, Fault> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// The value of `expr`, or `None` if its own operation is undefined.
    fn compute(&mut self, expr: &Expr) -> Result<Option<Vec<f64>>, Fault> {
        if expr.root().is_some() {
            let place = self.place(expr, true)?;
            return self.load(&place).map(Some);
        }
        Ok(match (&expr.op, &expr.operands[..]) {
            (Op::Literal(value), _) => Some(value.clone()),
            (Op::Swizzle(lanes), [base]) => {
                let base = self.value(base)?;
                let pick = |lane: &Lane| match *lane {
                    Lane::Component(at) => base[at],
                    Lane::Digit(digit) => digit.into(),
                };
                Some(lanes.iter().map(pick).collect())
            }
            (Op::Field(_) | Op::Index, [base, ..]) => {
                let base = self.value(base)?;
                Some(self.selected(expr)?.into_iter().map(|slot| base[slot]).collect())
            }
            (&Op::Unary(op), [operand]) => arithmetic::unary(op, (expr.ty.shape(), &self.value(operand)?)),
            (Op::Step(step), [target]) => {
                let (place, shape) = (self.place(target, false)?, expr.ty.shape());
                let (old, op) = (self.load(&place)?, if step.is_up { Binary::Add } else { Binary::Sub });
                let new = arithmetic::binary(op, (shape, &old), (shape, &[1.0]));
                new.inspect(|new| self.store(&place, new)).map(|new| if step.is_prefix { new } else { old })
            }
            (&Op::Binary(op), [left, right]) => {
                let first = self.value(left)?;
                match op {
                    Binary::And if first == [0.0] => Some(first),
                    Binary::Or if first == [1.0] => Some(first),
                    Binary::Equal => Some(vec![(first == self.value(right)?).into()]),
                    Binary::NotEqual => Some(vec![(first != self.value(right)?).into()]),
                    _ => self.operate(op, &left.ty, &first, right)?,
                }
            }
            (Op::Assign(None), [target, value]) => {
                let (value, place) = (self.value(value)?, self.place(target, false)?);
                self.store(&place, &value);
                Some(value)
            }
            (&Op::Assign(Some(op)), [target, right]) => {
                let place = self.place(target, false)?;
                let old = self.load(&place)?;
                self.operate(op, &target.ty, &old, right)?.inspect(|new| self.store(&place, new))
            }
            (Op::Ternary, [test, then, otherwise]) => {
                let taken = if self.holds(test)? { then } else { otherwise };
                Some(self.value(taken)?)
            }
            (Op::Comma, both) => self.values(both)?.pop(),
            (Op::Length, [whole]) => Some(vec![whole.ty.parts().len() as f64]),
            (Op::Construct, [operand]) if self.program.is_extended && expr.changes_sign() => {
                arithmetic::reinterpret(expr.ty.shape().scalar, &self.value(operand)?)
            }
            (Op::Construct, arguments) => {
                arithmetic::construct(&expr.ty, &arguments[0].ty, self.values(arguments)?.concat())
            }
            (&Op::Intrinsic(function), [a, b, targets @ ..]) if function.out_parameters() > 0 => {
                let halves =
                    arithmetic::wide(function, a.ty.shape().scalar, &self.value(a)?, &self.value(b)?);
                let [low, high] = halves.ok_or(Fault::Program)?;
                let places =
                    targets.iter().map(|target| self.place(target, false)).collect::<Result<Vec<_>, _>>()?;
                places.iter().zip([&high, &low]).for_each(|(place, half)| self.store(place, half));
                Some(if expr.ty == Type::Void { Vec::new() } else { low })
            }
            (&Op::Intrinsic(function), arguments) => {
                arithmetic::intrinsic(function, expr.ty.shape(), &self.values(arguments)?)
            }
            (&Op::Call(id), _) => Some(self.call(id, expr)?),
            _ => unreachable!("each operation has its number of operands"),
        })
    }

    fn operate(
        &mut self,
        op: Binary,
        ty: &Type,
        left: &[f64],
        right: &Expr,
    ) -> Result<Option<Vec<f64>>, Fault> {
        Ok(arithmetic::binary(op, (ty.shape(), left), (right.ty.shape(), &self.value(right)?)))
    }

    /// The slots of its base that a field, index or swizzle selects.
    fn selected(&mut self, expr: &Expr) -> Result<Vec<usize>, Fault> {
        let base = &expr.operands[0].ty;
        let start = match &expr.op {
            Op::Swizzle(lanes) => {
                let component = |lane: &Lane| match *lane {
                    Lane::Component(at) => Ok(at),
                    Lane::Digit(_) => Err(Fault::Program),
                };
                return lanes.iter().map(component).collect();
            }
            &Op::Field(field) => base.parts()[..field].iter().map(Type::slots).sum(),
            _ => {
                let start = self.value(&expr.operands[1])?[0] * expr.ty.slots() as f64;
                if !(0.0..base.slots() as f64).contains(&start) {
                    return Err(Fault::Index(address(&expr.operands[1])));
                }
                start as usize
            }
        };
        Ok((start..start + expr.ty.slots()).collect())
    }

    fn place(&mut self, expr: &Expr, is_read: bool) -> Result<Place, Fault> {
        self.note(Event::Evaluated, expr);
        match &expr.op {
            Op::Variable(variable) if self.variables.contains_key(&variable.id) => {
                Ok(Place { variable: variable.id, slots: (0..variable.ty.slots()).collect() })
            }
            Op::Field(_) | Op::Index | Op::Swizzle(_) => {
                let base = self.place(&expr.operands[0], is_read)?;
                let before = self.load(&base).ok();
                let slots = self.selected(expr)?.into_iter().map(|slot| base.slots[slot]).collect();
                // The language does not say whether `a[i]` reads `a` before or after it evaluates `i`.
                if is_read && self.load(&base).ok() != before {
                    return Err(Fault::Index(address(&expr.operands[1])));
                }
                Ok(Place { slots, ..base })
            }
            _ => Err(Fault::Program),
        }
    }

    fn load(&self, place: &Place) -> Result<Vec<f64>, Fault> {
        let variable = &self.variables[&place.variable];
        written(place.slots.iter().map(|&slot| variable[slot]).collect())
    }

    fn store(&mut self, place: &Place, value: &[f64]) {
        let variable = self.variables.get_mut(&place.variable).expect("a place is in a declared variable");
        place.slots.iter().zip(value).for_each(|(&slot, &value)| variable[slot] = value);
    }

    fn call(&mut self, id: usize, call: &Expr) -> Result<Vec<f64>, Fault> {
        let function = self.program.function(id).ok_or(Fault::Program)?;
        let (mut values, mut targets) = (Vec::new(), Vec::<(usize, Place)>::new());
        for (parameter, argument) in function.parameters.iter().zip(&call.operands) {
            if !parameter.storage.is_copied_out() {
                values.push(Some(self.value(argument)?));
                continue;
            }
            let place = self.place(argument, false)?;
            values.push((parameter.storage == Storage::InOut).then(|| self.load(&place)).transpose()?);
            if targets.iter().any(|(_, earlier)| earlier.overlaps(&place)) {
                self.note(Event::Aliased, call);
            }
            targets.push((parameter.id, place));
        }
        function.parameters.iter().zip(values).for_each(|(parameter, value)| self.declare(parameter, value));
        let result = match self.block(&function.body)? {
            Flow::Return(result) => result,
            Flow::Next if function.returns == Type::Void => Vec::new(),
            _ => return Err(Fault::Program),
        };
        for (parameter, place) in targets {
            let value = written(self.variables[&parameter].clone())?;
            self.store(&place, &value);
        }
        Ok(result)
    }
}

fn written(value: Vec<f64>) -> Result<Vec<f64>, Fault> {
    if value.iter().any(|slot| slot.is_nan()) { Err(Fault::Program) } else { Ok(value) }
}
