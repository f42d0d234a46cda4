//! Worklists: one argument on each line, and a blank line after each command.
//!
//! Invariant: a malformed command is reported with its line, and never affects the others.

use std::path::Path;

use sksl_project::Ledger;

use crate::failure::Failure;
use crate::files::Stream;

/// Less than any text that `Stream::read` has cut short, so that no path is ever cut.
const MAX_BYTES: usize = 8 << 20;

pub struct Command<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub honour_settings: bool,
}

pub fn read(path: &Path, ledger: &Ledger) -> Result<String, Failure> {
    let text = Stream::File(path.to_owned()).read(ledger)?;
    if text.len() > MAX_BYTES {
        return Err(Failure::usage(format!("the worklist `{}` is over 8 MiB; split it", path.display())));
    }
    Ok(text)
}

/// The first line of each command, and the command or what is wrong with it.
pub fn commands(text: &str) -> Vec<(usize, Result<Command<'_>, String>)> {
    let lines: Vec<_> = (1..).zip(text.lines().map(str::trim_ascii)).collect();
    (lines.split(|(_, line)| line.is_empty()))
        .filter_map(|lines| Some((lines.first()?.0, parse(lines.iter().map(|&(_, line)| line)))))
        .collect()
}

fn parse<'a>(arguments: impl Iterator<Item = &'a str>) -> Result<Command<'a>, String> {
    let (mut paths, mut honour_settings) = (Vec::new(), None);
    for argument in arguments {
        match argument {
            "--settings" | "--nosettings" => {
                let honour = argument == "--settings";
                if honour_settings.replace(honour) == Some(!honour) {
                    return Err("`--settings` and `--nosettings` exclude each other".to_owned());
                }
            }
            _ if argument.starts_with("--") => {
                let option = sksl_syntax::clipped(argument);
                return Err(format!("a worklist takes `--settings` and `--nosettings`, but not `{option}`"));
            }
            // Bytes were lost in reading, so this would name another file.
            _ if argument.contains(char::REPLACEMENT_CHARACTER) => {
                return Err("a path in this command is not UTF-8; save the worklist as UTF-8".to_owned());
            }
            _ => paths.push(Path::new(argument)),
        }
    }
    match paths[..] {
        [input, output] => Ok(Command { input, output, honour_settings: honour_settings.unwrap_or(true) }),
        _ => Err(format!(
            "a command has two paths, not {}: the input and the \
             output, each on its own line, then a blank line",
            paths.len()
        )),
    }
}
