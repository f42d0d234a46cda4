//! The types of generated programs.
//!
//! A value of any type is a flat list of `f64`, one for each scalar, with matrices by columns.

use std::rc::Rc;

use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::Half)
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Uint | Self::Ushort)
    }

    pub fn is_integer(self) -> bool {
        !self.is_float() && self != Self::Bool
    }

    /// The type of full precision that this one converts to implicitly.
    pub fn widened(self) -> Self {
        match self {
            Self::Half => Self::Float,
            Self::Short => Self::Int,
            Self::Ushort => Self::Uint,
            wide => wide,
        }
    }

    pub fn vector(self, rows: usize) -> Shape {
        Shape { scalar: self, columns: 1, rows }
    }

    pub fn ty(self) -> Type {
        self.vector(1).ty()
    }
}

/// A scalar, vector or matrix type. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
}

impl Shape {
    pub fn slots(self) -> usize {
        self.columns * self.rows
    }

    pub fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    pub fn with(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    pub fn ty(self) -> Type {
        Type::Basic(self)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Struct {
    pub id: usize,
    pub fields: Vec<Type>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Basic(Shape),
    Array(Rc<Type>, usize),
    Struct(Rc<Struct>),
}

impl Type {
    pub fn as_shape(&self) -> Option<Shape> {
        if let Self::Basic(shape) = self { Some(*shape) } else { None }
    }

    pub fn shape(&self) -> Shape {
        self.as_shape().expect("the type is a scalar, vector or matrix")
    }

    /// The types of the fields, elements, columns or components.
    pub fn parts(&self) -> Vec<Type> {
        match self {
            Self::Basic(shape) if shape.is_matrix() => {
                vec![shape.scalar.vector(shape.rows).ty(); shape.columns]
            }
            Self::Basic(shape) if !shape.is_scalar() => vec![shape.scalar.ty(); shape.rows],
            Self::Array(element, length) => vec![Type::clone(element); *length],
            Self::Struct(definition) => definition.fields.clone(),
            Self::Void | Self::Basic(_) => Vec::new(),
        }
    }

    /// The type of each slot.
    pub fn scalars(&self) -> Vec<Scalar> {
        match self {
            Self::Basic(shape) => vec![shape.scalar; shape.slots()],
            _ => self.parts().iter().flat_map(Type::scalars).collect(),
        }
    }

    pub fn slots(&self) -> usize {
        match self {
            Self::Void => 0,
            Self::Basic(shape) => shape.slots(),
            Self::Array(element, length) => element.slots() * length,
            Self::Struct(definition) => definition.fields.iter().map(Type::slots).sum(),
        }
    }

    pub fn is_indexable(&self) -> bool {
        !matches!(self, Self::Struct(_)) && !self.parts().is_empty()
    }

    pub fn has_array(&self) -> bool {
        match self {
            Self::Array(..) => true,
            Self::Struct(definition) => definition.fields.iter().any(Type::has_array),
            Self::Void | Self::Basic(_) => false,
        }
    }

    pub fn has_bool(&self) -> bool {
        self.scalars().contains(&Scalar::Bool)
    }
}
