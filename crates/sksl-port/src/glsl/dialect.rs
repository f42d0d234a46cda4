//! Where a GLSL shader comes from, what that place declares for it, and what it is to become.
//!
//! Invariant: a text with SkSL's own `main` or `sk_` names is never taken for GLSL, so no port is ported again.

use sksl_driver::{Kind, Settings, kind_in_comment};
use sksl_ir::{Scalar, playground};
use sksl_syntax::has_vulkan_line;

use super::model::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `mainImage`, with y pointing up.
    Shadertoy,
    /// `void main()` and `FlutterFragCoord()`, with y pointing down.
    Flutter,
    /// GL Transitions: `vec4 transition(vec2 uv)`.
    Transition,
    /// `void main()` and `gl_FragCoord`, as glslCanvas draws them.
    Canvas,
    /// A vertex, fragment or compute program with none of the words that GLSL has since removed.
    Vulkan,
    /// Its entry point stays, if it has one.
    Plain,
}

/// GLSL's built-in variables in the three stages, by their names in SkSL, with their types and lengths in GLSL.
const STAGE_VARIABLES: [(&str, &str, Option<u32>); 27] = [
    ("sk_VertexID", "int", None),
    ("sk_InstanceID", "int", None),
    ("sk_BaseVertex", "int", None),
    ("sk_BaseInstance", "int", None),
    ("sk_DrawID", "int", None),
    ("sk_Position", "vec4", None),
    ("sk_PointSize", "float", None),
    ("sk_ClipDistance", "float", Some(Type::OPEN)),
    ("sk_CullDistance", "float", Some(Type::OPEN)),
    ("sk_FragCoord", "vec4", None),
    ("sk_Clockwise", "bool", None),
    ("sk_PointCoord", "vec2", None),
    ("sk_PrimitiveID", "int", None),
    ("sk_Layer", "int", None),
    ("sk_ViewportIndex", "int", None),
    ("sk_HelperInvocation", "bool", None),
    ("sk_SampleID", "int", None),
    ("sk_SamplePosition", "vec2", None),
    ("sk_SampleMaskIn", "int", Some(Type::OPEN)),
    ("sk_SampleMask", "int", Some(Type::OPEN)),
    ("sk_FragDepth", "float", None),
    ("sk_NumWorkgroups", "uvec3", None),
    ("sk_WorkGroupSize", "uvec3", None),
    ("sk_WorkgroupID", "uvec3", None),
    ("sk_LocalInvocationID", "uvec3", None),
    ("sk_GlobalInvocationID", "uvec3", None),
    ("sk_LocalInvocationIndex", "uint", None),
];

/// SkSL's name for GLSL's built-in variable `name`.
pub(crate) fn stage_variable(name: &str) -> Option<&'static str> {
    let own = match name.strip_prefix("gl_")? {
        "FrontFacing" => "Clockwise",
        "VertexIndex" => "VertexID",
        "InstanceIndex" => "InstanceID",
        same => same,
    };
    STAGE_VARIABLES.into_iter().map(|(ours, ..)| ours).find(|ours| ours[3..].eq_ignore_ascii_case(own))
}

/// What only the GLSL before 1.40 has. Its fixes are those of the SkSL of 2016.
const REMOVED_WORDS: [&str; 4] = ["attribute", "varying", "gl_FragColor", "gl_FragData"];

impl Dialect {
    /// The function that draws a pixel.
    pub fn entry(self) -> &'static str {
        match self {
            Self::Shadertoy => "mainImage",
            Self::Transition => "transition",
            Self::Flutter | Self::Canvas | Self::Vulkan | Self::Plain => "main",
        }
    }

    /// Whether the shader's `main` is the port's too.
    pub fn keeps_entry(self) -> bool {
        matches!(self, Self::Vulkan | Self::Plain)
    }

    /// The macros that need no definition.
    pub fn predefined(self) -> &'static [(&'static str, &'static str)] {
        const ES: [(&str, &str); 3] =
            [("GL_ES", "1"), ("GL_FRAGMENT_PRECISION_HIGH", "1"), ("__FILE__", "0")];
        match self {
            Self::Shadertoy => &[ES[0], ES[1], ES[2], ("__VERSION__", "300"), ("HW_PERFORMANCE", "0")],
            Self::Flutter => &[ES[1], ES[2], ("__VERSION__", "460"), ("SKIA_GRAPHICS_BACKEND", "1")],
            Self::Vulkan => &[ES[1], ES[2], ("__VERSION__", "450"), ("VULKAN", "100")],
            Self::Transition | Self::Canvas | Self::Plain => &[ES[0], ES[1], ES[2], ("__VERSION__", "100")],
        }
    }

    /// The variables that need no declaration. Effects of every dialect borrow Shadertoy's.
    pub fn implied(self) -> Vec<(&'static str, Type<'static>)> {
        let written = |ty, length: Option<u32>| {
            let element = Type::named(ty).unwrap_or(Type::UNKNOWN);
            length.map_or(element, |length| element.array(length))
        };
        if self == Self::Vulkan {
            return Vec::from_iter(STAGE_VARIABLES.map(|(name, ty, length)| (name, written(ty, length))));
        }
        let typed = |name| {
            (name, playground::implied_type(name).map_or(Type::SAMPLER, |(ty, length)| written(ty, length)))
        };
        let mut all = Vec::from_iter(playground::implied_uniforms().map(typed));
        all.extend(["gl_FragCoord", "gl_FragColor"].map(|name| (name, Type::vector(Scalar::Float, 4))));
        if self == Self::Transition {
            all.extend([("progress", Type::FLOAT), ("ratio", Type::FLOAT)]);
        }
        all
    }
}

