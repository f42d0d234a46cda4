//! The URIs of files.
//!
//! Editors differ in what they escape, in the case of a drive letter and in the links that they go through, and
//! some compare URIs as text. So URIs are kept as text here, where lsp-types would normalise them.
//!
//! Invariant: a file has one URI at a time, which is spelled as the editor has spelled the file, or else the
//! nearest folder above it.

use std::collections::BTreeMap;
use std::iter::successors;
use std::path::{Path, PathBuf};

use lsp_types::{Range, TextEdit, Url};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rustc_hash::FxHashMap;
use serde::Serialize;
use sksl_project::files::resolved;

/// All but what RFC 3986 calls unreserved.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(crate) type Uri = String;

#[derive(Clone, Serialize)]
pub(crate) struct Location {
    pub uri: Uri,
    pub range: Range,
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct WorkspaceEdit {
    pub changes: BTreeMap<Uri, Vec<TextEdit>>,
}

impl WorkspaceEdit {
    pub fn replace(&mut self, Location { uri, range }: Location, text: &str) {
        self.changes.entry(uri).or_default().push(TextEdit::new(range, text.to_owned()));
    }
}

/// `None` for what is no file on this machine, such as a buffer that was never saved.
pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// The editor's URIs, by resolved path, of the files and folders for which ours would differ. None ends in `/`.
#[derive(Clone, Default)]
pub(crate) struct Spellings(FxHashMap<PathBuf, Uri>);

impl Spellings {
    /// Takes over the spelling of a file or folder, and of those above it. Returns whether any URI has changed.
    pub fn learn(&mut self, uri: &str) -> bool {
        let Some(path) = path_of(uri) else { return false };
        let whole = uri.strip_suffix('/').unwrap_or(uri);
        let prefixes = successors(Some(whole), |uri| Some(uri.rsplit_once('/')?.0));
        let levels = Vec::from_iter(path.ancestors().zip(prefixes));
        let mut has_changed = false;
        for (path, prefix) in levels.into_iter().rev() {
            let key = resolved(path);
            // A `..` in the URI puts the two out of step.
            let is_its_uri = path_of(&format!("{prefix}/")).as_deref() == Some(path);
            if is_its_uri && self.uri_of(&key).as_deref() != Some(prefix) {
                self.0.insert(key, prefix.to_owned());
                has_changed = true;
            }
        }
        has_changed
    }

    /// The URI of a resolved path.
    pub fn uri_of(&self, key: &Path) -> Option<Uri> {
        match (self.0.get(key), key.parent().zip(key.file_name())) {
            (Some(known), _) => Some(known.clone()),
            (None, Some((folder, name))) => {
                Some(format!("{}/{}", self.uri_of(folder)?, percent_encode(name.as_encoded_bytes(), ESCAPED)))
            }
            (None, None) => Url::from_directory_path(key).ok()?.as_str().strip_suffix('/').map(str::to_owned),
        }
    }
}
