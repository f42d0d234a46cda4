//! The directives of GLSL's preprocessor, which SkSL lacks.
//!
//! Invariant: a directive is one error, and so is a whole `#if` ... `#endif`, of which one branch is read.
//! Uses of a macro get no error of their own.

use rustc_hash::FxHashSet;

use super::scan::{Piece, PieceKind, scan};
use super::token::Tokens;
use super::words;
use crate::ast::Macro;
use crate::edits::removal;
use crate::{Code, Diagnostic, Diagnostics, Reported, Span};

#[derive(Default)]
pub(super) struct State<'a> {
    /// The error of each `#if` that is open, and whether one of its branches has been read.
    conditions: Vec<(Reported, bool)>,
    macros: Vec<Macro<'a>>,
    defined: FxHashSet<&'a str>,
    /// The names whose meaning no single `#define` gives.
    entangled: FxHashSet<&'a str>,
    /// The words in the text of a macro.
    nested: FxHashSet<&'a str>,
}

impl<'a> State<'a> {
    /// The macros that mean one thing from their definition on.
    pub fn finish(mut self) -> Vec<Macro<'a>> {
        self.macros.retain(|it| !self.entangled.contains(it.name));
        self.macros.iter_mut().for_each(|it| it.is_nested = self.nested.contains(it.name));
        self.macros
    }
}

/// A directive, up to its last token.
struct Line<'a> {
    name: &'a str,
    /// The `#` and the name.
    head: Span,
    operands: Vec<Piece<'a>>,
    span: Span,
}

impl<'a> Line<'a> {
    fn read(source: &'a str, start: usize) -> Self {
        let (mut span, mut end, mut is_continued) = (Span::new(start, start + 1), start + 1, false);
        let mut operands = Vec::new();
        for piece in scan(source, end) {
            if source[end..piece.span.start as usize].matches('\n').count() > usize::from(is_continued) {
                break;
            }
            (end, is_continued) = (piece.span.end as usize, piece.text == "\\");
            if piece.kind != PieceKind::Comment {
                span = span.to(piece.span);
                operands.extend((!is_continued).then_some(piece));
            }
        }
        let name = operands.first().is_some_and(|it| it.kind == PieceKind::Word).then(|| operands.remove(0));
        let head = Span { end: name.map_or(span.start + 1, |it| it.span.end), ..span };
        Self { name: name.map_or("", |it| it.text), head, operands, span }
    }

    fn words(&self) -> impl Iterator<Item = &'a str> {
        self.operands.iter().filter(|it| it.kind == PieceKind::Word).map(|it| it.text)
    }

    fn is_about(&self, only: &str) -> bool {
        matches!(self.operands[..], [operand] if operand.text == only)
    }

    fn error(&self) -> Diagnostic {
        Diagnostic::error(Code::Directive, format!("unknown directive `#{}`", self.name))
            .primary(self.head, "SkSL has no preprocessor")
    }
}

/// The parts of the lexer that a directive touches.
pub(super) struct DirectiveReader<'a, 'l> {
    pub source: &'a str,
    pub out: &'l mut Tokens<'a>,
    pub diagnostics: &'l mut Diagnostics,
    pub preprocessor: &'l mut State<'a>,
}

