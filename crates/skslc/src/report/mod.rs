//! Messages on standard error, in each format, and the exit status that goes with them.

mod github;
mod json;
mod msbuild;
pub mod sarif;

use std::ffi::OsStr;
use std::io::{IsTerminal, Write};
use std::path::Path;

use sksl::{Diagnostic, Severity};
use sksl_driver::is_unprintable;
use sksl_project::Problem;
use sksl_project::files::resolved;
use sksl_syntax::Rule;

use crate::failure::{Failure, Status};
use crate::files;

/// What ends the work on one input early.
pub enum Stop {
    Failure(Failure),
    Errors(sksl::Error),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}

impl From<sksl::Error> for Stop {
    fn from(error: sksl::Error) -> Self {
        Self::Errors(error)
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Config(error) => error.into(),
            Problem::Unreadable(message) => Failure::usage(message).into(),
        }
    }
}

/// What came of one input.
#[derive(Default)]
pub struct Outcome {
    /// For standard output, where the inputs must keep their order.
    pub printed: Vec<u8>,
    /// What was done, in one line.
    pub summary: Option<String>,
    /// What else the user should know, a line for each.
    pub notes: Vec<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub failure: Option<Failure>,
}

impl<T: Into<Stop>> From<T> for Outcome {
    fn from(stop: T) -> Self {
        match stop.into() {
            Stop::Failure(failure) => Self { failure: Some(failure), ..Self::default() },
            Stop::Errors(error) => error.diagnostics().to_vec().into(),
        }
    }
}

impl From<Vec<Diagnostic>> for Outcome {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, ..Self::default() }
    }
}

/// `--color`
#[derive(Clone, Copy, Default)]
pub enum Color {
    #[default]
    Auto,
    Always,
    Never,
}

impl Color {
    pub fn is_on_for(self, stream: &impl IsTerminal) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        match self {
            Self::Auto => {
                stream.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
            }
            Self::Always => true,
            Self::Never => false,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum MessageFormat {
    #[default]
    Human,
    Short,
    Json,
    Github,
    Msbuild,
    /// A `Batch` gathers the diagnostics into one log, so only failures are told as they happen.
    Sarif,
}

impl MessageFormat {
    /// The words of `--message-format`, in the order of the variants.
    pub const NAMES: [&str; 6] = ["human", "short", "json", "github", "msbuild", "sarif"];

    /// The format called `name`, or else the default.
    pub fn named(name: &OsStr) -> Self {
        let all = [Self::Human, Self::Short, Self::Json, Self::Github, Self::Msbuild, Self::Sarif];
        all.into_iter().find(|&format| name == Self::NAMES[format as usize]).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Reporter {
    pub format: MessageFormat,
    pub color: Color,
}

impl Reporter {
    /// Prints an outcome, and returns its status.
    pub fn report(self, outcome: impl Into<Outcome>) -> Status {
        let Outcome { printed, summary, notes, diagnostics, mut failure } = outcome.into();
        if !printed.is_empty() {
            failure = failure.or(files::print(&printed).err());
        }
        let mut text = summary
            .filter(|_| failure.is_none() && self.format != MessageFormat::Sarif)
            .map_or(String::new(), |summary| self.line("note", &summary));
        text.extend(notes.iter().map(|note| self.line("note", note)));
        match self.format {
            _ if diagnostics.is_empty() => {}
            MessageFormat::Human => {
                text += &Diagnostic::render_all(&diagnostics, self.color.is_on_for(&std::io::stderr()));
            }
            MessageFormat::Short => {
                text.extend(diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")))
            }
            MessageFormat::Json => text
                .extend(diagnostics.iter().map(|diagnostic| json::line(&sksl_driver::json_of(diagnostic)))),
            MessageFormat::Github => text.extend(diagnostics.iter().map(github::of_diagnostic)),
            MessageFormat::Msbuild => text.extend(diagnostics.iter().map(msbuild::of_diagnostic)),
            MessageFormat::Sarif => {}
        }
        if let Some(Failure { message, .. }) = &failure {
            text += &self.line("error", message);
        }
        tell(&text);
        let has_errors = diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error);
        failure
            .map_or(if has_errors { Status::ShaderErrors } else { Status::Success }, |failure| failure.status)
    }

    /// Tells people that `skslc explain` knows these `rules`, if there are any.
    pub fn point_to_explanation(self, noun: &str, rules: &[Rule]) {
        let Some(first) = rules.first().filter(|_| self.format == MessageFormat::Human) else { return };
        let code = first.name();
        if rules.iter().all(|rule| rule == first) {
            tell(&format!("For more information about this {noun}, try `skslc explain {code}`.\n"));
        } else {
            tell(&format!(
                "For more information about these {noun}s, try `skslc explain {code}`, and so on.\n"
            ));
        }
    }

    /// A message that points at no source.
    fn line(self, severity: &str, message: &str) -> String {
        match self.format {
            MessageFormat::Json => json::line(&json::of_message(severity, message)),
            MessageFormat::Github => github::of_message(severity, message),
            MessageFormat::Msbuild => msbuild::of_message(severity, message),
            MessageFormat::Human | MessageFormat::Short | MessageFormat::Sarif => {
                format!("{severity}: {}\n", message.replace(is_unprintable, "?"))
            }
        }
    }
}

fn tell(text: &str) {
    // If standard error is closed, there is nobody left to tell.
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// A number with its noun, in the right one of these forms.
pub fn counted(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The headline, and under it the advice that a terminal would show. For formats that draw no source lines.
fn with_advice(headline: &str, diagnostic: &Diagnostic) -> String {
    let label = diagnostic.labels().next().map(|label| label.message()).filter(|label| !label.is_empty());
    let fixes = diagnostic.fixes().map(|fix| format!("help: {}", fix.message()));
    let lines = [headline].into_iter().chain(label).map(str::to_owned).chain(fixes);
    Vec::from_iter(lines.chain(diagnostic.notes().map(str::to_owned))).join("\n")
}

/// `file` from `root` on if it lies below that, with forward slashes, as services name the files of a checkout.
fn path_from(root: &Path, file: &str) -> String {
    let whole = resolved(Path::new(file));
    let below = whole.strip_prefix(resolved(root)).ok().filter(|_| whole.exists());
    let path = below.map_or(file.into(), Path::to_string_lossy);
    path.replace(std::path::MAIN_SEPARATOR, "/")
}
