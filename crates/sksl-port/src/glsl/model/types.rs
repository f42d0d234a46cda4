//! GLSL's types.
//!
//! Invariant: what the port cannot type is `Unknown`, and no pass touches code that has that type.

use std::fmt;
use std::num::NonZero;

use sksl_ir::{Form, Geometry, Scalar, Shape, Texel, Texture, catalogue};

/// An array with more dimensions is not known.
const MAX_DIMENSIONS: usize = 4;

/// A type, apart from its being an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element<'a> {
    Void,
    /// Its scalar is `float`, `int`, `uint` or `bool`.
    Numeric(Shape),
    Struct(&'a str),
    Texture(Texture),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type<'a> {
    pub element: Element<'a>,
    pub length: Option<u32>,
    /// The further lengths of an array of arrays, from the outside in.
    inner: [Option<NonZero<u32>>; MAX_DIMENSIONS - 1],
}

impl<'a> Type<'a> {
    /// The length of an array that the host sets.
    pub const OPEN: u32 = u32::MAX;
    pub const VOID: Self = Self::of(Element::Void);
    pub const UNKNOWN: Self = Self::of(Element::Unknown);
    pub const SAMPLER: Self = Self::of(Element::Texture(Texture {
        form: Form::Combined,
        texel: Texel::Float,
        geometry: Geometry::Plane,
    }));
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);

    pub const fn of(element: Element<'a>) -> Self {
        Self { element, length: None, inner: [None; MAX_DIMENSIONS - 1] }
    }

    /// The array of `length` values of this type.
    pub fn array(mut self, length: u32) -> Self {
        self.inner.rotate_right(1);
        let too_deep = std::mem::replace(&mut self.inner[0], self.length.and_then(NonZero::new));
        if too_deep.is_some() { Self::UNKNOWN } else { Self { length: Some(length), ..self } }
    }

    /// Its lengths, from the outside in.
    pub fn lengths(self) -> impl Iterator<Item = u32> {
        self.length.into_iter().chain(self.inner.into_iter().flatten().map(NonZero::get))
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
            _ => match catalogue::texture_type(name) {
                Some(texture) => return Some(Self::of(Element::Texture(texture))),
                None => catalogue::basic_type(name)?.shape()?,
            },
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
            (Some(length), _) => {
                let mut inner = self.inner;
                let next = inner[0].take();
                inner.rotate_left(1);
                Some((Self { length: next.map(NonZero::get), inner, ..self }, length))
            }
            (_, Some(shape)) if shape.is_matrix() => {
                Some((Self::vector(shape.scalar, shape.rows), shape.columns.into()))
            }
            (_, Some(shape)) if shape.is_vector() => Some((Self::vector(shape.scalar, 1), shape.rows.into())),
            _ => None,
        }
    }

    /// Whether GLSL converts it to `other` by itself.
    pub fn widens_to(self, other: Self) -> bool {
        use Scalar::*;
        matches!((self.scalar(), other.scalar()), (Some(Int), Some(Uint | Float)) | (Some(Uint), Some(Float)))
            && self.with_scalar(Float) == other.with_scalar(Float)
    }

    /// A declaration of `name`, with the size of an array after that.
    pub fn declaring(self, name: &str) -> String {
        let size = String::from_iter(self.lengths().map(|length| format!("[{length}]")));
        format!("{} {name}{size}", Self::of(self.element))
    }

    /// A literal or a constructor with these components, if it is a scalar or a vector.
    pub fn literal(self, values: &[f64]) -> String {
        let one = |&value: &f64| match self.scalar() {
            Some(Scalar::Bool) => (value != 0.0).to_string(),
            Some(Scalar::Float) => format!("{:?}", value as f32),
            Some(Scalar::Uint) => format!("{}u", value as i64 as u32),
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
            Element::Texture(texture) => texture.fmt(f),
            Element::Struct(name) => f.write_str(name),
            Element::Numeric(Shape { scalar, columns, rows }) => match (columns, rows) {
                (1, 1) => write!(f, "{}", sksl_ir::Ty::scalar(scalar)),
                (1, _) if scalar == Scalar::Float => write!(f, "vec{rows}"),
                (1, _) => write!(f, "{}vec{rows}", &sksl_ir::Ty::scalar(scalar).to_string()[..1]),
                _ if columns == rows => write!(f, "mat{rows}"),
                _ => write!(f, "mat{columns}x{rows}"),
            },
        }?;
        self.lengths().try_for_each(|length| write!(f, "[{length}]"))
    }
}
