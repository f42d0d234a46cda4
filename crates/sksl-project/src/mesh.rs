//! The two programs of a mesh on disk.
//!
//! Invariant: they have one stem and lie in one folder, as `wave.mvert` and `wave.mfrag` do.

use std::path::{Path, PathBuf};

use sksl::Kind;

use crate::files::kind_by_suffix;

/// Where the other program lies, if `path` is that of a mesh program.
pub fn mesh_partner(path: &Path) -> Option<PathBuf> {
    let suffix = path.extension()?.to_str()?;
    let other = match kind_by_suffix(path)? {
        Kind::MeshVertex => "mfrag",
        Kind::MeshFragment => "mvert",
        _ => return None,
    };
    let is_in_capitals = !suffix.contains(char::is_lowercase);
    Some(path.with_extension(if is_in_capitals { other.to_ascii_uppercase() } else { other.to_owned() }))
}
