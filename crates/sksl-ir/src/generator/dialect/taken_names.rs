//! Declarations whose name is now a built-in's or a type's.
//!
//! Invariant: such a declaration gets one error and still takes effect, so its uses get none of their own.

use sksl_syntax::ast::Ident;
use sksl_syntax::{Construct, Diagnostic, Name};

use crate::generator::IrGenerator;
use crate::symbols::Symbol;

impl<'a> IrGenerator<'a, '_> {
    /// Reports that the declaration of `ident` takes a built-in name.
    #[cold]
    pub(in crate::generator) fn refuse_taken_name(&mut self, ident: Ident, error: Diagnostic) {
        const ADVICE: &str = "choose another name";
        let meaning = self.lookup(ident.name);
        if !self.unit.refused_declarations.insert(ident.span) {
            return;
        }
        let error = if self.unit.hidden_builtins.contains_key(&ident.name) {
            error.help(ADVICE)
        } else if let Some(Symbol::Variable(_)) = meaning {
            error.help("remove the declaration: the variable needs none")
        } else {
            let is_type = matches!(meaning, Some(Symbol::Type(_)));
            error.portable(Construct::TakenName { name: ident.span, is_type }, Some(ADVICE))
        };
        self.unit.hidden_builtins.entry(ident.name).or_insert(meaning);
        self.report(error);
    }

    /// The built-in meaning that a refused declaration of `name` has hidden.
    #[inline]
    pub(in crate::generator) fn hidden_builtin(&self, name: Name) -> Option<Symbol<'a>> {
        let hidden = &self.unit.hidden_builtins;
        if hidden.is_empty() { None } else { *hidden.get(&name)? }
    }
}
