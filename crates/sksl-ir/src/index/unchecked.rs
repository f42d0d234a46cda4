//! The words that an error has kept from the checker, such as those that the parser skips.
//!
//! Invariant: a guess uses only the scopes and types that the checker has recorded, and replaces no finding.

use rustc_hash::FxHashMap;
use sksl_syntax::{Piece, PieceKind};

use super::findings::{Builtin, InScope, Index, Meaning};
use crate::{Profile, Ty, catalogue};

/// A meaning, and its type if it is a value.
type Guess<'a> = (Meaning, Option<Ty<'a>>);

/// Gives each word that has no meaning yet its likeliest, in a program of this `profile`.
pub(crate) fn guess_unchecked_words(index: &mut Index, profile: Profile) {
    let mut scopes = FxHashMap::<_, Vec<_>>::default();
    for &scope in &index.scopes {
        scopes.entry(index.declaration(scope.declaration).name).or_default().push(scope);
    }
    let mut next = 0;
    while let Some(&word) = index.tokens.get(next) {
        let at = next;
        next += 1 + syntax_after(&index.tokens[at..]);
        if word.kind != PieceKind::Word || index.meaning(word.span).is_some() {
            continue;
        }
        let guess = match at.checked_sub(1).filter(|&before| index.tokens[before].text == ".") {
            Some(dot) => guess_member(index, dot, word.text),
            None => guess_name(index, scopes.get(word.text).map_or(&[], Vec::as_slice), word, profile),
        };
        if let Some((meaning, ty)) = guess {
            index.meanings.insert(word.span, meaning);
            index.guesses.insert(word.span);
            index.types_by_end.extend(ty.map(|ty| (word.span.end, ty)));
        }
    }
}

/// How many tokens after the first belong to a directive or a layout, whose words are no names.
fn syntax_after(tokens: &[Piece]) -> usize {
    match tokens {
        [Piece { text: "#", .. }, Piece { text: "extension", .. }, ..] => 4,
        [Piece { text: "#", .. }, ..] => 1,
        [Piece { text: "layout", .. }, rest @ ..] => {
            rest.iter().take_while(|token| !matches!(token.text, ")" | ";" | "{" | "}")).count()
        }
        _ => 0,
    }
}

fn guess_member<'a>(index: &Index<'a>, dot: usize, name: &str) -> Option<Guess<'a>> {
    let ty = index.receiver(dot)?;
    let field = ty.fields().iter().position(|field| field.name == name);
    Some((index.member(ty, name, field)?, field.map(|field| ty.fields()[field].ty)))
}

/// `scopes` are those of the declarations that have the text of `word`.
fn guess_name<'a>(index: &Index<'a>, scopes: &[InScope], word: Piece, profile: Profile) -> Option<Guess<'a>> {
    let declared = |scope: &InScope| {
        let declaration = index.declaration(scope.declaration);
        (Meaning::Declared(declaration.first), declaration.ty)
    };
    let builtin = |builtin, ty| Some((Meaning::Builtin(builtin), ty));
    let variable = catalogue::variables(profile).find(|variable| variable.name() == word.text);
    if let Some(innermost) = scopes.iter().rfind(|scope| scope.covers(word.span.start)) {
        Some(declared(innermost))
    } else if variable.is_some() || word.text == "sk_Caps" {
        builtin(Builtin::Variable, variable.map(|variable| variable.ty()))
    } else if catalogue::is_type(word.text) {
        builtin(Builtin::Type, None)
    } else if catalogue::is_function(word.text, profile) {
        builtin(Builtin::Function, None)
    } else {
        // A global that is declared too late is still what the author means.
        scopes.iter().find(|scope| index.declaration(scope.declaration).is_global).map(declared)
    }
}
