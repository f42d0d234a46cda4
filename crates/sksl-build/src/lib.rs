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
//!
//! `lit.vert` and `lit.frag` also give `lit_pipeline`, with tables of all that the host must create for the two.
//! [`Build::wgpu`] and [`Build::ash`] add those as the types of either crate.

mod cargo;
mod error;
mod generate;
mod pipelines;
mod settings;
mod shaders;
mod sources;

use std::path::{Path, PathBuf};
use std::{env, fs, process};

pub use error::Error;
use error::Report;
pub use settings::Build;
pub use sksl::{Diagnostic, Lint, OptLevel, SkiaVersion, TargetEnv};
use sksl_project::{Ledger, Project, WriteError};

impl Build {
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
        let pipelines = pipelines::find(self, &shaders, &mut report);
        let code = generate::file(self, &shaders, &pipelines, &mut report);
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
