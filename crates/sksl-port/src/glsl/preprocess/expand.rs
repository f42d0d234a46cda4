//! Macro expansion, as in C: arguments first, then pasting, then the result is read again.
//!
//! Invariant: marks stand around each expansion and each argument, and they nest. A macro whose marks
//! cannot nest, or that pastes, is *irregular*: only its expansion can stand for it.

use rustc_hash::FxHashMap;
use sksl_syntax::{Code, Diagnostic};
use typed_arena::Arena;

use super::tokens::{Kind, MacroId, Origin, Token, tokens, trimmed};
use super::{Failure, mistake};

/// The most tokens, and bytes in them, that all expansions together may copy.
const MAX_WORK: usize = 2_000_000;
/// How deep uses of macros may lie in the arguments of others.
const MAX_NESTING: usize = 64;

pub(super) struct Definition<'a> {
    pub name: &'a str,
    pub parameters: Option<Vec<&'a str>>,
    pub body: Vec<Token<'a>>,
    pub is_irregular: bool,
    /// Whether its expansion is being read.
    pub is_active: bool,
}

pub(super) struct Expander<'a> {
    pub definitions: Vec<Definition<'a>>,
    /// The macros that are defined at this point.
    pub defined: FxHashMap<&'a str, MacroId>,
    pub texts: &'a Arena<String>,
    work: usize,
}

impl<'a> Expander<'a> {
    pub fn new(texts: &'a Arena<String>) -> Self {
        Self { definitions: Vec::new(), defined: FxHashMap::default(), texts, work: 0 }
    }

    pub fn define(
        &mut self,
        name: &'a str,
        parameters: Option<Vec<&'a str>>,
        body: Vec<Token<'a>>,
    ) -> MacroId {
        let is_irregular = body.iter().any(|token| token.text == "##");
        self.definitions.push(Definition { name, parameters, body, is_irregular, is_active: false });
        self.defined.insert(name, self.definitions.len() - 1);
        self.definitions.len() - 1
    }

