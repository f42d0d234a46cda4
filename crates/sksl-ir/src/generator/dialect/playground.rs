//! Shaders from GLSL playgrounds: `mainImage`, and uniforms that nobody declares.
//!
//! Invariant: all of that gets one error together.

use sksl_syntax::ast::{Ident, Item};
use sksl_syntax::{Code, Construct, Diagnostic, Flags, Name, Reported};

use crate::generator::IrGenerator;
use crate::symbols::Symbol;
use crate::{Kind, playground};

impl IrGenerator<'_, '_> {
    /// Refuses a program that has a playground's entry point in place of `main`.
    pub(in crate::generator) fn refuse_playground(&mut self) {
        let Some(name) = self.unit.names.find("mainImage") else { return };
        let mut functions = self.unit.items.iter().filter_map(Item::as_function);
        let Some(entry) = functions.find(|entry| entry.name.name == name && entry.body.is_some()) else {
            return;
        };
        let is_entry = matches!(entry.parameters, [color, _] if color.modifiers.flags.contains(Flags::OUT));
        if is_entry
            && matches!(self.kind(), Kind::Shader | Kind::Fragment)
            && self.unit.names.find("main").is_none()
        {
            let error = Diagnostic::error(Code::InvalidMain, "the entry point must be `main`, not `mainImage`")
                .primary(entry.name.span, "only a GLSL playground calls this")
                .note("Skia calls `half4 main(float2 coords)` with y pointing down, and declares no uniforms for you");
            self.unit.playground = Some(self.report(error.portable(Construct::MainImage, None)));
        }
    }

    /// Reports the undeclared `ident`, if a playground would have declared it.
    #[cold]
    pub(in crate::generator) fn implied_uniform(&mut self, ident: Ident) -> Option<Reported> {
        let name = self.text(ident);
        let declaration =
            playground::implied_declaration(name, self.kind()).filter(|_| !self.has_global(ident.name))?;
        let reported = self.unit.playground.unwrap_or_else(|| {
            let error = Diagnostic::error(Code::UnknownName, format!("unknown name `{name}`"))
                .primary(ident.span, "not declared")
                .note("GLSL playgrounds declare this uniform for you; with Skia, the app must set it");
            self.report(error.portable(Construct::ImpliedUniform, Some(&format!("declare `{declaration}`"))))
        });
        self.unit.playground = Some(reported);
        self.unit.symbols.set_builtin(ident.name, Some(Symbol::Poison(reported)));
        Some(reported)
    }

    fn has_global(&self, name: Name) -> bool {
        self.unit.items.iter().any(|item| match item {
            Item::Variables(variables) => variables.declares(name),
            Item::Block(block) => {
                block.declarators.is_empty() && block.fields.iter().any(|group| group.declares(name))
            }
            Item::Version(..)
            | Item::Extension(_)
            | Item::Modifiers(_)
            | Item::Function(_)
            | Item::Struct(_) => false,
        })
    }
}
