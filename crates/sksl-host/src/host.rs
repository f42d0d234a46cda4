//! The languages whose string literals may hold shaders.

use std::path::Path;

/// The language of a file that holds shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Host {
    /// `.kt` and `.kts`.
    Kotlin,
    /// `.java`.
    Java,
    /// JavaScript and TypeScript, with or without JSX.
    JavaScript,
    /// `.cs`.
    CSharp,
    /// `.py`.
    Python,
    /// `.rs`.
    Rust,
}

impl Host {
    /// The language that a file's suffix stands for.
    pub fn from_path(path: &Path) -> Option<Self> {
        Self::from_suffix(&path.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// The same for a suffix in lower case.
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Some(match suffix {
            "kt" | "kts" => Self::Kotlin,
            "java" => Self::Java,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" => Self::JavaScript,
            "cs" => Self::CSharp,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Whether code in this language can use what code in `other` declares.
    pub fn shares_names_with(self, other: Self) -> bool {
        self == other || [self, other].iter().all(|host| matches!(host, Self::Kotlin | Self::Java))
    }

    /// The language that an editor calls `id`.
    pub fn from_language_id(id: &str) -> Option<Self> {
        Some(match &*id.to_ascii_lowercase() {
            "kotlin" => Self::Kotlin,
            "java" => Self::Java,
            "javascript" | "javascriptreact" | "jsx" | "typescript" | "typescriptreact" | "tsx" => {
                Self::JavaScript
            }
            "csharp" | "c_sharp" | "c-sharp" | "cs" | "c#" => Self::CSharp,
            "python" => Self::Python,
            "rust" => Self::Rust,
            _ => return None,
        })
    }
}
