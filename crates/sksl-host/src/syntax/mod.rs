//! One small syntax tree for all languages, and the parsers that make it.
// Only the grammars construct most of the tree.
#![cfg_attr(not(feature = "grammars"), allow(dead_code))]

#[cfg(feature = "grammars")]
mod grammars;
pub mod literal;
pub mod tree;

#[cfg(feature = "grammars")]
pub use grammars::parse;

/// Why code is in [`tree::Module::unread`].
pub const WHY_UNREAD: &str = if cfg!(feature = "grammars") {
    "the code around it nests too deeply, or has too many syntax errors"
} else {
    "this skslc was built without the feature `grammars`"
};

#[cfg(not(feature = "grammars"))]
pub fn parse(source: &crate::Source) -> tree::Module {
    let whole = sksl_syntax::Span::new(0, source.file.text.len());
    tree::Module { unread: vec![whole], ..tree::Module::empty(source) }
}
