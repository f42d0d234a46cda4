//! `skslc.toml`
//!
//! Invariant: a file that one release takes means the same to every later one. Keys are only ever added.

use std::path::{Path, PathBuf};

use sksl::{Lint, SkiaVersion};
use sksl_driver::error_in;
use sksl_syntax::{Code, Diagnostic, File, Level, Lints, SourceMap, Span, closest};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::files;

const KEYS: [&str; 6] = ["include-dirs", "prelude", "defines", "lints", "skia", "exclude"];

#[derive(Default)]
pub(crate) struct Config {
    name: String,
    text: String,
    pub include_dirs: Vec<PathBuf>,
    pub preludes: Vec<(PathBuf, Span)>,
    pub defines: Vec<(String, String)>,
    pub lints: Vec<(Lint, Level)>,
    pub skia: Option<SkiaVersion>,
    pub exclude: Vec<String>,
}

fn span_of<T>(spanned: &Spanned<T>) -> Span {
    Span::new(spanned.span().start, spanned.span().end)
}

type Value<'t> = Spanned<DeValue<'t>>;

impl Config {
    /// Reads `text`, the contents of the file at `path`, to which its paths are relative.
    pub fn parse(path: &Path, text: String) -> Result<Self, sksl::Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut reading = Reading { config: Self::default(), folder, errors: Vec::new() };
        match DeTable::parse(&text) {
            Ok(table) => table.get_ref().iter().for_each(|(key, value)| reading.setting(key, value)),
            Err(error) => {
                let range =
                    error.span().filter(|range| text.get(range.clone()).is_some()).unwrap_or_default();
                let found = Diagnostic::error(Code::Config, "this is not valid TOML");
                reading.errors.push(found.primary(Span::new(range.start, range.end), error.message()));
            }
        }
        let (name, Reading { config, mut errors, .. }) = (path.to_string_lossy().into_owned(), reading);
        errors.sort_by_key(Diagnostic::span);
        if errors.is_empty() {
            Ok(Self { name, text, ..config })
        } else {
            Err(error_in(SourceMap::of(File::new(name, text)), errors))
        }
    }

    /// The error for the prelude that is named at `span`.
    pub fn unreadable(&self, path: &Path, span: Span, reason: &str) -> sksl::Error {
        let error = Diagnostic::error(Code::Config, format!("cannot read the prelude `{}`", path.display()));
        error_in(SourceMap::of(File::new(&*self.name, &*self.text)), vec![error.primary(span, reason)])
    }
}

struct Reading<'p> {
    config: Config,
    folder: &'p Path,
    errors: Vec<Diagnostic>,
}

impl Reading<'_> {
    fn setting(&mut self, key: &Spanned<DeString>, value: &Value) {
        match (&**key.get_ref(), value.get_ref()) {
            ("include-dirs", _) => {
                self.config.include_dirs = self.paths(value).into_iter().map(|(path, _)| path).collect()
            }
            ("prelude", _) => self.config.preludes = self.paths(value),
            ("exclude", _) => self.globs(value),
            ("defines", DeValue::Table(all)) => {
                all.iter().for_each(|(name, value)| self.define(name.get_ref(), value))
            }
            ("lints", DeValue::Table(all)) => all.iter().for_each(|(name, level)| self.lint(name, level)),
            ("skia", DeValue::String(name)) => match name.parse() {
                Ok(version) => self.config.skia = Some(version),
                Err(error) => self
                    .errors
                    .push(Diagnostic::error(Code::Config, error.to_string()).primary(span_of(value), "")),
            },
            ("skia", _) => self
                .expected(value, "a version in quotes, as in `skia = \"android-13\"` or `skia = \"m120\"`"),
            ("defines", _) => self.expected(value, "a table, as in `defines = { STEPS = 8 }`"),
            ("lints", _) => self.expected(value, "a table, as in `lints = { narrowing = \"deny\" }`"),
            _ => self.unknown("key", key, KEYS.to_vec()),
        }
    }

    /// One string, or a list of them. Each is `what`.
    fn strings<'v>(&mut self, value: &'v Value, what: &str) -> Vec<(&'v str, Span)> {
        let all =
            if let DeValue::Array(all) = value.get_ref() { &all[..] } else { std::slice::from_ref(value) };
        let mut strings = Vec::new();
        for element in all {
            match element.get_ref() {
                DeValue::String(text) => strings.push((&**text, span_of(element))),
                _ => self.expected(element, &format!("{what} in quotes")),
            }
        }
        strings
    }

    fn paths(&mut self, value: &Value) -> Vec<(PathBuf, Span)> {
        let paths = self.strings(value, "a path").into_iter();
        paths.map(|(path, span)| (files::tidy(&self.folder.join(path)), span)).collect()
    }

    fn globs(&mut self, value: &Value) {
        for (glob, _span) in self.strings(value, "a glob") {
            #[cfg(feature = "gitignore")]
            if let Err(reason) = crate::exclude::validate(glob) {
                self.errors.push(Diagnostic::error(Code::Config, reason).primary(_span, ""));
            }
            self.config.exclude.push(glob.to_owned());
        }
    }

    fn define(&mut self, name: &str, value: &Value) {
        let text = match value.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Boolean(truth) => Some(truth.to_string()),
            DeValue::Integer(number) => {
                i64::from_str_radix(number.as_str(), number.radix()).ok().map(|number| number.to_string())
            }
            DeValue::Float(number) => {
                let number = number.as_str().parse::<f64>().ok();
                number.filter(|number| number.is_finite()).map(|number| format!("{number:?}"))
            }
            _ => None,
        };
        match text {
            Some(text) => self.config.defines.push((name.to_owned(), text)),
            None => self.expected(value, "a finite number, `true`, `false`, or an SkSL expression in quotes"),
        }
    }

    fn lint(&mut self, name: &Spanned<DeString>, level: &Value) {
        let Ok(lint) = name.get_ref().parse::<Lint>() else {
            return self.unknown("lint", name, Lints::names().collect());
        };
        let level = match level.get_ref().as_str() {
            Some("allow") => Level::Allow,
            Some("warn") => Level::Warn,
            Some("deny") => Level::Deny,
            _ => return self.expected(level, "\"allow\", \"warn\" or \"deny\""),
        };
        self.config.lints.push((lint, level));
    }

    fn expected(&mut self, value: &Value, what: &str) {
        let error = Diagnostic::error(Code::Config, "this value does not fit its key");
        self.errors.push(error.primary(span_of(value), format!("expected {what}")));
    }

    fn unknown(&mut self, what: &str, word: &Spanned<DeString>, known: Vec<&str>) {
        let (span, word) = (span_of(word), word.get_ref());
        let error = Diagnostic::error(Code::Config, format!("unknown {what} `{word}`")).primary(span, "");
        self.errors.push(match closest(word, known.iter().copied()) {
            Some(meant) => error.did_you_mean(span, meant),
            None => error.help(format!("the {what}s are {}", known.join(", "))),
        });
    }
}
