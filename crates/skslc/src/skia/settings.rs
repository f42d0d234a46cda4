//! The options of Skia's `skslc`, and the `/*#pragma settings A B*/` comment that changes them.
//!
//! Invariant: the comment is found as Skia finds it, by a search of the text, wherever it stands.

use sksl::{Lint, OptLevel, Options};

const RT_FLIP_OFFSET: u32 = 16384;

/// The lints that explain where Skia does something surprising in silence. The others are off, since
/// these forms have no flag to allow one and Skia's build rules expect a quiet tool.
const KEPT_LINTS: [&str; 3] = ["runaway-comment", "renamed-parameter", "shared-binding"];

type Change = fn(Options) -> Options;

const SETTINGS: [(&str, Change); 6] = [
    ("AllowNarrowingConversions", |options| options.allow(Lint::NARROWING)),
    ("ForceHighPrecision", |options| options.high_precision(true)),
    ("NoInline", |options| options.inline(false)),
    ("NoOptimize", |options| options.opt_level(OptLevel::O0)),
    ("NoRTFlip", |options| options.rt_flip(false)),
    ("Sharpen", |options| options.sharpen(true)),
];

/// The options without a pragma.
pub fn defaults() -> Options {
    let options = sksl_port::with_ports(Options::new())
        .rt_flip(true)
        .rt_flip_offset(RT_FLIP_OFFSET)
        .allow(Lint::WARNINGS)
        .deny(Lint::NARROWING);
    KEPT_LINTS.iter().map(|name| name.parse().expect("a lint keeps its name")).fold(options, Options::warn)
}

/// The words that take effect, for a message.
pub fn names() -> String {
    SETTINGS.map(|(name, _)| name).join(", ")
}

pub struct Pragma<'a> {
    /// The line on which the comment starts.
    pub line: usize,
    words: &'a str,
}

impl<'a> Pragma<'a> {
    /// The first one in `source`.
    pub fn find(source: &'a str) -> Option<Self> {
        let (start, rest) = source
            .match_indices("/*#pragma settings")
            .map(|(start, opening)| (start, &source[start + opening.len()..]))
            .find(|(_, rest)| rest.starts_with(char::is_whitespace))?;
        Some(Self { line: 1 + source[..start].matches('\n').count(), words: rest.split_once("*/")?.0 })
    }

    /// Applies the words that take effect, and calls `ignore` once for each other word.
    pub fn apply(&self, mut options: Options, mut ignore: impl FnMut(&str)) -> Options {
        let mut seen = std::collections::BTreeSet::new();
        for word in self.words.split_whitespace().filter(|&word| seen.insert(word)) {
            match SETTINGS.iter().find(|(name, _)| *name == word) {
                Some((_, change)) => options = change(options),
                None => ignore(word),
            }
        }
        options
    }
}
