//! `skslc upgrade`
//!
//! Invariant: whatever could be ported is delivered, even if errors are left. In a file of another
//! language, nothing outside the literals of its shaders changes.

use sksl::Diagnostic;
use sksl_host::Source;
use sksl_port::Upgraded;
use sksl_syntax::File;

use crate::app;
use crate::failure::{Failure, Status};
use crate::files::Stream;
use crate::report::{Outcome, Stop, counted};
use crate::rewrite::Target;
use crate::settings::Settings;
use crate::suffix::{self, Contents};

pub fn upgrade(input: &Stream, target: &Target, settings: &Settings) -> Result<Outcome, Stop> {
    let contents = Contents::of(input);
    if let Target::Output(output) = target {
        check_output(contents, output)?;
    }
    let source = target.read(input, settings.ledger())?;
    let options = settings.prepare(input).options?;
    let (upgraded, skipped) = match contents {
        Contents::Host(host) => {
            let own = Source::new(host, File::new(input.name(""), source.text()));
            let line = input.path().and_then(|path| settings.lines.get(path)).map(|line| line.number);
            sksl_host::upgrade_literals(
                &own,
                line,
                &app::rest_of_app(settings, std::slice::from_ref(&own)),
                &options,
            )
        }
        Contents::OtherCode => return Err(no_shader(input).into()),
        Contents::Unknown if matches!(&*suffix::of(input), "metal" | "hlsl" | "wgsl") => {
            return Err(no_shader(input).into());
        }
        Contents::Unknown if is_export(input, source.text()) => {
            (sksl_port::upgrade(&exported_shader(input, source.text(), target)?, &options), 0)
        }
        Contents::Unknown if suffix::of(input) != "glsl" && has_string(source.text()) => {
            return Err(no_shader(input).into());
        }
        Contents::Shader | Contents::Unknown => (sksl_port::upgrade(source.text(), &options), 0),
    };
    let renamed = match target {
        Target::Output(_) if matches!(contents, Contents::Host(_)) => None,
        Target::Output(output @ Stream::File(_)) => diagnostics_in(output, &upgraded, settings),
        Target::Output(Stream::Standard) | Target::Diff | Target::InPlace => None,
    };
    let printed = target.deliver(&source, upgraded.text(), settings.ledger(), settings.reporter.color)?;
    Ok(Outcome {
        printed,
        summary: Some(summary(input, target, &upgraded, skipped, renamed.is_some())),
        diagnostics: renamed.unwrap_or_else(|| upgraded.diagnostics().to_vec()),
        notes: upgraded.notes().to_vec(),
        failure: None,
    })
}

/// Refuses an output that is named like a source in another language than the input's.
fn check_output(input: Contents, output: &Stream) -> Result<(), Failure> {
    let is_host = matches!(input, Contents::Host(_));
    let fits = match Contents::of(output) {
        Contents::Unknown => true,
        Contents::Shader => !is_host,
        Contents::Host(host) => input == Contents::Host(host),
        Contents::OtherCode => false,
    };
    if fits { Ok(()) } else { Err(suffix::misnamed(output, "text in another language")) }
}

fn is_export(input: &Stream, text: &str) -> bool {
    suffix::of(input) == "json"
        || text.trim_start().starts_with(['{', '[']) && text.contains("\"renderpass\"")
}

/// The GLSL in Shadertoy's JSON export, whose port needs a file of its own.
fn exported_shader(input: &Stream, json: &str, target: &Target) -> Result<String, Failure> {
    let name = input.name("<stdin>");
    let shader = sksl_port::shader_in_export(json).map_err(|reason| Failure {
        status: Status::ShaderErrors,
        message: format!("cannot port `{name}` as a Shadertoy export: {reason}"),
    })?;
    match target {
        Target::Output(_) => Ok(shader),
        Target::Diff | Target::InPlace => Err(Failure::usage(format!(
            "`{name}` is a Shadertoy export; name a file for its port with `-o OUT.rts`"
        ))),
    }
}

/// Whether `text` has a quote outside comments and directives, as no dialect of shaders does.
fn has_string(text: &str) -> bool {
    let mut directive_end = 0;
    for piece in sksl_syntax::scan(text, 0) {
        let start = piece.span.range().start;
        if start < directive_end {
            continue;
        }
        if piece.text.starts_with('#') {
            directive_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        } else if piece.text.starts_with(['"', '\'', '`']) {
            return true;
        }
    }
    false
}

fn no_shader(input: &Stream) -> Failure {
    Failure::usage(format!(
        "`{}` looks like source code in another language, which porting would damage; \
         put the shader in a `.sksl` or `.glsl` file",
        input.name("<stdin>")
    ))
}

/// What is left, under the name of the file that its lines are in. `None` if there is nothing to rename,
/// or if that name makes it another kind of program, with other diagnostics.
fn diagnostics_in(output: &Stream, upgraded: &Upgraded, settings: &Settings) -> Option<Vec<Diagnostic>> {
    let left = upgraded.diagnostics();
    if left.is_empty() || upgraded.fixes().is_empty() {
        return None;
    }
    let options = settings.prepare(output).options.ok()?;
    let mut renamed = upgraded.assumptions(&options);
    renamed.extend(sksl::check(upgraded.text(), &options));
    renamed.iter().map(Diagnostic::message).eq(left.iter().map(Diagnostic::message)).then_some(renamed)
}

/// What was done and what is left, in one line.
fn summary(
    input: &Stream,
    target: &Target,
    upgraded: &Upgraded,
    skipped: usize,
    names_the_output: bool,
) -> String {
    let (name, errors) = (input.name("<stdin>"), upgraded.errors());
    let fixes = counted(upgraded.fixes().len(), "fix", "fixes");
    let output = if let Target::Output(output) = target { output.path() } else { None };
    let mut line = match (upgraded.fixes(), target) {
        ([], _) if errors == 0 => format!("`{name}` needs no upgrade"),
        ([], _) => format!("found no safe fix for `{name}`"),
        (_, Target::Diff) => format!("`-o OUT` or `--in-place` would apply {fixes} to `{name}`"),
        (_, Target::InPlace) => format!("applied {fixes} to `{name}`"),
        (_, Target::Output(_)) => format!("upgraded `{name}` with {fixes}"),
    };
    if let Some(output) = output {
        let verb = if upgraded.fixes().is_empty() { "copied it to" } else { "wrote" };
        line += &format!("; {verb} `{}`", output.display());
    }
    if errors > 0 {
        line += &format!("; {} left", counted(errors, "error is", "errors are"));
    }
    if skipped > 0 {
        let shaders = counted(skipped, "shader", "shaders");
        line += &format!("; skipped {shaders} whose text is not known");
    }
    let lines_have_moved = !upgraded.fixes().is_empty() && !upgraded.diagnostics().is_empty();
    match (target, output) {
        _ if !lines_have_moved || names_the_output => line,
        (Target::InPlace, _) => line,
        (_, Some(output)) => format!("{line}; the lines below are those of `{}`", output.display()),
        (_, None) => line + "; the lines below are those of the upgraded text, which is not on disk",
    }
}
