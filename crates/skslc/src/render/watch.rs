//! Waits for files to change.
//!
//! Invariant: files are known by name and polled, so it does not matter whether an editor writes in place
//! or renames, nor whether a file is a link, is missing, or lies on a mount that sends no events.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(50);

/// Some files as they were at one time.
#[derive(PartialEq)]
pub struct Snapshot(Vec<Option<Stamp>>);

#[derive(PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    length: u64,
    /// Tells a file from another with the same time and length that was moved in its place.
    #[cfg(unix)]
    inode: u64,
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some(Stamp {
        modified: metadata.modified().ok(),
        length: metadata.len(),
        #[cfg(unix)]
        inode: std::os::unix::fs::MetadataExt::ino(&metadata),
    })
}

impl Snapshot {
    pub fn of(files: &[PathBuf]) -> Self {
        Self(files.iter().map(|path| stamp(path)).collect())
    }

    /// Returns once `files` differ from this snapshot of them and have come to rest, since a save may take
    /// several steps.
    pub fn wait_for_change(mut self, files: &[PathBuf]) {
        let mut has_changed = false;
        loop {
            std::thread::sleep(INTERVAL);
            let now = Self::of(files);
            match (now == self, has_changed) {
                (true, true) => return,
                (true, false) => {}
                (false, _) => (self, has_changed) = (now, true),
            }
        }
    }
}
