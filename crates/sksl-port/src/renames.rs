//! Declarations whose name is now a reserved word, a built-in's or a type's.
//!
//! Invariant: a built-in's name is safe to change only if the checker knows what it means at every place.

use sksl_ir::{DeclarationKind, Index, Meaning};
use sksl_syntax::{Diagnostic, Flags, Occurrence, PieceKind, Span, is_reserved};

use crate::source::Source;

pub(crate) fn reserved_word(source: &Source, error: Diagnostic, name: Span) -> Diagnostic {
    let old = source.at(name);
    let new = source.invent(&format!("{old}_"));
    // Before another word, a modifier is still a modifier.
    let is_name =
        |word: &Occurrence| is_reserved(old) || word.after.is_none_or(|next| next.kind != PieceKind::Word);
    let edits = source.words.find(old).filter(is_name).map(|word| (word.span, new.clone()));
    error.safe_fix(format!("rename it to `{new}` everywhere"), edits)
}

/// Renames all that is declared with the name at `first` from there on. The built-in keeps its uses.
pub(crate) fn builtin(source: &Source, error: Diagnostic, first: Span, is_type: bool) -> Diagnostic {
    let old = source.at(first);
    let new = source.invent(&format!("{old}_"));
    let mut edits = Vec::new();
    let mut is_safe = true;
    for word in source.words.find(old).filter(|word| word.span.start >= first.start) {
        // After a `.`, the name of a type can only be a field's, which is refused too.
        let is_renamed = if word.is_member() {
            Some(is_type)
        } else {
            is_renamed(source.index(), word.span, first, is_type)
        };
        is_safe &= is_renamed.is_some();
        if is_renamed != Some(false) {
            edits.push((word.span, new.clone()));
        }
    }
    let is_uniform = source.index().declared_at(first).is_some_and(|own| own.flags.contains(Flags::UNIFORM));
    let host = if is_uniform { ", and in the app that sets it" } else { "" };
    error.fix(format!("rename it to `{new}` at every use{host}"), is_safe, edits)
}

/// Whether the bare name at `name` means a declaration that is renamed, if the checker knows.
fn is_renamed(index: &Index, name: Span, first: Span, is_type: bool) -> Option<bool> {
    Some(match index.meaning(name).filter(|_| !index.is_guess(name))? {
        Meaning::Builtin(_) => false,
        Meaning::Declared(id) => {
            let declaration = index.declaration(id);
            let is_member = declaration.kind == DeclarationKind::Field && !declaration.is_global;
            name == first || declaration.span.start >= first.start && (is_type || !is_member)
        }
    })
}
