//! The overloads of the call that is being written.

use std::ops::Range;

use sksl_ir::catalogue::{self, Header};
use sksl_ir::{Intrinsic, Opaque, Overload, Ty};
use sksl_syntax::PieceKind;

use super::definitions::Definition;
use super::resolve::Meaning;
use super::{At, Class, Queries, docs};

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
        match names.get(at).map(|it| it.split_once(' ').unwrap_or(("", it))) {
            Some((modifier, name)) => format!("{modifier} {ty} {name}").trim_start().to_owned(),
            None => ty.clone(),
        }
    });
    signature(format!("{} {name}", header.returns), named, docs)
}

pub(super) fn header_of(overload: &Overload) -> Header {
    let (returns, mut parameters) = match overload {
        Overload::Declared(it) => (it.returns, it.parameters.iter().map(|it| it.ty).collect()),
        Overload::Intrinsic(_, returns, parameters) => (*returns, parameters.clone()),
    };
    // To the compiler, the child is one more argument.
    parameters.truncate(
        parameters.len() - usize::from(matches!(overload, Overload::Intrinsic(Intrinsic::Eval, ..))),
    );
    Header { returns: returns.to_string(), parameters: parameters.iter().map(ToString::to_string).collect() }
}

/// That of the `eval` of a `child`.
pub(super) fn eval_header(child: Ty) -> Option<Header> {
    let parameters: &[&str] = match child.as_opaque()? {
        Opaque::Shader => &["float2"],
        Opaque::ColorFilter => &["half4"],
        Opaque::Blender => &["half4", "half4"],
        _ => return None,
    };
    Some(Header {
        returns: "half4".to_owned(),
        parameters: parameters.iter().map(|&it| it.to_owned()).collect(),
    })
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
        let offset = self.offset(at)?;
        let mut end = self.tokens.partition_point(|it| it.span.start < offset);
        let (callee, argument) = loop {
            let (open, commas) = self.open_parenthesis(end)?;
            match open
                .checked_sub(1)
                .filter(|&it| self.tokens[it].kind == PieceKind::Word && self.meaning(it) != Meaning::Keyword)
            {
                Some(callee) if self.definitions.at(self.tokens[callee].span).is_none() => {
                    break (callee, commas);
                }
                _ => end = open,
            }
        };
        let (word, meaning) = (self.tokens[callee], self.meaning(callee));
        let mut signatures = self.builtin_signatures(callee, self.is_strict);
        let chosen = self
            .overloads
            .get(&word.span)
            .map(|it| header_of(it))
            .filter(|_| matches!(meaning, Meaning::Builtin(_)));
        let mut active = chosen.and_then(|chosen| {
            let fits = |it: &Header| {
                it.parameters.len() == chosen.parameters.len()
                    && chosen.parameters.iter().zip(&it.parameters).all(|(ty, family)| is_member(ty, family))
            };
            let all = self.builtin_headers(callee, self.is_strict);
            // Of `mix(floatN, floatN, floatN)` and `mix(floatN, floatN, float)`, the later is the narrower.
            all.iter().rposition(fits)
        });
        let own =
            self.definitions.named(word.text).iter().filter(|&&it| self.definitions.all[it].first == it);
        for &number in own.take(64) {
            let Some(signature) = self.own_signature(number) else { continue };
            active = active
                .or((meaning == Meaning::Declared(number) && self.overloads.contains_key(&word.span))
                    .then_some(signatures.len()));
            signatures.push(signature);
        }
        let has_room = |it: &usize| signatures[*it].parameters.len() > argument;
        let active = active.filter(has_room).or((0..signatures.len()).find(has_room)).unwrap_or(0);
        (!signatures.is_empty()).then_some(SignatureHelp { signatures, active, argument })
    }

    fn own_signature(&self, number: usize) -> Option<Signature> {
        let it: &Definition = &self.definitions.all[number];
        let (start, parameters): (_, Vec<_>) = match it.function {
            Some(function) => (
                self.one_line(it.head.before().to(it.span)),
                function.parameters.iter().map(|it| self.one_line(it.span)).collect(),
            ),
            None if it.class == Class::Struct => {
                let fields = self.definitions.all[number + 1..]
                    .iter()
                    .take_while(|field| field.parent == Some(number));
                (it.name.to_owned(), fields.map(|field| self.declaration(field)).collect())
            }
            None => return None,
        };
        Some(signature(start, parameters.into_iter(), self.doc_comment(it)))
    }

    fn builtin_headers(&self, callee: usize, is_strict: bool) -> Vec<Header> {
        let name = self.tokens[callee].text;
        match self.token(callee.wrapping_sub(1)) {
            "." => Vec::from_iter(self.receiver(callee - 1).filter(|_| name == "eval").and_then(eval_header)),
            _ => catalogue::headers(name, self.view.checked_as, is_strict),
        }
    }

    /// Those of the built-in function, method or vector type that the word number `callee` names.
    pub(super) fn builtin_signatures(&self, callee: usize, is_strict: bool) -> Vec<Signature> {
        let name = self.tokens[callee].text;
        let Some(shape) = catalogue::basic_type(name).and_then(|it| it.shape()) else {
            return self.builtin_headers(callee, is_strict).iter().map(|it| of_builtin(name, it)).collect();
        };
        let (ty, scalar) = (shape.ty(), Ty::scalar(shape.scalar));
        let part = |at: u32| match shape.is_matrix() {
            true => format!("{} column{at}", ty.part(0)),
            false => format!("{scalar} {}", &"xyzw"[at as usize..=at as usize]),
        };
        let whole = format!(
            "{scalar} {}",
            if shape.is_matrix() {
                "diagonal"
            } else if shape.is_vector() {
                "all"
            } else {
                "value"
            }
        );
        let forms = [Vec::from_iter((0..ty.part_count()).map(part)), vec![whole]]
            .into_iter()
            .filter(|it| !it.is_empty());
        forms
            .map(|parameters| signature(name.to_owned(), parameters.into_iter(), docs::builtin(name)))
            .collect()
    }
}
