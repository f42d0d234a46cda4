//! The translator: it reads GLSL with GLSL's meaning, and writes SkSL that a person would keep.
//!
//! The [preprocessor](preprocess) expands all macros, and respells what SkSL's parser could not read. Each of the
//! [passes] then gets the [model] of the text so far, and edits that text through a [rewriter]. So comments,
//! names and layout stay wherever the code does, and each step is a program that can be read.
//!
//! Invariant: the checker has the last word. What no pass could port is still there for it to report.

mod dialect;
mod export;
mod model;
mod passes;
mod port;
mod preprocess;
mod rewriter;

use std::collections::VecDeque;

use sksl_driver::{Define, Kind, Options, Settings, source_map};
use sksl_syntax::edits::lines_like;
use sksl_syntax::{Diagnostics, Pages, SourceMap, scan};

pub(crate) use dialect::named_kind;
use dialect::{Dialect, Target};
pub use export::shader_in_export;
use model::Program;
use passes::{PASSES, macros};
pub(crate) use port::Assumption;
use port::Port;
pub(crate) use preprocess::{Failure, with_includes};
use preprocess::{code_of, preprocess};
use rewriter::Rewriter;

/// The rounds of a loop whose end cannot be proved, unless the oldest Skia needs fewer.
pub(crate) const LOOP_LIMIT: u32 = 1000;
/// The most times that one pass runs.
const MAX_REPEATS: usize = 32;

/// A source, and how to read it.
pub(crate) struct Translator<'s> {
    pub source: &'s SourceMap,
    options: &'s Options,
    /// Its tokens, in all branches and directives.
    code: Vec<String>,
    target: Target,
    is_glsl: bool,
    /// The defines that are macros, and not the values of constants.
    macros: Vec<(&'s str, &'s str)>,
}

pub(crate) struct Translation {
    pub text: String,
    /// What each edit was for.
    pub fixes: Vec<String>,
    pub notes: Vec<String>,
    pub assumptions: Vec<Assumption>,
}

impl<'s> Translator<'s> {
    /// That for `source`, if it is GLSL.
    pub fn of_glsl(source: &'s SourceMap, options: &'s Options) -> Option<Self> {
        if source.text().len() > sksl_syntax::MAX_SOURCE_BYTES {
            return None;
        }
        let plain = Self { is_glsl: true, ..Self::of_sksl(source, options, None) };
        let has_directives = plain.code.iter().any(|token| token == "#");
        let expanded =
            has_directives.then(|| preprocess(source, &plain.macros, &mut plain.port(LOOP_LIMIT)).ok());
        let live = expanded.flatten().map(|expanded| code_of(&expanded.text));
        let target = Target::of_glsl(
            source.text(),
            &plain.code,
            live.as_ref().unwrap_or(&plain.code),
            Settings::of(options),
        )?;
        Some(Self { target, ..plain })
    }

    /// That for a program of this `kind` which is SkSL, but for its macros, loops, arrays and the like.
    pub fn of_sksl(source: &'s SourceMap, options: &'s Options, kind: Option<Kind>) -> Self {
        let code = code_of(source.text());
        let is_macro = |define: &&Define| {
            let is_constant = code.windows(3).any(|three| three[0] == "const" && three[2] == define.name);
            !is_constant && code.contains(&define.name)
        };
        let macros =
            Settings::of(options).defines.iter().filter(is_macro).map(|it| (&*it.name, &*it.value)).collect();
        Self {
            source,
            options,
            code,
            target: Target { dialect: Dialect::Plain, kind },
            is_glsl: false,
            macros,
        }
    }

    /// The options for the translation: with its kind, and without the defines that it has used up.
    pub fn options_after(&self) -> Options {
        let mut options = self.options.clone();
        let settings = Settings::of_mut(&mut options);
        settings.kind = self.target.kind;
        settings.defines.retain(|define| self.macros.iter().all(|&(name, _)| name != define.name));
        options
    }

    pub fn makes_effect(&self) -> bool {
        self.target.is_effect()
    }

