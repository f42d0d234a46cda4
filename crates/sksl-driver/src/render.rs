//! Diagnostics for people, through codespan-reporting.
//!
//! Invariant: the source reaches the terminal only as printable text, and only a window of a long line.

use std::borrow::Cow;
use std::ops::Range;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};
use sksl_syntax::{Diagnostic, File, Severity, SourceMap};

const MAX_SHOWN: usize = 50;
/// The most bytes of a line that are shown.
const WINDOW: usize = 200;
/// The most lines of one label that are shown.
const MAX_LABEL_LINES: usize = 5;

/// Controls, and the characters that reorder text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each unprintable character but tab and line feed replaced by one of the same length, so that
/// offsets still hold.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_replaced = |c: char| is_unprintable(c) && !matches!(c, '\t' | '\n');
    if !text.contains(is_replaced) {
        return Cow::Borrowed(text);
    }
    let replace = |c: char| match c.len_utf8() {
        _ if !is_replaced(c) => c,
        1 if c == '\r' => ' ',
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

pub(crate) fn human(mut diagnostics: Vec<(&Diagnostic, &SourceMap)>, color: bool) -> String {
    let hidden = diagnostics.len().saturating_sub(MAX_SHOWN);
    if hidden > 0 {
        diagnostics.sort_by_key(|(diagnostic, _)| diagnostic.severity != Severity::Error);
        diagnostics.truncate(MAX_SHOWN);
    }
    let mut out = if color { Buffer::ansi() } else { Buffer::no_color() };
    let mut views = Views(Vec::new());
    for (diagnostic, map) in diagnostics {
        let report = report(diagnostic, views.show(diagnostic, map));
        term::emit_to_write_style(&mut out, &Config::default(), &views, &report)
            .expect("labels lie in the source, and buffers do not fail");
    }
    let mut rendered = String::from_utf8_lossy(out.as_slice()).into_owned();
    if hidden > 0 {
        rendered += &format!("... and {hidden} more; `--message-format short` lists up to 1,000\n");
    }
    rendered
}

fn report(diagnostic: &Diagnostic, labels: Vec<codespan::Label<usize>>) -> codespan::Diagnostic<usize> {
    let advice = diagnostic.fixes.iter().map(|fix| format!("help: {}", fix.message));
    let with_prefix = |prefix| diagnostic.notes.iter().filter(move |note| note.starts_with(prefix)).cloned();
    let notes = with_prefix("help").chain(advice).chain(with_prefix("note"));
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
    };
    codespan::Diagnostic::new(severity)
        .with_code(diagnostic.rule.name())
        .with_message(printable(&diagnostic.message))
        .with_labels(labels)
        .with_notes_iter(notes.map(|note| printable(&note).into_owned()))
}

/// A file as one diagnostic shows it: each long line is cut to a window around its first label.
struct View<'a> {
    file: &'a File,
    text: Cow<'a, str>,
    /// Where the labels start.
    starts: Vec<usize>,
}

impl View<'_> {
    fn window(&self, line: usize) -> Option<Range<usize>> {
        let whole = self.file.lines().range(&self.text, line)?;
        if whole.len() <= WINDOW {
            return Some(whole);
        }
        let focus =
            self.starts.iter().find(|&&start| self.file.lines().line(start) == line).unwrap_or(&whole.start);
        let start = focus.saturating_sub(WINDOW / 4).max(whole.start);
        let boundary = |at: usize| (0..=at).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        Some(boundary(start)..boundary(whole.end.min(start + WINDOW)))
    }

    /// The part of a label that lies in the windows, unless its start is hidden.
    fn visible(&self, label: Range<usize>) -> Option<Range<usize>> {
        let [first, last] = [label.start, label.end].map(|at| self.file.lines().line(at));
        let (first, last) = (self.window(first)?, self.window(last.min(first + MAX_LABEL_LINES - 1))?);
        // The start of a file with a byte-order mark lies before its first line.
        let start = if label.start == 0 { first.start } else { label.start };
        let line_end = last.start + self.text[last.clone()].trim_end_matches('\n').len();
        let end = label.end.clamp(last.start, line_end).max(start);
        (first.start..=first.end).contains(&start).then_some(start..end)
    }
}

/// The files that have been shown so far. Each is made printable once.
struct Views<'a>(Vec<View<'a>>);

impl<'a> Views<'a> {
    fn number_of(&mut self, file: &'a File) -> usize {
        self.0.iter().position(|view| std::ptr::eq(view.file, file)).unwrap_or_else(|| {
            self.0.push(View { file, text: printable(&file.text), starts: Vec::new() });
            self.0.len() - 1
        })
    }

    /// Moves the windows to the labels of `diagnostic`, and gives as much of those as can be seen.
    fn show(&mut self, diagnostic: &Diagnostic, map: &'a SourceMap) -> Vec<codespan::Label<usize>> {
        self.0.iter_mut().for_each(|view| view.starts.clear());
        let mut places = Vec::new();
        for label in &diagnostic.labels {
            let place = map.locate(label.span);
            let number = self.number_of(place.file);
            self.0[number].starts.push(place.span.start as usize);
            places.push((label, number, place.span.range()));
        }
        let labels = places.into_iter().filter_map(|(label, number, range)| {
            let show = if label.primary { codespan::Label::primary } else { codespan::Label::secondary };
            Some(show(number, self.0[number].visible(range)?).with_message(printable(&label.message)))
        });
        labels.collect()
    }
}

impl<'a> Files<'a> for Views<'_> {
    type FileId = usize;
    type Name = String;
    type Source = &'a str;

    fn name(&self, file: usize) -> Result<String, Error> {
        Ok(printable(&self.0[file].file.name).replace('\n', "?"))
    }

    fn source(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.0[file].text)
    }

    fn line_index(&self, file: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].file.lines().line(offset))
    }

    fn line_range(&self, file: usize, line: usize) -> Result<Range<usize>, Error> {
        self.0[file].window(line).ok_or(Error::LineTooLarge { given: line, max: line.saturating_sub(1) })
    }

    fn column_number(&self, file: usize, _line: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].file.position(offset as u32).1)
    }
}
