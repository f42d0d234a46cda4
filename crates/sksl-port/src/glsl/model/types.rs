//! GLSL's types.
//!
//! Invariant: what the port cannot type is `Unknown`, and no pass touches code that has that type.

use std::fmt;

use sksl_ir::{Scalar, Shape, catalogue};

/// A type, apart from its being an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element<'a> {
    Void,
    /// Its scalar is `float`, `int`, `uint` or `bool`.
    Numeric(Shape),
    Struct(&'a str),
    Sampler,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type<'a> {
    pub element: Element<'a>,
    pub length: Option<u32>,
}

impl<'a> Type<'a> {
    pub const VOID: Self = Self::of(Element::Void);
    pub const UNKNOWN: Self = Self::of(Element::Unknown);
    pub const SAMPLER: Self = Self::of(Element::Sampler);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);

    pub const fn of(element: Element<'a>) -> Self {
        Self { element, length: None }
    }

    pub const fn vector(scalar: Scalar, rows: u8) -> Self {
        Self::of(Element::Numeric(Shape { scalar, columns: 1, rows }))
    }

    pub const fn matrix(columns: u8, rows: u8) -> Self {
        Self::of(Element::Numeric(Shape { scalar: Scalar::Float, columns, rows }))
    }

    /// The built-in type called `name` in GLSL or SkSL. Precision makes no difference here.
    pub fn named(name: &str) -> Option<Self> {
        let shape = match name {
            "void" => return Some(Self::VOID),
            "sampler2D" => return Some(Self::SAMPLER),
            _ => catalogue::basic_type(name)?.shape()?,
        };
        let scalar = match shape.scalar {
            scalar if scalar.is_float() => Scalar::Float,
            scalar if scalar.is_unsigned() => Scalar::Uint,
            scalar if scalar.is_integer() => Scalar::Int,
            scalar => scalar,
        };
        Some(Self::of(Element::Numeric(Shape { scalar, ..shape })))
    }

    pub fn shape(self) -> Option<Shape> {
        if let (Element::Numeric(shape), None) = (self.element, self.length) { Some(shape) } else { None }
    }

    pub fn scalar(self) -> Option<Scalar> {
        Some(self.shape()?.scalar)
    }

    /// The components of a scalar, vector or matrix, and otherwise 0.
    pub fn slots(self) -> usize {
        self.shape().map_or(0, Shape::slots)
    }

    pub fn is(self, scalar: Scalar) -> bool {
        self.scalar() == Some(scalar)
    }

    pub fn is_matrix(self) -> bool {
        self.shape().is_some_and(Shape::is_matrix)
    }

    /// Whether it is a matrix that is not square.
    pub fn is_oblong(self) -> bool {
        self.shape().is_some_and(|shape| shape.is_matrix() && shape.columns != shape.rows)
    }

    pub fn is_array(self) -> bool {
        self.length.is_some()
    }

    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.shape().map_or(Self::UNKNOWN, |shape| Self::of(Element::Numeric(Shape { scalar, ..shape })))
    }

    /// The type of what an index selects, and how many there are.
    pub fn indexed(self) -> Option<(Self, u32)> {
        match (self.length, self.shape()) {
            (Some(length), _) => Some((Self::of(self.element), length)),
            (_, Some(shape)) if shape.is_matrix() => {
                Some((Self::vector(shape.scalar, shape.rows), shape.columns.into()))
            }
            (_, Some(shape)) if shape.is_vector() => Some((Self::vector(shape.scalar, 1), shape.rows.into())),
            _ => None,
        }
    }

    /// Whether GLSL converts it to `other` by itself, and SkSL does not.
    pub fn widens_to(self, other: Self) -> bool {
        self.is(Scalar::Int) && other.is(Scalar::Float) && self.with_scalar(Scalar::Float) == other
    }

    /// A declaration of `name`, with the size of an array after that.
    pub fn declaring(self, name: &str) -> String {
        let size = self.length.map_or(String::new(), |length| format!("[{length}]"));
        format!("{} {name}{size}", Self::of(self.element))
    }

    /// A literal or a constructor with these components, if it is a scalar or a vector.
    pub fn literal(self, values: &[f64]) -> String {
        let one = |&value: &f64| match self.scalar() {
            Some(Scalar::Bool) => (value != 0.0).to_string(),
            Some(Scalar::Float) => format!("{:?}", value as f32),
            _ => (value as i64).to_string(),
        };
        let list = Vec::from_iter(values.iter().map(one)).join(", ");
        if self.slots() == 1 { list } else { format!("{self}({list})") }
    }
}

/// GLSL's name, which SkSL has too.
impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.element {
            Element::Void | Element::Unknown => f.write_str("void"),
            Element::Sampler => f.write_str("sampler2D"),
            Element::Struct(name) => f.write_str(name),
            Element::Numeric(Shape { scalar, columns, rows }) => match (columns, rows) {
                (1, 1) => write!(f, "{}", sksl_ir::Ty::scalar(scalar)),
                (1, _) if scalar == Scalar::Float => write!(f, "vec{rows}"),
                (1, _) => write!(f, "{}vec{rows}", &sksl_ir::Ty::scalar(scalar).to_string()[..1]),
                _ if columns == rows => write!(f, "mat{rows}"),
                _ => write!(f, "mat{columns}x{rows}"),
            },
        }?;
        self.length.map_or(Ok(()), |length| write!(f, "[{length}]"))
    }
}
