//! Diagnostics for people, through codespan-reporting.
//!
//! Invariant: the source reaches the terminal only as printable text, and only a window of a long line.

use std::borrow::Cow;
use std::ops::Range;

use codespan_reporting::diagnostic as codespan;
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};

use crate::sources::File;
use crate::{Diagnostic, Severity};

const MAX_SHOWN: usize = 50;
/// The most bytes of a line that are shown.
const WINDOW: usize = 200;
/// The most lines of one label that are shown.
const MAX_LABEL_LINES: usize = 5;

/// Controls, other than tab and line feed, and the characters that reorder text.
fn is_unprintable(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with each unprintable character replaced by one of the same length, so that offsets still hold.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let replace = |c: char| match c.len_utf8() {
        _ if !is_unprintable(c) => c,
        1 if c == '\r' => ' ',
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    };
    Cow::Owned(text.chars().map(replace).collect())
}

pub(crate) fn human(diagnostics: &[Diagnostic], color: bool) -> String {
    let mut shown: Vec<_> = diagnostics.iter().collect();
    if shown.len() > MAX_SHOWN {
        shown.sort_by_key(|diagnostic| diagnostic.severity() != Severity::Error);
        shown.truncate(MAX_SHOWN);
    }
    let mut out = if color { Buffer::ansi() } else { Buffer::no_color() };
    for together in shown.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.sources, &b.sources)) {
        let texts: Vec<_> = together[0].sources.files.iter().map(|file| printable(&file.text)).collect();
        together.iter().for_each(|diagnostic| emit(diagnostic, &texts, &mut out));
    }
    let mut rendered = String::from_utf8_lossy(out.as_slice()).into_owned();
    if let hidden @ 1.. = diagnostics.len() - shown.len() {
        rendered += &format!("... and {hidden} more; `--message-format short` lists up to 1,000\n");
    }
    rendered
}

fn emit(diagnostic: &Diagnostic, texts: &[Cow<str>], out: &mut Buffer) {
    let view = |(number, (file, text)): (usize, (_, _))| {
        let starts =
            diagnostic.labels().filter(|it| it.number == number).map(|it| it.range().start).collect();
        View { file, text, starts }
    };
    let views = Views(
        diagnostic.sources.files.iter().zip(texts.iter().map(|it| &**it)).enumerate().map(view).collect(),
    );
    let labels = diagnostic.labels().filter_map(|label| {
        let style =
            if label.is_primary() { codespan::LabelStyle::Primary } else { codespan::LabelStyle::Secondary };
        Some(
            codespan::Label::new(style, label.number, views.0[label.number].visible(label.range())?)
                .with_message(printable(label.message())),
        )
    });
    let advice = diagnostic.fixes().map(|fix| format!("help: {}", fix.message()));
    let with_prefix =
        |prefix| diagnostic.notes().filter(move |note| note.starts_with(prefix)).map(str::to_owned);
    let notes = with_prefix("help")
        .chain(advice)
        .chain(with_prefix("note"))
        .map(|note| printable(&note).into_owned());
    let severity = if diagnostic.severity() == Severity::Error {
        codespan::Severity::Error
    } else {
        codespan::Severity::Warning
    };
    let report = codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code())
        .with_message(printable(diagnostic.message()))
        .with_labels_iter(labels)
        .with_notes_iter(notes);
    term::emit_to_write_style(out, &Config::default(), &views, &report)
        .expect("labels lie in the source, and buffers do not fail");
}

/// A file as one diagnostic shows it: each long line is cut to a window around its first label.
struct View<'a> {
    file: &'a File,
    text: &'a str,
    starts: Vec<usize>,
}

impl View<'_> {
    fn window(&self, line: usize) -> Option<Range<usize>> {
        let whole = self.file.lines().range(self.text, line)?;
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
        (first.start..=first.end).contains(&start).then(|| {
            start
                ..label
                    .end
                    .clamp(last.start, last.start + self.text[last.clone()].trim_end_matches('\n').len())
                    .max(start)
        })
    }
}

/// By the number of the file.
struct Views<'a>(Vec<View<'a>>);

impl<'a> Files<'a> for Views<'a> {
    type FileId = usize;
    type Name = String;
    type Source = &'a str;

    fn name(&self, file: usize) -> Result<String, Error> {
        Ok(printable(&self.0[file].file.name).replace('\n', "?"))
    }

    fn source(&self, file: usize) -> Result<&'a str, Error> {
        Ok(self.0[file].text)
    }

    fn line_index(&self, file: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].file.lines().line(offset))
    }

    fn line_range(&self, file: usize, line: usize) -> Result<Range<usize>, Error> {
        self.0[file].window(line).ok_or(Error::LineTooLarge { given: line, max: line.saturating_sub(1) })
    }

    fn column_number(&self, file: usize, _line: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[file].file.lines().position(self.0[file].text, offset).1)
    }
}
