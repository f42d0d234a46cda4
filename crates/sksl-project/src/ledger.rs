//! The files that a run has read, and the only way to write one.
//!
//! Invariant: no file that the ledger knows is written, by whatever name or link it is reached. The one
//! exception is a rewrite, whose caller must show what the file holds.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::{files, locked};

/// Reads and writes the files of one run. A run with several outputs reads all that it will before it
/// writes the first, or names its inputs with [`protect`](Self::protect).
#[derive(Default)]
pub struct Ledger(Mutex<Inputs>);

#[derive(Default)]
struct Inputs {
    /// Most runs replace nothing, so a name is looked up only when an output turns out to exist.
    unidentified: Vec<PathBuf>,
    names: HashMap<Identity, PathBuf>,
}

/// Why a file was left as it is.
#[derive(Debug)]
pub enum WriteError {
    /// It is the input of this name.
    IsInput(PathBuf),
    /// Someone else has changed it since it was read.
    Edited,
    /// The system refused.
    Io(io::Error),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl WriteError {
    /// The whole message, for the output at `path`.
    pub fn message(&self, path: &Path) -> String {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let reason = match self {
            Self::IsInput(input) => {
                return format!("the output would overwrite the input `{}`", input.display());
            }
            Self::Edited => "it has changed since it was read, and that edit is kept; run again".to_owned(),
            Self::Io(error) => match folder.filter(|_| error.kind() == io::ErrorKind::NotFound) {
                Some(folder) => format!("there is no folder `{}`", folder.display()),
                None => files::describe(error, Some(path)),
            },
        };
        format!("cannot write `{}`: {reason}", path.display())
    }
}

impl Ledger {
    /// Counts a file as read.
    pub fn protect(&self, path: &Path) {
        locked(&self.0).unidentified.push(path.to_owned());
    }

    /// Opens a file that the user has named, which may be a pipe.
    pub fn open(&self, path: &Path) -> io::Result<File> {
        self.protect(path);
        File::open(path)
    }

    /// Standard input, which the shell may have opened on a file.
    pub fn standard_input(&self) -> io::Stdin {
        self.protect(Path::new("/dev/stdin"));
        io::stdin()
    }

    /// As [`files::read`], for a file that the user has named, which may be a pipe.
    pub fn read(&self, path: &Path) -> Result<String, String> {
        files::text_of(self.open(path), path)
    }

    /// Fails if writing to `path` would destroy an input. Every write asks this again.
    pub fn admit(&self, path: &Path) -> Result<(), WriteError> {
        let Some(output) = identity(path) else { return Ok(()) };
        let Inputs { unidentified, names } = &mut *locked(&self.0);
        names.extend(unidentified.drain(..).filter_map(|name| Some((identity(&name)?, name))));
        // The number of a deleted file is given to new ones.
        match names.get(&output).filter(|name| identity(name).as_ref() == Some(&output)) {
            Some(name) => Err(WriteError::IsInput(name.clone())),
            None => Ok(()),
        }
    }

    /// Writes straight into a file that a build makes again if it is cut short. One that is up to date is
    /// not touched, since its time decides what is rebuilt.
    pub fn update(&self, path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
        self.admit(path)?;
        if !files::holds(path, bytes) {
            fs::write(path, bytes)?;
        }
        Ok(())
    }

    /// Creates or replaces an output in one step.
    #[cfg(feature = "replace")]
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
        self.admit(path)?;
        Ok(crate::replace::output(path, bytes)?)
    }

    /// Replaces a source in one step, provided that it still holds `old`.
    #[cfg(feature = "replace")]
    pub fn rewrite(&self, path: &Path, old: &[u8], new: &[u8]) -> Result<(), WriteError> {
        if crate::replace::source(path, old, new)? { Ok(()) } else { Err(WriteError::Edited) }
    }
}

/// The device and the inode, which all hard links share.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

/// `None` unless `path` leads to a regular file; nothing else has contents to lose.
fn identity(path: &Path) -> Option<Identity> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
    #[cfg(unix)]
    use std::os::unix::fs::MetadataExt;
    #[cfg(unix)]
    return metadata.map(|metadata| (metadata.dev(), metadata.ino()));
    #[cfg(not(unix))]
    return metadata.map(|_| files::resolved(path));
}
