//! `skslc explain`, and the line that points to it after diagnostics.

use sksl::{Diagnostic, Severity};

use crate::failure::Failure;

/// The explanation of an error code or a lint.
pub fn text(name: &str) -> Result<String, Failure> {
    sksl::explain(name).map_err(|error| Failure::usage(error.to_string()))
}

/// The codes of a whole run, in the order in which they first came.
#[derive(Default)]
pub struct Seen {
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Seen {
    pub fn add(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let is_error = diagnostic.severity() == Severity::Error;
            let codes = if is_error { &mut self.errors } else { &mut self.warnings };
            if !codes.iter().any(|code| code == diagnostic.code()) {
                codes.push(diagnostic.code().to_owned());
            }
        }
    }

    /// The line that ends a run with diagnostics. It speaks of warnings only if there was no error.
    pub fn closing_line(&self) -> Option<String> {
        let (codes, noun) =
            if self.errors.is_empty() { (&self.warnings, "warning") } else { (&self.errors, "error") };
        let (first, others) = codes.split_first()?;
        Some(if others.is_empty() {
            format!("For more information about this {noun}, try `skslc explain {first}`.\n")
        } else {
            format!("For more information about these {noun}s, try `skslc explain {first}`, and so on.\n")
        })
    }
}
