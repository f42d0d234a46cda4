//! Refuses the modifiers that a declaration cannot have.

use sksl_syntax::ast::Modifiers;
use sksl_syntax::edits::modifier_removals;
use sksl_syntax::{Code, Diagnostic, Flags};

use crate::generator::IrGenerator;

pub(super) const GLOBAL: &str = "this global";

impl IrGenerator<'_, '_> {
    /// Refuses the modifiers outside `permitted`, on something described as `place`, and returns the rest.
    pub(super) fn permit_flags(&mut self, modifiers: &Modifiers, permitted: Flags, place: &str) -> Flags {
        let refused = modifiers.flags - permitted;
        if !refused.is_empty() {
            let message = format!("`{}` is not allowed on {place}", refused.text());
            let mut error =
                Diagnostic::error(Code::InvalidModifier, message).primary(modifiers.span, "not allowed here");
            let edits = modifier_removals(self.unit.source, modifiers.span, refused);
            error = match refused {
                Flags::UNIFORM => error.help("declare the uniform outside any function or struct"),
                Flags::IN if place == GLOBAL => error.help("for a value that the app sets, write `uniform`"),
                _ if edits.is_empty() => error.help("remove it"),
                _ => error.suggest(format!("remove `{}`", refused.text()), edits),
            };
            let stage_flags = Flags::IN | Flags::OUT | Flags::FLAT | Flags::NOPERSPECTIVE | Flags::WORKGROUP;
            if place == GLOBAL && stage_flags.contains(refused) {
                error = error.note(format!("this is {}", self.kind().describe())).kind_dependent();
            }
            self.report(error);
        }
        modifiers.flags & permitted
    }
}
