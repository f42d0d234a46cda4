//! Random types and values.

use std::rc::Rc;

use super::Generator;
use crate::tree::{Expr, Op};
use crate::types::{Scalar, Shape, Struct, Type};

/// The most scalars in an ordinary array or struct. Drivers take long to compile copies of more.
const MAX_SLOTS: usize = 16;

impl Generator {
    pub(super) fn choose_palette(&mut self) {
        use Scalar::*;
        let scalars =
            [(); 2].map(|()| self.pick(&[Float, Float, Float, Float, Half, Half, Int, Short, Uint, Ushort]));
        self.palette.extend([Int.ty(), scalars[0].ty()]);
        if self.program.is_extended {
            self.palette.push(Uint.vector(self.rng.usize(1..4)).ty());
        }
        for _ in 0..self.rng.usize(1..4) {
            let scalar = if self.chance(12) { Bool } else { self.pick(&scalars) };
            let columns = if scalar.is_float() && self.chance(35) { self.rng.usize(2..5) } else { 1 };
            let rows = self.rng.usize(columns.min(2)..5);
            self.palette.push(Shape { scalar, columns, rows }.ty());
        }
        for _ in 0..self.rng.usize(0..4) {
            let ty = if self.chance(50) { self.array() } else { self.record() };
            if ty.slots() <= MAX_SLOTS || ty.slots() <= 5 * MAX_SLOTS && self.chance(3) {
                if let Type::Struct(definition) = &ty {
                    self.program.structs.push(definition.clone());
                }
                self.palette.push(ty);
            }
        }
    }

    fn array(&mut self) -> Type {
        let nests = self.program.is_extended && self.chance(50);
        let element = match if nests { self.palette[self.palette.len() - 1].clone() } else { self.ty() } {
            Type::Array(element, _) if !self.program.is_extended => element,
            other => Rc::new(other),
        };
        Type::Array(element, self.pick(&[1, 2, 2, 3, 3, 4, 5]))
    }

    fn record(&mut self) -> Type {
        let mut fields: Vec<_> = (0..self.rng.usize(0..3)).map(|_| self.ty()).collect();
        // The latest type is the likeliest to be an array or a struct.
        fields.extend(self.palette.last().cloned());
        self.rng.shuffle(&mut fields);
        Type::Struct(Rc::new(Struct { id: self.id(), fields }))
    }

    pub(super) fn ty(&mut self) -> Type {
        if self.chance(5) {
            return Scalar::Bool.ty();
        }
        // Indices and selectors make `int`, the first, common enough.
        let first = self.chance(60).into();
        self.palette[self.rng.usize(first..self.palette.len())].clone()
    }

    /// A scalar type that is likely to be in use.
    pub(super) fn scalar(&mut self) -> Scalar {
        let scalars = self.ty().scalars();
        self.pick(&scalars)
    }

    pub(super) fn numeric_scalar(&mut self) -> Scalar {
        Some(self.scalar()).filter(|&scalar| scalar != Scalar::Bool).unwrap_or(Scalar::Int)
    }

    fn number(&mut self, scalar: Scalar) -> f64 {
        match scalar {
            Scalar::Bool => self.rng.bool().into(),
            // Odd, so that folding cannot multiply its way to the one `int` that has no negation.
            Scalar::Int if self.chance(5) => (self.rng.i32(..) | 1).into(),
            Scalar::Uint if self.chance(12) => self.rng.u32(..).into(),
            _ if scalar.is_unsigned() => self.rng.u8(0..12).into(),
            _ if scalar.is_float() && self.chance(35) => f64::from(self.rng.i8(-7..8)) / 2.0,
            _ => self.rng.i8(-4..8).into(),
        }
    }

    pub(super) fn value(&mut self, ty: &Type) -> Vec<f64> {
        ty.scalars().into_iter().map(|scalar| self.number(scalar)).collect()
    }

    /// A literal, which is often one that the identities of arithmetic apply to.
    pub(super) fn literal(&mut self, ty: &Type) -> Expr {
        let mut value = self.value(ty);
        if let Some(shape) = ty.as_shape().filter(|_| self.chance(25)) {
            let has_sign = !shape.scalar.is_unsigned() && shape.scalar != Scalar::Bool;
            let special = self.rng.i8(-i8::from(has_sign)..2).into();
            let is_diagonal = shape.is_matrix() && self.chance(60);
            for (slot, number) in value.iter_mut().enumerate() {
                *number = if is_diagonal && slot / shape.rows != slot % shape.rows { 0.0 } else { special };
            }
        }
        Expr::new(Op::Literal(value), ty.clone(), [])
    }

    /// A literal whose components are among `numbers`, without their signs if it is unsigned.
    pub(super) fn literal_among(&mut self, shape: Shape, numbers: &[f64]) -> Expr {
        let fit = |number: f64| if shape.scalar.is_unsigned() { number.abs() } else { number };
        let value = (0..shape.slots()).map(|_| fit(self.pick(numbers))).collect();
        Expr::new(Op::Literal(value), shape.ty(), [])
    }
}
