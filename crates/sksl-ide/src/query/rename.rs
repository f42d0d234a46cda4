//! Renaming.
//!
//! Invariant: a rename never changes what a program means. The renamed text is checked anew, and there every
//! name must mean the declaration that it meant, and no error may be new. Names that mean something to the
//! host are neither given up nor taken.

use sksl_ir::{Declaration, DeclarationKind, Meaning, catalogue};
use sksl_syntax::{Flags, PieceKind, Span, scan};

use super::program::{At, Place, Queries, inspect};

impl<'a> Queries<'a> {
    /// The word at `at`, or why it cannot be renamed.
    pub fn renamable(&self, at: At) -> Result<Place, String> {
        let (word, _) = self.to_rename(at)?;
        self.place(self.tokens[word].span).ok_or_else(|| "a define has replaced this text".to_owned())
    }

    /// The places at which to write `new` for the name at `at`, or why that would change the program.
    pub fn rename(&self, at: At, new: &str) -> Result<Vec<Place>, String> {
        let (word, declaration) = self.to_rename(at)?;
        let (old, renamed) = (declaration.name, Vec::from_iter(self.same_as(word)));
        if new != old {
            check_spelling(new)?;
            self.check_not_special(declaration, new)?;
            self.check_no_use_is_hidden(declaration)?;
            let text = self.replaced(&renamed, new);
            if self.is_taken_beside(declaration, new) || !self.means_the_same(&text) {
                return Err(format!("`{new}` would collide with another `{new}`"));
            }
            self.check_no_new_error(&text)?;
        }
        let places = renamed.into_iter().map(|span| self.place(span)).collect::<Option<_>>();
        places.ok_or_else(|| format!("the value of a define uses `{old}`"))
    }

    /// The number of the word at `at` and its declaration, if that may lose its name.
    fn to_rename(&self, at: At) -> Result<(usize, &'a Declaration<'a>), String> {
        let word = self.offset(at).and_then(|offset| self.word_at(offset)).ok_or("there is no name here")?;
        let name = self.token(word);
        match self.meaning(word) {
            Some(Meaning::Declared(id)) => {
                let declaration = self.index.declaration(id);
                self.check_not_special(declaration, name).map(|()| (word, declaration))
            }
            None if !self.is_keyword(word) => Err(format!("`{name}` is not declared")),
            Some(Meaning::Builtin(_)) | None => Err(format!("`{name}` belongs to the language")),
        }
    }

    /// Refuses a `name` under which something outside the text would know `declaration`.
    fn check_not_special(&self, declaration: &Declaration, name: &str) -> Result<(), String> {
        let is_mesh = self.view.profile.kind().is_mesh();
        let parent = declaration.parent.map(|parent| self.index.declaration(parent).name);
        let is_known_to_skia = match declaration.kind {
            DeclarationKind::Function => name == "main",
            DeclarationKind::Record => is_mesh && matches!(name, "Varyings" | "Attributes"),
            DeclarationKind::Field => {
                name.starts_with("sk_") || is_mesh && parent == Some("Varyings") && name == "position"
            }
            DeclarationKind::Variable | DeclarationKind::Parameter => false,
        };
        if is_known_to_skia || declaration.is_global && name.starts_with("sk_") {
            Err(format!("Skia knows `{name}` by that name"))
        } else if self.is_shared_with_partner(declaration, name) {
            Err(format!("the other program of this mesh has `{name}` too"))
        } else if self.is_set_by_define(declaration, name) {
            Err(format!("`skslc.toml` defines `{name}` by that name"))
        } else {
            Ok(())
        }
    }

    /// The name of the file that has `declaration`, if that is a uniform or a varying, which a mesh pairs by name.
    fn file_of_paired(&self, declaration: &Declaration) -> Option<&str> {
        let is_varying =
            declaration.parent.is_some_and(|parent| self.index.declaration(parent).name == "Varyings");
        let is_paired = is_varying || declaration.flags.contains(Flags::UNIFORM);
        is_paired.then(|| &*self.view.map.file_at(declaration.span.start).name)
    }

    /// Whether `name` would pair `declaration` with one that the mesh's other program has from another file, or
    /// uses without declaring it.
    fn is_shared_with_partner(&self, declaration: &Declaration, name: &str) -> bool {
        let Some(file) = self.file_of_paired(declaration) else { return false };
        let Some((text, options)) = sksl_driver::partner_of(self.view.profile.kind(), &self.settings) else {
            return false;
        };
        inspect(text, &options, |partner| {
            let is_from_elsewhere = |at: usize| match partner.meaning(at) {
                Some(Meaning::Declared(id)) => {
                    partner.file_of_paired(partner.index.declaration(id)).is_some_and(|theirs| theirs != file)
                }
                Some(Meaning::Builtin(_)) => false,
                None => !partner.is_keyword(at),
            };
            (0..partner.tokens.len()).any(|at| partner.token(at) == name && is_from_elsewhere(at))
        })
    }

