//! Preludes and `#include`.
//!
//! Invariant: each file enters the text once, and ends its last line and its last comment there.

use std::collections::HashSet;

use sksl_syntax::edits::line_ending;
use sksl_syntax::{Code, Diagnostic, MAX_SOURCE_BYTES, Piece, PieceKind, Span, scan};

use super::{Linked, Resolver, SourceFile};
use crate::kind;
use crate::sources::{File, Segment, Sources};

const MAX_DEPTH: usize = 64;
const MAX_DIRECTIVES: usize = 10_000;
/// The most directives that may fail, after which the resolver is no longer asked.
const MAX_ERRORS: usize = 100;

pub(super) fn join(
    name: &str,
    source: &str,
    preludes: &[SourceFile],
    resolver: Option<&dyn Resolver>,
) -> Linked {
    let linked = Linked { sources: Sources::single(name, source), errors: Vec::new(), replaced: Vec::new() };
    let mut joiner = Joiner {
        linked,
        resolver,
        names: HashSet::from([name.to_owned()]),
        open: Vec::new(),
        version: None,
        directives: 0,
    };
    // `#version` must come first, so the shader's goes above the preludes.
    let (first, version) = (start_of(source), version(source));
    let rest = version.map_or(first, |(_, line)| line.end as usize);
    joiner.version = version.map(|(number, _)| number.to_owned());
    joiner.copy(0, source, first, rest);
    joiner.open.push(0);
    preludes.iter().for_each(|prelude| joiner.include(prelude.clone()));
    joiner.open.pop();
    joiner.splice(0, source, rest);
    joiner.linked
}

fn start_of(text: &str) -> usize {
    text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len()
}

/// The number of the `#version` that `text` starts with, and its line.
fn version(text: &str) -> Option<(&str, Span)> {
    let mut code = scan(text, 0).filter(|piece| piece.kind != PieceKind::Comment);
    let [hash, keyword, number] = [code.next()?, code.next()?, code.next()?];
    let rest = text[number.span.end as usize..]
        .split_inclusive('\n')
        .next()
        .filter(|it| it.ends_with('\n') && scan(it, 0).all(|it| it.text.starts_with("//")))?;
    ([hash.text, keyword.text] == ["#", "version"])
        .then(|| (number.text, Span { end: number.span.end + rest.len() as u32, ..hash.span }))
}

struct Joiner<'r> {
    linked: Linked,
    resolver: Option<&'r dyn Resolver>,
    names: HashSet<String>,
    /// The numbers of the files that are being copied, from the outermost.
    open: Vec<usize>,
    /// That of the joined text.
    version: Option<String>,
    directives: usize,
}

