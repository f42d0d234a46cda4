//! The kinds of program, and how a file's kind is found.

use std::fmt;
use std::str::FromStr;

use sksl_syntax::ast::{self, Ast, Item};
use sksl_syntax::{Flags, Qualifier, Span, Words};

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

    pub(crate) fn internal(self) -> sksl_ir::Kind {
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

/// A program's kind, and why it has it.
pub(crate) struct Choice {
    pub kind: Kind,
    /// `None` if the caller chose.
    reason: Option<&'static str>,
}

impl Choice {
    /// `is_own` tells the shader's text from that of its other files.
    pub fn new(chosen: Option<Kind>, file_name: &str, ast: &Ast, is_own: impl Fn(Span) -> bool) -> Self {
        if let Some(kind) = chosen {
            return Self { kind, reason: None };
        }
        let suffix =
            file_name.rsplit_once('.').map_or(String::new(), |(_, suffix)| suffix.to_ascii_lowercase());
        let (kind, reason) = (Kind::from_suffix(&suffix).map(|kind| (kind, "of its suffix")))
            .or_else(|| from_comment(ast, is_own).map(|kind| (kind, "of its `kind` comment")))
            .or_else(|| {
                from_main(ast)
                    .or_else(|| from_lost_main(ast))
                    .map(|kind| (kind, "of the signature of its entry point"))
            })
            .unwrap_or_else(
                || if suffix == "agsl" { (Kind::Shader, "of its suffix") } else { from_stage(ast) },
            );
        Self { kind, reason: Some(reason) }
    }

    /// What to tell the user about an inferred kind.
    pub fn explanation(&self) -> Option<String> {
        let kind = self.kind.internal().describe();
        Some(format!(
            "this file is taken as {kind} because {}; `--kind` or a `// kind=...` comment names the kind",
            self.reason?
        ))
    }
}

fn from_comment(ast: &Ast, is_own: impl Fn(Span) -> bool) -> Option<Kind> {
    ast.comments.iter().filter(|&&span| is_own(span)).find_map(|span| named_by(&ast.source[span.range()]))
}

/// The kind that a comment such as `// kind=shader` or `// kind: blender` names.
pub(crate) fn named_by(comment: &str) -> Option<Kind> {
    let text = comment.strip_prefix("//")?.trim_start_matches('/').trim_start();
    let value = text.strip_prefix("kind")?.trim_start().strip_prefix(['=', ':'])?;
    match value.split_whitespace().next()? {
        "colorfilter" => Some(Kind::ColorFilter),
        "meshvert" => Some(Kind::MeshVertex),
        "meshfrag" => Some(Kind::MeshFragment),
        name => name.parse().ok(),
    }
}

/// The kind of effect whose signature `main` has.
fn from_main<'a>(ast: &'a Ast) -> Option<Kind> {
    let find = |wanted| {
        ast.items.iter().find_map(|item| match item {
            Item::Function(function) if ast.names.text(function.name.name) == wanted => Some(function),
            _ => None,
        })
    };
    let name = |ty: &ast::TypeName| ast.names.text(ty.name.name);
    let is_color = |ty| matches!(name(ty), "half4" | "float4" | "vec4");
    let is_point = |ty| matches!(name(ty), "float2" | "vec2" | "half2");
    let is_result = |it: &'a ast::Parameter| is_color(&it.ty) && it.modifiers.flags.contains(Flags::OUT);
    // The signatures of playgrounds and of older Skias are errors, but of an effect's kind.
    let Some(main) = find("main") else {
        return find("mainImage")
            .filter(|it| matches!(it.parameters, [color, _] if is_result(color)))
            .map(|_| Kind::Shader);
    };
    let is_child =
        |it: &ast::Variables| matches!(ast.names.text(it.ty.name.name), "fragmentProcessor" | "shader");
    let has_child = || ast.items.iter().any(|item| matches!(item, Item::Variables(it) if is_child(it)));
    match main.parameters {
        [color] if is_result(color) => Some(if has_child() { Kind::Shader } else { Kind::ColorFilter }),
        [first, .., color] if is_result(color) && (is_point(&first.ty) || name(&first.ty) == "float") => {
            Some(Kind::Shader)
        }
        _ if !is_color(&main.returns) => None,
        [] if has_child() => Some(Kind::Shader),
        [coords] if is_point(&coords.ty) => Some(Kind::Shader),
        [coords, color] if is_point(&coords.ty) && is_color(&color.ty) => Some(Kind::Shader),
        [color] if is_color(&color.ty) => Some(Kind::ColorFilter),
        [src, dst] if is_color(&src.ty) && is_color(&dst.ty) => Some(Kind::Blender),
        _ => None,
    }
}

/// The same for a `main` that a syntax error before it has kept out of the tree.
fn from_lost_main(ast: &Ast) -> Option<Kind> {
    let main = ast.names.find("main")?;
    if ast
        .items
        .iter()
        .any(|it| matches!(it, Item::Function(it) if it.name.name == main && it.broken.is_none()))
    {
        return None;
    }
    let start =
        Words::new(ast.source).find("main").find(|it| it.after.is_some_and(|it| it.text == "("))?.before?;
    let header = ast.source[start.span.start as usize..].split_inclusive(')').next()?.to_owned() + ";";
    from_main(&sksl_syntax::parse(&header, &Default::default(), &mut Default::default()))
}

fn from_stage(ast: &Ast) -> (Kind, &'static str) {
    let gives_size = |item: &Item| match item {
        Item::Modifiers(it) => Qualifier::LOCAL_SIZES.iter().any(|&size| it.layout.has(size)),
        _ => false,
    };
    if ast.items.iter().any(gives_size) {
        (Kind::Compute, "it gives a workgroup size")
    } else if ast.incomplete.is_some() && ast.names.find("eval").or(ast.names.find("shader")).is_some() {
        (Kind::Shader, "it has a child, and not all of it could be read")
    } else if ["sk_Position", "gl_Position"].iter().any(|it| ast.names.find(it).is_some()) {
        (Kind::Vertex, "it uses `sk_Position`")
    } else {
        (Kind::Fragment, "it has no `main` of an effect, no workgroup size and no `sk_Position`")
    }
}
