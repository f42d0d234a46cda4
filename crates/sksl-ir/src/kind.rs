//! The kinds of program.

/// What a program is for, which decides its `main`, its built-ins and its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A fragment program.
    Fragment,
    /// A vertex program.
    Vertex,
    /// A compute program.
    Compute,
    /// A runtime shader.
    Shader,
    /// A runtime colour filter.
    ColorFilter,
    /// A runtime blender.
    Blender,
    /// The vertex stage of a custom mesh.
    MeshVertex,
    /// The fragment stage of a custom mesh.
    MeshFragment,
}

impl Kind {
    /// Whether this is a runtime effect, and not a program for a GPU stage.
    pub fn is_effect(self) -> bool {
        !matches!(self, Self::Fragment | Self::Vertex | Self::Compute)
    }

    /// Whether this is a stage of a custom mesh.
    pub fn is_mesh(self) -> bool {
        matches!(self, Self::MeshVertex | Self::MeshFragment)
    }

    /// The kind in a sentence, with its article.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Fragment => "a fragment program",
            Self::Vertex => "a vertex program",
            Self::Compute => "a compute program",
            Self::Shader => "a runtime shader",
            Self::ColorFilter => "a colour filter",
            Self::Blender => "a blender",
            Self::MeshVertex => "a mesh vertex program",
            Self::MeshFragment => "a mesh fragment program",
        }
    }

    /// The header of a typical `main`.
    pub fn main_header(self) -> &'static str {
        match self {
            Self::Fragment | Self::Vertex | Self::Compute => "void main()",
            Self::Shader => "half4 main(float2 coords)",
            Self::ColorFilter => "half4 main(half4 color)",
            Self::Blender => "half4 main(half4 src, half4 dst)",
            Self::MeshVertex => "Varyings main(const Attributes attributes)",
            Self::MeshFragment => "float2 main(const Varyings varyings, out half4 color)",
        }
    }
}
