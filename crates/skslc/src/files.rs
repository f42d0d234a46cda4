//! Reading sources and writing outputs.
//!
//! Invariant: an output is replaced in one step, so its name never holds a partial file.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sksl_project::files;
pub use sksl_project::files::{BINARY, MAX_READ, describe};

use crate::report::{Failure, Status};

/// A file, or for `-` standard input or output.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stream {
    Standard,
    File(PathBuf),
}

impl Stream {
    pub fn new(argument: OsString) -> Self {
        if argument == "-" { Self::Standard } else { Self::File(argument.into()) }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The name for messages; `standard` if it is no file.
    pub fn name(&self, standard: &'static str) -> Cow<'_, str> {
        self.path().map_or(Cow::Borrowed(standard), Path::to_string_lossy)
    }

    pub fn read(&self) -> Result<String, Failure> {
        files::decode(&self.read_bytes()?).map_err(|reason| self.unreadable(&reason))
    }

    /// The first `MAX_READ` bytes.
    pub fn read_bytes(&self) -> Result<Vec<u8>, Failure> {
        let read = match self {
            Self::Standard => files::read_bytes(io::stdin()),
            Self::File(path) => File::open(path).and_then(files::read_bytes),
        };
        read.map_err(|error| self.unreadable(&describe(&error, self.path())))
    }

    /// Fails if this is one of the `inputs`.
    pub fn refuse_to_overwrite(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<(), Failure> {
        let is_this = |input: &PathBuf| {
            self.path().is_some_and(|path| path.is_file() && files::resolved(path) == files::resolved(input))
        };
        inputs.into_iter().find(is_this).map_or(Ok(()), |input| Err(Failure::overwrites(&input)))
    }

    pub fn unreadable(&self, reason: &str) -> Failure {
        Failure::usage(format!("cannot read `{}`: {reason}", self.name("<stdin>")))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.write_and(bytes, |_| Ok(()))
    }

    /// Writes over a source. No build can make that again, so the new bytes reach the disk first.
    pub fn rewrite(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.write_and(bytes, |new| {
            #[cfg(unix)]
            if let Some(old) = self.path().and_then(|path| fs::metadata(path).ok()) {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and others may choose only among their groups.
                let _ = fchown(new, Some(old.uid()), Some(old.gid()))
                    .or_else(|_| fchown(new, None, Some(old.gid())));
            }
            new.sync_all()
        })
    }

    fn write_and(&self, bytes: &[u8], finish: impl Fn(&File) -> io::Result<()>) -> Result<(), Failure> {
        let written = match self {
            Self::Standard => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::File(path) => replace(path, bytes, &finish),
        };
        written.map_err(|error| {
            let folder = self.path().and_then(Path::parent).filter(|it| !it.as_os_str().is_empty());
            let reason = match folder.filter(|_| error.kind() == io::ErrorKind::NotFound) {
                Some(folder) => format!("there is no folder `{}`", folder.display()),
                None => describe(&error, self.path()),
            };
            Failure::unwritable(&self.name("<stdout>"), &reason)
        })
    }
}

impl Failure {
    pub fn overwrites(input: &Path) -> Self {
        Self::usage(format!("the output would overwrite the input `{}`", input.display()))
    }

    pub fn unwritable(name: &str, reason: &str) -> Self {
        Self { status: Status::Unwritable, message: format!("cannot write `{name}`: {reason}") }
    }
}

/// Puts a new file in the place of `path`, or of the file that it links to, once `finish` has seen it.
fn replace(path: &Path, bytes: &[u8], finish: &dyn Fn(&File) -> io::Result<()>) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    let (target, permissions) = match fs::metadata(path) {
        // A device or a pipe, such as /dev/null, cannot be replaced.
        Ok(old) if !old.is_file() => return File::options().write(true).open(path)?.write_all(bytes),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => (Cow::Owned(fs::canonicalize(path)?), Some(old.permissions())),
        Err(_) => {
            // As for any new file, the umask decides.
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            (Cow::Borrowed(path), None)
        }
    };
    let mut temporary = builder.prefix(".skslc").tempfile_in(target.parent().unwrap_or(Path::new(".")))?;
    temporary.as_file_mut().write_all(bytes)?;
    finish(temporary.as_file())?;
    if let Some(permissions) = permissions {
        // Not at creation, where the umask would take bits away. A file system without modes may refuse.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    temporary.persist(&target)?;
    Ok(())
}
