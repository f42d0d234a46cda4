//! The lints that are passes over a whole program. Each is one file here, and one row of [`lint_table!`].
//!
//! Invariant: they run only on a program without errors, since an error hides uses and writes, and only if
//! they are wanted. Each takes time in proportion to the program.

mod place;
mod syntax;
mod uses;

use sksl_syntax::ast::Item;
use sksl_syntax::{Diagnostics, Lint, lint_table};

use crate::Program;
use syntax::Syntax;

/// A lint that has a file here.
struct Pass {
    lint: Lint,
    check: fn(&Program, &Syntax, &mut Diagnostics),
    explanation: &'static str,
}

macro_rules! define_passes {
    ($($lint:ident = $name:literal, $level:ident, $title:literal $(, in $file:ident)?;)*) => {
        $($(mod $file;)?)*

        const PASSES: &[Pass] = &[
            $($(Pass { lint: Lint::$lint, check: $file::check, explanation: $file::EXPLANATION },)?)*
        ];
    };
}
lint_table!(define_passes);

pub(crate) fn check(program: &Program, source: &str, items: &[Item], diagnostics: &mut Diagnostics) {
    if diagnostics.is_invalid() {
        return;
    }
    let syntax = Syntax::new(source, items);
    for pass in PASSES {
        if diagnostics.wants(pass.lint) {
            (pass.check)(program, &syntax, diagnostics);
        }
    }
}

/// What `lint` means, in Markdown, if it is one of the passes.
pub fn lint_explanation(lint: Lint) -> Option<&'static str> {
    PASSES.iter().find(|pass| pass.lint == lint).map(|pass| pass.explanation)
}
