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
    /// GLSL ES 3.00, as WebGL 2 takes it.
    Essl,
}

impl Language {
    /// The one that `--emit` calls `word`.
    pub fn from_word(word: &str) -> Option<Self> {
        let all = [Self::Wgsl, Self::Metal, Self::Hlsl, Self::Glsl, Self::Essl];
        all.into_iter().find(|language| format!("{language:?}").to_ascii_lowercase() == word)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wgsl => "WGSL",
            Self::Metal => "Metal",
            Self::Hlsl => "HLSL",
            Self::Glsl => "GLSL",
            Self::Essl => "GLSL ES 3.00",
        }
    }

    pub(crate) fn is_glsl(self) -> bool {
        matches!(self, Self::Glsl | Self::Essl)
    }
}
