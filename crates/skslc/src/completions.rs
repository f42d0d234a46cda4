//! `skslc completions`
//!
//! Invariant: clap only describes the command line to clap_complete. It never parses, so no other
//! command pays for building it.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command, ValueHint};
use clap_complete::Shell;
use sksl_syntax::{Code, Lint};

use crate::args::table::{self, COMMANDS, CommandRow, OptionRow, Takes, Values, Verb};
use crate::report::Failure;

/// The script for a shell.
pub fn script(shell: &str) -> Result<String, Failure> {
    let shell: Shell = shell.parse().map_err(Failure::usage)?;
    let named = COMMANDS.iter().filter(|row| row.name.is_some());
    let mut whole = command(Verb::Compile.row()).subcommands(named.map(command));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut whole, "skslc", &mut script);
    Ok(String::from_utf8_lossy(&script).into_owned())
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
    let lints = Lint::ALL.iter().map(|lint| lint.name());
    match values {
        Values::Paths => argument.value_hint(ValueHint::AnyPath),
        Values::Folders => argument.value_hint(ValueHint::DirPath),
        Values::Words(words) => argument.value_parser(PossibleValuesParser::new(words)),
        Values::Lints => {
            argument.action(ArgAction::Append).value_parser(Vec::from_iter(lints.chain(["warnings"])))
        }
        Values::Codes => {
            argument.value_parser(Vec::from_iter(Code::ALL.iter().map(|code| code.name()).chain(lints)))
        }
    }
}
