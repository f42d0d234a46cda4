//! Scalars, and the vectors and matrices made of them.

use std::fmt;

/// The component type of a scalar, vector or matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// `float`
    Float,
    /// `half`
    Half,
    /// `int`
    Int,
    /// `uint`
    Uint,
    /// `short`
    Short,
    /// `ushort`
    Ushort,
    /// `bool`
    Bool,
    /// The type of `1.0`, which converts freely to `float` and `half`.
    FloatLiteral,
    /// The type of `1`, which converts freely to every number.
    IntLiteral,
}

use Scalar::*;

impl Scalar {
    pub(super) const ALL: [Self; 9] = [Float, Half, Int, Uint, Short, Ushort, Bool, FloatLiteral, IntLiteral];

    /// `float`, `half` or a floating literal.
    pub fn is_float(self) -> bool {
        matches!(self, Float | Half | FloatLiteral)
    }

    /// `int`, `short` or an integer literal.
    pub fn is_signed(self) -> bool {
        matches!(self, Int | Short | IntLiteral)
    }

    /// `uint` or `ushort`.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Uint | Ushort)
    }

    /// Signed or unsigned.
    pub fn is_integer(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    /// `half`, `short` or `ushort`.
    pub fn is_low_precision(self) -> bool {
        matches!(self, Half | Short | Ushort)
    }

    /// The type that a literal takes when nothing else decides.
    pub const fn concrete(self) -> Self {
        match self {
            FloatLiteral => Float,
            IntLiteral => Int,
            other => other,
        }
    }

    /// Conversions within a group widen towards the higher rank.
    pub(super) fn rank(self) -> u32 {
        match self {
            Float => 10,
            Half => 9,
            FloatLiteral => 8,
            Int => 7,
            Uint => 6,
            IntLiteral => 5,
            Short => 4,
            Ushort => 3,
            Bool => 0,
        }
    }

    /// The least and the greatest value.
    pub(crate) fn range(self) -> (f64, f64) {
        match self {
            Float | FloatLiteral => (f32::MIN.into(), f32::MAX.into()),
            Half => (-65504.0, 65504.0),
            Int | IntLiteral => (i32::MIN.into(), i32::MAX.into()),
            Uint => (0.0, u32::MAX.into()),
            Short => (i16::MIN.into(), i16::MAX.into()),
            Ushort => (0.0, u16::MAX.into()),
            Bool => (f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    /// `value` as this type holds it, unless it is NaN or out of range.
    pub fn represent(self, value: f64) -> Option<f64> {
        let (least, greatest) = self.range();
        (least..=greatest).contains(&value).then(|| match self {
            Float | Half | FloatLiteral => f64::from(value as f32),
            Bool => f64::from(value != 0.0),
            Int | Uint | Short | Ushort | IntLiteral => value as i64 as f64,
        })
    }

    /// The value that has the low 32 bits of `bits`, if this is a 32-bit integer.
    pub(crate) fn wrap(self, bits: i64) -> Option<f64> {
        match self {
            Int | IntLiteral => Some((bits as i32).into()),
            Uint => Some((bits as u32).into()),
            Float | Half | FloatLiteral | Short | Ushort | Bool => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Float | FloatLiteral => "float",
            Half => "half",
            Int | IntLiteral => "int",
            Uint => "uint",
            Short => "short",
            Ushort => "ushort",
            Bool => "bool",
        }
    }
}

/// A scalar, vector or matrix. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The components' type.
    pub scalar: Scalar,
    /// 1, or for a matrix 2 to 4.
    pub columns: u8,
    /// 1 to 4.
    pub rows: u8,
}

impl Shape {
    /// One component.
    pub fn is_scalar(self) -> bool {
        self.rows == 1
    }

    /// One column of several components.
    pub fn is_vector(self) -> bool {
        self.columns == 1 && self.rows > 1
    }

    /// Several columns.
    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    /// The number of components.
    pub fn slots(self) -> usize {
        usize::from(self.columns * self.rows)
    }

    /// Whether both have the same columns and rows.
    pub fn same_size(self, other: Self) -> bool {
        (self.columns, self.rows) == (other.columns, other.rows)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.scalar.name();
        match (self.columns, self.rows) {
            (1, 1) => f.write_str(name),
            (1, rows) => write!(f, "{name}{rows}"),
            (columns, rows) => write!(f, "{name}{columns}x{rows}"),
        }
    }
}
