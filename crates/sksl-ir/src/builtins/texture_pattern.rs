//! Families of textures in a signature, and the types that go with each member.

use crate::{Form, Geometry, Opaque, Scalar, Texel, Ty};

/// The textures that have one of some forms, one of some texels and one of some geometries. Each set has a bit
/// for each variant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Textures {
    forms: u8,
    texels: u8,
    geometries: u16,
}

/// The set of some variants.
macro_rules! set {
    ($($variant:expr),*) => { 0 $(| 1 << $variant as u8)* };
}
pub(super) use set;

impl Textures {
    pub const fn new(forms: u8, texels: u8, geometries: u16) -> Self {
        Self { forms, texels, geometries }
    }

    /// A `sampler2DRect` counts texels, so only SkSL's own functions take it.
    pub fn has(self, opaque: Opaque) -> bool {
        opaque.texture().filter(|_| opaque != Opaque::Sampler2DRect).is_some_and(|texture| {
            self.forms & set![texture.form] != 0
                && self.texels & set![texture.texel] != 0
                && self.geometries & set![texture.geometry] != 0
        })
    }

    /// The family as an editor shows it, in the words of GLSL's manual.
    pub fn text(self) -> &'static str {
        match (self.forms, self.texels) {
            (forms, _) if forms == set![Form::Storage] => "gimage",
            (forms, _) if forms == set![Form::Subpass] => "gsubpassInput",
            (_, texels) if texels == set![Texel::Shadow] => "samplerShadow",
            _ => "gsampler",
        }
    }
}

/// A parameter or a result whose type follows from a texture's.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    /// A position and a layer.
    Point,
    /// The same, and for a shadow texture the reference after them.
    Lookup,
    /// A position and its divisor.
    Projected,
    /// A position alone, or how it changes from pixel to pixel.
    Direction,
    /// A distance in texels.
    Offset,
    /// The four of `textureGatherOffsets`.
    Offsets,
    /// A texel and its layer or face.
    Address,
    Size,
    /// The size as SkSL gives it.
    UnsignedSize,
    /// What sampling gives.
    Value,
    /// The same, but a colour of floats is a `half4`, as in SkSL.
    Color,
    /// Four components.
    Texel,
    Component,
}

impl Part {
    pub fn of<'a>(self, opaque: Opaque) -> Ty<'a> {
        let texture = opaque.texture().expect("a family has only textures");
        let (geometry, scalar) = (texture.geometry, texture.texel.scalar());
        let (scalar, rows) = match (self, texture.texel) {
            // A `sampler1DShadow` leaves out one component, and a `samplerCubeArrayShadow` has no room.
            (Self::Lookup, Texel::Shadow) => (Scalar::Float, (geometry.coordinates() + 1).clamp(3, 4)),
            (Self::Point | Self::Lookup, _) => (Scalar::Float, geometry.coordinates()),
            (Self::Projected, Texel::Shadow) => (Scalar::Float, 4),
            (Self::Projected, _) => (Scalar::Float, geometry.axes() + 1),
            (Self::Direction, _) => (Scalar::Float, geometry.axes()),
            (Self::Offset, _) => (Scalar::Int, geometry.axes()),
            (Self::Offsets, _) => return Ty::gather_offsets(),
            (Self::Address, _) => {
                (Scalar::Int, geometry.coordinates() - u8::from(geometry == Geometry::Cubes))
            }
            (Self::Size, _) => (Scalar::Int, geometry.extents()),
            (Self::UnsignedSize, _) => (Scalar::Uint, geometry.extents()),
            (Self::Color, Texel::Float) => (Scalar::Half, 4),
            (Self::Value | Self::Color, Texel::Shadow) | (Self::Component, _) => (scalar, 1),
            (Self::Value | Self::Color | Self::Texel, _) => (scalar, 4),
        };
        Ty::vector(scalar, rows)
    }

    /// Its type as an editor shows it. `g` stands for floats, `i` or `u`.
    pub fn text(self) -> &'static str {
        match self {
            Self::Point | Self::Lookup | Self::Projected | Self::Direction => "floatN",
            Self::Offset | Self::Address | Self::Size => "intN",
            Self::Offsets => "int2[4]",
            Self::UnsignedSize => "uintN",
            Self::Value | Self::Color | Self::Texel => "gvec4",
            Self::Component => "gint",
        }
    }
}
