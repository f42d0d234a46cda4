//! What the type of a texture says. GLSL's name for it has three parts, as in `i` `sampler` `2DArray`.

use std::fmt;

use sksl_syntax::PixelFormat;

use super::scalar::Scalar;

/// A kind of texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    /// How it is bound.
    pub form: Form,
    /// What reading it gives.
    pub texel: Texel,
    /// How its texels are arranged.
    pub geometry: Geometry,
}

/// How a texture is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// With its sampler: `sampler2D`.
    Combined,
    /// For use with any sampler: `texture2D`.
    Separate,
    /// To be read and written by texel: `image2D`.
    Storage,
    /// As an attachment of the render pass: `subpassInput`.
    Subpass,
}

/// What reading a texture gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Texel {
    /// Four floats.
    Float,
    /// Four signed integers.
    Int,
    /// Four unsigned integers.
    Uint,
    /// The result of comparing a depth with a reference.
    Shadow,
}

/// How the texels of a texture are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    /// `1D`
    Line,
    /// `1DArray`
    Lines,
    /// `2D`
    Plane,
    /// `2DArray`
    Planes,
    /// `2DMS`
    Multisampled,
    /// `2DMSArray`
    MultisampledPlanes,
    /// `3D`
    Volume,
    /// `Cube`
    Cube,
    /// `CubeArray`
    Cubes,
    /// `Buffer`
    Buffer,
}

use Geometry::*;

// The parts of the names, in the order of the variants.
const FORMS: [(Form, &str); 4] = [
    (Form::Combined, "sampler"),
    (Form::Separate, "texture"),
    (Form::Storage, "image"),
    (Form::Subpass, "subpassInput"),
];
const TEXELS: [(Texel, &str); 4] =
    [(Texel::Float, ""), (Texel::Int, "i"), (Texel::Uint, "u"), (Texel::Shadow, "")];
const GEOMETRIES: [(Geometry, &str); 10] = [
    (Line, "1D"),
    (Lines, "1DArray"),
    (Plane, "2D"),
    (Planes, "2DArray"),
    (Multisampled, "2DMS"),
    (MultisampledPlanes, "2DMSArray"),
    (Volume, "3D"),
    (Cube, "Cube"),
    (Cubes, "CubeArray"),
    (Buffer, "Buffer"),
];

impl Texel {
    /// What an image with this `format` holds.
    pub fn of(format: PixelFormat) -> Self {
        match format.text().as_bytes() {
            [.., b'u', b'i'] => Self::Uint,
            [.., b'i'] => Self::Int,
            _ => Self::Float,
        }
    }

    /// The type of a component.
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Float | Self::Shadow => Scalar::Float,
            Self::Int => Scalar::Int,
            Self::Uint => Scalar::Uint,
        }
    }
}

impl Geometry {
    /// The components of a position in one layer, or of a direction in a cube.
    pub fn axes(self) -> u8 {
        match self {
            Line | Lines | Buffer => 1,
            Plane | Planes | Multisampled | MultisampledPlanes => 2,
            Volume | Cube | Cubes => 3,
        }
    }

    /// The components of a position with its layer.
    pub fn coordinates(self) -> u8 {
        self.axes() + u8::from(self.has_layers())
    }

    /// The components of the size: that of a layer or a face, and then the number of layers.
    pub fn extents(self) -> u8 {
        self.coordinates() - u8::from(self.is_cube())
    }

    /// Whether it is an array.
    pub fn has_layers(self) -> bool {
        matches!(self, Lines | Planes | MultisampledPlanes | Cubes)
    }

    /// Whether it is a cube or an array of them.
    pub fn is_cube(self) -> bool {
        matches!(self, Cube | Cubes)
    }

    /// Whether a texel has several samples.
    pub fn is_multisampled(self) -> bool {
        matches!(self, Multisampled | MultisampledPlanes)
    }

    /// Whether it can have mipmaps, and so be filtered.
    pub fn has_levels(self) -> bool {
        !self.is_multisampled() && self != Buffer
    }
}

impl Texture {
    pub(super) const COUNT: usize = FORMS.len() * TEXELS.len() * GEOMETRIES.len();

    pub(super) fn number(self) -> usize {
        (self.form as usize * TEXELS.len() + self.texel as usize) * GEOMETRIES.len() + self.geometry as usize
    }

    pub(super) const fn numbered(number: usize) -> Self {
        let (rest, geometry) = (number / GEOMETRIES.len(), GEOMETRIES[number % GEOMETRIES.len()].0);
        Self { form: FORMS[rest / TEXELS.len()].0, texel: TEXELS[rest % TEXELS.len()].0, geometry }
    }

    /// Those that GLSL has a type for.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::numbered).filter(|texture| texture.exists())
    }

    fn exists(self) -> bool {
        match (self.form, self.texel) {
            (Form::Combined, Texel::Shadow) => self.geometry.has_levels() && self.geometry != Volume,
            (Form::Separate | Form::Storage | Form::Subpass, Texel::Shadow) => false,
            (Form::Subpass, _) => matches!(self.geometry, Plane | Multisampled),
            (Form::Combined | Form::Separate | Form::Storage, _) => true,
        }
    }

    /// The one that GLSL calls `name`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let (form, _) = FORMS.into_iter().find(|(_, stem)| name.contains(stem))?;
        let mut candidates = Self::all().filter(|texture| texture.form == form);
        candidates
            .find(|texture| texture.name_parts().into_iter().try_fold(name, str::strip_prefix) == Some(""))
    }

    fn name_parts(self) -> [&'static str; 4] {
        let geometry = GEOMETRIES[self.geometry as usize].1;
        [
            TEXELS[self.texel as usize].1,
            FORMS[self.form as usize].1,
            if self.form == Form::Subpass { geometry.trim_start_matches("2D") } else { geometry },
            if self.texel == Texel::Shadow { "Shadow" } else { "" },
        ]
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name_parts().into_iter().try_for_each(|part| f.write_str(part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_texture_is_found_by_its_name_and_its_number() {
        for texture in Texture::all() {
            assert_eq!(Texture::from_name(&texture.to_string()), Some(texture));
            assert_eq!(Texture::numbered(texture.number()), texture);
        }
        assert_eq!(Texture::all().count(), 102);
        assert_eq!(Texture::from_name("sampler3DShadow"), None);
    }
}
