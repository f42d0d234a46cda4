//! Compiles the files of a build, and tells shaders from headers.
//!
//! Invariant: every file is checked: a header as part of the shaders that include it, or alone if none does.

use std::collections::HashSet;
use std::path::PathBuf;

use sksl::{Diagnostic, Kind, Options, Reflection, Severity};
use sksl_driver::{Settings, rule_of};
use sksl_project::{Problem, Project, files, mesh_partner};
use sksl_syntax::{Code, Rule, closest, scan};

use crate::error::Report;
use crate::settings::{Build, Variant};
use crate::sources::Source;

/// All that a module is made from.
pub(crate) struct Shader<'s> {
    pub source: &'s Source,
    /// A mesh program has none.
    pub words: Option<Vec<u32>>,
    /// The self-contained text.
    pub text: String,
    pub reflection: Reflection,
    /// The file's own text, and the options that it was compiled with.
    input: (String, Options),
    /// The inputs that a vertex program gets once for each instance.
    pub per_instance: Vec<&'s str>,
    /// The same file with other defines, by name. A variant has none.
    pub variants: Vec<(&'s str, Shader<'s>)>,
}

impl Shader<'_> {
    /// What it was compiled from.
    pub fn input(&self) -> sksl_stages::Source<'_> {
        sksl_stages::Source { text: &self.input.0, options: &self.input.1 }
    }
}

/// A file that has been read, and put through the compiler.
struct Attempt<'s> {
    source: &'s Source,
    text: String,
    options: Options,
    shader: Option<Shader<'s>>,
    diagnostics: Vec<Diagnostic>,
}

pub(crate) fn compile<'s>(
    build: &'s Build,
    project: &Project,
    sources: &'s [Source],
    report: &mut Report,
) -> Vec<Shader<'s>> {
    let mut options = build.options.clone();
    for (name, value) in &build.defines {
        Settings::of_mut(&mut options).define_if_declared(name, value);
    }

    let (mut attempts, mut preludes, mut included) = (Vec::new(), HashSet::new(), HashSet::new());
    for source in sources {
        let prepared = project.prepare(Some(&source.path), options.clone());
        let partner = mesh_partner(&source.path).map(|path| files::resolved(&path));
        let read_ahead = prepared.files_read().into_iter().map(|path| files::resolved(&path));
        preludes.extend(read_ahead.filter(|path| Some(path) != partner.as_ref()));
        match (project.ledger().read(&source.path), &prepared.options) {
            (Err(reason), _) => report.error(&format!("cannot read `{}`: {reason}", source.path.display())),
            (_, Err(Problem::Config(error))) => report.diagnostics(error.diagnostics()),
            (_, Err(Problem::Unreadable(message))) => report.error(message),
            (Ok(text), Ok(options)) => attempts.push(Attempt::new(build, source, text, options.clone())),
        }
        included.extend(prepared.files_read().iter().map(|path| files::resolved(path)));
        report.watched.insert(source.path.clone());
        report.watched.extend(prepared.files_read().into_iter().chain(prepared.folders_searched()));
    }

    attempts.retain(|attempt| attempt.source.is_named || !preludes.contains(&attempt.source.file));
    attempts.iter().for_each(|attempt| attempt.report(&included, report));
    attempts.retain(|attempt| attempt.shader.is_some());
    if !report.has_errors() {
        build.defines.iter().for_each(|(name, value)| check_define(name, value, &attempts, report));
    }
    let mut shaders = Vec::from_iter(attempts.into_iter().filter_map(|attempt| attempt.shader));
    for shader in &mut shaders {
        add_instance_inputs(build, shader, report);
        add_variants(build, shader, report);
    }
    shaders
}

fn add_instance_inputs<'s>(build: &'s Build, shader: &mut Shader<'s>, report: &mut Report) {
    let (path, reflection) = (shader.source.path.display(), &shader.reflection);
    let declared = reflection.inputs().iter().filter(|input| !input.is_builtin()).map(|input| input.name());
    let asked = build.per_instance.iter().filter(|(path, _)| shader.source.is_at(path));
    for name in asked.flat_map(|(_, inputs)| inputs) {
        if reflection.kind() != Kind::Vertex {
            return report
                .error(&format!("`{path}` is not a vertex program, so it has no inputs for `per_instance`"));
        }
        if !declared.clone().any(|input| input == name) {
            let near = closest(name, declared.clone()).map(|near| format!("; did you mean `{near}`?"));
            report.error(&format!(
                "`{path}` has no input `{name}` for `per_instance`{}",
                near.unwrap_or_default()
            ));
        }
        shader.per_instance.push(name);
    }
}

