//! Applies every fix that a fixture's diagnostics offer, one at a time.

use anyhow::{Result, ensure};
use sksl::{Diagnostic, Options};

/// After a fix, fewer diagnostics have that headline, and there is no new error of syntax.
pub fn each_removes_its_diagnostic(
    source: &str,
    options: &Options,
    diagnostics: &[Diagnostic],
) -> Result<()> {
    for diagnostic in diagnostics {
        let same = |all: &[Diagnostic]| {
            all.iter()
                .filter(|it| (it.code(), it.message()) == (diagnostic.code(), diagnostic.message()))
                .count()
        };
        let unparsed = |all: &[Diagnostic]| all.iter().filter(|it| it.code() == "E0104").count();
        for fix in diagnostic.fixes() {
            let fixed = sksl_port::apply(source, fix);
            let after = sksl::check(&fixed, options);
            ensure!(
                same(&after) < same(diagnostics) && unparsed(&after) <= unparsed(diagnostics),
                "the fix \"{}\" does not mend {diagnostic}; it gives\n{fixed}\n{after:#?}",
                fix.message()
            );
        }
    }
    Ok(())
}
