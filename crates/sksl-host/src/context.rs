//! What the code around a literal says: how it is marked, what it is called, and what is made of it.
//!
//! Invariant: each question looks at a bounded number of tokens. In doubt a literal counts as a part of a
//! larger text, since checking a part gives false errors.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Host;
use super::lexer::{Kind, Lexed};
use super::shape::{is_language, named_kind, names_language};

/// The most tokens between a mark and its literal.
const MARK_REACH: usize = 32;
/// The most calls and brackets that a value is followed through.
const MAX_STEPS: usize = 12;

/// A comment, annotation or tag that calls a literal SkSL.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub kind: Option<sksl_driver::Kind>,
    /// Whether it names a prefix or a suffix, so that the literal is not the whole.
    pub is_partial: bool,
}

/// What becomes of a value.
#[derive(Default)]
pub struct Use<'a> {
    /// Whether it is joined to other text, or changed.
    pub is_part: bool,
    /// The argument of `trimMargin`.
    pub margin: Option<&'a str>,
    /// The variable or key that holds it.
    pub name: Option<&'a str>,
}

pub struct Context<'a> {
    host: Host,
    text: &'a str,
    lexed: &'a Lexed,
    /// For each token, the opening bracket around it; for a closing bracket, its own.
    openers: Vec<Option<u32>>,
    /// For each opening bracket, its closing one.
    closers: Vec<Option<u32>>,
}

/// Whether a function or method of this name makes another text of those that it is given.
fn alters(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["replace", "format", "concat", "append", "prepend", "join", "substring", "remove", "insert"]
        .iter()
        .any(|verb| name.starts_with(verb))
        || matches!(&*name, "plus" | "push" | "push_str" | "unshift" | "split" | "slice" | "sub" | "sprintf")
        || matches!(&*name, "template" | "substitute" | "safe_substitute" | "stringbuilder" | "stringbuffer")
}

/// Whether a function of this name gives back the texts that it is given.
fn passes_on(name: &str) -> bool {
    matches!(name, "dedent" | "cleandoc" | "indoc" | "stripIndent" | "from" | "String" | "str" | "return")
        || matches!(name, "listOf" | "arrayOf" | "mutableListOf" | "of" | "asList" | "vec")
}

impl<'a> Context<'a> {
    pub fn new(host: Host, text: &'a str, lexed: &'a Lexed) -> Self {
        let (mut open, mut openers, mut closers) = (Vec::new(), Vec::new(), vec![None; lexed.tokens.len()]);
        for (at, token) in (0..).zip(&lexed.tokens) {
            openers.push(open.last().copied());
            match token.kind {
                Kind::Symbol(b'(' | b'[' | b'{') => open.push(at),
                Kind::Symbol(b')' | b']' | b'}') => {
                    open.pop().into_iter().for_each(|opener| closers[opener as usize] = Some(at));
                }
                Kind::Word | Kind::Symbol(_) | Kind::Literal(_) | Kind::Other => {}
            }
        }
        Self { host, text, lexed, openers, closers }
    }

