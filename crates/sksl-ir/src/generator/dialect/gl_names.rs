//! Names that start with `gl_`, which are GLSL's, or with `$`, which are Skia's own.

use sksl_syntax::{Code, Diagnostic, Occurrence, Span, scan};

use crate::generator::IrGenerator;
use crate::symbols::Symbol;
use crate::{BuiltinVariable, Kind, builtins};

/// SkSL's variable for GLSL's `name`.
fn counterpart(name: &str) -> Option<BuiltinVariable> {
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
        same => BuiltinVariable::from_name(&format!("sk_{same}"))?,
    })
}

impl IrGenerator<'_, '_> {
    /// Refuses each such name, once. Only effects are kept from `$`.
    pub(super) fn refuse_reserved_prefixes(&mut self) {
        let is_effect = self.kind().is_effect();
        let is_refused = |text: &str| text.starts_with("gl_") || is_effect && text.starts_with('$');
        let refused: Vec<_> = self.unit.names.iter().filter(|(_, text, _)| is_refused(text)).collect();
        for (name, text, span) in refused {
            let reported = match self.unit.porting.playground {
                Some(reported) if text == "gl_FragCoord" => reported,
                _ if self.diagnostics.is_full() => return,
                _ => {
                    let error = if text.starts_with('$') {
                        private_name(text, span)
                    } else {
                        self.gl_name(text, span)
                    };
                    self.report(error)
                }
            };
            self.unit.symbols.set_builtin(name, Some(Symbol::Poison(reported)));
        }
    }

    #[cold]
    fn gl_name(&mut self, name: &str, span: Span) -> Diagnostic {
        let (kind, profile) = (self.kind(), self.unit.profile);
        let error = Diagnostic::error(Code::ReservedWord, format!("SkSL has no `{name}`"))
            .primary(span, "names that start with `gl_` are GLSL's");
        let follows_type = |it: Occurrence| {
            it.before.is_some_and(|it| {
                builtins::glsl_type(it.text).or(builtins::named_type(it.text, profile)).is_some()
            })
        };
        match counterpart(name) {
            Some(ours) if self.words().find(name).any(follows_type) => {
                error.help(format!("remove this declaration, and write `{}`, which needs none", ours.name()))
            }
            Some(ours) if ours.kind() == kind => {
                error.safe_fix(format!("write `{}`", ours.name()), self.words().replacing(name, ours.name()))
            }
            Some(BuiltinVariable::FragCoord) if kind == Kind::Shader => {
                let error = error.help(
                    "an effect gets its position as the parameter of `half4 main(float2 coords)`, \
                     in pixels and with y pointing down",
                );
                self.suggest_coords(error, name).kind_dependent()
            }
            Some(BuiltinVariable::FragColor) if kind.is_effect() => error
                .help(format!("an effect returns its colour from `{}`", kind.main_header()))
                .kind_dependent(),
            Some(ours) => error
                .note(format!(
                    "{} has `{}`, but {} does not",
                    ours.kind().describe(),
                    ours.name(),
                    kind.describe()
                ))
                .kind_dependent(),
            None if name == "gl_FragData" => {
                match self.first_elements(name).filter(|_| kind == Kind::Fragment) {
                    Some(all) => error.safe_fix(
                        "write `sk_FragColor`",
                        all.into_iter().map(|it| (it, "sk_FragColor".to_owned())),
                    ),
                    None => error.help("write to `sk_FragColor`, or declare `out` variables"),
                }
            }
            None => error
                .help("SkSL's built-in variables start with `sk_`; if this name is your own, choose another"),
        }
    }

    /// Each `name[0]`, if `name` has no other use.
    fn first_elements(&mut self, name: &str) -> Option<Vec<Span>> {
        let source = self.unit.source;
        let element = |it: Occurrence| match Vec::from_iter(scan(source, it.span.end as usize).take(3))[..] {
            [open, index, close] if [open.text, index.text, close.text] == ["[", "0", "]"] => {
                Some(it.span.to(close.span))
            }
            _ => None,
        };
        self.words().find(name).map(element).collect()
    }

    /// Offers the parameter of `main` for `name.xy`, if `name` has no other use.
    fn suggest_coords(&mut self, error: Diagnostic, name: &str) -> Diagnostic {
        let Some((main, coords)) = self.main_with_coords() else { return error };
        let (source, coords) = (self.unit.source, self.text(coords));
        let edit = |it: Occurrence| {
            let mask = scan(source, it.after.filter(|it| it.text == ".")?.span.end as usize).next()?;
            let is_inside =
                main.body.is_some_and(|(_, end)| (main.header.end..end.start).contains(&it.span.start));
            let replaced = if mask.text == "xy" { it.span.to(mask.span) } else { it.span };
            (is_inside && mask.text.chars().all(|c| "xy".contains(c))).then(|| (replaced, coords.to_owned()))
        };
        match self.words().find(name).map(edit).collect::<Option<Vec<_>>>() {
            Some(edits) => error.suggest(format!("use `{coords}`"), edits),
            None => error,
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
