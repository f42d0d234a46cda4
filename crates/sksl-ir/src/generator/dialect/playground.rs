//! Shaders from GLSL playgrounds: `mainImage`, with y pointing up, and uniforms that nobody declares.

use sksl_syntax::ast::Item;
use sksl_syntax::edits::lines_like;
use sksl_syntax::{Code, Diagnostic, Flags, Name, Reported, Span};

use super::Edits;
use crate::Kind;
use crate::generator::IrGenerator;
use crate::symbols::Symbol;

/// The name, type and dimension of each implied uniform. A channel's type depends on the kind of program.
const IMPLIED: [(&str, &str, &str); 15] = [
    ("iResolution", "float3", ""),
    ("iTime", "float", ""),
    ("iGlobalTime", "float", ""),
    ("iTimeDelta", "float", ""),
    ("iFrame", "int", ""),
    ("iFrameRate", "float", ""),
    ("iMouse", "float4", ""),
    ("iDate", "float4", ""),
    ("iSampleRate", "float", ""),
    ("iChannelTime", "float", "[4]"),
    ("iChannelResolution", "float3", "[4]"),
    ("iChannel0", "", ""),
    ("iChannel1", "", ""),
    ("iChannel2", "", ""),
    ("iChannel3", "", ""),
];

/// The number of the playground's channel that is called `name`.
pub(super) fn channel(name: &str) -> Option<&str> {
    name.strip_prefix("iChannel").filter(|number| matches!(*number, "0" | "1" | "2" | "3"))
}

impl IrGenerator<'_, '_> {
    fn implied_declaration(&self, name: &str) -> Option<String> {
        let &(_, ty, dimension) = IMPLIED.iter().find(|(it, ..)| *it == name)?;
        let ty = match ty {
            "" if self.kind().is_effect() => "shader",
            "" => "sampler2D",
            ty => ty,
        };
        Some(format!("uniform {ty} {name}{dimension};\n"))
    }

    fn has_global(&self, name: &str) -> bool {
        let name = self.unit.names.find(name);
        let declares =
            |it: &sksl_syntax::ast::Variables| it.declarators.iter().any(|it| Some(it.name.name) == name);
        self.unit.items.iter().any(|item| match item {
            Item::Variables(it) => declares(it),
            Item::Block(it) => it.declarators.is_empty() && it.fields.iter().any(declares),
            _ => false,
        })
    }

    /// The declarations of the implied uniforms that the program names, or that it `needs`.
    fn missing_uniforms(&mut self, needs: &str) -> String {
        let mut declarations = String::new();
        for (name, ..) in IMPLIED {
            let is_macro =
                self.unit.names.find(name).is_some_and(|name| self.unit.names.poisoned_by(name).is_some());
            if (name == needs || self.words().has(name)) && !self.has_global(name) && !is_macro {
                declarations.extend(self.implied_declaration(name));
            }
        }
        declarations
    }

    /// Reports the undeclared `name`, if a playground would have declared it. All such names get one error.
    #[cold]
    pub(in crate::generator) fn implied_uniform(&mut self, name: Name, span: Span) -> Option<Reported> {
        let text = self.unit.names.text(name);
        let declaration = self.implied_declaration(text).filter(|_| !self.has_global(text))?;
        let reported = self.unit.porting.playground.unwrap_or_else(|| {
            let error = Diagnostic::error(Code::UnknownName, format!("unknown name `{text}`"))
                .primary(span, "not declared")
                .note("GLSL playgrounds declare this uniform for you; with Skia, the app must set it");
            let all = self.missing_uniforms(text);
            let others = if all == declaration { "" } else { ", and the others like it" };
            let message = format!("declare `{}`{others}", declaration.trim_end());
            let edit = self.insertion_of_globals(&all);
            self.report(edit.into_iter().fold(error, |error, edit| error.safe_fix(&message, [edit])))
        });
        self.unit.porting.playground = Some(reported);
        self.unit.symbols.set_builtin(name, Some(Symbol::Poison(reported)));
        Some(reported)
    }

    /// Refuses a program that has a playground's entry point in place of `main`.
    pub(super) fn refuse_playground(&mut self) {
        let Some(entry) = self.definition("mainImage").filter(|_| self.unit.names.find("main").is_none())
        else {
            return;
        };
        let is_entry = matches!(entry.parameters, [color, _] if color.modifiers.flags.contains(Flags::OUT));
        if !is_entry || !matches!(self.kind(), Kind::Shader | Kind::Fragment) {
            return;
        }
        let error = Diagnostic::error(Code::InvalidMain, "the entry point must be `main`, not `mainImage`")
            .primary(entry.name.span, "only a GLSL playground calls this")
            .note(
                "Skia calls `half4 main(float2 coords)` with y \
                 pointing down, and declares no uniforms for you",
            )
            .help("`skslc upgrade` ports the whole file");
        let message =
            "add a `main` that calls it with y pointing up, and declare the uniforms that it implies";
        // Turning y round would change the sign of the derivative.
        let (is_safe, edits) = (!self.words().has("dFdy"), self.wrap_main_image());
        self.unit.porting.playground = Some(self.report(error.fix(message, is_safe, edits)));
    }

    fn wrap_main_image(&mut self) -> Edits {
        let (mut globals, mut edits) = (self.missing_uniforms("iResolution"), Vec::new());
        let mut position = "float2(coords.x, iResolution.y - coords.y)".to_owned();
        let mut setup = String::new();
        if self.words().has("gl_FragCoord") {
            let name = self.words().invent("pixelCoord");
            edits = self.words().replacing("gl_FragCoord", &name);
            globals += &format!("float4 {name};\n");
            setup = format!("{name} = float4({position}, 0.5, 1.0);\n    ");
            position = format!("{name}.xy");
        }
        edits.extend(self.insertion_of_globals(&globals).filter(|_| !globals.is_empty()));
        let source = self.unit.source;
        // A playground shows no alpha, and nothing outside 0 to 1.
        let mut main = format!(
            "{}\nhalf4 main(float2 coords) {{\n    float4 color = float4(0.0);\n    {setup}mainImage(color, {position});\n    \
             return half4(half3(clamp(color.rgb, 0.0, 1.0)), 1.0);\n}}\n",
            if source.ends_with('\n') { "" } else { "\n" },
        );
        for local in ["coords", "color"] {
            if self.words().find(local).any(|it| it.before.is_some_and(|it| it.text == "define")) {
                main = main.replace(local, &self.words().invent(local));
            }
        }
        edits.push((Span::new(source.len(), source.len()), lines_like(source, &main)));
        edits
    }
}
