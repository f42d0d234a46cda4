//! GLSL's `#include`, with quotes or with angle brackets.
//!
//! Invariant: a file's text is put where it is included, each time, so that the conditions around it and in it
//! decide later what counts. A directive whose file cannot be had stays.

use std::sync::Arc;

use sksl_driver::Settings;
use sksl_syntax::{File, MAX_SOURCE_BYTES, Place, SourceMap, Span, Splicer};

use super::tokens::{Kind, tokens};

/// The most files that one shader may include, and how deep.
const MAX_INCLUDES: usize = 10_000;
const MAX_DEPTH: usize = 64;

/// `source` with the files that it includes.
pub(crate) fn with_includes(source: &str, settings: &Settings) -> Arc<SourceMap> {
    let file = File::new(&*settings.file_name, source);
    let text = Splicer::new(Place { file: &file, span: Span::default() });
    let mut joiner = Joiner { settings, text, open: Vec::new(), once: Vec::new(), count: 0 };
    joiner.add(&file);
    Arc::new(joiner.text.finish())
}

struct Joiner<'s> {
    settings: &'s Settings,
    text: Splicer,
    /// The names of the files that are being added, and of those that have said `#pragma once`.
    open: Vec<String>,
    once: Vec<String>,
    count: usize,
}

impl Joiner<'_> {
    fn add(&mut self, file: &Arc<File>) {
        self.open.push(file.name.clone());
        let mut done = 0;
        let directives = self.settings.resolver.is_some().then(|| directives(&file.text));
        for span in directives.unwrap_or_default() {
            let line = file.text[span.range()][1..].trim_start();
            if line.split_whitespace().eq(["pragma", "once"]) {
                self.once.push(file.name.clone());
            }
            let operand =
                line.strip_prefix("include").and_then(|rest| rest.trim_start().strip_prefix(['"', '<']));
            let path = operand.and_then(|rest| rest.split_once(['"', '>'])).map(|(path, _)| path);
            let has_room = self.count < MAX_INCLUDES
                && self.open.len() < MAX_DEPTH
                && self.text.text().len() < MAX_SOURCE_BYTES;
            let Some(included) =
                path.filter(|_| has_room).and_then(|path| self.settings.included(path, &file.name))
            else {
                continue;
            };
            self.text.copy(Place { file, span: Span { start: done, end: span.start } });
            (done, self.count) = (span.end, self.count + 1);
            if !self.open.contains(&included.name) && !self.once.contains(&included.name) {
                self.add(&included);
            }
        }
        self.text.copy(Place { file, span: Span::new(done as usize, file.text.len()) });
        self.open.pop();
    }
}

/// Each directive of `text`, from its `#` to its last token.
fn directives(text: &str) -> Vec<Span> {
    let all = Vec::from_iter(tokens(text).filter(|token| token.kind == Kind::Newline || token.is_code()));
    let lines = all.split(|token| token.kind == Kind::Newline);
    lines
        .filter_map(|line| {
            Some(line.first().filter(|first| first.text == "#")?.span().to(line.last()?.span()))
        })
        .collect()
}
