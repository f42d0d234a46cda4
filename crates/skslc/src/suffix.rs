//! What a file's suffix says that it holds.
//!
//! Invariant: only names decide, never whether the file exists, so a command that works once works every
//! time. A symbolic link whose own name says nothing has that of its target.

use std::path::Path;

use sksl_host::Host;
use sksl_project::files::{is_shader_suffix, resolved, suffix};

use crate::failure::Failure;
use crate::files::Stream;

/// The languages, other than hosts, of the programs and builds that use shaders. Suffixes that shaders
/// have too, such as `.fs`, are left out. It is sorted.
const OTHER_CODE: &[&str] = &[
    "bat", "bzl", "c", "c++", "cc", "cmake", "cpp", "css", "cu", "cuh", "cxx", "dart", "gd", "gn", "gni",
    "go", "gradle", "groovy", "h", "hh", "hpp", "htm", "html", "hxx", "lua", "m", "md", "mk", "mm", "pas",
    "php", "ps1", "qml", "rb", "scala", "sh", "svelte", "swift", "toml", "vb", "vue", "xaml", "zig",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Shader,
    /// A language in whose string literals shaders can be found.
    Host(Host),
    OtherCode,
    Unknown,
}

impl Contents {
    pub fn of(stream: &Stream) -> Self {
        let Some(path) = stream.path() else { return Self::Unknown };
        match Self::by_name(path) {
            Self::Unknown if path.is_symlink() => Self::by_name(&resolved(path)),
            contents => contents,
        }
    }

    fn by_name(path: &Path) -> Self {
        debug_assert!(OTHER_CODE.is_sorted());
        let suffix = suffix(path);
        match Host::from_suffix(&suffix) {
            Some(host) => Self::Host(host),
            None if is_shader_suffix(&suffix) => Self::Shader,
            None if OTHER_CODE.binary_search(&&*suffix).is_ok() => Self::OtherCode,
            None => Self::Unknown,
        }
    }
}

/// The suffix in lower case, or nothing.
pub fn of(stream: &Stream) -> String {
    stream.path().map(suffix).unwrap_or_default()
}

/// Fails if `output`, which is to hold `product`, is named like any source.
pub fn refuse_source(output: &Stream, product: &str) -> Result<(), Failure> {
    match Contents::of(output) {
        Contents::Unknown => Ok(()),
        Contents::Shader | Contents::Host(_) | Contents::OtherCode => Err(misnamed(output, product)),
    }
}

pub fn misnamed(output: &Stream, product: &str) -> Failure {
    let reason = match output.path().filter(|path| Contents::by_name(path) == Contents::Unknown) {
        Some(link) => format!("it is a link to the source `{}`", resolved(link).display()),
        None => format!("`.{}` is the suffix of source code", of(output)),
    };
    let name = output.name("<stdout>");
    Failure::usage(format!("will not write {product} to `{name}`: {reason}; choose another name"))
}
