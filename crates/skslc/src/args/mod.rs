//! The command line.
//!
//! Invariant: a `Command` comes only of options that its row in the table takes. A new option is a row
//! there and an arm of `Line::set`.

mod help;
mod mistakes;
pub mod table;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use lexopt::prelude::*;
use lexopt::{Error, Parser};
use sksl::{Lint, OptLevel, Options};
use sksl_gpu::translate::Language;
use sksl_project::{Ledger, Prepared, Project};

use crate::compile::Destination;
use crate::files::Stream;
use crate::format::Format;
use crate::render::Request;
use crate::report::{Color, MessageFormat, Reporter, Status};
use crate::rewrite::Target;
use table::{COMMANDS, Key, OPTIONS, OptionRow, Takes, Values, Verb};

pub enum Command {
    /// Help or the version.
    Print(String),
    Compile(Settings, Destination),
    Check(Settings),
    Reflect(Settings, Stream, Option<Language>),
    Render(Settings, Stream, Request),
    Upgrade(Settings, Target),
    /// With whether it is only to check.
    Fmt(Settings, bool),
    /// With the editor's process.
    Lsp(Option<u32>),
    Explain(String, Reporter),
    Completions(String, Reporter),
    SkiaPair {
        input: PathBuf,
        output: PathBuf,
        honour_settings: bool,
    },
    SkiaWorklist(PathBuf),
}

/// What all commands on shaders share.
pub struct Settings {
    pub inputs: Vec<Stream>,
    pub options: Options,
    pub project: Project,
    pub reporter: Reporter,
}

impl Settings {
    /// Reads and writes this run's files.
    pub fn ledger(&self) -> &Ledger {
        self.project.ledger()
    }

    /// The options for one input, with those of its `skslc.toml`.
    pub fn prepare(&self, input: &Stream) -> Prepared {
        self.project.prepare(input.path(), self.options.clone())
    }
}

/// Reads the arguments of this process. A mistake is reported, and gives its status.
pub fn parse() -> Result<Command, Status> {
    let mut line = Line::default();
    let read = line.read(Parser::from_env());
    let verb = line.verb();
    let command = read.and_then(|text| text.map_or_else(|| line.command(verb), |it| Ok(Command::Print(it))));
    command.map_err(|error| mistakes::report(&error, verb, Parser::from_env()))
}

/// What a command line says, before it is known to make sense.
#[derive(Default)]
struct Line {
    named: Option<Verb>,
    operands: Vec<OsString>,
    given: Vec<&'static OptionRow>,
    options: Options,
    reporter: Reporter,
    project: Project,
    destination: Destination,
    request: Request,
    ignores_settings: bool,
    client_process: Option<u32>,
}

impl Line {
    /// Takes in all arguments, or stops with the text that `--help` or `--version` asks for.
    fn read(&mut self, mut parser: Parser) -> Result<Option<String>, Error> {
        while let Some(argument) = parser.next()? {
            let row = match argument {
                Value(word) => {
                    self.add_operand(word);
                    continue;
                }
                Short(letter) => OPTIONS.iter().find(|row| row.short == Some(letter)),
                Long(name) => OPTIONS.iter().find(|row| row.long == Some(name)),
            };
            let row = row.ok_or_else(|| mistakes::unknown_option(&argument))?;
            match row.key {
                Key::Help => return Ok(Some(help::text(self.verb()))),
                Key::Version => return Ok(Some(format!("skslc {}\n", env!("CARGO_PKG_VERSION")))),
                _ => self.set(row, value_of(row, &mut parser)?)?,
            }
            self.given.push(row);
        }
        Ok(None)
    }

    fn add_operand(&mut self, word: OsString) {
        let is_first = self.named.is_none() && self.operands.is_empty();
        match COMMANDS.iter().take_while(|_| is_first).find(|row| row.name.is_some_and(|name| word == name)) {
            Some(row) => self.named = Some(row.verb),
            None => self.operands.push(word),
        }
    }

    fn has(&self, key: Key) -> bool {
        self.given.iter().any(|row| row.key == key)
    }

