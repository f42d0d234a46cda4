//! `skslc completions`
//!
//! Invariant: clap only describes the command line to clap_complete. It never parses, so no other
//! command pays for building it.

use clap::{Arg, ArgAction, Command, ValueHint};
use clap_complete::Shell;
use sksl_syntax::{Code, Lint, Lints};

use crate::args::table::{self, COMMANDS, CommandRow, OptionRow, Takes, Values, Verb};
use crate::failure::Failure;

/// The script for a shell.
pub fn script(shell: &str) -> Result<String, Failure> {
    Ok(match shell.parse().map_err(Failure::usage)? {
        // For these two, clap_complete cannot have both files and commands in the first place. So it writes
        // each command's options on their own, and a few lines of ours choose among them.
        Shell::Zsh => zsh(),
        Shell::Fish => fish(),
        shell => {
            let whole = command(Verb::Compile.row()).subcommands(named().map(|(_, row)| command(row)));
            generate(shell, whole, "skslc")
        }
    })
}

fn named() -> impl Iterator<Item = (&'static str, &'static CommandRow)> {
    COMMANDS.iter().filter_map(|row| Some((row.name?, row)))
}

fn generate(shell: Shell, mut command: Command, program: &str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, program, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn zsh() -> String {
    let mut script = "#compdef skslc\n".to_owned();
    for (name, row) in named().chain([("compile", Verb::Compile.row())]) {
        let part = generate(Shell::Zsh, command(row), &format!("skslc_{name}"));
        // With two colons, zsh offers no options after a file.
        let part = part.replace("'*::operand", "'*:operand");
        // The first line and the closing `if` would register a program of that name.
        let functions = part.lines().skip(1).take_while(|line| !line.starts_with("if "));
        script.extend(functions.flat_map(|line| [line, "\n"]));
    }
    let names = Vec::from_iter(named().map(|(name, _)| name)).join("|");
    let described = named().map(|(name, row)| format!("'{name}:{}'", row.forms[0].1.replace('\'', r"'\''")));
    let described = Vec::from_iter(described).join(" ");
    script
        + &format!(
            r#"_skslc() {{
    local ret=1 name=$words[2]
    local -a verbs=({described})
    if (( CURRENT > 2 )) && [[ $name == ({names}) ]]; then
        shift words
        (( CURRENT-- ))
        _skslc_$name
        return
    fi
    (( CURRENT == 2 )) && _describe -t commands command verbs && ret=0
    _skslc_compile && ret=0
    return ret
}}

if [[ $funcstack[1] == _skslc ]]; then _skslc "$@"; else compdef _skslc skslc; fi
"#
        )
}

fn fish() -> String {
    let when = |condition: &str| format!("complete -c skslc -n '{condition}'");
    let options =
        |row, start: &str| generate(Shell::Fish, command(row), "skslc").replace("complete -c skslc", start);
    let names = Vec::from_iter(named().map(|(name, _)| name)).join(" ");
    let mut script = options(Verb::Compile.row(), &when(&format!("not __fish_seen_subcommand_from {names}")));
    for (name, row) in named() {
        let about = row.forms[0].1.replace('\'', r"\'");
        script += &format!("{} -a {name} -d '{about}'\n", when("__fish_use_subcommand"));
        let start = when(&format!("__fish_seen_subcommand_from {name}"));
        script += &options(row, &start);
        if let Some(words) = words(row.operands) {
            script += &format!("{start} -f -a '{}'\n", words.join(" "));
        }
    }
    script
}

fn command(row: &CommandRow) -> Command {
    let operands = with_values(Arg::new("operand"), row.operands);
    Command::new(row.name.unwrap_or("skslc"))
        .about(row.forms[0].1)
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .args(table::options_of(row.name).map(option))
        .arg(if matches!(row.operands, Values::Paths) { operands.num_args(1..) } else { operands })
}

fn option(row: &OptionRow) -> Arg {
    let option = Arg::new(row.help).short(row.short).long(row.long).help(row.help);
    match row.takes {
        Takes::Nothing => option.action(ArgAction::SetTrue),
        Takes::Value(name, values) => with_values(option.value_name(name), values),
        Takes::Suffix(words) => with_values(option, Values::Words(words)),
    }
}

fn with_values(argument: Arg, values: Values) -> Arg {
    match (words(values), values) {
        (Some(words), Values::Lints) => argument.value_parser(words).action(ArgAction::Append),
        (Some(words), _) => argument.value_parser(words),
        (None, Values::Folders) => argument.value_hint(ValueHint::DirPath),
        (None, Values::Text) => argument.value_hint(ValueHint::Other),
        (None, _) => argument.value_hint(ValueHint::FilePath),
    }
}

/// `None` for what the file system offers.
fn words(values: Values) -> Option<Vec<&'static str>> {
    let lints = Lint::ALL.iter().map(|lint| lint.name());
    match values {
        Values::Paths | Values::Folders | Values::Text => None,
        Values::Words(words) => Some(words.to_vec()),
        Values::Lints => Some(Lints::names().collect()),
        Values::Codes => Some(Code::ALL.iter().map(|code| code.name()).chain(lints).collect()),
    }
}
