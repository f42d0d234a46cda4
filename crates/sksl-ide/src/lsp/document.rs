//! One file, open in the editor or read from disk.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use lsp_types::{Location, TextDocumentContentChangeEvent, TextDocumentItem, Url};
use sksl_project::{CONFIG_NAME, files};

use super::text::Text;
use crate::embedded::Host;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Shader,
    /// Its string literals may be shaders.
    Host(Host),
    /// `skslc.toml`
    Settings,
    /// A file of a language that has nothing to do with us.
    Foreign,
}

#[derive(Clone)]
pub(super) struct Document {
    pub url: Url,
    /// As the editor spells it, which decides where `skslc.toml` is looked for. `None` if it was never saved.
    pub path: Option<PathBuf>,
    /// One name for the file, whatever links lead to it.
    pub key: PathBuf,
    pub role: Role,
    /// `None` unless it is open.
    pub version: Option<i32>,
    pub text: Text,
    is_library: OnceLock<bool>,
}

impl Document {
    fn new(url: Url, language: &str, version: Option<i32>, text: String) -> Self {
        let path = url.to_file_path().ok().filter(|_| url.scheme() == "file");
        let name = path.as_deref().unwrap_or(Path::new(url.path()));
        let role = match Host::from_path(name).or(Host::from_language_id(language)) {
            _ if files::is_shader(name) || matches!(language, "sksl" | "agsl") => Role::Shader,
            _ if name.ends_with(CONFIG_NAME) => Role::Settings,
            Some(host) => Role::Host(host),
            None if language == "toml" => Role::Foreign,
            None => Role::Shader,
        };
        let key = path.as_deref().map_or_else(|| url.as_str().into(), files::resolved);
        Self { url, path, key, role, version, text: Text::new(text), is_library: OnceLock::new() }
    }

    pub fn opened(item: TextDocumentItem) -> Self {
        Self::new(item.uri, &item.language_id, Some(item.version), item.text)
    }

    pub fn read(path: &Path) -> Option<Self> {
        Some(Self::new(Url::from_file_path(path).ok()?, "", None, files::read(path).ok()?))
    }

    /// Whether it is meant to be included, having no `main`.
    pub fn is_library(&self) -> bool {
        self.role == Role::Shader && *self.is_library.get_or_init(|| files::is_library(self.text.as_str()))
    }

    pub fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        (self.version, self.is_library) = (Some(version), OnceLock::new());
        changes.into_iter().for_each(|change| self.text.apply(change));
    }

    pub fn location(&self, bytes: Range<usize>) -> Location {
        Location::new(self.url.clone(), self.text.range(bytes))
    }
}
