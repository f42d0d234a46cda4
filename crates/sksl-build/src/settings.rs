//! What a build script asks for.

use std::env;
use std::path::{Path, PathBuf};

use sksl::{Lint, OptLevel, Options, SkiaVersion, TargetEnv};

/// Which shaders to compile, and how. Each method sets one thing and returns the whole.
///
/// Relative paths start at the current folder, which for a build script is that of its package. The nearest
/// `skslc.toml` above a shader applies as it does for `skslc`, and what is set here outranks it.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing happens until `compile` is called"]
pub struct Build {
    pub(crate) dirs: Vec<PathBuf>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) preludes: Vec<PathBuf>,
    pub(crate) defines: Vec<(String, String)>,
    pub(crate) pairs: Vec<NamedPair>,
    pub(crate) variants: Vec<Variant>,
    /// Vertex programs, each with inputs that it gets once for each instance.
    pub(crate) per_instance: Vec<(PathBuf, Vec<String>)>,
    pub(crate) wgpu: bool,
    pub(crate) ash: bool,
    pub(crate) options: Options,
    pub(crate) out_dir: Option<PathBuf>,
    pub(crate) output_name: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct NamedPair {
    pub name: String,
    pub vertex: PathBuf,
    pub fragment: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub shader: PathBuf,
    pub name: String,
    pub defines: Vec<(String, String)>,
}

impl Build {
    /// No shaders yet, and optimised code for Vulkan 1.0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds every shader in and below a folder. Modules nest as the folders below it do. Files without
    /// `main` are headers, and get no module.
    pub fn dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.dirs.push(local(folder.as_ref()));
        self
    }

    /// Adds one shader, whatever its suffix. Its module is at the top level.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.files.push(local(path.as_ref()));
        self
    }

    /// Turns `#include` on. A file is looked for beside the one that includes it, then in these folders.
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.include_dirs.push(local(folder.as_ref()));
        self
    }

    /// Puts a file before every shader, after any earlier prelude. It replaces those of `skslc.toml`.
    pub fn prelude(mut self, path: impl AsRef<Path>) -> Self {
        self.preludes.push(local(path.as_ref()));
        self
    }

    /// Replaces the initializer of the global `const` called `name` with the SkSL expression `value`, in each
    /// shader that has one. It is an error if none has. The last value for a name counts.
    pub fn define(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        let name = name.into();
        self.defines.retain(|(earlier, _)| *earlier != name);
        self.defines.push((name, value.to_string()));
        self
    }

    /// Makes a pipeline of a vertex program and a fragment program or an effect, with the module
    /// `NAME_pipeline` at the top level. `NAME.vert` and `NAME.frag` in one folder are a pair without this.
    ///
    /// Here and in the next two methods, a path that no `dir` holds is added as by [`file`](Self::file).
    pub fn pair(
        mut self,
        name: impl Into<String>,
        vertex: impl AsRef<Path>,
        fragment: impl AsRef<Path>,
    ) -> Self {
        let (vertex, fragment) = (local(vertex.as_ref()), local(fragment.as_ref()));
        self.pairs.push(NamedPair { name: name.into(), vertex, fragment });
        self
    }

    /// Builds a shader once more with these `defines`, as the module `name` inside its own. Each pipeline of
    /// the shader gets such a module too.
    ///
    /// ```no_run
    /// // Gives `skin_vert` and `skin_vert::skinned`.
    /// sksl_build::Build::new().variant("shaders/skin.vert", "skinned", [("SKINNED", true)]).compile();
    /// ```
    pub fn variant(
        mut self,
        shader: impl AsRef<Path>,
        name: impl Into<String>,
        defines: impl IntoIterator<Item = (impl Into<String>, impl ToString)>,
    ) -> Self {
        let defines = defines.into_iter().map(|(name, value)| (name.into(), value.to_string())).collect();
        self.variants.push(Variant { shader: local(shader.as_ref()), name: name.into(), defines });
        self
    }

    /// Takes these `inputs` of a vertex program from a second buffer, which advances once for each instance.
    /// The two buffers get the structs `PerVertex` and `PerInstance`.
    pub fn per_instance(
        mut self,
        shader: impl AsRef<Path>,
        inputs: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.per_instance.push((local(shader.as_ref()), inputs.into_iter().map(Into::into).collect()));
        self
    }

    /// Whether each program and pipeline gets a module `wgpu`, with its layouts as the types of wgpu 31. The
    /// crate must then depend on `wgpu`, with the feature `spirv`. It also sets [`TargetEnv::WebGpu`].
    pub fn wgpu(self, wgpu: bool) -> Self {
        let this = Self { wgpu, ..self };
        if wgpu { this.target_env(TargetEnv::WebGpu) } else { this }
    }

    /// Whether each program and pipeline gets a module `ash`, with its layouts as the types of ash 0.38. The
    /// crate must then depend on `ash`.
    pub fn ash(self, ash: bool) -> Self {
        Self { ash, ..self }
    }

    /// The environment that the modules are for. wgpu needs [`TargetEnv::WebGpu`].
    pub fn target_env(self, target_env: TargetEnv) -> Self {
        Self { options: self.options.target_env(target_env), ..self }
    }

    /// The oldest Skia that the effects must load in. What any release from there on refuses is an error.
    pub fn skia(self, oldest: SkiaVersion) -> Self {
        Self { options: self.options.skia(oldest), ..self }
    }

    /// How much to optimise. It does not follow Cargo's profile.
    pub fn opt_level(self, opt_level: OptLevel) -> Self {
        Self { options: self.options.opt_level(opt_level), ..self }
    }

    /// Whether to embed the source text and line numbers in the SPIR-V.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { options: self.options.debug_info(debug_info), ..self }
    }

    /// Whether to drop the names of resources, members and functions from the SPIR-V.
    pub fn strip(self, strip: bool) -> Self {
        Self { options: self.options.strip(strip), ..self }
    }

    /// Whether `half`, `short` and `ushort` are computed at full precision.
    pub fn high_precision(self, high_precision: bool) -> Self {
        Self { options: self.options.high_precision(high_precision), ..self }
    }

    /// Whether to add Skia's `u_skRTFlip` uniform to the programs that depend on the direction of y.
    pub fn rt_flip(self, rt_flip: bool) -> Self {
        Self { options: self.options.rt_flip(rt_flip), ..self }
    }

    /// Silences a lint.
    pub fn allow(self, lint: Lint) -> Self {
        Self { options: self.options.allow(lint), ..self }
    }

    /// Makes a lint a warning again.
    pub fn warn(self, lint: Lint) -> Self {
        Self { options: self.options.warn(lint), ..self }
    }

    /// Makes a lint an error. [`Lint::WARNINGS`] names them all.
    pub fn deny(self, lint: Lint) -> Self {
        Self { options: self.options.deny(lint), ..self }
    }

    /// The name of the generated file, in place of `shaders.rs`. Each `Build` of a script needs its own.
    pub fn output_name(self, name: impl AsRef<Path>) -> Self {
        Self { output_name: Some(name.as_ref().to_owned()), ..self }
    }

    /// The folder of the generated file, in place of Cargo's `OUT_DIR`.
    pub fn out_dir(self, folder: impl AsRef<Path>) -> Self {
        Self { out_dir: Some(folder.as_ref().to_owned()), ..self }
    }
}

/// `path`, relative to the current folder if it lies below that.
fn local(path: &Path) -> PathBuf {
    let below = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
    if below.as_os_str().is_empty() { PathBuf::from(".") } else { below.to_owned() }
}
