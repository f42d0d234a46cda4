//! The two programs of a mesh on disk.
//!
//! Invariant: they have one stem and lie in one folder, as `wave.mvert` and `wave.mfrag` do.

use std::path::{Path, PathBuf};

use sksl::Kind;

use crate::files::{kind_by_suffix, with_suffix_like};

/// Where the other program lies, if `path` is that of a mesh program.
pub fn mesh_partner(path: &Path) -> Option<PathBuf> {
    let other = match kind_by_suffix(path)? {
        Kind::MeshVertex => "mfrag",
        Kind::MeshFragment => "mvert",
        _ => return None,
    };
    Some(with_suffix_like(path, other))
}
