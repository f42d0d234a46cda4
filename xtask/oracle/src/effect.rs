//! A runtime effect as a list of tokens, and the loading of seeds.
//!
//! Invariant: nothing here uses the compiler's lexer, so its faults cannot hide themselves.

use std::path::Path;
use std::sync::LazyLock;
use std::{fmt, fs};

use anyhow::{Context, Result};
use regex_lite::Regex;
use walkdir::WalkDir;

/// The kinds that Skia's runtime-effect API compiles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Shader,
    ColorFilter,
    Blender,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Shader, Self::ColorFilter, Self::Blender];

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Shader => "rts",
            Self::ColorFilter => "rtcf",
            Self::Blender => "rtb",
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "agsl" => Some(Self::Shader),
            suffix => Self::ALL.into_iter().find(|kind| kind.suffix() == suffix),
        }
    }
}

impl From<Kind> for sksl::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Shader => Self::Shader,
            Kind::ColorFilter => Self::ColorFilter,
            Kind::Blender => Self::Blender,
        }
    }
}

/// Tokens borrow from seeds and tables, which last as long as the process.
pub type Token = &'static str;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Effect {
    pub kind: Kind,
    pub tokens: Vec<Token>,
}

impl Effect {
    pub fn with(&self, tokens: Vec<Token>) -> Self {
        Self { kind: self.kind, tokens }
    }
}

/// The text, with one statement on each line.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parentheses = 0;
        for &token in &self.tokens {
            parentheses += i32::from(token == "(") - i32::from(token == ")");
            let ends_line = token.starts_with('#') || parentheses == 0 && matches!(token, ";" | "{" | "}");
            f.write_str(token)?;
            f.write_str(if ends_line { "\n" } else { " " })?;
        }
        Ok(())
    }
}

/// Splits text into tokens, without its comments. A whole directive is one token.
pub fn tokenize(text: &'static str) -> Vec<Token> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x) //.* | /\*(?s:.*?)\*/ | \#.*
            | 0[xX]\w+ | (\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\w* | [\w$]+
            | \+\+ | -- | && | \|\| | \^\^ | (<<|>>|[-+*/%&|^<>=!])=? | \S";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let tokens = TOKEN.find_iter(text).map(|found| found.as_str());
    tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*")).collect()
}

/// The effects under `folder`, in the order of their paths.
pub fn load(folder: &Path) -> Result<Vec<Effect>> {
    let mut effects = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if let Some(kind) = Kind::of(&path) {
            let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let text = String::from_utf8_lossy(&bytes).into_owned().leak();
            effects.push(Effect { kind, tokens: tokenize(text) });
        }
    }
    Ok(effects)
}

#[cfg(test)]
mod tests {
    use super::tokenize;

    #[test]
    fn tokens_are_whole_and_comments_are_dropped() {
        let tokens = tokenize("#version 300\na<<=1e-3/* b */+v.000r; // c");
        assert_eq!(tokens, ["#version 300", "a", "<<=", "1e-3", "+", "v", ".000r", ";"]);
    }
}