    /// The text of a token; empty if there is none.
    fn at(&self, at: usize) -> &'a str {
        self.lexed.tokens.get(at).map_or("", |token| match token.kind {
            Kind::Symbol(b';') => ";",
            Kind::Word | Kind::Symbol(_) | Kind::Literal(_) | Kind::Other => &self.text[token.range()],
        })
    }

    fn before(&self, at: usize, steps: usize) -> &'a str {
        self.at(at.wrapping_sub(steps))
    }

    fn is_word(&self, at: usize) -> bool {
        self.lexed.tokens.get(at).is_some_and(|token| token.kind == Kind::Word)
    }

    /// What a token has between its quotes, if it is a literal.
    fn body(&self, at: usize) -> Option<&'a str> {
        let Kind::Literal(number) = self.lexed.tokens.get(at)?.kind else { return None };
        Some(&self.text[self.lexed.literals[number as usize].body.clone()])
    }

    fn closer(&self, opener: usize) -> Option<usize> {
        self.closers.get(opener).copied().flatten().map(|number| number as usize)
    }

    /// Whether a literal is a statement of Python by itself: a docstring, or code that is turned off.
    pub fn is_comment(&self, at: usize) -> bool {
        self.host == Host::Python
            && [self.before(at, 1), self.at(at + 1)].iter().all(|beside| matches!(*beside, "" | ";"))
    }

    /// The marks, by the number of their literal's token.
    pub fn marks(&self) -> FxHashMap<usize, Mark> {
        let (tokens, mut marks) = (&self.lexed.tokens, FxHashMap::<usize, Mark>::default());
        let mut add = |literal: Option<usize>, mark: Mark| {
            if let Some(old) = literal.map(|literal| marks.entry(literal).or_default()) {
                *old = Mark { kind: mark.kind.or(old.kind), is_partial: mark.is_partial || old.is_partial };
            }
        };
        for range in &self.lexed.comments {
            let comment = &self.text[range.clone()];
            let next = tokens.partition_point(|token| token.range().start < range.start);
            let (kind, is_partial) =
                (named_kind(comment), comment.contains("prefix=") || comment.contains("suffix="));
            if kind.is_some() || names_language(comment) {
                add(self.literal_from(next), Mark { kind, is_partial });
            } else if is_language(comment.trim_matches(['/', '*', '#', ' ', '\t', '\r'])) {
                // A line with only this word may be a heading.
                let is_near = |literal: &usize| *literal == next || comment.starts_with("/*");
                add(self.literal_from(next).filter(is_near), Mark::default());
            }
        }
        for at in (0..tokens.len()).filter(|&at| self.is_word(at)) {
            match (self.at(at), self.at(at + 1)) {
                ("Language" | "StringSyntax" | "LanguageInjection", "(") => {
                    let Some(end) = self.closer(at + 1).filter(|end| end - at < MARK_REACH) else { continue };
                    let is_annotation = matches!(self.before(at, 1), "@" | "[" | "." | ":");
                    if is_annotation && (at..end).any(|inner| self.body(inner).is_some_and(is_language)) {
                        let is_partial = (at..end).any(|inner| self.at(inner) == ",");
                        let next = end + 1 + usize::from(self.at(end + 1) == "]");
                        add(self.literal_from(next), Mark { kind: None, is_partial });
                    }
                }
                (tag, next) if is_language(tag) && next.starts_with('`') => {
                    add(Some(at + 1), Mark::default())
                }
                _ => {}
            }
        }
        marks
    }

    /// The first literal of the declaration or argument that starts at `start`.
    fn literal_from(&self, start: usize) -> Option<usize> {
        let (mut at, mut is_assigned) = (start, false);
        for _ in 0..MARK_REACH {
            match self.at(at) {
                _ if self.body(at).is_some() => return Some(at),
                "(" if self.before(at, 2) == "@" || self.at(at + 1) == ")" => at = self.closer(at)?,
                "val" | "var" | "fun" | "let" | "const" | "=" if is_assigned => return None,
                "=" => is_assigned = true,
                ";" | "," | ")" | "{" | "}" => return None,
                _ => {}
            }
            at += 1;
        }
        None
    }

    /// Follows the value of a token outwards, through calls and brackets that keep its text.
    pub fn use_of(&self, at: usize) -> Use<'a> {
        let (mut first, mut last, mut found) = (at, at, Use::default());
        for _ in 0..MAX_STEPS {
            if matches!(self.at(last + 1), "." | "?") && self.is_word(last + 2) && self.at(last + 3) == "(" {
                let method = self.at(last + 2);
                found.is_part |= alters(method);
                if method == "trimMargin" {
                    let argument = last + if self.at(last + 5) == "=" { 6 } else { 4 };
                    found.margin = Some(self.body(argument).unwrap_or("|"));
                }
                last = self.closer(last + 3).unwrap_or(last + 3);
                continue;
            }
            let is_tag = self.at(first).starts_with('`') && self.is_word(first.wrapping_sub(1));
            match (self.before(first, 2), self.before(first, 1)) {
                (_, "&") => first -= 1,
                _ if is_tag => first -= 1,
                (_, ".") if self.is_word(first.wrapping_sub(2)) => first -= 2,
                (":", ":") if first >= 3 => first -= 3,
                (earlier, before) => {
                    let (after, is_python) = (self.at(last + 1), self.host == Host::Python);
                    let is_beside = self.body(first.wrapping_sub(1)).or(self.body(last + 1)).is_some();
                    found.is_part |= before == "+"
                        || after == "+"
                        || (earlier, before) == ("+", "=")
                        || is_python && (before == "%" || after == "%" || is_beside);
                    found.name = found.name.or_else(|| self.name_before(first));
                    let Some(opener) = self.openers[first].map(|number| number as usize) else { break };
                    let is_macro = self.before(opener, 1) == "!";
                    let name = opener.wrapping_sub(1 + usize::from(is_macro));
                    let callee = if self.is_word(name) { self.at(name) } else { "" };
                    if self.at(opener) == "{" && !is_macro {
                        break;
                    }
                    found.is_part |= alters(callee) || is_macro && matches!(callee, "write" | "writeln");
                    let Some(closer) = self.closer(opener).filter(|_| callee.is_empty() || passes_on(callee))
                    else {
                        break;
                    };
                    (first, last) = (if callee.is_empty() { opener } else { name }, closer);
                }
            }
        }
        found
    }

    /// The name in `name = `, `name: Type = ` or `name: `, if that stands before the token `at`.
    fn name_before(&self, at: usize) -> Option<&'a str> {
        let is_type = |word: &str| {
            matches!(word, "String" | "string" | "str" | "Final" | "&" | "'" | "static" | "?" | "[" | "]")
        };
        let mut name = at.checked_sub(2).filter(|_| matches!(self.before(at, 1), "=" | ":"))?;
        let length = (0..MAX_STEPS).take_while(|&steps| is_type(self.before(name, steps))).count();
        if self.before(name, length) == ":" {
            name = name.checked_sub(length + 1)?;
        }
        if self.at(name) == ")" {
            name = (self.openers[name]? as usize).checked_sub(1)?;
        }
        self.is_word(name).then(|| self.at(name))
    }

    /// Those of `names` whose value is somewhere made a part of another text.
    pub fn parts_among(&self, names: &FxHashSet<&str>) -> FxHashSet<&'a str> {
        let words =
            (0..self.lexed.tokens.len()).filter(|&at| self.is_word(at) && names.contains(self.at(at)));
        // `name.field` is not the text itself.
        let is_whole = |at: usize| self.at(at + 1) != "." || self.at(at + 3) == "(";
        let joined = words.filter(|&at| is_whole(at) && self.use_of(at).is_part).map(|at| self.at(at));
        let spliced = self.lexed.spliced.iter().map(|token| &self.text[token.range()]);
        // Rust's `format!("{name}")`.
        let formats = self.lexed.literals.iter().filter(|_| self.host == Host::Rust);
        let captured = formats.flat_map(|literal| self.text[literal.body.clone()].split('{').skip(1));
        let captured = captured.filter_map(|hole| Some(hole.split_once('}')?.0));
        joined.chain(spliced.chain(captured).filter(|name| names.contains(name))).collect()
    }
}