    /// Notes an option. Where its row lists words, `value` is one of them.
    fn set(&mut self, row: &OptionRow, value: OsString) -> Result<(), Error> {
        let options = std::mem::take(&mut self.options);
        self.options = match row.key {
            Key::Kind => options.kind(named(value)?),
            Key::TargetEnv => options.target_env(named(value)?),
            Key::Allow => options.allow(named(value)?),
            Key::Deny => options.deny(named(value)?),
            Key::Define => {
                let text = value.string()?;
                let (name, value) = text
                    .split_once('=')
                    .ok_or_else(|| format!("`-D` takes NAME=VALUE, as in `-D {text}=1`"))?;
                options.define(name.trim(), value.trim())
            }
            Key::Werror => options.deny(Lint::WARNINGS),
            Key::Level => options.opt_level(if value == "0" { OptLevel::O0 } else { OptLevel::O1 }),
            Key::DebugInfo => options.debug_info(true),
            Key::Strip => options.strip(true),
            Key::RtFlip => options.rt_flip(true),
            Key::HighPrecision => options.high_precision(true),
            _ => {
                self.set_own(row, value)?;
                options
            }
        };
        Ok(())
    }

    /// Notes an option that the library does not see.
    fn set_own(&mut self, row: &OptionRow, value: OsString) -> Result<(), Error> {
        match (row.key, value.to_str()) {
            (Key::Output | Key::OutDir | Key::Depfile, _) if self.has(row.key) => {
                return Err(format!("`{}` is given twice", row.name()).into());
            }
            (Key::Output, _) => self.destination.output = Some(Stream::new(value)),
            (Key::OutDir, _) => self.destination.folder = Some(value.into()),
            (Key::Emit, name) => self.destination.format = name.and_then(Format::from_name),
            (Key::Minify, _) => self.destination.minifies = true,
            (Key::Depfile, _) => self.destination.depfile = Some(Stream::new(value)),
            (Key::Include, _) => self.project.include_dirs.push(value.into()),
            (Key::Prelude, _) => self.project.preludes.push(value.into()),
            (Key::ClientProcess, _) => self.client_process = Some(value.parse()?),
            (Key::Drawing, _) => self.request.set(row.long.unwrap_or_default(), value)?,
            (Key::MessageFormat, Some("json")) => self.reporter.format = MessageFormat::Json,
            (Key::MessageFormat, Some("short")) => self.reporter.format = MessageFormat::Short,
            (Key::MessageFormat, _) => self.reporter.format = MessageFormat::Human,
            (Key::Color, Some("always")) => self.reporter.color = Color::Always,
            (Key::Color, Some("never")) => self.reporter.color = Color::Never,
            (Key::Color, _) => self.reporter.color = Color::Auto,
            (Key::Settings | Key::NoSettings, _) => self.ignores_settings = row.key == Key::NoSettings,
            // That the others were given is all there is to know.
            _ => {}
        }
        Ok(())
    }

    fn verb(&self) -> Verb {
        match (self.named, &self.operands[..]) {
            (Some(verb), _) => verb,
            (None, [path]) if path.as_encoded_bytes().ends_with(b".worklist") => Verb::SkiaWorklist,
            (None, [_, _]) if !self.has(Key::Output) && !self.has(Key::OutDir) => Verb::SkiaPair,
            (None, _) => Verb::Compile,
        }
    }

    fn command(mut self, verb: Verb) -> Result<Command, Error> {
        let first = self.operands.first().filter(|it| self.named.is_none() && is_stray_word(it));
        if let Some(error) = first.and_then(|word| mistakes::misspelt_command(word.to_str()?)) {
            return Err(error);
        }
        if let Some(option) = self.given.iter().find(|option| !option.is_accepted_by(verb)) {
            return Err(mistakes::misplaced(option, verb));
        }
        Ok(match verb {
            Verb::Compile => {
                let destination = self.checked_destination()?;
                Command::Compile(self.settings()?, destination)
            }
            Verb::Check => Command::Check(self.settings()?),
            Verb::Reflect | Verb::Render if self.operands.len() > 1 => {
                return Err(format!("`{}` takes one file", verb.row().name.unwrap_or_default()).into());
            }
            Verb::Reflect => {
                let Destination { output, format, .. } = std::mem::take(&mut self.destination);
                let language = if let Some(Format::Text(language)) = format { Some(language) } else { None };
                Command::Reflect(self.settings()?, output.unwrap_or(Stream::Standard), language)
            }
            Verb::Render => {
                let (output, request) = (self.destination.output.take(), std::mem::take(&mut self.request));
                Command::Render(self.settings()?, output.ok_or("`render` needs `-o OUT.png`")?, request)
            }
            Verb::Upgrade => {
                let target = self.target()?;
                let output = if let Target::Output(output) = &target { output.path() } else { None };
                let suffix = output.and_then(Path::extension).map(|it| it.to_string_lossy().to_lowercase());
                let kind = suffix.and_then(|it| sksl::Kind::from_suffix(&it));
                if let Some(kind) = kind.filter(|_| !self.has(Key::Kind)) {
                    self.options = self.options.kind(kind);
                }
                Command::Upgrade(self.settings()?, target)
            }
            Verb::Fmt => {
                let only_checks = self.has(Key::OnlyCheck);
                Command::Fmt(self.settings()?, only_checks)
            }
            Verb::Lsp if self.operands.is_empty() => Command::Lsp(self.client_process),
            Verb::Lsp => return Err("`lsp` takes no file; an editor tells it what to open".into()),
            Verb::Explain => Command::Explain(self.only_word(verb)?, self.reporter),
            Verb::Completions => Command::Completions(self.only_word(verb)?, self.reporter),
            Verb::SkiaPair => Command::SkiaPair {
                input: self.operands.remove(0).into(),
                output: self.operands.remove(0).into(),
                honour_settings: !self.ignores_settings,
            },
            Verb::SkiaWorklist => Command::SkiaWorklist(self.operands.remove(0).into()),
        })
    }

