//! What to say about a command line that is wrong.
//!
//! Invariant: each message is one line, and nothing here runs for a command line that is right.

use lexopt::prelude::*;
use lexopt::{Arg, Error, Parser};

use super::table::{COMMANDS, Key, OPTIONS, OptionRow, Verb};
use crate::failure::{Failure, Status};
use crate::report::{MessageFormat, Reporter};

/// Reports a mistake, in the format that the command line asks for, even after the mistake.
#[cold]
pub fn report(error: &Error, verb: Verb, mut parser: Parser) -> Status {
    let mut format = MessageFormat::Human;
    while let Some(argument) = parser.next().transpose() {
        if matches!(argument, Ok(Long("message-format"))) {
            format = MessageFormat::named(&parser.value().unwrap_or_default());
        }
    }
    let message = match error {
        Error::MissingValue { option: Some(option) } => format!("`{option}` needs a value"),
        Error::UnexpectedValue { option, .. } => format!("`{option}` takes no value"),
        other => other.to_string(),
    };
    let name = verb.row().name.map_or(String::new(), |name| format!("{name} "));
    let message =
        if message.ends_with('?') { message } else { format!("{message}; see `skslc {name}--help`") };
    Reporter { format, ..Reporter::default() }.report(Failure::usage(message))
}

/// The candidate that `word` is most likely a slip for: one that it starts, or one a few edits away.
fn closest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distance = |candidate: &str| match () {
        () if word.len() >= 3 && candidate.starts_with(&word) => 1,
        () if word.len() > 2 * candidate.len() => usize::MAX,
        () => strsim::osa_distance(&word, candidate),
    };
    let near = candidates
        .map(|known| (distance(known), known))
        .filter(|(far, known)| *far <= known.len().max(3) / 3);
    near.min_by_key(|&(far, _)| far).map(|(_, candidate)| candidate)
}

#[cold]
pub fn unknown_option(argument: &Arg) -> Error {
    let (written, meant) = match argument {
        Long(name @ ("output" | "out")) => (format!("--{name}"), Some("-o".to_owned())),
        Long(name) => {
            let meant = closest(name, OPTIONS.iter().filter_map(|row| row.long));
            (format!("--{name}"), meant.map(|long| format!("--{long}")))
        }
        Short(letter) => (format!("-{letter}"), None),
        Value(value) => (value.to_string_lossy().into_owned(), None),
    };
    let hint = meant.map_or(String::new(), |meant| format!("; did you mean `{meant}`?"));
    format!("unknown option `{written}`{hint}").into()
}

/// The error for a first operand that names no file, and is nearly a command.
#[cold]
pub fn misspelt_command(word: &str) -> Option<Error> {
    let meant = closest(word, COMMANDS.iter().filter_map(|row| row.name))?;
    Some(format!("`{word}` is neither a command nor a file; did you mean `{meant}`?").into())
}

#[cold]
pub fn unknown_word(word: &str, what: &str, words: &[&str]) -> Error {
    format!("`{what}` does not take `{word}`; expected one of {}", words.join(", ")).into()
}

/// The error for an option that belongs to other commands.
#[cold]
pub fn misplaced(option: &OptionRow, verb: Verb) -> Error {
    let name = option.name();
    let message = match (verb, verb.row().name, option.verbs) {
        (Verb::SkiaPair, ..) => format!(
            "two paths are Skia's form `skslc IN OUT`, which does not take `{name}`; \
             name an output with `-o`, or compile both files with `--out-dir DIR`"
        ),
        (Verb::SkiaWorklist, ..) => format!(
            "a worklist holds its own arguments and does not take `{name}`; \
             to choose options, compile the shaders themselves with `-o` or `--out-dir DIR`"
        ),
        (Verb::Check, ..) if matches!(option.key, Key::Output | Key::OutDir | Key::Emit) => {
            format!("`check` writes nothing, so it does not take `{name}`")
        }
        (.., [Verb::SkiaPair]) => format!("only Skia's form `skslc IN OUT` takes `{name}`"),
        (_, Some(command), _) => format!("`{command}` does not take `{name}`"),
        (_, None, owners) => {
            let owners =
                owners.iter().filter_map(|verb| verb.row().name).map(|name| format!("`skslc {name}`"));
            format!("a compile does not take `{name}`, which is for {}", Vec::from_iter(owners).join(" and "))
        }
    };
    message.into()
}
