//! The types whose values a program can only pass on.
//!
//! Invariant: each has one representation. A texture that SkSL has a type for is never an [`Opaque::Added`].

use std::fmt;

use super::texture::{Form, Geometry, Texel, Texture};

macro_rules! opaque_types {
    ($($variant:ident $name:literal,)*) => {
        /// A child, a texture, a sampler or an atomic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opaque {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
            /// A texture that only the Vulkan extension has.
            Added(Texture),
        }

        /// Counts the variants that have a name.
        enum Position {
            $($variant,)*
        }

        impl Opaque {
            const NAMED: &[Self] = &[$(Self::$variant,)*];

            /// The type that SkSL calls `name`.
            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    "atomic_uint" => Some(Self::Atomic),
                    _ => None,
                }
            }

            /// Its number, which is below [`Self::COUNT`].
            pub(super) fn number(self) -> usize {
                match self {
                    $(Self::$variant => Position::$variant as usize,)*
                    Self::Added(texture) => Self::NAMED.len() + texture.number(),
                }
            }
        }

        impl fmt::Display for Opaque {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => f.write_str($name),)*
                    Self::Added(texture) => texture.fmt(f),
                }
            }
        }
    };
}

opaque_types! {
    Shader "shader", ColorFilter "colorFilter", Blender "blender",
    Sampler2D "sampler2D", SamplerExternal "samplerExternalOES", Sampler2DRect "sampler2DRect",
    Sampler "sampler", SamplerShadow "samplerShadow",
    Texture "texture2D", ReadonlyTexture "readonlyTexture2D", WriteonlyTexture "writeonlyTexture2D",
    SubpassInput "subpassInput", SubpassInputMs "subpassInputMS", Atomic "atomicUint",
}

impl Opaque {
    pub(super) const COUNT: usize = Self::NAMED.len() + Texture::COUNT;

    pub(super) const fn numbered(number: usize) -> Self {
        match number.checked_sub(Self::NAMED.len()) {
            None => Self::NAMED[number],
            Some(texture) => Self::Added(Texture::numbered(texture)),
        }
    }

    /// Every one, with or without the Vulkan extension.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let added = Texture::all().map(Self::of).filter(|opaque| matches!(opaque, Self::Added(_)));
        Self::NAMED.iter().copied().chain(added)
    }

    /// The type of `texture`.
    pub(crate) fn of(texture: Texture) -> Self {
        let mut own = [Self::Sampler2D, Self::SubpassInput, Self::SubpassInputMs].into_iter();
        own.find(|opaque| opaque.texture() == Some(texture)).unwrap_or(Self::Added(texture))
    }

    /// Whether only the Vulkan extension has it.
    pub(crate) fn needs_extension(self) -> bool {
        matches!(self, Self::Added(_) | Self::SamplerShadow)
    }

    /// What kind of texture it is, if it is one.
    pub fn texture(self) -> Option<Texture> {
        let (form, geometry) = match self {
            Self::Added(texture) => return Some(texture),
            Self::Sampler2D | Self::SamplerExternal | Self::Sampler2DRect => {
                (Form::Combined, Geometry::Plane)
            }
            Self::Texture | Self::ReadonlyTexture | Self::WriteonlyTexture => {
                (Form::Storage, Geometry::Plane)
            }
            Self::SubpassInput => (Form::Subpass, Geometry::Plane),
            Self::SubpassInputMs => (Form::Subpass, Geometry::Multisampled),
            Self::Shader | Self::ColorFilter | Self::Blender => return None,
            Self::Sampler | Self::SamplerShadow | Self::Atomic => return None,
        };
        Some(Texture { form, texel: Texel::Float, geometry })
    }

    fn has_form(self, form: Form) -> bool {
        self.texture().is_some_and(|texture| texture.form == form)
    }

    /// A child of a runtime effect.
    pub fn is_child(self) -> bool {
        matches!(self, Self::Shader | Self::ColorFilter | Self::Blender)
    }

    /// A sampler without a texture.
    pub fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler | Self::SamplerShadow)
    }

    /// A texture together with its sampler.
    pub fn is_combined_sampler(self) -> bool {
        self.has_form(Form::Combined)
    }

    /// A texture that is read and written by texel.
    pub fn is_storage_texture(self) -> bool {
        self.has_form(Form::Storage)
    }

    /// An input attachment.
    pub fn is_subpass_input(self) -> bool {
        self.has_form(Form::Subpass)
    }
}