fn add_variants<'s>(build: &'s Build, shader: &mut Shader<'s>, report: &mut Report) {
    let (source, (text, options)) = (shader.source, &shader.input);
    for Variant { name, defines, .. } in build.variants.iter().filter(|variant| source.is_at(&variant.shader))
    {
        let options =
            defines.iter().fold(options.clone(), |options, (name, value)| options.define(name, value));
        match translate(build, source, text, &options) {
            Ok((variant, warnings)) => {
                report.diagnostics(&warnings);
                shader.variants.push((name, Shader { per_instance: shader.per_instance.clone(), ..variant }));
            }
            Err(error) => {
                report.diagnostics(error.diagnostics());
                report.note(&format!("the variant `{name}` of `{}` does not compile", source.path.display()));
            }
        }
    }
}

impl<'s> Attempt<'s> {
    fn new(build: &Build, source: &'s Source, text: String, options: Options) -> Self {
        let (shader, diagnostics) = match translate(build, source, &text, &options) {
            Ok((shader, warnings)) => (Some(shader), warnings),
            Err(error) => (None, error.diagnostics().to_vec()),
        };
        Self { source, text, options, shader, diagnostics }
    }

    fn report(&self, included: &HashSet<PathBuf>, report: &mut Report) {
        let path = &self.source.path;
        let names_main = || scan(&self.text, 0).any(|piece| piece.text == "main");
        if self.shader.is_some() || self.source.is_named || names_main() {
            return report.diagnostics(&self.diagnostics);
        }
        if included.contains(&self.source.file) {
            return;
        }
        // A suffix such as `.frag` promises a whole program.
        if files::kind_by_suffix(path).is_some() {
            return report.diagnostics(&self.diagnostics);
        }
        let alone = self.diagnostics.iter().filter(|found| rule_of(found) != Rule::Code(Code::MissingMain));
        if alone.clone().any(|found| found.severity() == Severity::Error) {
            report.note(&format!(
                "`{}` has no `main` and no shader includes it, so it was checked on its own",
                path.display()
            ));
        }
        report.diagnostics(alone);
    }
}

/// The shader and its warnings.
fn translate<'s>(
    build: &Build,
    source: &'s Source,
    text: &str,
    options: &Options,
) -> Result<(Shader<'s>, Vec<Diagnostic>), sksl::Error> {
    let shader = |words, checked: &str, reflection| Shader {
        source,
        words,
        text: checked.to_owned(),
        reflection,
        input: (text.to_owned(), options.clone()),
        per_instance: Vec::new(),
        variants: Vec::new(),
    };
    let output = match sksl::compile(text, options) {
        Ok(output) => output,
        Err(error) => {
            if !error.diagnostics().iter().any(|found| rule_of(found) == Rule::Code(Code::Unsupported)) {
                return Err(error);
            }
            // A mesh program cannot be compiled, but has a text and an interface.
            let bundle = sksl::bundle(text, options)?;
            if !matches!(bundle.kind(), Kind::MeshVertex | Kind::MeshFragment) {
                return Err(error);
            }
            let reflection = sksl::reflect(text, options)?;
            return Ok((shader(None, bundle.source(), reflection), bundle.warnings().to_vec()));
        }
    };
    let words = if Settings::of(options).debug_info && source.path.is_absolute() {
        // The module names its file, and must not depend on where that lies. Its lints are known by now.
        let mut options = build.options.clone().file_name(source.place.to_string_lossy()).kind(output.kind());
        Settings::of_mut(&mut options).lints.clear();
        sksl::compile(output.source(), &options)?.words().to_vec()
    } else {
        output.words().to_vec()
    };
    Ok((shader(Some(words), output.source(), output.reflection().clone()), output.warnings().to_vec()))
}

/// Reports a define that no shader has a constant for.
fn check_define(name: &str, value: &str, shaders: &[Attempt], report: &mut Report) {
    let mut hint = None;
    for shader in shaders {
        let diagnostics = sksl::check(&shader.text, &shader.options.clone().define(name, value));
        let refusal = diagnostics.into_iter().find(|found| rule_of(found) == Rule::Code(Code::Define));
        let Some(refusal) = refusal else { return };
        // One with a label points at a name that may have been meant.
        let has_label = refusal.labels().any(|label| !label.message().is_empty());
        hint = hint.or(has_label.then_some(refusal));
    }
    report.diagnostics(&hint);
    report.error(&format!("no shader has a global `const` called `{name}`, which the build script defines"));
}
