//! GLSL's preprocessor. It keeps the layout, and records where each macro was used.
//!
//! Invariant: the result has no directive but those that the target has too, and its lines end in LF.

mod code;
mod condition;
mod declarators;
mod expand;
mod includes;
mod initializers;
mod layouts;
mod output;
mod qualifiers;
mod spelling;
mod structs;
mod tokens;

use std::sync::Arc;

use rustc_hash::FxHashSet;
use sksl_syntax::{Code, Diagnostic, Place, SourceMap, VULKAN_LINE};
use typed_arena::Arena;

use super::dialect::Dialect;
use super::port::Port;
use expand::Expander;
pub(crate) use includes::with_includes;
pub(crate) use output::{Expanded, Macro, Region};
pub(crate) use spelling::is_taken;
use tokens::{Kind, SOFT_BREAK, Spliced, Token, tokens, trimmed};
pub(crate) use tokens::{MacroId, code_of};

/// A mistake in the directives, which ends the port.
pub(crate) type Failure = Box<Diagnostic>;

/// The header that gives a Flutter shader `FlutterFragCoord`.
const FLUTTER_HEADER: &str = "<flutter/runtime_effect.glsl>";

/// How the names of the extensions start that add nothing to core GLSL 4.60 with includes.
const KNOWN_EXTENSIONS: [&str; 10] = [
    "GL_GOOGLE_",
    "GL_KHR_vulkan_glsl",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shading_language_",
    "GL_ARB_explicit_",
    "GL_ARB_compute_shader",
    "GL_ARB_enhanced_layouts",
    "GL_ARB_shader_storage_buffer_object",
    "GL_ARB_shader_draw_parameters",
    "GL_EXT_samplerless_texture_functions",
];

/// What takes the place of `#version` in a program for Vulkan.
const EXTENSION_LINE: [Token; 2] = [
    Token { kind: Kind::Verbatim, text: VULKAN_LINE, at: 0 },
    Token { kind: Kind::Newline, text: "\n", at: 0 },
];

/// Runs the directives of `source`. The `given` macros outrank its own definitions of their names.
pub(crate) fn preprocess(
    source: &SourceMap,
    given: &[(&str, &str)],
    port: &mut Port,
) -> Result<Expanded, Failure> {
    let (spliced, texts) = (Spliced::new(source.text()), Arena::new());
    let mut reader = Reader {
        expander: Expander::new(&texts),
        spliced: &spliced,
        source,
        taken: FxHashSet::default(),
        has_version: false,
        given: given.iter().map(|&(name, _)| name).collect(),
        tested: FxHashSet::default(),
        conditions: Vec::new(),
        pending: Vec::new(),
        out: Vec::new(),
        port,
    };
    for (name, value) in reader.port.dialect.predefined().iter().chain(given) {
        reader.expander.define(name, None, tokens(value).collect());
    }
    if let Err(mut failure) = reader.read() {
        failure.labels.iter_mut().for_each(|label| label.span = spliced.in_source(label.span));
        return Err(failure);
    }
    let Reader { mut out, expander, tested, port, .. } = reader;
    spelling::respell(&mut out, &texts, port);
    let mut expanded = output::join(&structs::lift(out, &texts, port), &expander.definitions, &tested);
    expanded.origins.iter_mut().for_each(|(_, at)| *at = spliced.in_source(sksl_syntax::Span::at(*at)).start);
    Ok(expanded)
}

fn mistake(message: impl Into<String>, token: Token) -> Failure {
    Diagnostic::error(Code::Directive, message).primary(sksl_syntax::Span::at(token.at), "here").into()
}

/// An `#if` that is open.
struct Condition<'a> {
    /// The `#` of its latest branch, and all of that directive.
    head: (Token<'a>, String),
    is_live: bool,
    /// Whether no further branch can be taken.
    is_decided: bool,
    /// Whether the branch is worth a note if it is dropped, and whether it then has any code.
    is_noted: bool,
    has_code: bool,
}

