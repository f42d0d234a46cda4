//! Reading shaders, and naming their files.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// More than any source that is accepted, in any encoding. It keeps an endless input from hanging us.
pub const MAX_READ: u64 = 20 << 20;
/// Why a file with a NUL is not read.
pub const BINARY: &str = "it is binary data, or UTF-16 without a byte-order mark; save the shader as UTF-8";

/// The first [`MAX_READ`] bytes of `input`.
pub fn read_bytes(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8 << 10);
    input.take(MAX_READ).read_to_end(&mut bytes).map(|_| bytes)
}

/// UTF-8, or UTF-16 after a byte-order mark. Other bytes become U+FFFD, which comments may hold.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') { Err(BINARY.to_owned()) } else { Ok(text.into_owned()) }
}

/// The text of a file, or the reason why there is none, to follow "cannot read `name`: ". A pipe is
/// refused, since nobody may ever write to it.
pub fn read(path: &Path) -> Result<String, String> {
    if is_special(path) {
        return Err("it is a pipe, a socket or a device".to_owned());
    }
    text_of(File::open(path), path)
}

pub(crate) fn text_of(opened: io::Result<File>, path: &Path) -> Result<String, String> {
    decode(&opened.and_then(read_bytes).map_err(|error| describe(&error, Some(path)))?)
}

/// Whether `path` leads to a pipe, a socket or a device.
pub fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Whether `path` leads to anything but a folder.
pub(crate) fn is_present(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_dir())
}

/// Whether `path` is a regular file of exactly these bytes.
pub(crate) fn holds(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|held| held == bytes)
}

/// The cause of an error, in the system's words without its error number.
pub fn describe(error: &io::Error, path: Option<&Path>) -> String {
    if path.is_some_and(Path::is_dir) && error.kind() != io::ErrorKind::PermissionDenied {
        return "it is a folder".to_owned();
    }
    let text = error.to_string().to_lowercase();
    text.split(" (os error").next().unwrap_or_default().to_owned()
}

/// One name for a file however it is reached, if it exists; otherwise its absolute path.
pub fn resolved(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// `path` without `.`, and without each `name/..` in which `name` is no link.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for component in path.components().filter(|&component| component != Component::CurDir) {
        if component == Component::ParentDir && tidied.file_name().is_some() && !tidied.is_symlink() {
            tidied.pop();
        } else {
            tidied.push(component);
        }
    }
    tidied
}

/// The suffix of `path` in lower case, or nothing.
pub fn suffix(path: &Path) -> String {
    path.extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}

/// Whether the suffix of `path` is a shader's.
pub fn is_shader(path: &Path) -> bool {
    is_shader_suffix(&suffix(path))
}

/// The same for a [`suffix`].
pub fn is_shader_suffix(suffix: &str) -> bool {
    matches!(suffix, "sksl" | "agsl") || sksl::Kind::from_suffix(suffix).is_some()
}

/// The kind that the suffix of `path` names.
pub fn kind_by_suffix(path: &Path) -> Option<sksl::Kind> {
    sksl::Kind::from_suffix(&suffix(path))
}

/// `path` with another suffix, which is in capitals if its own is.
pub(crate) fn with_suffix_like(path: &Path, suffix: &str) -> PathBuf {
    let is_in_capitals = path.extension().is_some_and(|own| own.to_ascii_uppercase() == own);
    path.with_extension(if is_in_capitals { suffix.to_ascii_uppercase() } else { suffix.to_owned() })
}

/// What the outputs of a shader are named after: its file's name, less a suffix that names no kind.
pub fn output_stem(path: &Path) -> &OsStr {
    let drops_suffix = matches!(path.as_os_str().as_encoded_bytes().last_chunk(), Some(b".sksl" | b".agsl"));
    if drops_suffix { path.file_stem() } else { path.file_name() }.unwrap_or_default()
}

/// Whether a text has no entry point, and so is meant to be included.
pub fn is_library(text: &str) -> bool {
    !sksl_syntax::scan(text, 0).any(|piece| matches!(piece.text, "main" | "mainImage"))
}
