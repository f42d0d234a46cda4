//! Preludes and `#include`.
//!
//! Invariant: each file enters the text once, and ends its last line and its last comment there.

use std::collections::HashSet;
use std::sync::Arc;

use sksl_syntax::edits::line_ending;
use sksl_syntax::{Code, Diagnostic, File, Include, MAX_SOURCE_BYTES, PieceKind, SourceMap, Span, Splicer};
use sksl_syntax::{includes, scan};

use super::linked::{LinkError, Linked};
use crate::{Resolver, SourceFile, kind};

const MAX_DEPTH: usize = 64;
const MAX_DIRECTIVES: usize = 10_000;
/// The most directives that may fail, after which the resolver is no longer asked.
const MAX_ERRORS: usize = 100;

pub(super) fn join(shader: &SourceMap, preludes: &[SourceFile], resolver: Option<&dyn Resolver>) -> Linked {
    let name = &shader.shader().file.name;
    let version = version_of(shader.text());
    let mut joiner = Joiner {
        splicer: Splicer::new(shader.shader()),
        errors: Vec::new(),
        resolver,
        included: HashSet::from([name.clone()]),
        open: vec![name.clone()],
        version: version.map(|(number, _)| number.to_owned()),
        directives: 0,
    };
    // `#version` must come first, so the shader's goes above the preludes.
    let start = after_byte_order_mark(shader.text());
    let rest = version.map_or(start, |(_, line)| line.end);
    joiner.copy(shader, Span { start, end: rest });
    preludes.iter().for_each(|prelude| joiner.include(prelude.clone()));
    joiner.copy_with_includes(shader, rest);
    Linked { map: Arc::new(joiner.splicer.finish()), errors: joiner.errors, define_notes: Vec::new() }
}

pub(super) fn after_byte_order_mark(text: &str) -> u32 {
    (text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len()) as u32
}

/// The number of the `#version` that `text` starts with, and its line.
fn version_of(text: &str) -> Option<(&str, Span)> {
    let mut code = scan(text, 0).filter(|piece| piece.kind != PieceKind::Comment);
    let [hash, keyword, number] = [code.next()?, code.next()?, code.next()?];
    let rest = text[number.span.end as usize..].split_inclusive('\n').next()?;
    let ends_line = rest.ends_with('\n') && scan(rest, 0).all(|piece| piece.text.starts_with("//"));
    (ends_line && [hash.text, keyword.text] == ["#", "version"])
        .then(|| (number.text, Span { end: number.span.end + rest.len() as u32, ..hash.span }))
}

struct Joiner<'r> {
    splicer: Splicer,
    errors: Vec<LinkError>,
    resolver: Option<&'r dyn Resolver>,
    included: HashSet<String>,
    /// The names of the files that are being copied, from the shader inwards.
    open: Vec<String>,
    /// That of the joined text.
    version: Option<String>,
    directives: usize,
}

