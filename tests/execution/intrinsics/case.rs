//! A call of a built-in function with its expected result, and the values in it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Float,
    Half,
    Int,
    Short,
    Uint,
    Ushort,
    Bool,
}

impl Scalar {
    pub const ALL: [Self; 7] =
        [Self::Float, Self::Half, Self::Int, Self::Short, Self::Uint, Self::Ushort, Self::Bool];
    pub const REALS: [Self; 2] = [Self::Float, Self::Half];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn is_real(self) -> bool {
        Self::REALS.contains(&self)
    }

    /// A scalar or a vector, by the number of `slots`.
    pub fn of(self, slots: &[f64]) -> Value {
        self.matrix(1, slots)
    }

    /// A matrix, given column by column.
    pub fn matrix(self, columns: usize, slots: &[f64]) -> Value {
        Value { scalar: self, columns, slots: slots.to_vec() }
    }

    pub fn literal(self, value: f64) -> String {
        match self {
            Self::Bool => (value != 0.0).to_string(),
            _ if !value.is_finite() => format!("uintBitsToFloat({:#x})", (value as f32).to_bits()),
            Self::Float | Self::Half => format!("{:?}", value as f32),
            _ => value.to_string(),
        }
    }
}

/// A scalar, vector or matrix. An `f64` holds a component of any type exactly.
#[derive(Clone, Debug)]
pub struct Value {
    pub scalar: Scalar,
    columns: usize,
    pub slots: Vec<f64>,
}

impl Value {
    fn rows(&self) -> usize {
        self.slots.len() / self.columns
    }

    pub fn type_name(&self) -> String {
        match (self.columns, self.rows()) {
            (1, 1) => self.scalar.name(),
            (1, rows) => format!("{}{rows}", self.scalar.name()),
            (columns, rows) => format!("{}{columns}x{rows}", self.scalar.name()),
        }
    }

    /// What to write after a variable of this type to select a slot.
    pub fn subscript(&self, slot: usize) -> String {
        match (self.columns, self.rows()) {
            (1, 1) => String::new(),
            (1, _) => format!("[{slot}]"),
            (_, rows) => format!("[{}][{}]", slot / rows, slot % rows),
        }
    }

    /// A constructor of this type, with each slot spelled by `spell`.
    pub fn constructor(&self, spell: impl FnMut(f64) -> String) -> String {
        let slots: Vec<_> = self.slots.iter().copied().map(spell).collect();
        format!("{}({})", self.type_name(), slots.join(", "))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.constructor(|slot| self.scalar.literal(slot)))
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub function: String,
    pub arguments: Vec<Value>,
    pub result: Value,
    /// What the function stores in a further argument, which is `out`.
    pub stored: Option<Value>,
}

impl Case {
    pub fn new(function: impl Into<String>, arguments: impl Into<Vec<Value>>, result: Value) -> Self {
        Self { function: function.into(), arguments: arguments.into(), result, stored: None }
    }

    /// Whether the language requires a call with known arguments to be a known value.
    pub fn must_fold(&self) -> bool {
        const NEVER_FOLDED: [&str; 14] = [
            "isnan",
            "isinf",
            "modf",
            "frexp",
            "ldexp",
            "bitCount",
            "findLSB",
            "findMSB",
            "premul",
            "unpremul",
            "proj",
            "perp",
            "cross_length_2d",
            "coverage_bias",
        ];
        let name = self.function.as_str();
        !(NEVER_FOLDED.contains(&name) || name.starts_with("blend_") || name.ends_with("4x8"))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<_> = self.arguments.iter().map(Value::to_string).collect();
        write!(f, "{}({})", self.function, arguments.join(", "))
    }
}