struct Reader<'a, 'p> {
    expander: Expander<'a>,
    spliced: &'a Spliced,
    source: &'a SourceMap,
    /// The file and the place of each branch that has been taken. Another inclusion may meet it again.
    taken: FxHashSet<(&'a str, u32)>,
    has_version: bool,
    given: FxHashSet<&'a str>,
    /// The names that conditions have asked about.
    tested: FxHashSet<&'a str>,
    conditions: Vec<Condition<'a>>,
    /// The live lines since the macros last changed.
    pending: Vec<Token<'a>>,
    out: Vec<Token<'a>>,
    port: &'p mut Port,
}

impl<'a> Reader<'a, '_> {
    fn read(&mut self) -> Result<(), Failure> {
        let all = Vec::from_iter(tokens(&self.spliced.text));
        for line in all.split_inclusive(|token| token.kind == Kind::Newline) {
            let code = Vec::from_iter(line.iter().copied().filter(Token::is_code));
            if code.first().is_some_and(|first| first.text == "#") {
                self.directive(line, &code)?;
            } else if self.is_live() {
                self.pending.extend(line);
            } else {
                self.skip(&code);
            }
        }
        self.call_entry_macro();
        if self.port.dialect == Dialect::Vulkan && !self.has_version {
            self.out.splice(..0, EXTENSION_LINE);
        }
        match self.conditions.last() {
            Some(open) => Err(mistake("this condition lacks its `#endif`", open.head.0)),
            None => self.flush(),
        }
    }

