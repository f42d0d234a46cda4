//! `missing-main`: an effect that stands alone, and has no entry point.

use sksl_syntax::ast::{Ast, Function};
use sksl_syntax::{Diagnostics, Lint, SourceMap, Span, closest};

use crate::inference::{effect_of, functions};

/// The function that was probably meant to be `main`: it has the signature of an effect's, and nearly the name.
pub(crate) fn misspelt_main<'a>(ast: &'a Ast) -> Option<&'a Function<'a>> {
    let is_near = |function: &&Function| closest(ast.names.text(function.name.name), ["main"]).is_some();
    functions(ast).filter(is_near).find(|function| effect_of(function, ast).is_some())
}

/// Where the lint would point, and whether a misspelt `main` stands there. `None` if there is a `main`.
pub(crate) fn find(ast: &Ast, map: &SourceMap) -> Option<(Span, bool)> {
    let is_main =
        |function: &Function| ast.names.text(function.name.name) == "main" && function.body.is_some();
    if functions(ast).any(is_main) {
        return None;
    }
    let is_own = |name: &Span| map.is_in_shader(name.start);
    let misspelt = misspelt_main(ast).map(|function| function.name.span).filter(is_own);
    let last = functions(ast).map(|function| function.name.span).filter(is_own).last();
    Some((misspelt.or(last).unwrap_or(Span::at(map.text().len() as u32)), misspelt.is_some()))
}

pub(crate) fn report((place, is_misspelt): (Span, bool), kind: sksl_ir::Kind, sink: &mut Diagnostics) {
    sink.lint(Lint::NoMain, |lint| {
        let lint = lint.message("this effect has no `main`, and no shader includes it");
        if is_misspelt {
            return lint.primary(place, "Skia starts at `main`").did_you_mean(place, "main");
        }
        lint.primary(place, "")
            .note(format!("{} starts at `{}`", kind.describe(), kind.main_header()))
            .help("if the app joins this file to others, write `// skslc: allow-file(missing-main)` in it")
    });
}
