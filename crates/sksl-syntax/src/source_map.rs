//! From the text that is checked to the places that the user wrote.
//!
//! The checker sees one text. That may be spliced from a shader, its preludes and its includes, with the
//! values of defines put in, and the shader may itself be decoded from another language's string literal.
//!
//! Invariant: every byte of that text lies in one segment, and every segment stands for a place in a file.

use std::sync::{Arc, OnceLock};

use crate::lines::LineIndex;
use crate::span::Span;

/// A file as the user wrote it.
#[derive(Debug)]
pub struct File {
    /// Its name in diagnostics. Two files with one name are the same file.
    pub name: String,
    /// Its whole text.
    pub text: Arc<str>,
    lines: OnceLock<LineIndex>,
}

impl File {
    /// A file that maps can share.
    pub fn new(name: impl Into<String>, text: impl Into<Arc<str>>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), lines: OnceLock::new() })
    }

    /// Its lines, which are found when first asked for.
    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// The line and column of `offset`, from 1. Columns count characters.
    pub fn position(&self, offset: u32) -> (usize, usize) {
        self.lines().position(&self.text, offset as usize)
    }
}

/// Some bytes of a file.
#[derive(Clone, Copy, Debug)]
pub struct Place<'m> {
    /// The file.
    pub file: &'m Arc<File>,
    /// The bytes.
    pub span: Span,
}

impl<'m> Place<'m> {
    /// What is written there.
    pub fn text(self) -> &'m str {
        &self.file.text[self.span.range()]
    }
}

/// How a segment's text relates to the place that it stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Relation {
    /// Byte for byte.
    Copy,
    /// It is what the place spells in another way, as `\n` does a line break.
    Escape,
    /// It comes from elsewhere, as the value of a define does.
    Replacement,
}

/// A stretch of the checked text, which lasts until the next one starts.
#[derive(Clone, Debug)]
struct Segment {
    start: u32,
    file: Arc<File>,
    origin: Span,
    relation: Relation,
}

impl Segment {
    /// Where a span starts in the file, if it starts at `offset` in the text.
    fn start_in_file(&self, offset: u32) -> u32 {
        match self.relation {
            Relation::Copy => self.end_in_file(offset),
            Relation::Escape | Relation::Replacement => self.origin.start,
        }
    }

    /// Where a span ends in the file, if it ends at `offset` in the text.
    fn end_in_file(&self, offset: u32) -> u32 {
        match self.relation {
            Relation::Copy => self.origin.end.min(self.origin.start + (offset - self.start)),
            Relation::Escape if offset == self.start => self.origin.start,
            Relation::Escape | Relation::Replacement => self.origin.end,
        }
    }
}

/// A text to check, and where each part of it was written.
#[derive(Clone, Debug)]
pub struct SourceMap {
    text: Arc<str>,
    /// The start of the shader itself, as an empty segment.
    shader: Segment,
    /// In order. The first starts at 0.
    segments: Vec<Segment>,
}

impl SourceMap {
    /// The map of a text that is just `file`.
    pub fn of(file: Arc<File>) -> Self {
        let text = Arc::clone(&file.text);
        let shader = Segment { start: 0, file, origin: Span::default(), relation: Relation::Copy };
        let whole = Segment { origin: Span::new(0, text.len()), ..shader.clone() };
        Self { text, shader, segments: vec![whole] }
    }

    /// The text that is checked.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The empty place at which the shader itself starts.
    pub fn shader(&self) -> Place<'_> {
        Place { file: &self.shader.file, span: self.shader.origin }
    }

    /// The file of each segment, in order. A file comes again after each one that it includes.
    pub fn files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.segments.iter().map(|segment| &segment.file)
    }

    fn segment_at(&self, offset: u32) -> &Segment {
        &self.segments[self.segments.partition_point(|segment| segment.start <= offset) - 1]
    }

    /// The file in which the byte at `offset` was written.
    pub fn file_at(&self, offset: u32) -> &Arc<File> {
        &self.segment_at(offset).file
    }

    /// Whether the byte at `offset` is the shader's own, and not that of a prelude or an include.
    pub fn is_in_shader(&self, offset: u32) -> bool {
        Arc::ptr_eq(self.file_at(offset), &self.shader.file)
    }

    /// As much of `span` as lies in the file where it starts. The empty span at the very start stands for
    /// the shader as a whole.
    pub fn locate(&self, span: Span) -> Place<'_> {
        if span == Span::default() {
            return self.shader();
        }
        let first = self.segment_at(span.start);
        let last = self.segment_at(span.end.saturating_sub(1).max(span.start));
        let start = first.start_in_file(span.start);
        let is_one_file = Arc::ptr_eq(&first.file, &last.file);
        let end = if is_one_file { last.end_in_file(span.end) } else { first.origin.end };
        Place { file: &first.file, span: Span { start, end: end.max(start) } }
    }

    /// The place of `span`, if it is written there as it stands here, so that an edit can be made there.
    pub fn editable(&self, span: Span) -> Option<Place<'_>> {
        let place = self.locate(span);
        let is_replaced = self.segment_at(span.start).relation == Relation::Replacement;
        (!is_replaced && place.text() == &self.text[span.range()]).then_some(place)
    }

    /// Where the byte `offset` of the file called `name` lies in the text.
    pub fn offset_of(&self, name: &str, offset: usize) -> Option<u32> {
        let offset = u32::try_from(offset).ok()?;
        let holds = |segment: &&Segment| {
            segment.relation == Relation::Copy
                && (segment.origin.start..=segment.origin.end).contains(&offset)
                && segment.file.name == name
        };
        let copy = self.segments.iter().rfind(holds)?;
        copy.file.text.is_char_boundary(offset as usize).then(|| copy.start + (offset - copy.origin.start))
    }
}

