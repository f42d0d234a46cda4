//! `--message-format msbuild`: the lines that MSBuild and Visual Studio take for errors and warnings.

use sksl::Diagnostic;
use sksl_driver::is_unprintable;

pub(super) fn of_diagnostic(diagnostic: &Diagnostic) -> String {
    let origin = diagnostic.labels().next().map_or("skslc ".to_owned(), |label| {
        let (line, column) = label.start();
        format!("{}({line},{column})", label.file())
    });
    let fix = diagnostic.fixes().next().map(|fix| fix.message());
    let help = fix.or_else(|| diagnostic.notes().find_map(|note| note.strip_prefix("help: ")));
    let help = help.map_or(String::new(), |help| format!("; {help}"));
    one_line(&format!(
        "{origin}: {} {}: {}{help}",
        diagnostic.severity(),
        diagnostic.code(),
        diagnostic.message()
    ))
}

/// A message that points at no source.
pub(super) fn of_message(severity: &str, message: &str) -> String {
    one_line(&format!("skslc : {severity} : {message}"))
}

fn one_line(text: &str) -> String {
    text.replace(is_unprintable, "?") + "\n"
}
