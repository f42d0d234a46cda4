//! The command line.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::str::FromStr;

use lexopt::prelude::*;
use lexopt::{Error, Parser};
use sksl::{Lint, OptLevel, Options};

use crate::compile::{Destination, Format};
use crate::files::Stream;
use crate::report::{MessageFormat, Reporter};

pub enum Command {
    /// Help or the version.
    Print(&'static str),
    Compile(Settings, Destination),
    Check(Settings),
}

/// What all commands on shaders share.
pub struct Settings {
    pub inputs: Vec<Stream>,
    pub options: Options,
    pub reporter: Reporter,
}

impl Settings {
    /// The options for one input.
    pub fn options_for(&self, input: &Stream) -> Options {
        self.options.clone().file_name(input.name("<stdin>"))
    }
}

pub fn parse(mut parser: Parser) -> Result<Command, Error> {
    let (mut inputs, mut options, mut is_check) = (Vec::new(), Options::new(), false);
    let (mut output, mut folder, mut format) = (None, None, None);
    let (mut messages, mut color) = (MessageFormat::Human, None);
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Print(include_str!("help.txt"))),
            Short('V') | Long("version") => {
                return Ok(Command::Print(concat!("skslc ", env!("CARGO_PKG_VERSION"), "\n")));
            }
            Value(word) if word == "check" && inputs.is_empty() && !is_check => is_check = true,
            Value(path) => inputs.push(Stream::new(path)),
            Short('o') => set_once(&mut output, Stream::new(parser.value()?), "-o")?,
            Long("out-dir") => set_once(&mut folder, PathBuf::from(parser.value()?), "--out-dir")?,
            Long("emit") => {
                format = Some(choice(
                    &mut parser,
                    "--emit",
                    &[("spv", Format::Binary), ("spvasm", Format::Assembly)],
                )?)
            }
            Long("kind") => options = options.kind(named(&mut parser)?),
            Long("target-env") => options = options.target_env(named(&mut parser)?),
            Long("allow") => options = options.allow(named(&mut parser)?),
            Long("deny") => options = options.deny(named(&mut parser)?),
            Short('W') => options = options.deny(choice(&mut parser, "-W", &[("error", Lint::WARNINGS)])?),
            Short('O') => {
                let level = parser.optional_value().unwrap_or_else(|| "1".into()).string()?;
                options = options.opt_level(pick(&level, "-O", &[("0", OptLevel::O0), ("1", OptLevel::O1)])?);
            }
            Short('g') => options = options.debug_info(true),
            Long("strip") => options = options.strip(true),
            Long("rt-flip") => options = options.rt_flip(true),
            Long("high-precision") => options = options.high_precision(true),
            Long("message-format") => {
                let formats = [
                    ("human", MessageFormat::Human),
                    ("short", MessageFormat::Short),
                    ("json", MessageFormat::Json),
                ];
                messages = choice(&mut parser, "--message-format", &formats)?;
            }
            Long("color") => {
                color = choice(
                    &mut parser,
                    "--color",
                    &[("auto", None), ("always", Some(true)), ("never", Some(false))],
                )?
            }
            _ => return Err(argument.unexpected()),
        }
    }
    if inputs.is_empty() {
        return Err("no input file".into());
    }
    let reporter = Reporter { format: messages, color: color.unwrap_or_else(wants_color) };
    let settings = Settings { inputs, options, reporter };
    let destination = match (output, folder) {
        (None, None) if is_check && format.is_none() => return Ok(Command::Check(settings)),
        _ if is_check => {
            return Err("`check` writes nothing, so it takes no `-o`, `--out-dir` or `--emit`".into());
        }
        (Some(_), Some(_)) => return Err("`-o` and `--out-dir` exclude each other".into()),
        (_, None) if settings.inputs.len() > 1 => {
            return Err(
                "several inputs need `--out-dir DIR`, and the output of one is named with `-o`".into()
            );
        }
        (output, folder) => Destination { output, folder, format },
    };
    Ok(Command::Compile(settings, destination))
}

fn wants_color() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    std::io::stderr().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

fn set_once<T>(slot: &mut Option<T>, value: T, option: &str) -> Result<(), Error> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("`{option}` is given twice").into()))
}

/// The next value, as one of the library's named things.
fn named<T: FromStr<Err = sksl::UnknownName>>(parser: &mut Parser) -> Result<T, Error> {
    parser.value()?.string()?.parse().map_err(|error| Error::Custom(Box::new(error)))
}

fn choice<T: Copy>(parser: &mut Parser, option: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    pick(&parser.value()?.string()?, option, choices)
}

fn pick<T: Copy>(word: &str, option: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    choices.iter().find(|(name, _)| *name == word).map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        format!("`{option}` does not take `{word}`; expected one of {}", names.join(", ")).into()
    })
}
