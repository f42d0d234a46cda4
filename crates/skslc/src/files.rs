//! The files and standard streams that arguments name.
//!
//! Invariant: a file is read and written only through the run's `Ledger`, so no output destroys an input.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sksl_project::Ledger;
use sksl_project::files::{self, describe};

use crate::failure::Failure;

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

    pub fn read(&self, ledger: &Ledger) -> Result<String, Failure> {
        files::decode(&self.read_bytes(ledger)?).map_err(|reason| self.unreadable(&reason))
    }

    /// The first `MAX_READ` bytes.
    pub fn read_bytes(&self, ledger: &Ledger) -> Result<Vec<u8>, Failure> {
        let read = match self {
            Self::Standard => files::read_bytes(ledger.standard_input()),
            Self::File(path) => ledger.open(path).and_then(files::read_bytes),
        };
        read.map_err(|error| self.unreadable(&describe(&error, self.path())))
    }

    pub fn unreadable(&self, reason: &str) -> Failure {
        Failure::usage(format!("cannot read `{}`: {reason}", self.name("<stdin>")))
    }

    /// Fails now if `write` would refuse this output as an input.
    pub fn admit(&self, ledger: &Ledger) -> Result<(), Failure> {
        match self {
            Self::Standard => Ok(()),
            Self::File(path) => ledger.admit(path).map_err(|error| Failure::unwritten(path, &error)),
        }
    }

    pub fn write(&self, ledger: &Ledger, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Standard => print(bytes),
            Self::File(path) => ledger.write(path, bytes).map_err(|error| Failure::unwritten(path, &error)),
        }
    }
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    let written = io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
    written.map_err(|error| Failure::unwritable("<stdout>", &describe(&error, None)))
}
