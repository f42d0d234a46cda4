//! Refuses the modifiers that a declaration cannot have.

use sksl_syntax::ast::Modifiers;
use sksl_syntax::edits::modifier_removals;
use sksl_syntax::{Code, Diagnostic, Flags, Span};

use crate::generator::IrGenerator;
use crate::{Checked, Feature};

pub(super) const GLOBAL: &str = "this global";

impl IrGenerator<'_, '_> {
    /// Refuses the modifiers outside `permitted`, on something described as `place`, and returns the rest.
    /// `precise` may stand anywhere, and holds for the whole program.
    pub(super) fn permit_flags(&mut self, modifiers: &Modifiers, permitted: Flags, place: &str) -> Flags {
        self.program.stage.is_precise |= modifiers.flags.contains(Flags::PRECISE);
        let refused = modifiers.flags - permitted - Flags::PRECISE;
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

    /// Refuses the `flags` at `span` if two exclude each other.
    pub(super) fn check_conflicts(&mut self, flags: Flags, span: Span) -> Checked<()> {
        const CONFLICTS: [Flags; 6] = [
            Flags::UNIFORM.union(Flags::IN),
            Flags::UNIFORM.union(Flags::BUFFER),
            Flags::ACCESS,
            Flags::SAMPLING,
            Flags::SMOOTH.union(Flags::FLAT),
            Flags::SMOOTH.union(Flags::NOPERSPECTIVE),
        ];
        // In GLSL, what can be neither read nor written can still be measured.
        let flags = if self.allows(Feature::VulkanDeclarations) { flags - Flags::ACCESS } else { flags };
        let Some(conflict) = CONFLICTS.into_iter().find(|&conflict| flags.contains(conflict)) else {
            return Ok(());
        };
        let message = format!("a variable cannot be `{}`", conflict.text());
        Err(self.advise(Code::InvalidModifier, message, span, "these exclude each other", "remove one"))
    }
}
