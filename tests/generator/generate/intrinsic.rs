//! Calls of built-in functions.

use super::Generator;
use crate::operators::Intrinsic::{self, *};
use crate::tree::{Expr, Op};
use crate::types::{Scalar, Shape};

/// The intrinsics that can give a result of this type.
fn giving(shape: Shape) -> &'static [Intrinsic] {
    match shape.scalar {
        _ if shape.is_matrix() => &[Transpose, MatrixCompMult, OuterProduct],
        Scalar::Float | Scalar::Half if shape.rows == 3 => &[Cross, Cross, Abs, Floor, Min, Clamp, Step, Mix],
        Scalar::Float | Scalar::Half => &[
            Abs, Sign, Floor, Ceil, Trunc, Fract, Round, RoundEven, Saturate, Min, Max, Clamp, Step, Mix,
            Fma, Dot, Dot,
        ],
        Scalar::Int => &[Abs, Sign, Min, Max, Clamp, Mix, BitCount, FindLsb, FindMsb],
        Scalar::Uint => &[Min, Max, Clamp],
        Scalar::Short | Scalar::Ushort => &[],
        Scalar::Bool if shape.is_scalar() => &[Any, Any, All, All, Mix],
        Scalar::Bool => &[LessThan, LessThanEqual, GreaterThan, GreaterThanEqual, Equal, NotEqual, Not, Mix],
    }
}

impl Generator {
    pub(super) fn intrinsic(&mut self, shape: Shape, depth: usize) -> Option<Expr> {
        let function = *self.rng.choice(giving(shape))?;
        let loose = if self.chance(40) { shape.scalar.vector(1) } else { shape };
        let parameters = match function {
            Abs | Sign | Floor | Ceil | Trunc | Fract | Round | RoundEven | Saturate | Not | Clamp => {
                vec![shape]
            }
            Min | Max => vec![shape, loose],
            Step => vec![loose, shape],
            Mix => vec![shape, shape, shape.with(Scalar::Bool)],
            Fma => vec![shape; 3],
            Dot if shape.is_scalar() => vec![shape.scalar.vector(self.rng.usize(1..5)); 2],
            Dot => return None,
            Cross | MatrixCompMult => vec![shape; 2],
            BitCount | FindLsb | FindMsb => vec![shape.with(self.pick(&[Scalar::Int, Scalar::Uint]))],
            LessThan | LessThanEqual | GreaterThan | GreaterThanEqual => {
                vec![shape.with(self.numeric_scalar()); 2]
            }
            Equal | NotEqual => vec![shape.with(self.scalar()); 2],
            Any | All => vec![Scalar::Bool.vector(self.rng.usize(2..5))],
            Transpose => vec![Shape { columns: shape.rows, rows: shape.columns, ..shape }],
            OuterProduct => vec![shape.scalar.vector(shape.rows), shape.scalar.vector(shape.columns)],
            BitfieldExtract | BitfieldInsert | BitfieldReverse | UaddCarry | UsubBorrow | UmulExtended
            | ImulExtended => unreachable!("`giving` has none of the extension's"),
        };
        let mut arguments: Vec<_> =
            parameters.iter().map(|parameter| self.argument(*parameter, depth)).collect();
        if function == Clamp {
            arguments
                .extend([[-2.0, 0.0, 1.0], [2.0, 3.0, 6.0]].map(|bounds| self.literal_among(loose, &bounds)));
        }
        Some(Expr::new(Op::Intrinsic(function), shape.ty(), arguments))
    }

    /// Few variables are vectors of `bool`, so most such arguments are comparisons.
    fn argument(&mut self, shape: Shape, depth: usize) -> Expr {
        let compares = shape.scalar == Scalar::Bool && !shape.is_scalar() && self.chance(60);
        let comparison = if compares { self.intrinsic(shape, depth.saturating_sub(1)) } else { None };
        comparison.unwrap_or_else(|| self.expr(&shape.ty(), depth))
    }
}
