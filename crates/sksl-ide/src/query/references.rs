//! Where a name is declared and used, and renaming it.
//!
//! Invariant: a rename is allowed only if, afterwards, every word of the program means what it did before.

use rustc_hash::FxHashSet;
use sksl_ir::Overload;
use sksl_syntax::ast::{Expr, ExprKind};
use sksl_syntax::{Flags, PieceKind, Span, scan};

use super::resolve::Meaning;
use super::{At, Class, Place, Queries, inspect};

/// One place of a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// The name's bytes.
    pub place: Place,
    /// Whether it is declared here.
    pub is_declaration: bool,
    /// Whether it is assigned here, or passed to be.
    pub is_write: bool,
}

impl Queries<'_> {
    /// The number of the word at `at`, and what it means.
    fn meaning_at(&self, at: At) -> Option<(usize, Meaning)> {
        let word = self.word_at(self.offset(at)?)?;
        Some((word, self.meaning(word)))
    }

    /// Where the name at `at` is declared; for a function, where its body is.
    pub fn definition(&self, at: At) -> Option<Place> {
        let (word, Meaning::Declared(first)) = self.meaning_at(at)? else { return None };
        let all = &self.definitions.all;
        let same = self
            .definitions
            .named(self.tokens[word].text)
            .iter()
            .map(|&it| &all[it])
            .rfind(|it| it.first == first);
        self.place(same?.span)
    }

    /// The numbers of the words that mean the same as the word number `word`.
    fn same_as(&self, word: usize, meaning: Meaning) -> impl Iterator<Item = usize> {
        (0..self.tokens.len())
            .filter(move |&it| self.tokens[it].text == self.tokens[word].text && self.meaning(it) == meaning)
    }

    /// Every place, in all of this program's files, of the name at `at`.
    pub fn references(&self, at: At) -> Vec<Reference> {
        let Some((word, meaning @ (Meaning::Declared(_) | Meaning::Builtin(_)))) = self.meaning_at(at) else {
            return Vec::new();
        };
        let written = self.written();
        let reference = |it: usize| {
            let span = self.tokens[it].span;
            Some(Reference {
                place: self.place(span)?,
                is_declaration: self.definitions.at(span).is_some(),
                is_write: written.contains(&span.end),
            })
        };
        self.same_as(word, meaning).filter_map(reference).collect()
    }

    /// The ends of the variables and fields that are written to.
    fn written(&self) -> FxHashSet<u32> {
        let mut ends = FxHashSet::default();
        let mut note = |mut target: &Expr| loop {
            ends.insert(target.span.end);
            match target.kind {
                ExprKind::Member(base, _) | ExprKind::Index(base, _) => target = base,
                _ => break,
            }
        };
        for expr in &self.definitions.expressions {
            match expr.kind {
                ExprKind::Assign(_, target, _) => note(target),
                ExprKind::Unary(op, target) if op.step().is_some() => note(target),
                ExprKind::Call(callee, arguments) => match self.overloads.get(&callee.span) {
                    Some(Overload::Declared(function)) => {
                        let pairs = function.parameters.iter().zip(*arguments);
                        pairs.filter(|(it, _)| it.flags.contains(Flags::OUT)).for_each(|(_, it)| note(it));
                    }
                    Some(Overload::Intrinsic(it, ..)) if it.has_out_parameter() => {
                        arguments.last().into_iter().for_each(|it| note(it))
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        ends
    }

    /// The word at `at`, or why it cannot be renamed.
    pub fn renamable(&self, at: At) -> Result<Place, String> {
        let (word, meaning) = self.meaning_at(at).ok_or("there is no name here")?;
        let word = self.tokens[word];
        match meaning {
            Meaning::Declared(it)
                if word.text == "main" && self.definitions.all[it].class == Class::Function =>
            {
                Err("the host calls `main` by that name".to_owned())
            }
            Meaning::Declared(it)
                if self.view.checked_as.is_mesh()
                    && matches!(word.text, "Varyings" | "Attributes")
                    && self.definitions.all[it].class == Class::Struct =>
            {
                Err(format!("Skia knows `{}` by that name", word.text))
            }
            Meaning::Declared(it) if self.is_set_by_define(it) => {
                Err(format!("`skslc.toml` defines `{}` by that name", word.text))
            }
            Meaning::Declared(_) => {
                self.place(word.span).ok_or_else(|| "a define has replaced this text".to_owned())
            }
            Meaning::Unknown => Err(format!("`{}` is not declared", word.text)),
            _ => Err(format!("`{}` belongs to the language", word.text)),
        }
    }

    fn is_set_by_define(&self, definition: usize) -> bool {
        let it = &self.definitions.all[definition];
        it.class == Class::Constant && self.place(Span { start: it.whole.end - 1, ..it.whole }).is_none()
    }

    /// The places at which to write `new` for the name at `at`, or why that would change the program.
    pub fn rename(&self, at: At, new: &str) -> Result<Vec<Place>, String> {
        self.renamable(at)?;
        let (word, meaning) = self.meaning_at(at).ok_or("there is no name here")?;
        let (old, renamed) = (self.tokens[word].text, Vec::from_iter(self.same_as(word, meaning)));
        if !scan(new, 0).next().is_some_and(|it| it.kind == PieceKind::Word && it.text == new) {
            return Err("a name is made of ASCII letters, digits \
                and `_`, and starts with no digit"
                .to_owned());
        }
        if sksl_syntax::is_keyword(new)
            || sksl_ir::catalogue::is_type(new)
            || ["gl_", "sk_", "$"].iter().any(|it| new.starts_with(it))
        {
            return Err(format!("`{new}` is reserved"));
        }
        let is_field =
            matches!(meaning, Meaning::Declared(it) if self.definitions.all[it].class == Class::Field);
        if is_field && self.same_as(word, Meaning::Unknown).any(|it| self.token(it.wrapping_sub(1)) == ".") {
            return Err(format!("an error hides whose `{old}` some code means; mend that first"));
        }
        let (mut text, mut done) = (String::new(), 0);
        for span in renamed.iter().map(|&it| self.tokens[it].span) {
            text.extend([&self.text[done..span.start as usize], new]);
            done = span.end as usize;
        }
        text += &self.text[done..];
        if new != old && (self.is_taken_beside(meaning, new) || !self.means_the_same(&text, [old, new])) {
            return Err(format!("`{new}` would collide with another `{new}`"));
        }
        let places = renamed.iter().map(|&it| self.place(self.tokens[it].span)).collect::<Option<_>>();
        places.ok_or_else(|| format!("the value of a define uses `{old}`"))
    }

    /// Whether a global would take the name of another global or a built-in, even as an overload.
    fn is_taken_beside(&self, meaning: Meaning, new: &str) -> bool {
        let is_global = |number: usize| {
            self.definitions.all[number].scope.is_some_and(|it| it.end == u32::MAX)
                && self.definitions.all[number].parent.is_none()
        };
        matches!(meaning, Meaning::Declared(it) if is_global(it))
            && (new == "main"
                || self.definitions.named(new).iter().any(|&it| is_global(it))
                || sksl_ir::catalogue::is_function(new, self.view.checked_as))
    }

    /// Whether in `text`, which has the same tokens, the `names` mean what they do here, and nothing is declared twice.
    fn means_the_same(&self, text: &str, names: [&str; 2]) -> bool {
        let options = sksl::Options::new().kind(self.view.kind);
        let clashes = |text| {
            sksl::check(text, &options).iter().filter(|it| matches!(it.code(), "E0203" | "E0407")).count()
        };
        let same_words = |other: &Queries| {
            let mut affected = (0..self.tokens.len()).filter(|&it| names.contains(&self.tokens[it].text));
            other.tokens.len() == self.tokens.len()
                && affected
                    .all(|it| self.meaning(it) == other.meaning(it) || self.meaning(it) == Meaning::Unknown)
        };
        clashes(text) <= clashes(self.text) && inspect(text, &options, same_words)
    }
}