impl Joiner<'_> {
    /// Adds a part of the innermost open file, and gives its new span.
    fn copy(&mut self, from: &SourceMap, span: Span) -> Span {
        let copied = self.splicer.append(from, span);
        let part = &from.text()[span.range()];
        if self.open.len() > 1 && part.contains("kind") {
            // Another file's `// kind=` would decide the kind of the joined text, so it loses its `=`.
            for comment in scan(part, 0).filter(|piece| kind::named_by(piece.text).is_some()) {
                let at = (copied.start + comment.span.start) as usize;
                let sign = at + comment.text.find(['=', ':']).unwrap_or(0);
                self.splicer.blank(Span::new(sign, sign + 1));
            }
        }
        copied
    }

    fn include(&mut self, SourceFile { name, text }: SourceFile) {
        if !self.included.insert(name.clone()) {
            return;
        }
        let file = SourceMap::of(File::new(&*name, text));
        self.open.push(name);
        let rest = self.take_version(&file);
        self.copy_with_includes(&file, rest);
        self.open.pop();
        self.close_last_comment(file.text());
        if !self.splicer.text().is_empty() && !self.splicer.text().ends_with('\n') {
            self.splicer.pad(line_ending(file.text()));
        }
    }

    /// A file may say which version it needs, so that it can be checked alone. Gives the start of the rest.
    fn take_version(&mut self, file: &SourceMap) -> u32 {
        let start = after_byte_order_mark(file.text());
        let Some((number, line)) = version_of(file.text()) else { return start };
        let is_repeated = self.version.as_deref() == Some(number);
        if !is_repeated && scan(self.splicer.text(), 0).all(|piece| piece.kind == PieceKind::Comment) {
            self.version = Some(number.to_owned());
            return start;
        }
        self.copy(file, Span { start, end: line.start });
        if !is_repeated {
            let copied = self.splicer.append(file, line);
            self.splicer.blank(copied);
            let ours = self.version.as_deref().unwrap_or("100");
            if ours != number {
                let keyword = Span { end: copied.start + "#version".len() as u32, ..copied };
                let error =
                    Diagnostic::error(Code::Directive, format!("this file needs `#version {number}`"))
                        .primary(keyword, format!("the shader has version {ours}"))
                        .help("give the shader and all its files one version");
                self.errors.push(error.into());
            }
        }
        line.end
    }

    /// Ends a comment that the file `text`, which has just been copied, leaves open.
    fn close_last_comment(&mut self, text: &str) {
        let last = scan(text, 0).last().filter(|piece| piece.text.starts_with("/*"));
        let Some(comment) = last.filter(|last| scan(&format!("{} x", last.text), 0).count() == 1) else {
            return;
        };
        let start = self.splicer.text().len() - comment.text.len();
        let error = Diagnostic::error(Code::Include, "this comment is never closed")
            .primary(Span::new(start, start + 2), "it would go on into the next file")
            .help("end it with a space and `*/`");
        self.errors.push(error.into());
        self.splicer.pad(" */");
    }

    /// Adds the innermost open file from `copied` on, with its includes in the stead of their directives.
    fn copy_with_includes(&mut self, file: &SourceMap, mut copied: u32) {
        if let Some(resolver) = self.resolver {
            for directive in includes(file.text()) {
                let start = self.copy(file, Span { start: copied, end: directive.keyword.start }).end;
                copied = directive.keyword.start;
                if self.errors.len() >= MAX_ERRORS || start as usize > MAX_SOURCE_BYTES {
                    break;
                }
                // If it fails, the directive is the next text to be copied.
                let moved = |span: Span| Span {
                    start: start + (span.start - directive.keyword.start),
                    end: start + (span.end - directive.keyword.start),
                };
                let path = directive.path.map(|(path, quoted)| (path, moved(quoted)));
                let keyword = moved(directive.keyword);
                match self.find(resolver, Include { keyword, path, ..directive }) {
                    Ok(found) => {
                        self.include(found);
                        copied = directive.span().end;
                    }
                    Err(error) => self.errors.push(LinkError { error: *error, directive: Some(keyword) }),
                }
            }
        }
        self.copy(file, Span::new(copied as usize, file.text().len()));
    }

    /// The file that `directive` names, if it may be included there.
    fn find(&mut self, resolver: &dyn Resolver, directive: Include) -> Result<SourceFile, Box<Diagnostic>> {
        let at_keyword =
            |code, message, label| Diagnostic::error(code, message).primary(directive.keyword, label);
        self.directives += 1;
        let Some((path, quoted)) = directive.path else {
            let error = at_keyword(Code::Directive, "`#include` needs a path in double quotes", "");
            return Err(error.help("write `#include \"name.sksl\"`").into());
        };
        if !directive.is_between_declarations {
            let message = "`#include` can stand only between declarations";
            let error = at_keyword(Code::Directive, message, "this is inside one");
            return Err(error.help("move it to the top of the file").into());
        }
        if self.directives > MAX_DIRECTIVES {
            let message = "the program has more than 10,000 includes";
            return Err(at_keyword(Code::Include, message, "this is one too many").into());
        }

        let at_path = |label: &str| {
            Diagnostic::error(Code::Include, format!("cannot include `{path}`")).primary(quoted, label)
        };
        let from = self.open.last().map_or("", String::as_str);
        let file = resolver.resolve(path, from).map_err(|reason| at_path(&reason))?;
        if let Some(first) = self.open.iter().position(|name| *name == file.name) {
            let cycle = format!("the cycle is {} -> {}", self.open[first..].join(" -> "), file.name);
            let error = at_path("this closes a cycle of includes").note(cycle);
            return Err(error.help("move what both need into a third file").into());
        }
        if self.open.len() > MAX_DEPTH {
            return Err(at_path(&format!("includes nest at most {MAX_DEPTH} deep")).into());
        }
        if file.text.len() > MAX_SOURCE_BYTES {
            return Err(at_path(&format!("it is longer than {MAX_SOURCE_BYTES} bytes")).into());
        }
        Ok(file)
    }
}