    /// Whether a define would set `declaration`, if that were called `name`.
    fn is_set_by_define(&self, declaration: &Declaration, name: &str) -> bool {
        let is_constant = declaration.is_global && declaration.flags.contains(Flags::CONST);
        is_constant && self.settings.defines.iter().any(|define| define.name == name)
    }

    /// The constants that defines set, as the files have them: with the initializers that the checker never sees.
    fn replaced_code(&self) -> impl Iterator<Item = &str> {
        let set =
            self.index.declarations.iter().filter(|constant| self.is_set_by_define(constant, constant.name));
        set.map(|constant| self.view.map.locate(Span { end: constant.whole.end, ..constant.span }).text())
    }

    /// Refuses a name that may also stand where the index cannot tell what it means.
    fn check_no_use_is_hidden(&self, declaration: &Declaration) -> Result<(), String> {
        let (name, is_field) = (declaration.name, declaration.kind == DeclarationKind::Field);
        let is_unknown_member =
            |at: usize| self.token(at) == name && self.token(at - 1) == "." && self.meaning(at).is_none();
        let mut replaced = self.replaced_code().flat_map(|code| scan(code, 0));
        if is_field && (1..self.tokens.len()).any(is_unknown_member) {
            Err(format!("an error hides whose `{name}` some code means; mend that first"))
        } else if (is_field || declaration.is_global) && replaced.any(|token| token.text == name) {
            Err(format!("a define replaces code that uses `{name}`"))
        } else {
            Ok(())
        }
    }

    /// The text with `new` at each of `spans`, which are in order.
    fn replaced(&self, spans: &[Span], new: &str) -> String {
        let (mut text, mut done) = (String::new(), 0);
        for span in spans {
            text.extend([&self.text[done..span.start as usize], new]);
            done = span.end as usize;
        }
        text + &self.text[done..]
    }

    /// Whether a global would share its name with another or a built-in, or a parameter with another. That need
    /// be no error and may change no call today, but would make one an overload of the other, or hide it.
    fn is_taken_beside(&self, declaration: &Declaration, new: &str) -> bool {
        let is_parameter = |other: &Declaration| other.kind == DeclarationKind::Parameter;
        let is_beside = |other: &Declaration| {
            declaration.is_global && other.is_global
                || is_parameter(declaration) && is_parameter(other) && other.parent == declaration.parent
        };
        declaration.is_global && catalogue::is_function(new, self.view.profile)
            || self.index.declarations.iter().any(|other| other.name == new && is_beside(other))
    }

    /// Whether each known name means in `text`, which differs only in names, what it does here.
    fn means_the_same(&self, text: &str) -> bool {
        inspect(text, &sksl::Options::new().kind(self.view.kind), |renamed| {
            let is_kept = |at: usize| self.meaning(at).is_none_or(|old| renamed.meaning(at) == Some(old));
            renamed.tokens.len() == self.tokens.len() && (0..self.tokens.len()).all(is_kept)
        })
    }

    /// Refuses a `text` that has more errors of some code than this one.
    fn check_no_new_error(&self, text: &str) -> Result<(), String> {
        let options = sksl::Options::new().kind(self.view.kind).allow(sksl::Lint::WARNINGS);
        let mut errors = sksl::check(text, &options);
        errors.retain(|found| found.severity() == sksl::Severity::Error);
        if !errors.is_empty() {
            for old in sksl::check(self.text, &options) {
                errors.iter().position(|new| new.code() == old.code()).map(|at| errors.remove(at));
            }
        }
        errors.first().map_or(Ok(()), |error| Err(format!("that would be an error: {}", error.message())))
    }
}

/// Refuses a name that nothing may take.
fn check_spelling(name: &str) -> Result<(), String> {
    let is_reserved = sksl_syntax::is_keyword(name)
        || catalogue::is_type(name)
        // A file that has this word anywhere is no library.
        || name == "main"
        || ["gl_", "sk_", "$"].iter().any(|prefix| name.starts_with(prefix));
    if !scan(name, 0).next().is_some_and(|token| token.kind == PieceKind::Word && token.text == name) {
        Err("a name is made of ASCII letters, digits and `_`, and starts with no digit".to_owned())
    } else if is_reserved {
        Err(format!("`{name}` is reserved"))
    } else {
        Ok(())
    }
}
