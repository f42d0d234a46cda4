//! `--help`, for the whole and for one command, drawn from the tables.
//!
//! Invariant: no line is wider than 80 columns.

use super::table::{self, COMMANDS, OptionRow, Takes, Values, Verb};

const WIDTH: usize = 80;

/// The help of a command. For those without a name, that is the help of the whole.
pub fn text(verb: Verb) -> String {
    let command = verb.row();
    let shown = COMMANDS.iter().filter(|row| command.name.is_none() || row.verb == verb);
    let usage = columns(shown.flat_map(|row| {
        let name = row.name.map_or(String::new(), |name| format!("{name} "));
        row.forms.iter().map(move |(form, help)| (format!("skslc {name}{form}"), (*help).to_owned()))
    }));
    let options = columns(table::options_of(command.name).map(|row| (spellings(row), description(row))));
    if command.name.is_some() {
        return format!("Usage:\n{usage}\n{}\n\nOptions:\n{options}", command.details);
    }
    format!(
        "Compiles SkSL and AGSL shaders to SPIR-V.\n\n\
         Usage:\n{usage}\n\
         `-` is standard input or output. `skslc COMMAND --help` tells more of a command.\n\n\
         Options:\n{options}\n\
         Exit status: 0 success, 1 errors in a shader, 2 bad usage or unreadable input,\n\
         3 unwritable output, 4 an output that Skia's forms do not offer.\n"
    )
}

fn spellings(row: &OptionRow) -> String {
    let names = row
        .short
        .map(|letter| format!("-{letter}"))
        .into_iter()
        .chain(row.long.map(|long| format!("--{long}")));
    let names = Vec::from_iter(names).join(", ");
    match row.takes {
        Takes::Nothing => names,
        Takes::Value(value, _) => format!("{names} {value}"),
        Takes::Suffix(words) => Vec::from_iter(words.iter().map(|word| format!("{names}{word}"))).join(", "),
    }
}

fn description(row: &OptionRow) -> String {
    let mut text = row.help.to_owned();
    if let Takes::Value(_, Values::Words([others @ .., last])) = row.takes {
        text += &format!(": {} or {last}", others.join(", "));
    }
    if !row.default.is_empty() {
        text += &format!("\t[default: {}]", row.default);
    }
    text
}

/// Two columns, of which the second wraps between words. What follows a tab stays on one line.
fn columns(rows: impl Iterator<Item = (String, String)>) -> String {
    let rows = Vec::from_iter(rows);
    let indent = rows.iter().map(|(left, _)| left.len()).max().unwrap_or(0) + 3;
    let mut text = String::new();
    for (left, right) in &rows {
        let (words, tail) = right.split_once('\t').map_or((&**right, None), |(a, b)| (a, Some(b)));
        let mut line = format!("{:indent$}", format!("  {left}"));
        for word in words.split(' ').chain(tail) {
            if line.len() + 1 + word.len() > WIDTH {
                text += &(std::mem::replace(&mut line, " ".repeat(indent)) + "\n");
            }
            line = line + " " + word;
        }
        text += &(line + "\n");
    }
    text
}
