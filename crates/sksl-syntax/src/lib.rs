//! SkSL text to syntax tree, and the source map and diagnostics that every later stage shares.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `sksl`.
//!
//! Invariant: any text yields a tree, whose depth is bounded. Comments survive beside it.

// Without its `std` feature, `pest_derive` generates code that names `alloc`.
#[cfg(test)]
extern crate alloc;

mod allow;
pub mod ast;
mod code;
mod construct;
mod depth;
mod diagnostic;
pub mod edits;
mod extension;
mod grammar;
mod include;
mod lexer;
mod lines;
mod lint;
mod modifiers;
mod names;
mod operator;
mod pages;
mod parser;
mod sink;
mod source_map;
mod span;
mod spelling;
mod visit;

pub use code::Code;
pub use construct::Construct;
pub use diagnostic::{Diagnostic, Edit, Fix, Label, Portable, Rule, Severity, clipped};
pub use extension::{VULKAN_LINE, has_vulkan_line};
pub use include::{Include, includes};
pub use lexer::preprocessor::Directive;
pub use lexer::scan::{Occurrence, Piece, PieceKind, Words, scan};
pub use lexer::words::{LEADING_KEYWORDS, is_keyword, is_reserved};
pub use lines::LineIndex;
pub use lint::{Level, Lint, LintLevels, Lints};
pub use modifiers::{Flags, PixelFormat, Qualifier};
pub use names::{Name, Names};
pub use operator::{BinaryOp, UnaryOp};
pub use pages::{Allocator, Pages};
pub use parser::{MAX_SOURCE_BYTES, parse, parse_leniently};
pub use sink::{Diagnostics, Reported};
pub use source_map::{File, Place, SourceMap, Splicer};
pub use span::Span;
pub use spelling::closest;