impl Joiner<'_> {
    fn copy(&mut self, file: usize, text: &str, start: usize, end: usize) {
        let Sources { joined, segments, .. } = &mut self.linked.sources;
        segments.push(Segment {
            start: joined.len() as u32,
            file,
            origin: Span::new(start, end),
            is_replaced: false,
        });
        let part = &text[start..end];
        let (base, names_kind) = (joined.len(), file != 0 && part.contains("kind"));
        joined.push_str(part);
        // Another file's `// kind=` would decide the kind of the joined text, so it loses its `=`.
        for comment in scan(part, 0).take_while(|_| names_kind).filter(|it| kind::named_by(it.text).is_some())
        {
            let at = base + comment.span.start as usize + comment.text.find(['=', ':']).unwrap_or(0);
            joined.replace_range(at..=at, " ");
        }
    }

    /// Puts white space in the place of some text, which errors can still point at.
    fn blank(&mut self, file: usize, origin: Span) {
        let Sources { joined, segments, .. } = &mut self.linked.sources;
        segments.push(Segment { start: joined.len() as u32, file, origin, is_replaced: false });
        joined.push_str(&" ".repeat(origin.range().len()));
    }

    fn include(&mut self, SourceFile { name, text }: SourceFile) {
        if !self.names.insert(name.clone()) {
            return;
        }
        let (file, mut start) = (self.linked.sources.files.len(), start_of(&text));
        self.linked.sources.files.push(File::new(name, text.to_string()));
        // A file may say which version it needs, so that it can be checked alone.
        match version(&text) {
            Some((number, line)) if self.version.as_deref() == Some(number) => {
                self.copy(file, &text, start, line.start as usize);
                start = line.end as usize;
            }
            Some((number, _))
                if scan(&self.linked.sources.joined, 0).all(|it| it.kind == PieceKind::Comment) =>
            {
                self.version = Some(number.to_owned())
            }
            Some((number, line)) => {
                self.copy(file, &text, start, line.start as usize);
                let (at, ours) = (self.linked.sources.joined.len(), self.version.as_deref().unwrap_or("100"));
                if ours != number {
                    let error =
                        Diagnostic::error(Code::Directive, format!("this file needs `#version {number}`"))
                            .primary(
                                Span::new(at, at + "#version".len()),
                                format!("the shader has version {ours}"),
                            )
                            .help("give the shader and all its files one version");
                    self.linked.errors.push((None, error));
                }
                self.blank(file, line);
                start = line.end as usize;
            }
            None => {}
        }
        self.splice(file, &text, start);
        let joined = &mut self.linked.sources.joined;
        let last = scan(&text, 0).last().filter(|it| it.text.starts_with("/*"));
        if let Some(comment) = last.filter(|it| scan(&format!("{} x", it.text), 0).count() == 1) {
            let start = joined.len() - comment.text.len();
            let error = Diagnostic::error(Code::Include, "this comment is never closed")
                .primary(Span::new(start, start + 2), "it would go on into the next file")
                .help("end it with a space and `*/`");
            self.linked.errors.push((None, error));
            joined.push_str(" */");
        }
        if !joined.is_empty() && !joined.ends_with('\n') {
            joined.push_str(line_ending(&text));
        }
    }

    /// Copies `text` from `copied` on, with its includes in place of their directives.
    fn splice(&mut self, file: usize, text: &str, mut copied: usize) {
        self.open.push(file);
        let (mut pieces, mut depth, mut is_between) = (scan(text, copied), 0, true);
        while let Some(piece) = pieces.next().filter(|_| self.resolver.is_some()) {
            if piece.text != "#" {
                depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
                is_between = if piece.kind == PieceKind::Comment {
                    is_between
                } else {
                    depth == 0 && matches!(piece.text, ";" | "}")
                };
                continue;
            }
            let start = piece.span.start as usize;
            let line_end = start + text[start..].find('\n').unwrap_or(text.len() - start);
            let keyword = scan(&text[..line_end], start + 1).next();
            let resume = match keyword {
                Some(keyword @ Piece { text: "include", .. }) => {
                    self.copy(file, text, copied, start);
                    let head = Span::new(0, keyword.span.end as usize - start);
                    let length = self.directive(&text[start..line_end], head, is_between);
                    copied = start + length.unwrap_or(0);
                    length.map_or(line_end, |length| start + length)
                }
                _ => line_end,
            };
            pieces = scan(text, resume);
        }
        self.copy(file, text, copied, text.len());
        self.open.pop();
    }

    /// Includes the file that `line` names, and gives the length of the directive. `head` is its `#include`.
    fn directive(&mut self, line: &str, head: Span, is_between: bool) -> Option<usize> {
        let base = self.linked.sources.joined.len();
        let place = |start: usize, end: usize| Span::new(base + start, base + end);
        let (operand, keyword) = (line[head.end as usize..].trim_start(), place(0, head.end as usize));
        let start = line.len() - operand.len();
        let path = operand
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
            .map(|(path, _)| path)
            .filter(|it| !it.is_empty());
        self.directives += 1;
        let error = match path {
            _ if self.linked.errors.len() >= MAX_ERRORS || base > MAX_SOURCE_BYTES => return None,
            None => Diagnostic::error(Code::Directive, "`#include` needs a path in double quotes")
                .primary(keyword, "")
                .help("write `#include \"name.sksl\"`"),
            Some(_) if !is_between => {
                Diagnostic::error(Code::Directive, "`#include` can stand only between declarations")
                    .primary(keyword, "this is inside one")
                    .help("move it to the top of the file")
            }
            Some(_) if self.directives > MAX_DIRECTIVES => {
                Diagnostic::error(Code::Include, "the program has more than 10,000 includes")
                    .primary(keyword, "this is one too many")
            }
            Some(path) => match self.find(path, place(start, start + path.len() + 2)) {
                Ok(file) => {
                    self.include(file);
                    return Some(start + path.len() + 2);
                }
                Err(error) => *error,
            },
        };
        self.linked.errors.push((Some(keyword), error));
        None
    }

    fn find(&self, path: &str, span: Span) -> Result<SourceFile, Box<Diagnostic>> {
        let name_of = |&file: &usize| &*self.linked.sources.files[file].name;
        let refuse = |label: &str| {
            Diagnostic::error(Code::Include, format!("cannot include `{path}`")).primary(span, label)
        };
        let resolver = self.resolver.expect("only then are directives looked for");
        let file =
            resolver.resolve(path, self.open.last().map_or("", name_of)).map_err(|reason| refuse(&reason))?;
        if let Some(first) = self.open.iter().position(|it| name_of(it) == file.name) {
            let cycle: Vec<_> = self.open[first..].iter().map(name_of).chain([&*file.name]).collect();
            let error = refuse("this closes a cycle of includes")
                .note(format!("the cycle is {}", cycle.join(" -> ")));
            return Err(error.help("move what both need into a third file").into());
        }
        if self.open.len() > MAX_DEPTH {
            return Err(refuse(&format!("includes nest at most {MAX_DEPTH} deep")).into());
        }
        if file.text.len() > MAX_SOURCE_BYTES {
            return Err(refuse(&format!("it is longer than {MAX_SOURCE_BYTES} bytes")).into());
        }
        Ok(file)
    }
}
