//! Putting a new file in the place of an old one.
//!
//! Invariant: a name never holds a partial file, and a symbolic link stays a link.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::files::holds;

/// Writes a file that a build can make again.
pub(crate) fn output(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let target: &Path = match &old {
        // A device or a pipe, such as /dev/null, cannot be replaced.
        Some(old) if !old.is_file() => return File::options().write(true).open(path)?.write_all(bytes),
        Some(_) => &fs::canonicalize(path)?,
        None => path,
    };
    let draft = draft(target, old.as_ref(), bytes)?;
    if let Some(old) = &old {
        keep_permissions(draft.as_file(), old);
    }
    draft.persist(target)?;
    Ok(())
}

/// Writes `new` over a source that holds `old`. Returns `false`, and changes nothing, if it no longer does.
pub(crate) fn source(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    let draft = draft(&target, Some(&metadata), new)?;
    #[cfg(unix)]
    keep_owner(draft.as_file(), &metadata);
    keep_permissions(draft.as_file(), &metadata);
    // No build can make a source again, so the new bytes reach the disk first.
    draft.as_file().sync_all()?;

    // A run that names a file twice finds its own work there.
    let is_unedited = |file: &Path| holds(file, old) || holds(file, new);
    if !is_unedited(&target) {
        return Ok(false);
    }
    install(draft, &target, is_unedited)
}

/// Moves `draft` to `target`. An exchange keeps the displaced file, so that even a save in the last
/// instant is seen and put back.
fn install(draft: NamedTempFile, target: &Path, is_unedited: impl Fn(&Path) -> bool) -> io::Result<bool> {
    if exchange(draft.path(), target).is_err() {
        draft.persist(target)?;
        return Ok(true);
    }
    if is_unedited(draft.path()) {
        return Ok(true);
    }
    draft.persist(target).map_err(|mut failure| {
        failure.file.disable_cleanup(true);
        io::Error::other(format!(
            "an edit that was saved meanwhile is in `{}`",
            failure.file.path().display()
        ))
    })?;
    Ok(false)
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(first: &Path, second: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A hidden file beside `target` that holds `bytes`.
fn draft(target: &Path, old: Option<&Metadata>, bytes: &[u8]) -> io::Result<NamedTempFile> {
    if old.is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if old.is_none() {
        // As for any new file, the umask decides.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut draft = builder.prefix(".skslc").tempfile_in(target.parent().unwrap_or(Path::new(".")))?;
    draft.as_file_mut().write_all(bytes)?;
    Ok(draft)
}

/// Not done at creation, where the umask would take bits away. A file system without modes may refuse.
fn keep_permissions(new: &File, old: &Metadata) {
    let _ = new.set_permissions(old.permissions());
}

/// Only root may give a file away, and others may choose only among their groups.
#[cfg(unix)]
fn keep_owner(new: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid())));
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_save_after_the_last_look_is_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("a.sksl");
        fs::write(&target, "edited").unwrap();
        let draft = draft(&target, None, b"new").unwrap();
        assert!(!install(draft, &target, |file| holds(file, b"old")).unwrap());
        assert_eq!(fs::read(&target).unwrap(), b"edited");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
