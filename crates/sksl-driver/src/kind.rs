//! The kinds of program, as callers name them.

use std::fmt;
use std::str::FromStr;

use crate::UnknownName;

/// What a program is for, which decides its `main`, its built-ins and its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A fragment program.
    Fragment,
    /// A vertex program.
    Vertex,
    /// A compute program.
    Compute,
    /// A runtime shader: `half4 main(float2 coords)`.
    Shader,
    /// A runtime colour filter: `half4 main(half4 color)`.
    ColorFilter,
    /// A runtime blender: `half4 main(half4 src, half4 dst)`.
    Blender,
    /// The vertex stage of a custom mesh, which can be checked but not compiled.
    MeshVertex,
    /// The fragment stage of a custom mesh, which can be checked but not compiled.
    MeshFragment,
}

const NAMES: [(&str, Kind); 8] = [
    ("fragment", Kind::Fragment),
    ("vertex", Kind::Vertex),
    ("compute", Kind::Compute),
    ("shader", Kind::Shader),
    ("color-filter", Kind::ColorFilter),
    ("blender", Kind::Blender),
    ("mesh-vertex", Kind::MeshVertex),
    ("mesh-fragment", Kind::MeshFragment),
];

impl Kind {
    /// The kind that a file's suffix stands for, such as `frag` or `rts`. `sksl` and `agsl` stand for none.
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Some(match suffix {
            "frag" => Self::Fragment,
            "vert" => Self::Vertex,
            "compute" | "comp" => Self::Compute,
            "rts" => Self::Shader,
            "rtcf" => Self::ColorFilter,
            "rtb" => Self::Blender,
            "mvert" => Self::MeshVertex,
            "mfrag" => Self::MeshFragment,
            _ => return None,
        })
    }

    pub(crate) fn checked_as(self) -> sksl_ir::Kind {
        match self {
            Self::Fragment => sksl_ir::Kind::Fragment,
            Self::Vertex => sksl_ir::Kind::Vertex,
            Self::Compute => sksl_ir::Kind::Compute,
            Self::Shader => sksl_ir::Kind::Shader,
            Self::ColorFilter => sksl_ir::Kind::ColorFilter,
            Self::Blender => sksl_ir::Kind::Blender,
            Self::MeshVertex => sksl_ir::Kind::MeshVertex,
            Self::MeshFragment => sksl_ir::Kind::MeshFragment,
        }
    }
}

/// The name that `--kind` takes, such as `color-filter`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

impl FromStr for Kind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::look_up("kind", name, NAMES.into_iter())
    }
}

/// The kind that a comment such as `// kind=shader` or `// kind: blender` names, given what follows its
/// opening mark.
pub fn kind_in_comment(text: &str) -> Option<Kind> {
    let value = text.trim_start().strip_prefix("kind")?.trim_start().strip_prefix(['=', ':'])?;
    match value.split_whitespace().next()? {
        "colorfilter" => Some(Kind::ColorFilter),
        "meshvert" => Some(Kind::MeshVertex),
        "meshfrag" => Some(Kind::MeshFragment),
        name => name.parse().ok(),
    }
}

/// The kind that a comment of SkSL names. Only a line comment can.
pub(crate) fn named_by(comment: &str) -> Option<Kind> {
    kind_in_comment(comment.strip_prefix("//")?.trim_start_matches('/'))
}