    fn settings(self) -> Result<Settings, Error> {
        if self.operands.is_empty() {
            return Err("no input file".into());
        }
        let inputs = self.operands.into_iter().map(Stream::new).collect();
        Ok(Settings { inputs, options: self.options, project: self.project, reporter: self.reporter })
    }

    fn checked_destination(&mut self) -> Result<Destination, Error> {
        match (&self.destination.output, &self.destination.folder) {
            (Some(_), Some(_)) => Err("`-o` and `--out-dir` exclude each other".into()),
            (_, None) if self.operands.len() > 1 => {
                Err("several inputs need `--out-dir DIR`, and the output of one is named with `-o`".into())
            }
            _ => Ok(std::mem::take(&mut self.destination)),
        }
    }

    /// Where rewritten sources go.
    fn target(&mut self) -> Result<Target, Error> {
        match (self.destination.output.take(), self.has(Key::InPlace)) {
            (Some(_), true) => Err("`-o` and `--in-place` exclude each other".into()),
            (Some(_), _) if self.operands.len() > 1 => {
                Err("`-o` takes the text of one input; use `--in-place` for several".into())
            }
            (Some(output), _) => Ok(Target::Output(output)),
            (None, true) if self.operands.iter().any(|it| it == "-") => {
                Err("standard input cannot be rewritten in place; use `-o -`".into())
            }
            (None, true) => Ok(Target::InPlace),
            (None, false) => Ok(Target::Diff),
        }
    }

    /// The operand of a command that takes one word.
    fn only_word(&self, verb: Verb) -> Result<String, Error> {
        let (row, name) = (verb.row(), verb.row().name.unwrap_or_default());
        let [word] = &self.operands[..] else {
            return Err(format!("`{name}` takes one {}", row.forms[0].0).into());
        };
        let word = word.to_string_lossy();
        match row.operands {
            Values::Words(words) if !words.contains(&&*word) => {
                Err(mistakes::unknown_word(&word, name, words))
            }
            _ => Ok(word.into_owned()),
        }
    }
}

/// Whether an operand has no suffix and names no file.
fn is_stray_word(operand: &OsStr) -> bool {
    operand.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic) && !Path::new(operand).exists()
}

/// What follows an option, checked against the words of its row. Empty if it takes nothing.
fn value_of(row: &OptionRow, parser: &mut Parser) -> Result<OsString, Error> {
    let (value, words) = match row.takes {
        Takes::Nothing => return Ok(OsString::new()),
        Takes::Value(_, Values::Words(words)) => (parser.value()?, words),
        Takes::Value(..) => return parser.value(),
        // A bare `-O` is `-O1`, as in C compilers.
        Takes::Suffix(words) if row.key == Key::Level => {
            (parser.optional_value().unwrap_or_else(|| "1".into()), words)
        }
        Takes::Suffix(words) => (parser.value()?, words),
    };
    if words.iter().any(|word| value == *word) {
        return Ok(value);
    }
    let name = row.short.map_or_else(|| row.name(), |letter| format!("-{letter}"));
    Err(mistakes::unknown_word(&value.to_string_lossy(), &name, words))
}

/// A value as one of the library's named things.
fn named<T: FromStr<Err = sksl::UnknownName>>(value: OsString) -> Result<T, Error> {
    value.string()?.parse().map_err(|error| Error::Custom(Box::new(error)))
}
