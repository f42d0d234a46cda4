//! One file, open in the editor or read from disk.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use lsp_types::TextDocumentContentChangeEvent;
use sksl_host::{Host, Source};
use sksl_project::{CONFIG_NAME, files};
use sksl_syntax::{File, SourceMap};

use crate::text::Text;
use crate::uri::{Location, Uri};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Shader,
    /// Its string literals may be shaders.
    Host(Host),
    /// `skslc.toml`
    Settings,
    /// A file of a language that has nothing to do with us.
    Foreign,
}

#[derive(Clone)]
pub(crate) struct Document {
    pub uri: Uri,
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
    /// `language` is the editor's name for it, or empty.
    pub fn new(uri: Uri, path: Option<PathBuf>, language: &str, version: Option<i32>, text: String) -> Self {
        let name = path.as_deref().unwrap_or(Path::new(name_in(&uri)));
        let role = match Host::from_path(name).or(Host::from_language_id(language)) {
            _ if files::is_shader(name) || matches!(language, "sksl" | "agsl") => Role::Shader,
            _ if name.ends_with(CONFIG_NAME) => Role::Settings,
            Some(host) => Role::Host(host),
            None if language == "toml" => Role::Foreign,
            None => Role::Shader,
        };
        let key = path.as_deref().map_or_else(|| PathBuf::from(&uri), files::resolved);
        Self { uri, path, key, role, version, text: Text::new(text), is_library: OnceLock::new() }
    }

    /// What the compiler calls it.
    pub fn name(&self) -> String {
        self.path.as_deref().map_or(name_in(&self.uri).into(), Path::to_string_lossy).into_owned()
    }

    pub fn source(&self) -> Arc<File> {
        File::new(self.name(), self.text.as_str())
    }

    /// The bytes and the path of each `#include` in it.
    pub fn includes(&self) -> Vec<(Range<usize>, String)> {
        let of_shader = |shader: &SourceMap| {
            Vec::from_iter(sksl_syntax::includes(shader.text()).filter_map(|directive| {
                Some((shader.locate(directive.span()).span.range(), directive.path?.0.to_owned()))
            }))
        };
        match self.role {
            Role::Shader => of_shader(&SourceMap::of(self.source())),
            Role::Host(host) => {
                let own = Source { host, path: self.key.clone(), file: self.source() };
                let found = sksl_host::search(&[own], Vec::new).found;
                found
                    .iter()
                    .flat_map(|found| &found.shaders)
                    .flat_map(|shader| of_shader(shader.map()))
                    .collect()
            }
            Role::Settings | Role::Foreign => Vec::new(),
        }
    }

    /// What a message calls it.
    pub fn short_name(&self) -> String {
        Path::new(&self.name()).file_name().unwrap_or_default().display().to_string()
    }

    /// Whether it is meant to be included, having no `main`.
    pub fn is_library(&self) -> bool {
        self.role == Role::Shader && *self.is_library.get_or_init(|| files::is_library(self.text.as_str()))
    }

    pub fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = Some(version);
        self.is_library.take();
        self.text.apply(changes);
    }

    pub fn location(&self, bytes: Range<usize>) -> Location {
        Location { uri: self.uri.clone(), range: self.text.range(bytes) }
    }
}

/// What lies between the scheme and the query.
fn name_in(uri: &str) -> &str {
    let rest = uri.split_once(':').map_or(uri, |(_, rest)| rest);
    rest.split(['?', '#']).next().unwrap_or(rest)
}
