//! The languages.

/// A shading language that a shader can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// WebGPU's language.
    Wgsl,
    /// Metal 2.0.
    Metal,
    /// HLSL for shader model 5.1.
    Hlsl,
    /// GLSL 4.50 core.
    Glsl,
}

impl Language {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "WGSL",
            Self::Metal => "Metal",
            Self::Hlsl => "HLSL",
            Self::Glsl => "GLSL",
        }
    }
}