/// What a source is, and what it is to become.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub dialect: Dialect,
    /// `None` leaves it to the checker.
    pub kind: Option<Kind>,
}

impl Target {
    /// That of `source`, if it is GLSL. `code` is its tokens as written, and `live` those after preprocessing.
    pub fn of_glsl(source: &str, code: &[String], live: &[String], settings: &Settings) -> Option<Self> {
        let has = |word: &str| live.iter().any(|token| token == word);
        let header = |name: &str| live.windows(4).find(|four| four[1] == name && four[2] == "(");
        let main = header("main");
        if has_vulkan_line(source)
            || main.is_some_and(|main| {
                !matches!(&*main[0], "void" | "vec4") || live.iter().any(|word| word.starts_with("sk_"))
            })
        {
            return None;
        }
        let named = named_kind(source, settings);
        let is_void_main = main.is_some_and(|main| main[0] == "void" && matches!(&*main[3], ")" | "void"));
        let is_flutter = code.windows(3).any(|path| path == ["flutter", "/", "runtime_effect"]);
        let is_for_vulkan = has("push_constant")
            || live.windows(2).any(|two| matches!(&*two[0], "binding" | "local_size_x") && two[1] == "=");
        let is_canvas = has("u_resolution")
            && !(has("gl_Position") || is_for_vulkan)
            && (!has("varying") || has("v_texcoord"));
        let is_fragment = has("gl_FragColor") || has("gl_FragCoord") || has("out");

        let may_be_shader = matches!(settings.kind, None | Some(Kind::Shader));
        let dialect = match named {
            // A transition may keep the `mainImage` that it had on Shadertoy, as a helper.
            _ if may_be_shader && main.is_none() && header("transition").is_some() && has("getToColor") => {
                Dialect::Transition
            }
            None | Some(Kind::Shader | Kind::Fragment) if main.is_none() && header("mainImage").is_some() => {
                return Some(Self { dialect: Dialect::Shadertoy, kind: named.or(Some(Kind::Shader)) });
            }
            _ if may_be_shader && is_void_main && (is_flutter || has("FlutterFragCoord")) => Dialect::Flutter,
            _ if may_be_shader && main.is_none() && header("transition").is_some() && has("progress") => {
                Dialect::Transition
            }
            None if is_void_main && is_canvas => Dialect::Canvas,
            Some(Kind::Shader) if is_void_main && is_fragment => Dialect::Canvas,
            _ => {
                let is_effect = main.is_some_and(|main| main[0] == "vec4" && main[3] == "vec2");
                let kind = named.or(is_effect.then_some(Kind::Shader));
                let is_glsl = suffix(settings) == "glsl" || has_glsl_version(code);
                let is_old = REMOVED_WORDS.into_iter().any(has) || header("texture2D").is_some();
                let is_stage = matches!(kind, None | Some(Kind::Vertex | Kind::Fragment | Kind::Compute))
                    && (is_void_main || has_glsl_version(code));
                let dialect = if is_stage && !is_old { Dialect::Vulkan } else { Dialect::Plain };
                return is_glsl.then_some(Self { dialect, kind });
            }
        };
        Some(Self { dialect, kind: Some(Kind::Shader) })
    }

    /// Whether it is to be an effect, and so strict.
    pub fn is_effect(self) -> bool {
        matches!(self.kind, Some(Kind::Shader | Kind::ColorFilter | Kind::Blender))
    }
}

fn suffix(settings: &Settings) -> String {
    settings.file_name.rsplit_once('.').map_or("", |(_, suffix)| suffix).to_ascii_lowercase()
}

/// The kind that the user has named, by an option, a suffix or a comment.
pub(crate) fn named_kind(source: &str, settings: &Settings) -> Option<Kind> {
    let comment = || source.lines().find_map(|line| kind_in_comment(line.trim().strip_prefix("//")?));
    // As in `blur.frag.glsl`.
    let name = settings.file_name.to_ascii_lowercase();
    let stage = || Kind::from_suffix(name.strip_suffix(".glsl")?.rsplit_once('.')?.1);
    settings.kind.or(Kind::from_suffix(&suffix(settings))).or_else(comment).or_else(stage)
}

/// Whether `code` has a `#version` that SkSL lacks.
fn has_glsl_version(code: &[String]) -> bool {
    let is_sksl = |number: &str, next: &str| matches!(number, "100" | "300") && next != "es";
    code.windows(4).any(|four| four[..2] == ["#", "version"] && !is_sksl(&four[2], &four[3]))
}
