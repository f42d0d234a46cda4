//! The overloads of the call that is being written.

use std::ops::Range;

use sksl_ir::catalogue::{self, Header};
use sksl_ir::{Declaration, DeclarationKind, Intrinsic, Kind, Meaning, Overload, Profile, Ty};
use sksl_syntax::PieceKind;

use super::docs;
use super::program::{At, Queries};

/// The method of arrays in the Vulkan extension.
pub(super) const LENGTH: &str = "int length()";

/// One way to call something.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    /// The header.
    pub label: String,
    /// The bytes of the label that each parameter has.
    pub parameters: Vec<Range<usize>>,
    /// Its documentation, as Markdown.
    pub docs: Option<String>,
}

/// The ways to call something, and where the cursor is in that call.
#[derive(Clone, Debug, PartialEq)]
pub struct SignatureHelp {
    /// At least one.
    pub signatures: Vec<Signature>,
    /// The number of the one that fits best.
    pub active: usize,
    /// The number of the argument at the cursor.
    pub argument: usize,
}

fn signature(start: String, parameters: impl Iterator<Item = String>, docs: Option<String>) -> Signature {
    let (mut label, mut ranges) = (start + "(", Vec::new());
    for parameter in parameters {
        label += if ranges.is_empty() { "" } else { ", " };
        ranges.push(label.len()..label.len() + parameter.len());
        label += &parameter;
    }
    Signature { label: label + ")", parameters: ranges, docs }
}

pub(super) fn of_builtin(name: &str, header: &Header) -> Signature {
    let (names, docs) = (docs::parameter_names(name, header.parameters.len()), docs::builtin(name));
    let named = header.parameters.iter().enumerate().map(|(at, ty)| {
        match names.get(at).map(|written| written.split_once(' ').unwrap_or(("", written))) {
            Some((modifier, name)) => format!("{modifier} {ty} {name}").trim_start().to_owned(),
            None => ty.clone(),
        }
    });
    signature(format!("{} {name}", header.returns), named, docs)
}

pub(super) fn header_of(overload: &Overload) -> Header {
    let (returns, mut parameters) = match overload {
        Overload::Declared(function) => (function.returns, function.parameter_types().collect()),
        Overload::Intrinsic(_, returns, parameters) => (*returns, parameters.clone()),
    };
    // To the compiler, the child is one more argument.
    if matches!(overload, Overload::Intrinsic(Intrinsic::Eval, ..)) {
        parameters.pop();
    }
    Header { returns: returns.to_string(), parameters: parameters.iter().map(ToString::to_string).collect() }
}

/// That of the `eval` of a `child`.
pub(super) fn eval_header(child: Ty) -> Option<Header> {
    // To the compiler, the child is the last argument.
    let mut all = catalogue::headers(Intrinsic::Eval.name(), Profile::widest(Kind::Shader)).into_iter();
    all.find_map(|mut header| (header.parameters.pop()? == child.to_string()).then_some(header))
}

/// Whether the type `ty` is one that the text `family` stands for, `half` being taken for `float`.
fn is_member(ty: &str, family: &str) -> bool {
    let (ty, family) = (ty.replace("half", "float"), family.replace("half", "float"));
    match family.split_once('N') {
        Some((stem, rest)) => ty.starts_with(stem) && ty[stem.len()..].contains('x') == rest.contains('x'),
        None => ty == family,
    }
}

