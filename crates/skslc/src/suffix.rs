//! What a file's suffix says that it holds.
//!
//! Invariant: only the name decides, never whether the file exists, so a command that works once works
//! every time.

use std::path::Path;

use sksl_host::Host;
use sksl_project::files::is_shader;

use crate::failure::Failure;
use crate::files::Stream;

/// The languages, other than hosts, of the programs and builds that use shaders. Suffixes that shaders
/// have too, such as `.fs`, are left out.
const OTHER_CODE: &[&str] = &[
    "bat", "bzl", "c", "c++", "cc", "cmake", "cpp", "css", "cxx", "dart", "gn", "gni", "go", "gradle",
    "groovy", "h", "hh", "hpp", "htm", "html", "hxx", "lua", "m", "md", "mk", "mm", "pas", "php", "ps1",
    "qml", "rb", "scala", "sh", "svelte", "swift", "toml", "vb", "vue", "xaml", "zig",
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
        match Host::from_path(path) {
            Some(host) => Self::Host(host),
            None if is_shader(path) => Self::Shader,
            None if OTHER_CODE.contains(&&*of(stream)) => Self::OtherCode,
            None => Self::Unknown,
        }
    }
}

/// The suffix in lower case, or nothing.
pub fn of(stream: &Stream) -> String {
    stream.path().and_then(Path::extension).unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Fails if `output`, which is to hold `product`, is named like any source.
pub fn refuse_source(output: &Stream, product: &str) -> Result<(), Failure> {
    match Contents::of(output) {
        Contents::Unknown => Ok(()),
        Contents::Shader | Contents::Host(_) | Contents::OtherCode => Err(misnamed(output, product)),
    }
}

pub fn misnamed(output: &Stream, product: &str) -> Failure {
    Failure::usage(format!(
        "will not write {product} to `{}`: `.{}` is the suffix of source code; choose another name",
        output.name("<stdout>"),
        of(output)
    ))
}
