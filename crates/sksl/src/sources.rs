//! The files of one program, and the one text that they make together.
//!
//! Invariant: the compiler sees only that text. Every place in it maps back to a file that the user wrote.

use std::ops::Range;
use std::sync::OnceLock;

use sksl_syntax::{LineIndex, Span};

pub(crate) struct File {
    pub name: String,
    pub text: String,
    lines: OnceLock<LineIndex>,
}

impl File {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, lines: OnceLock::new() }
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }
}

/// A stretch of the whole text, which lasts until the next one starts.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub start: u32,
    pub file: usize,
    /// What it copies or stands for.
    pub origin: Span,
    /// Whether its text is not the file's.
    pub is_replaced: bool,
}

pub(crate) struct Sources {
    /// The first is the shader itself.
    pub files: Vec<File>,
    /// The whole text; empty, like `segments`, if it is just the first file.
    pub joined: String,
    pub segments: Vec<Segment>,
}

impl Sources {
    pub fn single(name: &str, text: &str) -> Self {
        Self {
            files: vec![File::new(name.to_owned(), text.to_owned())],
            joined: String::new(),
            segments: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        if self.segments.is_empty() { &self.files[0].text } else { &self.joined }
    }

    fn segment_at(&self, offset: u32) -> Option<&Segment> {
        self.segments[..self.segments.partition_point(|it| it.start <= offset)].last()
    }

    /// The number of the file in which `span` starts, and as much of the span as lies there. The empty span
    /// at the very start stands for the shader as a whole.
    pub fn locate(&self, span: Span) -> (usize, Range<usize>) {
        let Some(first) = self.segment_at(span.start).filter(|_| span != Span::default()) else {
            return (0, span.range());
        };
        let copied = |segment: &Segment, offset: u32| {
            (segment.origin.start + (offset - segment.start)).min(segment.origin.end)
        };
        let start = if first.is_replaced { first.origin.start } else { copied(first, span.start) };
        let end = match self
            .segment_at(span.end.saturating_sub(1).max(span.start))
            .filter(|last| last.file == first.file)
        {
            Some(last) if last.is_replaced => last.origin.end,
            Some(last) => copied(last, span.end),
            None => first.origin.end,
        };
        (first.file, start as usize..end.max(start) as usize)
    }

    /// Whether `span` is a stretch of one file, so that an edit of it can be made there.
    pub fn is_editable(&self, span: Span) -> bool {
        let (file, range) = self.locate(span);
        self.segment_at(span.start).is_none_or(|it| !it.is_replaced)
            && self.files[file].text[range] == self.text()[span.range()]
    }

    /// The stretches of the text, each with the number of its file.
    pub fn parts(&self) -> Vec<(Span, usize)> {
        let ends = self.segments.iter().skip(1).map(|it| it.start).chain([self.joined.len() as u32]);
        self.segments.iter().zip(ends).map(|(it, end)| (Span { start: it.start, end }, it.file)).collect()
    }
}
