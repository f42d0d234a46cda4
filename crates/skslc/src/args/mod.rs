//! The command line.
//!
//! Invariant: a `Command` comes only of options that its row in the table takes. A new option is a row
//! there and an arm of `Line::set`, without which it does not compile.

mod help;
mod mistakes;
pub mod table;

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use lexopt::prelude::*;
use lexopt::{Error, Parser};
use sksl::{Lint, OptLevel, Options};
use sksl_driver::Define;
use sksl_project::files::kind_by_suffix;
use sksl_project::{Excluded, Project};
use sksl_syntax::Level;
use sksl_translate::Language;

use crate::app;
use crate::destination::Destination;
use crate::failure::Status;
use crate::files::Stream;
use crate::format::Format;
use crate::render::{Request, named_file};
use crate::report::{Color, MessageFormat, Reporter};
use crate::rewrite::Target;
use crate::settings::Settings;
use table::{COMMANDS, Key, OPTIONS, OptionRow, Takes, Values, Verb};

pub enum Command {
    /// Help or the version.
    Print(String),
    Compile(Settings, Destination),
    Check(Settings),
    Reflect(Settings, Stream, Option<Language>),
    Render(Settings, Option<Stream>, Request),
    Sanitize(Settings, Request),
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

/// Reads the arguments of this process. A mistake is reported, and gives its status.
pub fn parse() -> Result<Command, Status> {
    let mut line = Line::default();
    let read = line.read(Parser::from_env());
    let verb = line.verb();
    let command = read.and_then(|text| text.map(Command::Print).map_or_else(|| line.command(verb), Ok));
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
    excluded: Excluded,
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
            if let Some(text) = self.set(row, value_of(row, &mut parser)?)? {
                return Ok(Some(text));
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

    /// Notes an option, or gives the text that it asks for. Where its row lists words, `value` is one of them.
    fn set(&mut self, row: &OptionRow, value: OsString) -> Result<Option<String>, Error> {
        if row.key.shapes_run() {
            self.request.repeated.extend([row.name(), value.to_string_lossy().into_owned()]);
        }
        let settings = sksl_driver::Settings::of_mut(&mut self.options);
        match row.key {
            Key::Help => return Ok(Some(help::text(self.verb()))),
            Key::Version => return Ok(Some(format!("skslc {}\n", env!("CARGO_PKG_VERSION")))),
            Key::Kind => settings.kind = Some(named(value)?),
            Key::Skia => settings.skia = Some(named(value)?),
            Key::TargetEnv => settings.target_env = named(value)?,
            Key::Allow => settings.lints.push((named(value)?, Level::Allow)),
            Key::Deny => settings.lints.push((named(value)?, Level::Deny)),
            Key::Werror => settings.lints.push((Lint::WARNINGS, Level::Deny)),
            Key::Define => settings.defines.push(define(&value.string()?)?),
            Key::Level => settings.opt_level = if value == "0" { OptLevel::O0 } else { OptLevel::O1 },
            Key::DebugInfo => settings.debug_info = true,
            Key::Strip => settings.strip = true,
            Key::RtFlip => settings.rt_flip = true,
            Key::HighPrecision => settings.high_precision = true,
            Key::Output | Key::OutDir | Key::Depfile if self.has(row.key) => {
                return Err(format!("`{}` is given twice", row.name()).into());
            }
            Key::Output => self.destination.output = Some(Stream::new(value)),
            Key::OutDir => self.destination.folder = Some(value.into()),
            Key::Emit => self.destination.format = value.to_str().and_then(Format::from_name),
            Key::Package => self.destination.package = Some(value.string()?),
            Key::Minify => self.destination.minifies = true,
            Key::Depfile => self.destination.depfile = Some(Stream::new(value)),
            Key::Include => self.project.include_dirs.push(value.into()),
            Key::Exclude => self.excluded.add(&value.string()?)?,
            Key::Prelude => self.project.preludes.push(value.into()),
            Key::Child => {
                let wrong = || {
                    format!("`--child` takes NAME=FILE, such as `image=blur.sksl`, not `{}`", value.display())
                };
                let (name, path) = named_file(&value).ok_or_else(wrong)?;
                self.request.inputs.children.push(name.clone());
                self.project.children.push((name, path));
            }
            Key::ClientProcess => self.client_process = Some(value.parse()?),
            Key::Drawing(option) => self.request.set(option, &row.name(), value)?,
            Key::MessageFormat => self.reporter.format = MessageFormat::named(&value),
            Key::Color if value == "always" => self.reporter.color = Color::Always,
            Key::Color if value == "never" => self.reporter.color = Color::Never,
            Key::Color => self.reporter.color = Color::Auto,
            Key::Settings | Key::NoSettings => self.ignores_settings = row.key == Key::NoSettings,
            // That these were given is all there is to know.
            Key::InPlace | Key::OnlyCheck | Key::Stdio => {}
        }
        Ok(None)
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
        let first = self.operands.first().filter(|operand| self.named.is_none() && is_stray_word(operand));
        if let Some(error) = first.and_then(|word| mistakes::misspelt_command(word.to_str()?)) {
            return Err(error);
        }
        if let Some(option) = self.given.iter().find(|option| !option.is_accepted_by(verb)) {
            return Err(mistakes::misplaced(option, verb));
        }
        if self.reporter.format == MessageFormat::Sarif && verb != Verb::Check {
            return Err("a SARIF log goes to standard output, which only `check` leaves free".into());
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
                let settings = self.settings()?;
                if output.is_none() && !request.probes() {
                    return Err("`render` needs `-o OUT.png`".into());
                }
                Command::Render(settings, output, request)
            }
            Verb::Sanitize => {
                let request = std::mem::take(&mut self.request);
                Command::Sanitize(self.settings()?, request)
            }
            Verb::Upgrade => {
                let target = self.target()?;
                let output = if let Target::Output(output) = &target { output.path() } else { None };
                if let Some(kind) = output.and_then(kind_by_suffix).filter(|_| !self.has(Key::Kind)) {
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
        let is_wanted =
            |input: &Stream| input.path().is_none_or(|path| !self.excluded.has_file(path) || path.is_dir());
        let mut lines = BTreeMap::new();
        let input = |operand: OsString| match app::file_and_line(operand.as_ref()) {
            Some((file, line)) => {
                lines.insert(file.clone(), line);
                Stream::File(file)
            }
            None => Stream::new(operand),
        };
        let inputs = self.operands.into_iter().map(input).filter(is_wanted).collect();
        Ok(Settings {
            inputs,
            lines,
            options: sksl_port::with_ports(self.options),
            project: self.project,
            excluded: self.excluded,
            reporter: self.reporter,
        })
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
            (None, true) if self.operands.iter().any(|operand| operand == "-") => {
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
        if let Values::Words(words) = row.operands
            && !words.contains(&&*word)
        {
            return Err(mistakes::unknown_word(&word, name, words));
        }
        Ok(word.into_owned())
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

fn define(text: &str) -> Result<Define, String> {
    let (name, value) =
        text.split_once('=').ok_or_else(|| format!("`-D` takes NAME=VALUE, as in `-D {text}=1`"))?;
    Ok(Define { name: name.trim().to_owned(), value: value.trim().to_owned(), is_optional: false })
}

/// A value as one of the library's named things.
fn named<T: FromStr<Err = sksl::UnknownName>>(value: OsString) -> Result<T, Error> {
    value.string()?.parse().map_err(|error| Error::Custom(Box::new(error)))
}
