//! The directives of GLSL's preprocessor, which SkSL lacks.
//!
//! Invariant: a directive is one error, and so is a whole `#if` ... `#endif`, of which one branch is read.
//! Uses of a macro get no error of their own.

use super::scan::{Piece, PieceKind, scan};
use super::token::Tokens;
use super::words;
use crate::edits::removal;
use crate::{Code, Construct, Diagnostic, Diagnostics, Reported, Span};

/// An `#if` that is open.
pub(super) struct Condition {
    reported: Reported,
    has_read_a_branch: bool,
}

/// A directive as it is written.
pub struct Directive<'a> {
    /// The word after the `#`, or nothing.
    pub name: &'a str,
    /// The `#` and the name.
    pub head: Span,
    /// The tokens after that.
    pub operands: Vec<Piece<'a>>,
    /// All of it, up to its last token.
    pub span: Span,
}

impl<'a> Directive<'a> {
    /// The one whose `#` is at `start`.
    pub fn read(source: &'a str, start: usize) -> Self {
        let mut span = Span::new(start, start + 1);
        let mut end = start + 1;
        let mut is_continued = false;
        let mut operands = Vec::new();
        for piece in scan(source, end) {
            if source[end..piece.span.start as usize].matches('\n').count() > usize::from(is_continued) {
                break;
            }
            end = piece.span.end as usize;
            is_continued = piece.text == "\\";
            if piece.kind != PieceKind::Comment {
                span = span.to(piece.span);
                operands.extend((!is_continued).then_some(piece));
            }
        }
        let name =
            operands.first().is_some_and(|first| first.kind == PieceKind::Word).then(|| operands.remove(0));
        let head = Span { end: name.map_or(span.start + 1, |name| name.span.end), ..span };
        Self { name: name.map_or("", |name| name.text), head, operands, span }
    }

    /// The operands that are names or keywords.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.operands.iter().filter(|piece| piece.kind == PieceKind::Word).map(|word| word.text)
    }

    /// Whether, as a `#define`, it has a list of parameters.
    pub fn has_parameters(&self) -> bool {
        matches!(self.operands[..], [name, next, ..] if next.text == "(" && next.span.start == name.span.end)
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
    pub conditions: &'l mut Vec<Condition>,
}

impl<'a> DirectiveReader<'a, '_> {
    /// Reports the directive at `start`, and says where to read on.
    #[cold]
    pub(super) fn foreign_directive(&mut self, start: usize) -> usize {
        let line = Directive::read(self.source, start);
        let error = line.error();
        let end = line.span.end as usize;
        let error = match (line.name, self.conditions.last_mut()) {
            ("define", _) => {
                self.define(&line);
                return end;
            }
            ("if" | "ifdef" | "ifndef", _) => return self.open_condition(&line),
            ("else" | "elif", Some(Condition { reported, has_read_a_branch })) => {
                let reported = *reported;
                return if std::mem::replace(has_read_a_branch, true) {
                    self.skip_branch(end, reported)
                } else {
                    end
                };
            }
            ("endif", Some(_)) => {
                self.conditions.pop();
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

    fn define(&mut self, line: &Directive<'a>) {
        let Some(&name) = line.operands.first().filter(|name| name.kind == PieceKind::Word) else {
            self.diagnostics.error(line.error().help("declare a `const` or a function instead"));
            return;
        };
        let error = if line.has_parameters() {
            line.error().help(format!("write `{}` as a function, with a type for each parameter", name.text))
        } else {
            let advice =
                format!("declare a constant, as in `const float {} = 1.0;`, or a function", name.text);
            line.error().portable(Construct::Macro, Some(&advice))
        };
        let reported = self.diagnostics.error(error);
        self.poison(name, reported);
    }

    fn poison(&mut self, word: Piece<'a>, reported: Reported) {
        let (name, _) = self.out.names.intern(word.text, word.span);
        self.out.names.poison(name, reported);
    }

    fn open_condition(&mut self, line: &Directive<'a>) -> usize {
        let end = line.span.end as usize;
        if let Some(block) = self.precision_block(line) {
            let error = line.error().note(words::NO_PRECISION);
            self.diagnostics.error(error.safe_fix("remove the block", [removal(self.source, block)]));
            return block.end as usize;
        }
        let advice = "keep the branch that you want, or test a `const bool` with `if`, which costs nothing";
        let reported = self.diagnostics.error(line.error().help(advice));
        let is_dead = line.is_about("0");
        self.conditions.push(Condition { reported, has_read_a_branch: !is_dead });
        if is_dead { self.skip_branch(end, reported) } else { end }
    }

    /// All of the customary `#ifdef GL_ES` around nothing but `precision` statements, if `line` starts one.
    fn precision_block(&self, line: &Directive) -> Option<Span> {
        let mut rest = scan(self.source, line.span.end as usize);
        loop {
            let next = rest
                .find(|piece| piece.kind != PieceKind::Comment)
                .filter(|_| line.name == "ifdef" && line.is_about("GL_ES"))?;
            let start = next.span.start as usize;
            if next.text == "#" {
                let last = Directive::read(self.source, start);
                return (last.name == "endif").then(|| line.span.to(last.span));
            }
            rest = scan(self.source, words::precision_statement(self.source, start)?.end as usize);
        }
    }

    /// The start of the directive that ends the branch in which `from` lies.
    fn skip_branch(&mut self, from: usize, reported: Reported) -> usize {
        let mut rest = scan(self.source, from);
        let mut depth = 0;
        let mut end = self.source.len();
        while let Some(piece) = rest.next() {
            if piece.kind == PieceKind::Word {
                // The branch may have declared or redefined it.
                self.poison(piece, reported);
            } else if piece.text == "#" {
                let line = Directive::read(self.source, piece.span.start as usize);
                match line.name {
                    "else" | "elif" | "endif" if depth == 0 => {
                        end = piece.span.start as usize;
                        break;
                    }
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    "endif" => depth -= 1,
                    "define" => line.operands.iter().take(1).for_each(|&name| self.poison(name, reported)),
                    _ => {}
                }
                rest = scan(self.source, line.span.end as usize);
            }
        }
        self.out.skipped.push(Span::new(from, end));
        end
    }
}
