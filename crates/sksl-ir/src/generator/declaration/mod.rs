//! Declarations, and the modifiers that they all share.

mod function;
mod layout;
mod main_function;
mod record;
mod type_name;
mod variable;

use sksl_syntax::ast::Modifiers;
use sksl_syntax::{Code, Diagnostic, Flags};

use super::IrGenerator;

impl IrGenerator<'_, '_> {
    /// Refuses the modifiers outside `permitted`, on something described as `place`, and returns the rest.
    fn permit_flags(&mut self, modifiers: &Modifiers, permitted: Flags, place: &str) -> Flags {
        let refused = modifiers.flags - permitted;
        if !refused.is_empty() {
            let message = format!("`{}` is not allowed on {place}", refused.text());
            let mut error =
                Diagnostic::error(Code::InvalidModifier, message).primary(modifiers.span, "not allowed here");
            let stage_flags = Flags::IN | Flags::OUT | Flags::FLAT | Flags::NOPERSPECTIVE | Flags::WORKGROUP;
            if place == variable::GLOBAL && stage_flags.contains(refused) {
                error = error.note(format!("this is {}", self.kind().describe())).kind_dependent();
            }
            self.report(error);
        }
        modifiers.flags & permitted
    }
}