impl<'a> DirectiveReader<'a, '_> {
    /// Reports the directive at `start`, and says where to read on.
    #[cold]
    pub(super) fn foreign_directive(&mut self, start: usize) -> usize {
        let line = Line::read(self.source, start);
        let (error, end) = (line.error(), line.span.end as usize);
        if line.name == "define" {
            self.define(&line);
            return end;
        }
        self.preprocessor.entangled.extend(line.words());
        let error = match (line.name, self.preprocessor.conditions.last().copied()) {
            ("if" | "ifdef" | "ifndef", _) => return self.open_condition(&line),
            ("else" | "elif", Some((reported, true))) => return self.skip_branch(end, reported),
            ("else" | "elif", Some((reported, false))) => {
                self.preprocessor.conditions.pop();
                self.preprocessor.conditions.push((reported, true));
                return end;
            }
            ("endif", Some(_)) => {
                self.preprocessor.conditions.pop();
                return end;
            }
            ("version" | "extension", _) => {
                let gap = Span::new(start + 1, line.head.end as usize - line.name.len());
                error.safe_fix("remove the space after `#`", [(gap, String::new())])
            }
            ("include", _) => {
                let error = error.message("`#include` is not turned on").help(
                    "name an include folder: with `-I DIR`, with `include-dirs` in `skslc.toml`, or in Rust with `include_dir` or a resolver",
                );
                self.out.missing_file = Some(self.diagnostics.error(error));
                // A path is no code, and may hold `//` or `/*`.
                let rest = &self.source[start..];
                return start + rest.find('\n').unwrap_or(rest.len());
            }
            ("pragma" | "line", _) => error.safe_fix("remove it", [removal(self.source, line.span)]),
            _ => error.help("remove it: the only directives are `#version` and `#extension`"),
        };
        self.diagnostics.error(error);
        end
    }

    fn define(&mut self, line: &Line<'a>) {
        let [name @ Piece { kind: PieceKind::Word, .. }, body @ ..] = &line.operands[..] else {
            self.diagnostics.error(line.error().help("declare a `const` or a function instead"));
            return;
        };
        let takes_arguments = body.first().is_some_and(|it| it.text == "(" && it.span.start == name.span.end);
        let state = &mut self.preprocessor;
        let advice = if takes_arguments {
            state.entangled.extend(body.iter().map(|it| it.text).take_while(|&it| it != ")"));
            format!("write `{}` as a function, with a type for each parameter", name.text)
        } else {
            format!("declare a constant, as in `const float {} = 1.0;`, or a function", name.text)
        };
        // An earlier macro that names this one must be written out first.
        let is_awaited = state.nested.contains(name.text);
        state.nested.extend(line.words().skip(1));
        let is_plain = state.defined.insert(name.text) && state.conditions.is_empty() && !takes_arguments;
        let error = if is_plain && !is_awaited && !line.words().skip(1).any(|it| it == name.text) {
            let body = body.first().map_or(name.span.after(), |it| Span { end: line.span.end, ..it.span });
            let (head, span) = (line.head, line.span);
            state.macros.push(Macro {
                name: name.text,
                name_span: name.span,
                head,
                span,
                body,
                is_nested: false,
            });
            line.error()
        } else {
            state.entangled.insert(name.text);
            line.error().help(advice)
        };
        let reported = self.diagnostics.error(error);
        self.poison(*name, reported);
    }

    fn poison(&mut self, word: Piece<'a>, reported: Reported) {
        let (name, _) = self.out.names.intern(word.text, word.span);
        self.out.names.poison(name, reported);
    }

    fn open_condition(&mut self, line: &Line<'a>) -> usize {
        let end = line.span.end as usize;
        if let Some(block) = self.precision_block(line) {
            let error = line.error().note(words::NO_PRECISION);
            self.diagnostics.error(error.safe_fix("remove the block", [removal(self.source, block)]));
            return block.end as usize;
        }
        let advice = "keep the branch that you want, or test a `const bool` with `if`, which costs nothing";
        let (reported, is_dead) = (self.diagnostics.error(line.error().help(advice)), line.is_about("0"));
        self.preprocessor.conditions.push((reported, !is_dead));
        if is_dead { self.skip_branch(end, reported) } else { end }
    }

    /// All of the customary `#ifdef GL_ES` around nothing but `precision` statements, if `line` starts one.
    fn precision_block(&self, line: &Line) -> Option<Span> {
        let mut rest = scan(self.source, line.span.end as usize);
        loop {
            let next = rest
                .find(|it| it.kind != PieceKind::Comment)
                .filter(|_| line.name == "ifdef" && line.is_about("GL_ES"))?;
            let start = next.span.start as usize;
            if next.text == "#" {
                let last = Line::read(self.source, start);
                return (last.name == "endif").then(|| line.span.to(last.span));
            }
            rest = scan(self.source, words::precision_statement(self.source, start)?.end as usize);
        }
    }

    /// The start of the directive that ends the branch in which `from` lies.
    fn skip_branch(&mut self, from: usize, reported: Reported) -> usize {
        let (mut rest, mut depth) = (scan(self.source, from), 0);
        while let Some(piece) = rest.next() {
            if piece.kind == PieceKind::Word {
                // The branch may have declared or redefined it.
                self.poison(piece, reported);
                self.preprocessor.nested.insert(piece.text);
            } else if piece.text == "#" {
                let line = Line::read(self.source, piece.span.start as usize);
                self.preprocessor.entangled.extend(line.words());
                match line.name {
                    "else" | "elif" | "endif" if depth == 0 => return piece.span.start as usize,
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    "endif" => depth -= 1,
                    "define" => line.operands.iter().take(1).for_each(|&name| self.poison(name, reported)),
                    _ => {}
                }
                rest = scan(self.source, line.span.end as usize);
            }
        }
        self.source.len()
    }
}
