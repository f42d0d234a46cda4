//! Runs the front end on a shader and its other files: for a verdict, or for a look at all that it finds.

use std::sync::Arc;

use sksl_ir::{Arenas, IrGenerator, Program};
use sksl_syntax::{Diagnostics, Pages, SourceMap};

use crate::diagnostic::publish;
use crate::inference::Choice;
use crate::link::{self, Linked};
use crate::view::{View, look_at};
use crate::{Diagnostic, Error, Hint, Kind, Options, Settings, extension, hints, missing_main};

/// For an error that goes without its fix, since that needs the whole program.
const UPGRADE_ADVICE: &str = "if this is GLSL or the SkSL of an older Skia, `skslc upgrade` may port it";

/// What a later stage gives, or its errors.
pub type Stage<T> = Result<T, Vec<sksl_syntax::Diagnostic>>;

/// What a later stage has made of a program without errors.
pub struct Accepted<T> {
    /// Its result.
    pub value: T,
    /// The program's kind.
    pub kind: Kind,
    /// The program's text.
    pub map: Arc<SourceMap>,
    /// The warnings, in source order.
    pub warnings: Vec<Diagnostic>,
    /// What comments say of the values of uniforms.
    pub hints: Vec<Hint>,
}

/// Checks `source`, and runs `stage` on its program if it has no error.
///
/// # Errors
///
/// Those of the program, or else those of `stage`.
pub fn analyze<T>(
    source: &str,
    options: &Options,
    stage: impl for<'a> FnOnce(&'a Program<'a>, Kind, &'a SourceMap) -> Stage<T>,
) -> Result<Accepted<T>, Error> {
    analyze_further(source, options, |program, kind, map, sink| match sink.failure() {
        Some(_) => Err(Vec::new()),
        None => stage(program, kind, map),
    })
}

/// As [`analyze`], for a `stage` that reports lints of its own. It also runs if a lint has been denied.
///
/// # Errors
///
/// Those of the program and of `stage`, with the lints that are denied.
pub fn analyze_further<T>(
    source: &str,
    options: &Options,
    stage: impl for<'a> FnOnce(&'a Program<'a>, Kind, &'a SourceMap, &mut Diagnostics) -> Stage<T>,
) -> Result<Accepted<T>, Error> {
    let settings = Settings::of(options);
    let Linked { map, errors, define_notes } = link::link(source, settings);
    if let Some(error) =
        settings.kind.is_none().then(|| extension::other_stage(&settings.file_name)).flatten()
    {
        return Err(Error { diagnostics: vec![publish(error, &map)] });
    }
    let mut sink = Diagnostics::new(settings.lint_levels());
    sink.set_source_map(Arc::clone(&map));
    let arenas = Arenas::default();
    let syntax = Pages::default();
    let ast = sksl_syntax::parse(map.text(), &syntax, &mut sink);
    errors.into_iter().for_each(|error| error.report(&mut sink));
    let choice = Choice::new(settings, &ast, &map);
    let needs_main = settings.stands_alone && choice.kind.checked_as().is_effect();
    let missing_main = needs_main.then(|| missing_main::find(&ast, &map)).flatten();
    let may_have_hints = ast.mentions_skslc;
    let program = IrGenerator::run(ast, choice.kind.checked_as(), &arenas, &mut sink);
    drop(syntax);
    sksl_ir::check_devices(&program, map.text(), settings.devices(), &mut sink);
    if let Some(place) = missing_main.filter(|_| !sink.is_invalid()) {
        missing_main::report(place, program.kind(), &mut sink);
    }
    if sink.is_invalid() {
        extension::offer(program.profile, &map, &mut sink);
    }
    if let Some(add_fixes) = settings.porter.filter(|_| sink.has_portable()) {
        add_fixes(map.text(), choice.kind.checked_as(), &mut sink);
    }

    let hints = if may_have_hints { hints::read(&program, map.text(), &mut sink) } else { Vec::new() };
    let value = match (!sink.is_invalid()).then(|| stage(&program, choice.kind, &map, &mut sink)) {
        Some(Ok(value)) => sink.failure().is_none().then_some(value),
        Some(Err(errors)) => {
            errors.into_iter().for_each(|error| _ = sink.error(error));
            None
        }
        None => None,
    };
    let explain = |mut found: sksl_syntax::Diagnostic| {
        if let Some(portable) = found.portable.take() {
            let pointer = settings.porter.is_none().then_some(UPGRADE_ADVICE);
            for text in portable.advice.as_deref().into_iter().chain(pointer) {
                found = found.help(text);
            }
        }
        let define = define_notes.iter().find(|(value, _)| found.span().is_some_and(|at| value.contains(at)));
        if let Some((_, note)) = define {
            found = found.note(note);
        }
        if let Some(note) = found.depends_on_kind.then(|| choice.explanation()).flatten() {
            found = found.note(note);
        }
        publish(found, &map)
    };
    let diagnostics = sink.finish().into_iter().map(explain).collect();
    match value {
        Some(value) => {
            Ok(Accepted { value, kind: choice.kind, map: map.clone(), warnings: diagnostics, hints })
        }
        None => Err(Error { diagnostics }),
    }
}

/// Reads and checks `source` with its other files, whatever errors it has, and shows it to `look`.
pub fn inspect<T>(source: &str, options: &Options, look: impl for<'a> FnOnce(&'a View<'a>) -> T) -> T {
    let settings = Settings::of(options);
    look_at(&link::link(source, settings).map, settings, look)
}