    pub fn is_for_vulkan(&self) -> bool {
        self.target.dialect == Dialect::Vulkan
    }

    fn port(&self, loop_limit: u32) -> Port {
        let keeps_es3 = !self.is_glsl && self.code.starts_with(&["#", "version", "300"].map(str::to_owned));
        let mut port =
            Port::new(self.target.dialect, self.is_glsl, self.makes_effect() && !keeps_es3, loop_limit);
        port.options = self.options_after();
        port.prelude = code_of(source_map("", &port.options).text()).into_iter().collect();
        port.reserve(self.code.iter().map(String::as_str));
        port
    }

    /// The translation, in which a loop without a proved end runs for at most `loop_limit` rounds.
    pub fn translate(&self, loop_limit: u32) -> Result<Translation, Failure> {
        let mut port = self.port(loop_limit);
        let mut expanded = preprocess(self.source, &self.macros, &mut port)?;
        expanded.make_readable()?;
        port.reserve(scan(&expanded.text, 0).map(|piece| piece.text));
        let source = self.source.text();
        let (mark, unmarked) = source.split_at(source.len() - source.trim_start_matches('\u{feff}').len());
        if expanded.text != unmarked.replace("\r\n", "\n") {
            port.fixes.push("run the preprocessor, and spell the code as SkSL does".to_owned());
        }
        if named_kind(source, Settings::of(self.options)).is_some_and(|named| Some(named) != self.target.kind)
        {
            port.notes
                .push("the port is a runtime shader; give its file the suffix `.rts` or `.sksl`".to_owned());
        }
        let restore = "write a macro as a constant or a function";
        let restored = with_model(&expanded.text, port.dialect, |program| {
            rewrite(program, &mut port, restore, |program, out| macros::restore(program, out, &expanded))
        });
        let text = run_passes(restored.unwrap_or(expanded.text), &mut port);
        // Directives at the top leave empty lines behind.
        let text = if unmarked.starts_with('#') { text.trim_start_matches('\n') } else { &text };
        let Port { fixes, notes, assumptions, .. } = port;
        let text =
            if fixes.is_empty() { source.to_owned() } else { mark.to_owned() + &lines_like(source, text) };
        Ok(Translation { text, fixes, notes, assumptions })
    }
}

/// The text after all passes. It is read again only when one has changed it.
fn run_passes(mut text: String, port: &mut Port) -> String {
    let mut waiting =
        VecDeque::from_iter(PASSES.iter().filter(|pass| pass.is_needed(port)).map(|pass| (pass, 1)));
    while let Some(changed) = with_model(&text, port.dialect, |program| {
        while let Some((pass, runs)) = waiting.pop_front() {
            if let Some(changed) = rewrite(program, port, pass.purpose, pass.run) {
                if pass.repeats && runs < MAX_REPEATS {
                    waiting.push_front((pass, runs + 1));
                }
                return Some(changed);
            }
        }
        None
    }) {
        text = changed;
    }
    text
}

/// What `look` makes of the model of `text`. `None` if that has a syntax error, as too deep a rewrite has.
fn with_model<T>(
    text: &str,
    dialect: Dialect,
    look: impl for<'a> FnOnce(&'a Program<'a>) -> Option<T>,
) -> Option<T> {
    let (pages, mut diagnostics) = (Pages::default(), Diagnostics::default());
    let ast = sksl_syntax::parse(text, &pages, &mut diagnostics);
    if diagnostics.failure().is_some() { None } else { look(&Program::new(ast, dialect)) }
}

/// The text after one pass, if that changes it.
fn rewrite<'a>(
    program: &'a Program<'a>,
    port: &mut Port,
    purpose: &str,
    pass: impl FnOnce(&'a Program<'a>, &mut Rewriter<'a, '_>),
) -> Option<String> {
    let mut out = Rewriter::new(program, port);
    pass(program, &mut out);
    let (count, text) = out.finish();
    (text != program.text).then(|| {
        port.fixes.extend(std::iter::repeat_n(purpose.to_owned(), count));
        text
    })
}
