//! From a host file to a [`Module`], through tree-sitter.
//!
//! Invariant: each language is one file that translates its grammar's nodes, and nothing after this knows a
//! grammar. Any text gives a tree of bounded depth.

mod csharp;
mod java;
mod javascript;
mod kotlin;
mod lowering;
mod marks;
mod python;
mod rust;

use std::ops::ControlFlow;

use sksl_syntax::Span;
use tree_sitter::{Language, ParseOptions, ParseState, Parser, Point, Range, Tree};

use crate::Host;
use crate::source::Source;
use crate::syntax::tree::Module;
use lowering::{Lowering, Translate};

/// tree-sitter reports progress every hundred steps. Real code needs one report for some hundred bytes, and
/// recovering from errors can need any number.
const BYTES_PER_REPORT: usize = 8;
const SPARE_REPORTS: usize = 1000;
/// How many shaders of a file are looked for again after syntax errors.
const MAX_RESCUES: usize = 16;
const MAIN: &str = " main(";

pub fn parse(source: &Source) -> Module {
    let has_suffix = |wanted: &[&str]| {
        source.path.extension().is_some_and(|suffix| wanted.iter().any(|one| suffix == *one))
    };
    let (language, translate): (_, Translate) = match source.host {
        Host::Kotlin => (tree_sitter_kotlin_sg::LANGUAGE, kotlin::translate),
        Host::Java => (tree_sitter_java::LANGUAGE, java::translate),
        // Only there is `<T>x` a cast, and no JSX.
        Host::JavaScript if has_suffix(&["ts", "mts", "cts"]) => {
            (tree_sitter_typescript::LANGUAGE_TYPESCRIPT, javascript::translate)
        }
        Host::JavaScript => (tree_sitter_typescript::LANGUAGE_TSX, javascript::translate),
        Host::CSharp => (tree_sitter_c_sharp::LANGUAGE, csharp::translate),
        Host::Python => (tree_sitter_python::LANGUAGE, python::translate),
        Host::Rust => (tree_sitter_rust::LANGUAGE, rust::translate),
    };
    let text = &*source.file.text;
    let mut reader = Reader::new(&language.into(), text);
    let tree = reader.read_from(0);
    let (lost, mut rescued) =
        (tree.as_ref().map(|tree| lost_shaders(tree, text)).unwrap_or_default(), Vec::new());
    for &at in lost.iter().take(MAX_RESCUES) {
        let starts = restarts(text, at).into_iter();
        rescued.push(starts.filter_map(|start| reader.read_from(start)).find(|tree| is_in_text(tree, at)));
    }

    let mut lowering = Lowering::new(source, translate);
    match &tree {
        Some(tree) => lowering.read(tree.root_node()),
        None => lowering.module.unread.push(Span::new(0, text.len())),
    }
    for (number, &at) in lost.iter().enumerate() {
        let statement =
            rescued.get(number).and_then(|tree| tree.as_ref()?.root_node().first_child_for_byte(at));
        match statement {
            Some(statement) => lowering.read_again(statement),
            None => lowering.module.unread.push(Span::new(at, at + MAIN.len())),
        }
    }
    lowering.module
}

/// Where a shader's `main` stands that a syntax error has turned into code.
fn lost_shaders(tree: &Tree, text: &str) -> Vec<usize> {
    let mains = text.match_indices(MAIN).map(|(at, _)| at).filter(|_| tree.root_node().has_error());
    mains.filter(|&at| text[..at].ends_with('4') && !is_in_text(tree, at)).collect()
}

/// Whether the byte `at` lies in a literal or a comment.
fn is_in_text(tree: &Tree, at: usize) -> bool {
    tree.root_node().descendant_for_byte_range(at, at + 1).is_some_and(|node| {
        let is_text = ["string", "comment"].iter().any(|kind| node.kind().contains(kind));
        is_text
            && (node.kind().ends_with("comment")
                || node.kind().ends_with("literal")
                || node.parent().is_some_and(|parent| !parent.is_error()))
    })
}

/// Where parsing may start anew to find the literal around `at`: on the line of its quote, or just before that.
fn restarts(text: &str, at: usize) -> Vec<usize> {
    let Some(quote) = text[..at].rfind(['"', '`']) else { return Vec::new() };
    let is_prefix = |letter: char| letter.is_alphanumeric() || "\"@$.".contains(letter);
    vec![text[..quote].rfind('\n').map_or(0, |end| end + 1), text[..quote].trim_end_matches(is_prefix).len()]
}

struct Reader {
    parser: Parser,
    bytes: Vec<u8>,
    reports_left: usize,
}

impl Reader {
    fn new(language: &Language, text: &str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(language).expect("the grammars are locked to this version of tree-sitter");
        // The grammars end a line only at a line feed. Nor do all of them take a byte-order mark.
        let mut bytes =
            text.replacen('\u{feff}', "   ", usize::from(text.starts_with('\u{feff}'))).into_bytes();
        for (at, _) in text.match_indices('\r').filter(|&(at, _)| !text[at..].starts_with("\r\n")) {
            bytes[at] = b'\n';
        }
        Self { parser, bytes, reports_left: SPARE_REPORTS + text.len() / BYTES_PER_REPORT }
    }

    /// `None` if that takes too long.
    fn read_from(&mut self, start: usize) -> Option<Tree> {
        let (start_point, end_point) = (Point::new(0, 0), Point::new(self.bytes.len(), 0));
        let range = Range { start_byte: start, end_byte: self.bytes.len(), start_point, end_point };
        self.parser.reset();
        self.parser.set_included_ranges(&[range]).ok()?;
        let mut report = |_: &ParseState| {
            self.reports_left = self.reports_left.saturating_sub(1);
            if self.reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut report);
        self.parser.parse_with_options(
            &mut |at, _| self.bytes.get(at..).unwrap_or_default(),
            None,
            Some(options),
        )
    }
}
