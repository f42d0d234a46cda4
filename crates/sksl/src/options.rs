//! What a caller can choose.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use sksl_syntax::{Level, LintLevels};

use crate::link::{Define, Linking};
use crate::{Kind, Resolver, SourceFile};

/// How to check and compile a shader. Each method sets one option and returns the whole.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) kind: Option<Kind>,
    pub(crate) file_name: Cow<'static, str>,
    pub(crate) debug_info: bool,
    opt_level: OptLevel,
    inline: bool,
    target_env: TargetEnv,
    strip: bool,
    rt_flip: bool,
    rt_flip_offset: Option<u32>,
    sharpen: bool,
    high_precision: bool,
    pub(crate) lints: Vec<(Lint, Level)>,
    pub(crate) linking: Linking,
    pub(crate) mesh_partner: Option<SourceFile>,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// Optimised code for Vulkan 1.0, with the kind inferred and every lint a warning.
    pub fn new() -> Self {
        Self {
            kind: None,
            file_name: Cow::Borrowed("<source>"),
            debug_info: false,
            opt_level: OptLevel::O1,
            inline: true,
            target_env: TargetEnv::Vulkan1_0,
            strip: false,
            rt_flip: false,
            rt_flip_offset: None,
            sharpen: false,
            high_precision: false,
            lints: Vec::new(),
            linking: Linking::default(),
            mesh_partner: None,
        }
    }

    /// The kind of program. Without it, the file's suffix, a `// kind=...` comment or the program decides.
    pub fn kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// The name of the source in diagnostics and debug information. No file is opened.
    pub fn file_name(self, name: impl Into<String>) -> Self {
        Self { file_name: Cow::Owned(name.into()), ..self }
    }

    /// How much to optimise. The verdict never depends on it.
    pub fn opt_level(self, opt_level: OptLevel) -> Self {
        Self { opt_level, ..self }
    }

    /// Whether [`OptLevel::O1`] may inline functions. Without it they all stay calls, even `inline` ones.
    pub fn inline(self, inline: bool) -> Self {
        Self { inline, ..self }
    }

    /// The environment that the module is for.
    pub fn target_env(self, target_env: TargetEnv) -> Self {
        Self { target_env, ..self }
    }

    /// Whether to embed the source text and line numbers.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Whether to drop the names of resources, members and functions.
    pub fn strip(self, strip: bool) -> Self {
        Self { strip, ..self }
    }

    /// Whether `sk_FragCoord`, `sk_Clockwise` and `dFdy` are adjusted by Skia's `u_skRTFlip` uniform.
    pub fn rt_flip(self, rt_flip: bool) -> Self {
        Self { rt_flip, ..self }
    }

    /// Where [`rt_flip`](Self::rt_flip) puts `u_skRTFlip` in its block, in place of the next free offset.
    ///
    /// If a shader needs the uniform, an offset that is no multiple of 8, or not past the other members,
    /// is a compile error.
    pub fn rt_flip_offset(self, offset: u32) -> Self {
        Self { rt_flip_offset: Some(offset), ..self }
    }

    /// Whether a fragment program's `sample` calls without a bias get one of −0.475, as when Skia
    /// sharpens mipmapped textures.
    pub fn sharpen(self, sharpen: bool) -> Self {
        Self { sharpen, ..self }
    }

    /// Whether `half`, `short` and `ushort` are computed at full precision, without `RelaxedPrecision`.
    pub fn high_precision(self, high_precision: bool) -> Self {
        Self { high_precision, ..self }
    }

    /// Silences a lint. What is said about one lint outranks what is said about [`Lint::WARNINGS`].
    pub fn allow(mut self, lint: Lint) -> Self {
        self.lints.push((lint, Level::Allow));
        self
    }

    /// Makes a lint a warning again. What is said about one lint outranks what is said about [`Lint::WARNINGS`].
    pub fn warn(mut self, lint: Lint) -> Self {
        self.lints.push((lint, Level::Warn));
        self
    }

    /// Makes a lint an error. What is said about one lint outranks what is said about [`Lint::WARNINGS`].
    pub fn deny(mut self, lint: Lint) -> Self {
        self.lints.push((lint, Level::Deny));
        self
    }

    /// Turns `#include "path"` on. The resolver finds and reads the files.
    ///
    /// ```
    /// use sksl::{Options, SourceFile};
    ///
    /// let options = Options::new().resolver(|path: &str, _from: &str| match path {
    ///     "grey.sksl" => Ok(SourceFile::new(path, "half4 grey(half x) { return x.xxx1; }")),
    ///     _ => Err("there is no such file".to_owned()),
    /// });
    /// sksl::compile("#include \"grey.sksl\"\nhalf4 main(float2 p) { return grey(0.5); }", &options)?;
    /// # Ok::<(), sksl::Error>(())
    /// ```
    pub fn resolver(mut self, resolver: impl Resolver + 'static) -> Self {
        self.linking.resolver = Some(std::sync::Arc::new(resolver));
        self
    }

    /// Puts a file before the shader, after the shader's `#version` and any earlier prelude.
    pub fn prelude(mut self, file: SourceFile) -> Self {
        self.linking.preludes.push(file);
        self
    }

    /// Replaces the initializer of the global `const` called `name` with the expression `value`. It is an
    /// error if there is none. The last value for a name counts.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.linking.defines.push(Define { name: name.into(), value: value.into(), is_optional: false });
        self
    }

    /// For a mesh program, the other program of its mesh. The two must agree in their uniforms and varyings,
    /// and reflection gives the one block of uniforms that they share.
    pub fn mesh_partner(self, file: SourceFile) -> Self {
        Self { mesh_partner: Some(file), ..self }
    }

    pub(crate) fn lint_levels(&self) -> LintLevels {
        let mut levels = LintLevels::default();
        for &lint in sksl_syntax::Lint::ALL {
            let last = |wanted| self.lints.iter().rfind(|(it, _)| it.0 == wanted).map(|&(_, level)| level);
            levels.set(lint, last(Some(lint)).or(last(None)).unwrap_or_default());
        }
        levels
    }

    pub(crate) fn for_back_end<'a>(
        &self,
        debug: Option<sksl_spirv::DebugSource<'a>>,
    ) -> sksl_spirv::Options<'a> {
        sksl_spirv::Options {
            optimize: self.opt_level != OptLevel::O0,
            inline: self.inline,
            minor_version: match self.target_env {
                TargetEnv::Vulkan1_0 | TargetEnv::WebGpu => 0,
                TargetEnv::Vulkan1_1 => 3,
                TargetEnv::Vulkan1_2 => 5,
                TargetEnv::Vulkan1_3 => 6,
            },
            webgpu: self.target_env == TargetEnv::WebGpu,
            names: !self.strip,
            debug,
            rt_flip: self.rt_flip,
            rt_flip_offset: self.rt_flip_offset,
            sharpen: self.sharpen,
            high_precision: self.high_precision,
        }
    }
}

