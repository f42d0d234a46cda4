//! What each word means.

use sksl_ir::{Overload, Ty, catalogue};
use sksl_syntax::Span;

use super::{Class, Queries};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// By the number of its first definition.
    Declared(usize),
    Builtin(Class),
    Keyword,
    Unknown,
}

impl<'a> Queries<'a> {
    /// What the word number `at` means.
    pub(super) fn meaning(&self, at: usize) -> Meaning {
        let (word, all) = (self.tokens[at], &self.definitions.all);
        let declared = |number: usize| Meaning::Declared(all[number].first);
        if let Some(number) = self.definitions.at(word.span) {
            return declared(number);
        }
        let before = self.token(at.wrapping_sub(1));
        if before == "." {
            return self.member(at);
        }
        if before == "#"
            || sksl_syntax::is_keyword(word.text) && self.definitions.named(word.text).is_empty()
            || self.is_qualifier(at)
        {
            return Meaning::Keyword;
        }
        match self.overloads.get(&word.span) {
            Some(Overload::Declared(function)) if !function.is_builtin => {
                let is_it = |&&it: &&usize| all[it].function.is_some_and(|it| it.header == function.span);
                return self
                    .definitions
                    .named(word.text)
                    .iter()
                    .find(is_it)
                    .map_or(Meaning::Unknown, |&it| declared(it));
            }
            Some(_) => return Meaning::Builtin(Class::Function),
            None => {}
        }
        // A function that is declared too late is still what the author means.
        let later = || self.definitions.named(word.text).iter().copied().find(|&it| all[it].parent.is_none());
        match self.definitions.visible(word.text, word.span.start).next() {
            Some(number) => declared(number),
            None => self
                .builtin_class(word.text)
                .map(Meaning::Builtin)
                .or_else(|| later().map(declared))
                .unwrap_or(Meaning::Unknown),
        }
    }

    fn builtin_class(&self, name: &str) -> Option<Class> {
        let kind = self.view.checked_as;
        if name == "sk_Caps" || catalogue::variables(kind).any(|it| it.name() == name) {
            Some(Class::Variable)
        } else if catalogue::is_type(name) {
            Some(Class::Type)
        } else {
            catalogue::is_function(name, kind).then_some(Class::Function)
        }
    }

    fn member(&self, at: usize) -> Meaning {
        let name = self.tokens[at].text;
        let Some(ty) = self.receiver(at - 1) else {
            let is_capability =
                self.token(at.wrapping_sub(2)) == "sk_Caps" && catalogue::capabilities().any(|it| it == name);
            return if is_capability { Meaning::Builtin(Class::Field) } else { Meaning::Unknown };
        };
        match ty.fields().iter().find(|field| field.name == name) {
            Some(field) => {
                self.definitions.at(field.span).map_or(Meaning::Builtin(Class::Field), Meaning::Declared)
            }
            None if ty.shape().is_some() => Meaning::Builtin(Class::Field),
            None if name == "eval" && ty.as_opaque().is_some_and(|it| it.is_child()) => {
                Meaning::Builtin(Class::Method)
            }
            None => Meaning::Unknown,
        }
    }

    /// The type of what stands before the `.` that is token number `dot`.
    pub(super) fn receiver(&self, dot: usize) -> Option<Ty<'a>> {
        let (mut first, mut path) = (dot.checked_sub(1)?, Vec::new());
        let checked = |end: Span| Some(self.expressions.get(self.definitions.receivers.get(&end.end)?)?.ty);
        // In text that the parser has skipped, a chain of fields can still be followed.
        let root = loop {
            match checked(self.tokens[first].span) {
                Some(ty) => break ty,
                None if self.token(first.wrapping_sub(1)) == "." && path.len() < 16 => {
                    path.push(self.tokens[first].text)
                }
                None => {
                    let number = self
                        .definitions
                        .visible(self.tokens[first].text, self.tokens[first].span.start)
                        .next()?;
                    break self.variables.get(&self.definitions.all[number].span)?.ty;
                }
            }
            first = first.checked_sub(2)?;
        };
        path.into_iter()
            .rev()
            .try_fold(root, |ty, name| Some(ty.fields().iter().find(|it| it.name == name)?.ty))
    }
}
