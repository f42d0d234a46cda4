//! Shaders on disk: reading them, finding their includes, `skslc.toml`, and writing without loss.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl-build`.
//!
//! Invariant: the command line, the build helper and the editor all get their options here, so a shader
//! means the same to each.

mod config;
#[cfg(feature = "gitignore")]
mod exclude;
pub mod files;
#[cfg(feature = "gitignore")]
mod gitignore;
mod includes;
mod ledger;
mod lock;
mod mesh;
#[cfg(feature = "replace")]
mod replace;
mod stages;
pub mod walk;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use config::Config;
#[cfg(feature = "gitignore")]
pub use exclude::Excluded;
pub use includes::Overlay;
use includes::{Reader, shown};
pub use ledger::{Ledger, WriteError};
pub use lock::locked;
pub use mesh::mesh_partner;
use sksl::Options;
use sksl_driver::Settings;
pub use stages::{OtherStage, other_stage};

/// The name of a project's settings.
pub const CONFIG_NAME: &str = "skslc.toml";

/// Why a shader's options could not be had.
#[derive(Clone, Debug)]
pub enum Problem {
    /// `skslc.toml` has mistakes.
    Config(sksl::Error),
    /// It, or a prelude that the caller named, cannot be read. This is the whole message.
    Unreadable(String),
}

/// The settings of a caller, and the `skslc.toml` files that it has met. Each of those is read once.
#[derive(Default)]
pub struct Project {
    /// Searched before those of `skslc.toml`.
    pub include_dirs: Vec<PathBuf>,
    /// If there are any, they replace those of `skslc.toml`.
    pub preludes: Vec<PathBuf>,
    /// The effects to fuse in, each with the name of its child.
    pub children: Vec<(String, PathBuf)>,
    /// Consulted before the disk.
    pub overlay: Option<Overlay>,
    ledger: Arc<Ledger>,
    /// By folder, as it is spelled: that is cheaper to compare than its components.
    configs: Mutex<BTreeMap<OsString, Option<Found>>>,
    /// The preludes and children that came through pipes, which give their text only once.
    piped: Mutex<HashMap<PathBuf, Result<String, String>>>,
}

/// A `skslc.toml`, and what it says.
type Found = (PathBuf, Result<Arc<Config>, Problem>);

/// One shader's options.
pub struct Prepared {
    /// The options to compile it with.
    pub options: Result<Options, Problem>,
    reader: Arc<Reader>,
}

impl Prepared {
    /// Whether the shader has a prelude, or may include files.
    pub fn has_other_files(&self) -> bool {
        !self.reader.folders.is_empty() || !self.files_read().is_empty()
    }

    /// The files other than the shader that have been read or tried so far, in order: `skslc.toml`,
    /// preludes, the other program of a mesh, and after a compile its includes.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.reader.files_read()
    }

    /// The paths at which an include has been looked for in vain.
    pub fn files_missed(&self) -> Vec<PathBuf> {
        locked(&self.reader.missed).clone()
    }

    /// The folders in which an include has been looked for in vain. A new file there could change the shader.
    pub fn folders_searched(&self) -> BTreeSet<PathBuf> {
        let nearest = |path: &PathBuf| path.ancestors().skip(1).map(shown).find(|folder| folder.is_dir());
        self.files_missed().iter().filter_map(nearest).collect()
    }
}

impl Project {
    /// Knows every `skslc.toml`, prelude and include that this project has read.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Has each `skslc.toml` looked for and read again.
    pub fn forget_configs(&self) {
        locked(&self.configs).clear();
    }