impl Queries<'_> {
    /// The signatures of the innermost call around `at`.
    pub fn signature_help(&self, at: At) -> Option<SignatureHelp> {
        let (callee, argument) = self.call_around(self.offset(at)?)?;
        let word = self.tokens[callee];
        let (meaning, overload) = (self.meaning(callee), self.index.overload(word.span));
        let mut signatures = self.builtin_signatures(callee, self.view.profile);
        let builtin = overload.filter(|_| matches!(meaning, Some(Meaning::Builtin(_)))).map(header_of);
        let mut active = builtin.and_then(|chosen| {
            let fits = |header: &Header| {
                let mut pairs = chosen.parameters.iter().zip(&header.parameters);
                header.parameters.len() == chosen.parameters.len()
                    && pairs.all(|(ty, family)| is_member(ty, family))
            };
            // Of `mix(floatN, floatN, floatN)` and `mix(floatN, floatN, float)`, the later is the narrower.
            self.builtin_headers(callee, self.view.profile).iter().rposition(fits)
        });
        let is_offered = |own: &&Declaration| {
            own.name == word.text
                && own.first == own.id
                && matches!(own.kind, DeclarationKind::Function | DeclarationKind::Record)
        };
        for own in self.index.declarations.iter().filter(is_offered).take(64) {
            if overload.is_some() && meaning == Some(Meaning::Declared(own.id)) {
                active = Some(signatures.len());
            }
            signatures.push(self.own_signature(own));
        }
        let has_room = |number: &usize| signatures[*number].parameters.len() > argument;
        let active = active.filter(has_room).or((0..signatures.len()).find(has_room)).unwrap_or(0);
        (!signatures.is_empty()).then_some(SignatureHelp { signatures, active, argument })
    }

    /// The number of the word that the innermost call around `offset` calls, and of the argument there.
    fn call_around(&self, offset: u32) -> Option<(usize, usize)> {
        let mut end = self.index.tokens_before(offset);
        loop {
            let (open, commas) = self.open_parenthesis(end)?;
            let before = open.checked_sub(1)?;
            let word = self.tokens[before];
            if word.kind == PieceKind::Word
                && !self.is_keyword(before)
                && self.index.declared_at(word.span).is_none()
            {
                return Some((before, commas));
            }
            end = open;
        }
    }

    /// That of a function, or of a struct's constructor.
    fn own_signature(&self, callee: &Declaration) -> Signature {
        let is_function = callee.kind == DeclarationKind::Function;
        let start =
            self.one_line(if is_function { callee.head.before().to(callee.span) } else { callee.span });
        let parameters =
            self.index.children(callee.id).take_while(|child| child.kind != DeclarationKind::Variable);
        signature(start, parameters.map(|parameter| self.summary(parameter)), self.doc_comment(callee))
    }

    fn builtin_headers(&self, callee: usize, profile: Profile) -> Vec<Header> {
        let name = self.tokens[callee].text;
        match self.token(callee.wrapping_sub(1)) {
            "." => Vec::from_iter(
                self.index.receiver(callee - 1).filter(|_| name == "eval").and_then(eval_header),
            ),
            _ => catalogue::headers(name, profile),
        }
    }

    /// Those of the built-in function, method or vector type that the word number `callee` names.
    pub(super) fn builtin_signatures(&self, callee: usize, profile: Profile) -> Vec<Signature> {
        let name = self.tokens[callee].text;
        let Some(shape) = catalogue::basic_type(name).and_then(Ty::shape) else {
            let headers = self.builtin_headers(callee, profile);
            return headers.iter().map(|header| of_builtin(name, header)).collect();
        };
        let (ty, scalar) = (shape.ty(), Ty::scalar(shape.scalar));
        let part = |at: u32| match shape.is_matrix() {
            true => format!("{} column{at}", ty.part(0)),
            false => format!("{scalar} {}", &"xyzw"[at as usize..=at as usize]),
        };
        let whole = if shape.is_matrix() {
            "diagonal"
        } else if shape.is_vector() {
            "all"
        } else {
            "value"
        };
        let forms = [Vec::from_iter((0..ty.part_count()).map(part)), vec![format!("{scalar} {whole}")]];
        let forms = forms.into_iter().filter(|parameters| !parameters.is_empty());
        forms.map(|form| signature(name.to_owned(), form.into_iter(), docs::builtin(name))).collect()
    }
}