/// Builds a text from its start to its end, and its map with it.
#[derive(Debug)]
pub struct Splicer {
    text: String,
    shader: Segment,
    segments: Vec<Segment>,
}

impl Splicer {
    /// An empty text, for the shader that starts at `shader`.
    pub fn new(shader: Place) -> Self {
        let origin = shader.span.before();
        let shader = Segment { start: 0, file: Arc::clone(shader.file), origin, relation: Relation::Copy };
        Self { text: String::new(), segments: vec![shader.clone()], shader }
    }

    /// The text so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds `text`, and gives its span.
    fn push(&mut self, text: &str, place: Place, relation: Relation) -> Span {
        let span = Span::new(self.text.len(), self.text.len() + text.len());
        let file = Arc::clone(place.file);
        self.segments.push(Segment { start: span.start, file, origin: place.span, relation });
        self.text += text;
        span
    }

    /// Adds what is written at `place`.
    pub fn copy(&mut self, place: Place) {
        self.push(place.text(), place, Relation::Copy);
    }

    /// Adds the character that the escape at `place` stands for.
    pub fn unescape(&mut self, place: Place, value: char) {
        self.push(value.encode_utf8(&mut [0; 4]), place, Relation::Escape);
    }

    /// Adds `text` in the stead of what is written at `place`, and gives its span.
    pub fn replace(&mut self, place: Place, text: &str) -> Span {
        self.push(text, place, Relation::Replacement)
    }

    /// Adds a part of another map's text, which keeps its places, and gives its new span.
    pub fn append(&mut self, from: &SourceMap, span: Span) -> Span {
        let base = self.text.len();
        let first = from.segments.partition_point(|segment| segment.start < span.start).saturating_sub(1);
        // Segments that only touch the span come along empty, so that the end of a file still has a place.
        for (number, segment) in from.segments.iter().enumerate().skip(first) {
            if segment.start > span.end {
                break;
            }
            let end = from.segments.get(number + 1).map_or(span.end, |next| next.start.min(span.end));
            let part = Span { start: segment.start.max(span.start), end };
            let origin = Span { start: segment.start_in_file(part.start), end: segment.end_in_file(end) };
            let place = Place { file: &segment.file, span: origin };
            self.push(&from.text[part.range()], place, segment.relation);
        }
        Span::new(base, self.text.len())
    }

    /// Adds text that nobody wrote, such as the line break that ends a file. Its place is the end of what
    /// came before.
    pub fn pad(&mut self, text: &str) {
        self.text += text;
    }

    /// Turns a part of the text so far into spaces, which errors can still point at.
    pub fn blank(&mut self, span: Span) {
        self.text.replace_range(span.range(), &" ".repeat(span.range().len()));
    }

    /// The finished map.
    pub fn finish(self) -> SourceMap {
        SourceMap { text: self.text.into(), shader: self.shader, segments: self.segments }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span_of(text: &str, part: &str) -> Span {
        let start = text.find(part).unwrap();
        Span::new(start, start + part.len())
    }

    /// A literal with an escape, then a prelude put before it and its `1` replaced.
    fn spliced_twice() -> SourceMap {
        let host = File::new("host", r#"s = "a = 1;\nb";"#);
        let place = |part| Place { file: &host, span: span_of(&host.text, part) };
        let mut literal = Splicer::new(place("a"));
        literal.copy(place("a = 1;"));
        literal.unescape(place(r"\n"), '\n');
        literal.copy(place("b"));
        let literal = literal.finish();

        let mut joined = Splicer::new(literal.shader());
        joined.append(&SourceMap::of(File::new("prelude", "p;")), Span::new(0, 2));
        joined.pad("\n");
        joined.append(&literal, Span::new(0, 4));
        joined.replace(literal.locate(Span::new(4, 5)), "200");
        joined.append(&literal, Span::new(5, 8));
        joined.finish()
    }

    #[test]
    fn each_part_leads_to_what_the_user_wrote() {
        let map = spliced_twice();
        assert_eq!(map.text(), "p;\na = 200;\nb");
        let cases = [
            ("p", "prelude", "p", true),
            (";\na", "prelude", ";", false),
            ("a =", "host", "a =", true),
            ("00", "host", "1", false),
            (";\nb", "host", r";\nb", false),
            ("b", "host", "b", true),
        ];
        for (part, file, written, is_editable) in cases {
            let span = span_of(map.text(), part);
            let place = map.locate(span);
            assert_eq!((&*place.file.name, place.text()), (file, written));
            assert_eq!(map.editable(span).is_some(), is_editable, "{part}");
        }
    }

    #[test]
    fn text_can_be_inserted_before_an_escape_but_not_before_a_replacement() {
        let map = spliced_twice();
        assert!(map.editable(span_of(map.text(), "\nb").before()).is_some());
        assert!(map.editable(span_of(map.text(), "200").before()).is_none());
    }

    #[test]
    fn a_place_leads_back_to_the_text() {
        let map = spliced_twice();
        let letter = span_of(map.text(), "b");
        assert_eq!(map.offset_of("host", map.locate(letter).span.start as usize), Some(letter.start));
        assert_eq!(map.offset_of("host", 0), None);
    }
}