    /// Shadertoy calls `mainImage` after the shader's last line, so that may be a macro. A function makes the call.
    fn call_entry_macro(&mut self) {
        let entry = self.expander.defined.get("mainImage").map(|&id| &self.expander.definitions[id]);
        if entry.is_some_and(|entry| entry.parameters.as_ref().is_some_and(|list| list.len() == 2)) {
            let [color, position] = ["fragColor", "fragCoord"].map(|name| self.port.unique_name(name));
            let rest =
                format!("(out vec4 {color}, vec2 {position}) {{\n    mainImage({color}, {position});\n}}\n");
            let spent = |token: Token<'a>| {
                if token.is_word() { Token { kind: Kind::SpentWord, ..token } } else { token }
            };
            let all = tokens("\nvoid mainImage").map(spent).chain(tokens(self.expander.texts.alloc(rest)));
            self.pending.extend(all.map(|token| Token { at: self.spliced.text.len() as u32, ..token }));
        }
    }

    fn is_live(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_live)
    }

    fn skip(&mut self, code: &[Token]) {
        if let Some(condition) = self.conditions.last_mut().filter(|condition| !condition.is_live) {
            condition.has_code |= code.first().is_some_and(|first| first.text != "precision");
        }
    }

    fn place_of(&self, token: Token) -> Place<'a> {
        self.source.locate(self.spliced.in_source(token.span()))
    }

    fn line_of(&self, token: Token) -> usize {
        let Place { file, span } = self.place_of(token);
        file.lines().line(span.start as usize) + 1
    }

    fn with_line_number(&self, token: Token<'a>) -> Token<'a> {
        if token.text != "__LINE__" {
            return token;
        }
        Token {
            kind: Kind::Number,
            text: self.expander.texts.alloc(self.line_of(token).to_string()),
            ..token
        }
    }

    fn flush(&mut self) -> Result<(), Failure> {
        let expanded = self.expander.expand(std::mem::take(&mut self.pending))?;
        if self.port.dialect == Dialect::Shadertoy && expanded.iter().any(|token| token.text == "__LINE__") {
            let message = "`__LINE__` counts from the first line of this file".to_owned();
            let help =
                "Shadertoy puts lines of its own before a shader, so the numbers may have been higher there";
            self.port.assume("mainImage", message, "the picture may depend on those numbers", help);
        }
        let numbered = Vec::from_iter(expanded.into_iter().map(|token| self.with_line_number(token)));
        self.out.extend(numbered);
        Ok(())
    }

    fn directive(&mut self, line: &[Token<'a>], code: &[Token<'a>]) -> Result<(), Failure> {
        let (hash, name) = (code[0], code.get(1).map_or("", |name| name.text));
        let operands = code.get(2..).unwrap_or_default();
        let written = &self.spliced.text[hash.span().to(code[code.len() - 1].span()).range()];
        match name {
            "if" | "ifdef" | "ifndef" => {
                let is_reached = self.is_live();
                self.skip(code);
                self.conditions.push(Condition {
                    head: (hash, String::new()),
                    is_live: false,
                    is_decided: !is_reached,
                    is_noted: is_reached,
                    has_code: false,
                });
                self.branch(code, written)
            }
            "elif" | "else" | "endif" => {
                self.end_branch(code)?;
                if name == "endif" {
                    self.conditions.pop();
                    return Ok(());
                }
                self.branch(code, written)
            }
            _ if !self.is_live() => {
                self.skip(code);
                Ok(())
            }
            "define" | "undef" => {
                let macro_name = operands.first().copied().filter(Token::is_word);
                let macro_name =
                    macro_name.ok_or_else(|| mistake(format!("`#{name}` needs a name"), hash))?;
                self.flush()?;
                if self.given.contains(macro_name.text) {
                    self.keep_comments(line, self.expander.defined.get(macro_name.text).copied());
                } else if name == "define" {
                    let id = self.define(macro_name, line)?;
                    self.keep_comments(line, Some(id));
                } else {
                    self.expander.defined.remove(macro_name.text);
                }
                Ok(())
            }
            "error" => Err(mistake(format!("the shader stops with `{written}`"), hash)),
            "include" if String::from_iter(operands.iter().map(|token| token.text)) == FLUTTER_HEADER => {
                Ok(())
            }
            "version" if self.port.is_glsl => {
                self.version(operands);
                self.keep_comments(line, None);
                if self.port.dialect == Dialect::Vulkan && !std::mem::replace(&mut self.has_version, true) {
                    self.pending.extend(EXTENSION_LINE);
                }
                Ok(())
            }
            "" | "pragma" | "line" => {
                self.keep_comments(line, None);
                Ok(())
            }
            // What an extension adds is either in SkSL, or reported where it is used.
            "extension" if self.port.is_strict || self.port.dialect == Dialect::Vulkan => {
                self.extension(operands);
                self.keep_comments(line, None);
                Ok(())
            }
            _ => {
                self.pending.extend(line.iter().map(|&token| Token { kind: Kind::Verbatim, ..token }));
                Ok(())
            }
        }
    }

    fn extension(&mut self, operands: &[Token<'a>]) {
        let (Some(name), Dialect::Vulkan) = (operands.first(), self.port.dialect) else { return };
        if KNOWN_EXTENSIONS.iter().any(|start| name.text.starts_with(start)) {
            self.expander.define(name.text, None, tokens("1").collect());
        } else if operands.last().is_some_and(|behaviour| behaviour.text != "disable") {
            let note =
                format!("skslc lacks the extension `{}`; any use of it is left as an error", name.text);
            self.port.notes.push(note);
        }
    }

    fn version(&mut self, operands: &[Token<'a>]) {
        let Some(&number) = operands.first() else { return };
        self.expander.define("__VERSION__", None, vec![number]);
        if number.text == "100" || operands.get(1).is_some_and(|profile| profile.text == "es") {
            self.expander.define("GL_ES", None, tokens("1").collect());
        } else {
            self.expander.defined.remove("GL_ES");
            self.expander.define("GL_core_profile", None, tokens("1").collect());
        }
    }

    /// Begins the branch that this directive heads.
    fn branch(&mut self, code: &[Token<'a>], written: &str) -> Result<(), Failure> {
        let is_decided = self.conditions.last().is_none_or(|condition| condition.is_decided);
        let is_live = !is_decided && self.holds(code)?;
        let Place { file, span } = self.place_of(code[0]);
        let was_taken = self.taken.contains(&(&*file.name, span.start));
        self.taken.extend(is_live.then_some((&*file.name, span.start)));
        if let Some(condition) = self.conditions.last_mut() {
            condition.is_noted &= !was_taken;
            condition.head = (code[0], written.replace([SOFT_BREAK, '\n'], " "));
            (condition.is_live, condition.has_code) = (is_live, false);
            condition.is_decided |= is_live;
        }
        Ok(())
    }

    fn end_branch(&mut self, code: &[Token]) -> Result<(), Failure> {
        let Some(Condition { head: (hash, head), is_noted, has_code, .. }) = self.conditions.last() else {
            return Err(mistake(format!("this `#{}` has no `#if`", code[1].text), code[0]));
        };
        if *is_noted && *has_code {
            let (first, last) = (self.line_of(*hash), self.line_of(code[0]));
            let file = self.place_of(*hash).file;
            let is_own = Arc::ptr_eq(file, self.source.shader().file);
            let of_file = if is_own { String::new() } else { format!(" of `{}`", file.name) };
            self.port.notes.push(format!("dropped the branch `{head}`, lines {first} to {last}{of_file}"));
        }
        Ok(())
    }

    fn holds(&mut self, code: &[Token<'a>]) -> Result<bool, Failure> {
        self.tested.extend(code[2..].iter().map(|token| token.text));
        let is_defined = |name: &Token| self.expander.defined.contains_key(name.text);
        let unclear = || mistake("this condition is no expression of integers", code[0]);
        let mut rest = match (code[1].text, &code[2..]) {
            ("else", _) => return Ok(true),
            ("ifdef", [name, ..]) => return Ok(is_defined(name)),
            ("ifndef", [name, ..]) => return Ok(!is_defined(name)),
            (_, operands) => operands,
        };
        let mut resolved = Vec::new();
        while let [first, after @ ..] = rest {
            let name;
            (name, rest) = match after {
                _ if first.text != "defined" => (None, after),
                [Token { text: "(", .. }, name, Token { text: ")", .. }, after @ ..] | [name, after @ ..] => {
                    (Some(name), after)
                }
                [] => return Err(unclear()),
            };
            resolved.push(match name {
                Some(name) => {
                    Token { kind: Kind::Number, text: ["0", "1"][usize::from(is_defined(name))], ..*first }
                }
                None => self.with_line_number(*first),
            });
        }
        condition::holds(&self.expander.expand(resolved)?).ok_or_else(unclear)
    }

    fn define(&mut self, name: Token<'a>, line: &[Token<'a>]) -> Result<MacroId, Failure> {
        let mut rest = &line[line.partition_point(|token| token.at <= name.at)..];
        let mut parameters = None;
        if rest.first().is_some_and(|next| next.text == "(") {
            let end = rest.iter().position(|token| token.text == ")");
            let end = end.ok_or_else(|| mistake("the parameters of this macro lack their `)`", name))?;
            parameters = Some(rest[..end].iter().filter(|it| it.is_word()).map(|it| it.text).collect());
            rest = &rest[end + 1..];
        }
        let mut body: Vec<Token> = Vec::new();
        for &token in trimmed(rest) {
            let after_paste = body.last().is_some_and(|last| last.text == "##");
            match token.kind {
                Kind::Space | Kind::Comment if after_paste => {}
                Kind::Comment => body.push(Token { kind: Kind::Space, text: " ", ..token }),
                _ => {
                    while body.pop_if(|last| token.text == "##" && last.is_layout()).is_some() {}
                    body.push(token);
                }
            }
        }
        Ok(self.expander.define(name.text, parameters, body))
    }

    /// Keeps the comments of a directive, and the place of the macro that it defines.
    fn keep_comments(&mut self, line: &[Token<'a>], site: Option<MacroId>) {
        if site.is_none() && !line.iter().any(|token| token.kind == Kind::Comment) {
            return;
        }
        let mut kept = Vec::from_iter(line.iter().copied().take_while(|token| token.kind == Kind::Space));
        kept.extend(site.map(|id| Token::mark(Kind::Site(id))));
        for (at, &token) in line.iter().enumerate() {
            if token.kind == Kind::Comment {
                let gap = line[..at].last().filter(|gap| site.is_some() && gap.kind == Kind::Space);
                kept.extend(gap.into_iter().chain([&token]));
            }
        }
        kept.extend(line.last().filter(|last| last.kind == Kind::Newline));
        self.pending.extend(kept);
    }
}
