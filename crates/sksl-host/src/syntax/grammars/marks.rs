//! The comments and annotations that say something about a literal.
//!
//! Invariant: a mark belongs to the one declaration, statement or argument that follows it.

use std::ops::Range;

use tree_sitter::Node as Syntax;

use crate::shape::{COMMENT_MARKS, is_language, named_kind, names_language};
use crate::syntax::tree::Mark;

/// The marks of a file that no literal has passed yet, the next one last.
#[derive(Default)]
pub struct Marks {
    ahead: Vec<(Range<usize>, Mark)>,
    /// Where the code ends that the latest `ignore` covers.
    ignored_until: usize,
}

impl Marks {
    pub fn of(root: Syntax, text: &str) -> Self {
        let (mut ahead, mut waiting, mut cursor) = (Vec::new(), Vec::new(), root.walk());
        loop {
            let (node, kind) = (cursor.node(), cursor.node().kind());
            let written = text.get(node.byte_range()).unwrap_or_default();
            let is_annotation = matches!(kind, "annotation" | "attribute_list");
            if kind.ends_with("comment") {
                waiting.extend(in_comment(written));
            } else if is_annotation {
                waiting.extend(in_annotation(written));
            } else if node.is_named() && !written.is_empty() && kind != "modifiers" {
                ahead.extend(waiting.drain(..).map(|mark| (covered(node), mark)));
            }
            if is_annotation || kind.ends_with("comment") || !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    if !cursor.goto_parent() {
                        ahead.reverse();
                        return Self { ahead, ignored_until: 0 };
                    }
                }
            }
        }
    }

    /// The mark of the literal that starts at `offset`. One that names the language goes to one literal only.
    pub fn take(&mut self, offset: usize) -> Option<Mark> {
        let mut found: Option<Mark> = None;
        while let Some((range, mark)) = self.ahead.pop_if(|(range, _)| range.start <= offset) {
            if mark.is_ignored {
                self.ignored_until = self.ignored_until.max(range.end);
            } else if offset < range.end {
                let old = found.unwrap_or_default();
                found = Some(Mark {
                    kind: mark.kind.or(old.kind),
                    is_partial: mark.is_partial || old.is_partial,
                    ..old
                });
            }
        }
        if offset < self.ignored_until { Some(Mark { is_ignored: true, ..Mark::default() }) } else { found }
    }
}

/// The code that a mark just before `next` is about.
fn covered(next: Syntax) -> Range<usize> {
    // Of a row of statements or arguments, only the first is meant.
    let is_row = matches!(next.kind(), "statements" | "block" | "source_file" | "import_list");
    let mut whole = if is_row { next.named_child(0).unwrap_or(next) } else { next };
    // A mark among the modifiers of a declaration is about all of it.
    let is_modified = |parent: &Syntax| {
        parent.kind() == "modifiers"
            || parent.child(0).is_some_and(|first| {
                first.start_byte() < next.start_byte()
                    && matches!(first.kind(), "modifiers" | "attribute_list" | "annotation")
            })
    };
    while let Some(parent) = whole.parent().filter(is_modified) {
        whole = parent;
        if parent.kind() != "modifiers" {
            break;
        }
    }
    next.start_byte()..whole.end_byte()
}

fn in_comment(comment: &str) -> Option<Mark> {
    let words = comment.trim_matches(COMMENT_MARKS).trim_end();
    let directive = words
        .strip_prefix("skslc:")
        .and_then(|rest| rest.split([' ', '\t', ',', ':']).find(|word| !word.is_empty()));
    let (kind, is_ignored) = (named_kind(comment), directive == Some("ignore"));
    // A line with only the language's name may be a heading.
    let is_mark = is_ignored
        || kind.is_some()
        || names_language(comment)
        || comment.starts_with("/*") && is_language(words);
    is_mark.then(|| Mark {
        kind,
        is_ignored,
        is_partial: comment.contains("prefix=") || comment.contains("suffix="),
    })
}

fn in_annotation(annotation: &str) -> Option<Mark> {
    let (name, arguments) = annotation.split_once('(')?;
    let is_known =
        ["Language", "StringSyntax", "LanguageInjection"].iter().any(|known| name.ends_with(known));
    (is_known && arguments.split('"').any(is_language))
        .then(|| Mark { is_partial: arguments.contains(','), ..Mark::default() })
}