    /// Adds to `options` the name of the shader at `path`, and all that its project says. `None` is standard
    /// input, which counts as lying in the current folder.
    pub fn prepare(&self, path: Option<&Path>, options: Options) -> Prepared {
        let found = self.config_above(path.and_then(Path::parent).unwrap_or(Path::new("")));
        let config = found.as_ref().map(|(_, config)| config.clone()).transpose();
        let theirs = config.iter().flatten().flat_map(|config| &config.include_dirs);
        let reader = Arc::new(Reader {
            shader: path.map(Path::to_owned),
            folders: self.include_dirs.iter().chain(theirs).cloned().collect(),
            overlay: self.overlay.clone(),
            ledger: self.ledger.clone(),
            config: found.map(|(path, _)| path),
            read: Mutex::default(),
            missed: Mutex::default(),
        });
        let options = options.file_name(path.map_or("<stdin>".into(), Path::to_string_lossy));
        let options = config.and_then(|config| self.complete(options, config.as_deref(), &reader));
        Prepared { options, reader }
    }

    fn complete(
        &self,
        mut options: Options,
        config: Option<&Config>,
        reader: &Arc<Reader>,
    ) -> Result<Options, Problem> {
        for path in &self.preludes {
            let unreadable = |reason| {
                Problem::Unreadable(format!("cannot read the prelude `{}`: {reason}", path.display()))
            };
            options =
                options.prelude(reader.read_by(path, |path| self.named_file(path)).map_err(unreadable)?);
        }
        for (name, path) in &self.children {
            let unreadable =
                |reason| Problem::Unreadable(format!("cannot read the child `{}`: {reason}", path.display()));
            options =
                options.child(name, reader.read_by(path, |path| self.named_file(path)).map_err(unreadable)?);
        }
        if let Some(config) = config {
            // One that the caller's preludes replace is a source all the same.
            config.preludes.iter().for_each(|(path, _)| self.ledger.protect(path));
            for (path, span) in config.preludes.iter().filter(|_| self.preludes.is_empty()) {
                let unreadable = |reason: String| Problem::Config(config.unreadable(path, *span, &reason));
                options = options.prelude(reader.read(path).map_err(unreadable)?);
            }
            for (name, value) in &config.defines {
                Settings::of_mut(&mut options).define_if_declared(name, value);
            }
            let settings = Settings::of_mut(&mut options);
            settings.inherit_lints(&config.lints);
            settings.skia = settings.skia.or(config.skia);
        }
        if let Some(partner) = reader.read_mesh_partner().map_err(Problem::Unreadable)? {
            options = options.mesh_partner(partner);
        }
        if !reader.folders.is_empty() {
            let reader = Arc::clone(reader);
            options = options.resolver(move |path: &str, from: &str| reader.resolve(path, from));
        }
        Ok(options)
    }

    fn named_file(&self, path: &Path) -> Result<String, String> {
        if !files::is_special(path) {
            return self.ledger.read(path);
        }
        locked(&self.piped).entry(path.to_owned()).or_insert_with(|| self.ledger.read(path)).clone()
    }

    /// The nearest `skslc.toml` in or above `folder`. Its path is as relative as `folder` is.
    fn config_above(&self, folder: &Path) -> Option<Found> {
        if let Some(found) = locked(&self.configs).get(folder.as_os_str()) {
            return found.clone();
        }
        let whole = files::resolved(folder);
        let unsaved = |path: &Path| self.overlay.as_ref().and_then(|overlay| overlay(path));
        let is_there = |path: &Path| files::is_present(path) || unsaved(path).is_some();
        let found = whole.ancestors().position(|above| is_there(&above.join(CONFIG_NAME))).map(|levels| {
            let upwards = PathBuf::from_iter(std::iter::repeat_n("..", levels));
            let path = files::tidy(&folder.join(upwards).join(CONFIG_NAME));
            self.ledger.protect(&path);
            let config = unsaved(&path)
                .map_or_else(|| files::read(&path), Ok)
                .map_err(|reason| Problem::Unreadable(format!("cannot read `{}`: {reason}", path.display())))
                .and_then(|text| Config::parse(&path, text).map_err(Problem::Config));
            (path, config.map(Arc::new))
        });
        locked(&self.configs).insert(folder.into(), found.clone());
        found
    }
}
