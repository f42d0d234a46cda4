//! Compiles SkSL and AGSL shaders in a build script, and gives each a Rust module.
//!
//! In `build.rs`:
//!
//! ```no_run
//! sksl_build::Build::new().dir("shaders").compile();
//! ```
//!
//! In the crate, for `shaders/blur.sksl`:
//!
//! ```text
//! mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
//!
//! shaders::blur::SPIRV;    // &[u32]
//! shaders::blur::SOURCE;   // the checked, self-contained text, for hosts that use Skia
//! shaders::blur::Uniforms { radius: 4.0, ..Default::default() }.to_std140();   // or .to_skia()
//! ```
//!
//! A module also has constants for its bindings, locations and workgroup size, and structs for its blocks,
//! buffers and vertex inputs. The generated code needs no dependency, and works in `no_std` crates.

mod cargo;
mod error;
mod generate;
mod shaders;
mod sources;

use std::path::{Path, PathBuf};
use std::{env, fs, process};

pub use error::Error;
use error::Report;
use sksl::Options;
pub use sksl::{Diagnostic, Lint, OptLevel, TargetEnv};
use sksl_project::{Ledger, Project, WriteError};

/// Which shaders to compile, and how. Each method sets one thing and returns the whole.
///
/// Relative paths start at the current folder, which for a build script is that of its package. The nearest
/// `skslc.toml` above a shader applies as it does for `skslc`, and what is set here outranks it.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing happens until `compile` is called"]
pub struct Build {
    dirs: Vec<PathBuf>,
    files: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    preludes: Vec<PathBuf>,
    defines: Vec<(String, String)>,
    options: Options,
    debug_info: bool,
    out_dir: Option<PathBuf>,
    output_name: Option<PathBuf>,
}

impl Build {
    /// No shaders yet, and optimised code for Vulkan 1.0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds every shader in and below a folder. Modules nest as the folders below it do. Files without
    /// `main` are headers, and get no module.
    pub fn dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.dirs.push(sources::local(folder.as_ref()));
        self
    }

    /// Adds one shader, whatever its suffix. Its module is at the top level.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.files.push(sources::local(path.as_ref()));
        self
    }

    /// Turns `#include` on. A file is looked for beside the one that includes it, then in these folders.
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.include_dirs.push(sources::local(folder.as_ref()));
        self
    }

    /// Puts a file before every shader, after any earlier prelude. It replaces those of `skslc.toml`.
    pub fn prelude(mut self, path: impl AsRef<Path>) -> Self {
        self.preludes.push(sources::local(path.as_ref()));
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

    /// The environment that the modules are for. wgpu needs [`TargetEnv::WebGpu`].
    pub fn target_env(self, target_env: TargetEnv) -> Self {
        Self { options: self.options.target_env(target_env), ..self }
    }

    /// How much to optimise. It does not follow Cargo's profile.
    pub fn opt_level(self, opt_level: OptLevel) -> Self {
        Self { options: self.options.opt_level(opt_level), ..self }
    }

    /// Whether to embed the source text and line numbers in the SPIR-V.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { options: self.options.debug_info(debug_info), debug_info, ..self }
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

    /// Compiles the shaders and writes their modules. On an error it prints the diagnostics and ends the
    /// process with status 1, which fails the build.
    pub fn compile(&self) {
        if let Err(error) = self.try_compile() {
            eprintln!("{error}");
            process::exit(1);
        }
    }

    /// As [`compile`](Self::compile), but returns the error. Either way, Cargo is told of the warnings and
    /// of the files to watch.
    ///
    /// # Errors
    ///
    /// If a shader or `skslc.toml` has errors, two names collide, or a file cannot be read or written. An
    /// older output then stays as it was.
    pub fn try_compile(&self) -> Result<(), Error> {
        let mut report = Report::default();
        let sources = sources::find(self, &mut report);
        let mut project = Project::default();
        project.include_dirs.clone_from(&self.include_dirs);
        project.preludes.clone_from(&self.preludes);
        let shaders = shaders::compile(self, &project, &sources, &mut report);
        let code = generate::file(&shaders, &mut report);
        if !report.has_errors()
            && let Err(message) = self.write(project.ledger(), &code)
        {
            report.error(&message);
        }
        cargo::watch(&report.watched);
        cargo::warn(&report.warnings());
        report.finish()
    }

    fn write(&self, ledger: &Ledger, code: &str) -> Result<(), String> {
        let folder = self.out_dir.clone().or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let folder = folder.ok_or("`OUT_DIR` is not set; call this from `build.rs`, or set `out_dir`")?;
        let path = folder.join(self.output_name.as_deref().unwrap_or(Path::new("shaders.rs")));
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .map_err(WriteError::Io)
            .and_then(|()| ledger.update(&path, code.as_bytes()))
            .map_err(|error| error.message(&path))
    }
}