/// How much to optimise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptLevel {
    /// Plain code that loads and stores every variable, and calls every function.
    O0,
    /// SSA form, simplified and inlined. The default.
    O1,
}

/// The environment that a module is for, which decides its version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetEnv {
    /// SPIR-V 1.0, which every later Vulkan also takes. The default.
    Vulkan1_0,
    /// SPIR-V 1.3.
    Vulkan1_1,
    /// SPIR-V 1.5.
    Vulkan1_2,
    /// SPIR-V 1.6.
    Vulkan1_3,
    /// SPIR-V 1.0 that wgpu can read. Byte offsets stay, and each combined sampler is split in two.
    WebGpu,
}

/// Reads a name that `--target-env` takes, such as `vulkan1.2`.
impl FromStr for TargetEnv {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let all = [Self::Vulkan1_0, Self::Vulkan1_1, Self::Vulkan1_2, Self::Vulkan1_3, Self::WebGpu];
        let names = ["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "webgpu"];
        UnknownName::look_up("target environment", name, names.into_iter().zip(all))
    }
}

/// A kind of warning, or all of them. Any can be had from its name: `"narrowing".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lint(Option<sksl_syntax::Lint>);

impl Lint {
    /// Every lint: `warnings`.
    pub const WARNINGS: Self = Self(None);
    /// An implicit conversion to a lower precision in a GPU program, which Skia refuses: `narrowing`.
    pub const NARROWING: Self = Self(Some(sksl_syntax::Lint::Narrowing));
}

impl FromStr for Lint {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let single = sksl_syntax::Lint::ALL.iter().map(|&lint| (lint.name(), Self(Some(lint))));
        UnknownName::look_up("lint", name, single.chain([("warnings", Self::WARNINGS)]))
    }
}

/// A name that is no [`Kind`], [`TargetEnv`], [`Lint`] or error code. Its message offers some that are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(pub(crate) String);

impl UnknownName {
    pub(crate) fn look_up<T>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, Self> {
        known.clone().find(|(it, _)| *it == name).map(|(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = known.map(|(it, _)| it).collect();
            Self(format!("unknown {what} `{name}`; expected one of {}", names.join(", ")))
        })
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}