    pub fn expand(&mut self, input: Vec<Token<'a>>) -> Result<Vec<Token<'a>>, Failure> {
        self.expand_nested(input, 0)
    }

    fn expand_nested(&mut self, mut unread: Vec<Token<'a>>, depth: usize) -> Result<Vec<Token<'a>>, Failure> {
        unread.reverse();
        let mut out = Vec::with_capacity(unread.len());
        while let Some(token) = self.next(&mut unread) {
            let Some(&id) = self.defined.get(token.text).filter(|_| token.kind == Kind::Word) else {
                out.push(token);
                continue;
            };
            let takes_arguments = self.definitions[id].parameters.is_some();
            if takes_arguments
                && unread.iter().rfind(|next| next.is_code()).is_none_or(|next| next.text != "(")
            {
                out.push(token);
                continue;
            }
            let arguments =
                if takes_arguments { self.arguments(id, token, &mut unread, &mut out)? } else { Vec::new() };
            let body = self.substituted(id, token, &arguments, depth)?;
            self.definitions[id].is_active = true;
            out.push(Token::mark(Kind::Open(Origin { definition: id, parameter: None })));
            unread.push(Token::mark(Kind::Leave(id)));
            unread.extend(body.into_iter().rev());
        }
        Ok(out)
    }

    /// The next token. It ends an expansion if it is that one's last, and is spent if it names an active one.
    fn next(&mut self, unread: &mut Vec<Token<'a>>) -> Option<Token<'a>> {
        let mut token = unread.pop()?;
        if let Kind::Leave(definition) = token.kind {
            self.definitions[definition].is_active = false;
            token.kind = Kind::Close(Origin { definition, parameter: None });
        } else if token.kind == Kind::Word
            && self.defined.get(token.text).is_some_and(|&id| self.definitions[id].is_active)
        {
            token.kind = Kind::SpentWord;
        }
        Some(token)
    }

    /// Reads the arguments of the use at `name`. Marks that have no partner in their argument go to `out`.
    fn arguments(
        &mut self,
        id: MacroId,
        name: Token<'a>,
        unread: &mut Vec<Token<'a>>,
        out: &mut Vec<Token<'a>>,
    ) -> Result<Vec<Vec<Token<'a>>>, Failure> {
        // The first list is what stands before the parenthesis.
        let mut lists = vec![Vec::new()];
        let mut open = 0;
        loop {
            let Some(token) = self.next(unread) else {
                return Err(mistake(format!("this use of `{}` lacks its `)`", name.text), name));
            };
            self.charge(1, name)?;
            open += i32::from(token.text == "(") - i32::from(token.text == ")");
            match (token.text, open) {
                (")", 0) => break,
                ("(" | ",", 1) => lists.push(Vec::new()),
                _ => lists.last_mut().expect("there is a first list").push(token),
            }
        }
        for list in &mut lists {
            let strays = self.take_stray_marks(list);
            out.extend(strays);
        }
        let mut arguments = Vec::from_iter(lists[1..].iter().map(|list| trimmed(list).to_vec()));
        let wanted = self.definitions[id].parameters.as_ref().map_or(0, Vec::len);
        arguments.pop_if(|only| wanted == 0 && !only.iter().any(Token::is_code));
        if arguments.len() != wanted {
            let message =
                format!("`{}` takes {wanted} arguments, but is given {}", name.text, arguments.len());
            return Err(mistake(message, name));
        }
        Ok(arguments)
    }

    fn take_stray_marks(&mut self, list: &mut Vec<Token<'a>>) -> Vec<Token<'a>> {
        let (mut strays, mut opened) = (Vec::new(), Vec::new());
        for (at, token) in list.iter().enumerate() {
            if let Kind::Open(origin) = token.kind {
                opened.push((at, origin));
            } else if let Kind::Close(origin) = token.kind
                && opened.pop().is_none()
            {
                strays.push((at, origin));
            }
        }
        strays.extend(opened);
        let blank = Token::mark(Kind::Space);
        let take = |(at, origin): (usize, Origin)| {
            self.definitions[origin.definition].is_irregular = true;
            std::mem::replace(&mut list[at], blank)
        };
        strays.into_iter().map(take).collect()
    }

    /// The macro's body with the `arguments` put in. Its own tokens take the place of the use at `name`.
    fn substituted(
        &mut self,
        id: MacroId,
        name: Token<'a>,
        arguments: &[Vec<Token<'a>>],
        depth: usize,
    ) -> Result<Vec<Token<'a>>, Failure> {
        let Definition { body, parameters, .. } = &self.definitions[id];
        let (body, parameters) = (body.clone(), parameters.clone().unwrap_or_default());
        self.charge(1 + parameters.len(), name)?;
        let mut expanded = vec![None; arguments.len()];
        let mut out: Vec<Token> = Vec::new();
        // Where the operand before a `##` starts.
        let mut operand = 0;
        for (at, token) in body.iter().enumerate() {
            let is_paste = |at: usize| body.get(at).is_some_and(|token| token.text == "##");
            let (pastes_left, pastes_right) = (is_paste(at.wrapping_sub(1)), is_paste(at + 1));
            let start = out.len();
            match parameters.iter().position(|&parameter| parameter == token.text) {
                _ if is_paste(at) => continue,
                Some(number) if pastes_left || pastes_right => {
                    let unmarked = |token: &&Token| !matches!(token.kind, Kind::Open(_) | Kind::Close(_));
                    out.extend(arguments[number].iter().filter(unmarked));
                }
                Some(_) if depth == MAX_NESTING => return Err(too_much(name)),
                Some(number) => {
                    if expanded[number].is_none() {
                        expanded[number] = Some(self.expand_nested(arguments[number].clone(), depth + 1)?);
                    }
                    let origin = Origin { definition: id, parameter: Some(number as u16) };
                    out.push(Token::mark(Kind::Open(origin)));
                    out.extend(expanded[number].iter().flatten());
                    out.push(Token::mark(Kind::Close(origin)));
                }
                None => out.push(Token { at: name.at, ..*token }),
            }
            self.charge(out[start..].iter().map(|token| token.text.len().max(1)).sum(), name)?;
            if !pastes_left {
                operand = start;
            } else if operand < start && start < out.len() {
                let joined = self.texts.alloc([out[start - 1].text, out[start].text].concat());
                self.charge(joined.len(), name)?;
                out.splice(start - 1..=start, tokens(joined).map(|token| Token { at: name.at, ..token }));
            }
        }
        Ok(out)
    }

    fn charge(&mut self, work: usize, name: Token) -> Result<(), Failure> {
        self.work += work;
        if self.work > MAX_WORK { Err(too_much(name)) } else { Ok(()) }
    }
}

fn too_much(name: Token) -> Failure {
    Diagnostic::error(Code::SourceTooLong, "the macros expand to too much")
        .primary(sksl_syntax::Span::at(name.at), "the limit is reached in this use")
        .note(format!(
            "expansion may copy {MAX_WORK} tokens and bytes, and nest {MAX_NESTING} arguments deep"
        ))
        .help("write the macros that are used most as functions")
        .into()
}
