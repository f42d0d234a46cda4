//! Names that start with `gl_`, which are GLSL's, or with `$`, which are Skia's own.

use sksl_syntax::{Code, Construct, Diagnostic, Span, Words};

use crate::builtins::WORKGROUP_SIZE;
use crate::generator::IrGenerator;
use crate::symbols::Symbol;
use crate::{BuiltinVariable, Feature, Kind, catalogue};

/// SkSL's variable for GLSL's `name`: if it has several, that of this `kind` of program.
fn counterpart(name: &str, kind: Kind) -> Option<BuiltinVariable> {
    use BuiltinVariable::*;
    Some(match name.strip_prefix("gl_")? {
        "FrontFacing" => Clockwise,
        "VertexIndex" => VertexId,
        "InstanceIndex" => InstanceId,
        "NumWorkGroups" => NumWorkgroups,
        "WorkGroupID" => WorkgroupId,
        "SecondaryFragColorEXT" => SecondaryFragColor,
        "LastFragColorARM" => LastFragColor,
        // GLSL's are arrays.
        "SampleMask" | "SampleMaskIn" => return None,
        same => BuiltinVariable::named(&format!("sk_{same}")).min_by_key(|ours| ours.kind() != kind)?,
    })
}

impl IrGenerator<'_, '_> {
    /// Refuses each such name, once. Only effects are kept from `$`.
    pub(in crate::generator) fn refuse_reserved_prefixes(&mut self) {
        let has_private_names = self.allows(Feature::PrivateNames);
        let is_refused = |text: &str| text.starts_with("gl_") || !has_private_names && text.starts_with('$');
        let refused: Vec<_> = self.unit.names.iter().filter(|(_, text, _)| is_refused(text)).collect();
        let mut words = None;
        for (name, text, span) in refused {
            let reported = match self.unit.playground {
                Some(reported) if text == "gl_FragCoord" => reported,
                _ if self.diagnostics.is_full() => return,
                _ if text.starts_with('$') => self.report(private_name(text, span)),
                _ => {
                    let words = words.get_or_insert_with(|| Words::new(self.unit.source));
                    self.report(gl_name(text, span, self.kind(), words))
                }
            };
            self.unit.symbols.set_builtin(name, Some(Symbol::Poison(reported)));
        }
    }
}

#[cold]
fn gl_name(name: &str, span: Span, kind: Kind, words: &Words) -> Diagnostic {
    let error = Diagnostic::error(Code::ReservedWord, format!("SkSL has no `{name}`"))
        .primary(span, "names that start with `gl_` are GLSL's");
    let is_declared = words.find(name).filter_map(|word| word.before).any(|ty| catalogue::is_type(ty.text));
    match counterpart(name, kind) {
        Some(ours) if is_declared => {
            error.help(format!("remove this declaration, and write `{}`, which needs none", ours.name()))
        }
        Some(ours) if ours.kind() == kind => {
            let ours = ours.name();
            error.portable(Construct::GlVariable { ours }, Some(&format!("write `{ours}`")))
        }
        Some(BuiltinVariable::FragCoord) if kind == Kind::Shader => {
            let advice = "an effect gets its position as the parameter of `half4 main(float2 coords)`, \
                          in pixels and with y pointing down";
            error.help(advice).portable(Construct::FragCoordInShader, None).kind_dependent()
        }
        Some(BuiltinVariable::FragColor) if kind.is_effect() => {
            error.help(format!("an effect returns its colour from `{}`", kind.main_header())).kind_dependent()
        }
        Some(ours) => {
            let [owner, this] = [ours.kind(), kind].map(Kind::describe);
            error.note(format!("{owner} has `{}`, but {this} does not", ours.name())).kind_dependent()
        }
        None if name == "gl_WorkGroupSize" && kind == Kind::Compute => {
            error.portable(Construct::GlVariable { ours: WORKGROUP_SIZE }, Some("write `sk_WorkGroupSize`"))
        }
        None if name == "gl_FragData" => {
            let advice = "write to `sk_FragColor`, or declare `out` variables";
            if kind == Kind::Fragment {
                error.portable(Construct::FragData, Some(advice))
            } else {
                error.help(advice)
            }
        }
        None => {
            error.help("SkSL's built-in variables start with `sk_`; if this name is your own, choose another")
        }
    }
}

#[cold]
fn private_name(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(Code::ReservedWord, format!("`{name}` is a reserved name"))
        .primary(span, "names that start with `$` belong to Skia")
        .help("choose another name")
        .kind_dependent()
}
