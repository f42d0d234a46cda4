//! Porting one source: by translation if it is GLSL, and by fixes if it is an older SkSL.
//!
//! Invariant: the diagnostics point into the text that is returned, and each assumption is among them.

use std::sync::Arc;

use sksl_driver::{Diagnostic, Options, Settings, error_in, inspect, other_stage, rule_of};
use sksl_syntax::{Code, Diagnostics, File, Lint, Rule, SourceMap, Words};

use crate::glsl::{Assumption, Failure, LOOP_LIMIT, Translator, named_kind, with_includes};
use crate::settle::{Upgraded, fixed};
use crate::{extension, old_main};

/// The limits to try for loops whose end cannot be proved, until the oldest Skia takes the size of the port.
const LOOP_LIMITS: [u32; 7] = [LOOP_LIMIT, 500, 256, 128, 64, 32, 16];

/// The errors that the translator may remove from a program that is SkSL.
const HABITS_OF_GLSL: [Code; 5] =
    [Code::Directive, Code::NotConstant, Code::StrictFeature, Code::StrictLoop, Code::StrictIndex];

/// Ports `source` as far as it can be. SkSL without errors stays as it is.
///
/// ```
/// let upgraded = sksl_port::upgrade("const float half_pi = 1.57f;", &sksl_driver::Options::new());
/// assert_eq!(upgraded.text(), "const float half_pi = 1.57;");
/// ```
pub fn upgrade(source: &str, options: &Options) -> Upgraded {
    let settings = Settings::of(options);
    let joined = with_includes(source, settings);
    let unchanged = |map: Arc<SourceMap>, failure: Failure| {
        let diagnostics = error_in(map, vec![*failure]).diagnostics().to_vec();
        Upgraded { text: source.to_owned(), diagnostics, ..Upgraded::default() }
    };
    if let Some(failure) = other_stage(&settings.file_name).filter(|_| settings.kind.is_none()) {
        return unchanged(joined, failure.into());
    }
    match Translator::of_glsl(&joined, options) {
        Some(translator) if translator.makes_effect() || translator.is_for_vulkan() => {
            return translated(&translator).unwrap_or_else(|failure| unchanged(Arc::clone(&joined), failure));
        }
        // An old GPU program keeps its includes. What the translator cannot read of it may still yield to fixes.
        Some(_) => {
            if let Some(translator) = Translator::of_glsl(&map_of(source, options), options) {
                return translated(&translator).unwrap_or_else(|failure| match failure.rule {
                    Rule::Code(Code::SourceTooLong) => unchanged(map_of(source, options), failure),
                    _ => fixed(source, &translator.options_after()),
                });
            }
        }
        None => {}
    }
    let mut upgraded = fixed(source, options);
    // SkSL that was ported by hand may still have macros, loops and arrays that no fix can take.
    if upgraded.diagnostics.iter().any(|error| HABITS_OF_GLSL.map(Rule::Code).contains(&rule_of(error))) {
        let kind = inspect(&upgraded.text, options, |view| view.kind);
        let further = translated(&Translator::of_sksl(&map_of(&upgraded.text, options), options, Some(kind)));
        if let Some(further) = further.ok().filter(|further| further.errors() == 0) {
            upgraded = Upgraded { fixes: [upgraded.fixes, further.fixes].concat(), ..further };
        }
    }
    if !upgraded.fixes.is_empty() && named_kind(source, settings).is_none() {
        upgraded.assume(old_main::assumed_kind(source).into_iter().collect(), options);
    }
    upgraded
}

fn translated(translator: &Translator) -> Result<Upgraded, Failure> {
    let options = &translator.options_after();
    let attempt = |loop_limit| -> Result<Upgraded, Failure> {
        let translation = translator.translate(loop_limit)?;
        let mut upgraded = fixed(&translation.text, options);
        upgraded.fixes.splice(..0, translation.fixes);
        upgraded.notes = translation.notes;
        if translator.is_for_vulkan() {
            extension::finish(&mut upgraded, translator.source.text(), options);
        }
        upgraded.assume(translation.assumptions, options);
        Ok(upgraded)
    };
    let fits = |port: &Upgraded| port.diagnostics.iter().all(|it| rule_of(it) != Rule::Code(Code::TooLarge));
    let first = attempt(LOOP_LIMITS[0])?;
    if fits(&first) {
        return Ok(first);
    }
    let shorter = LOOP_LIMITS[1..].iter().map_while(|&limit| attempt(limit).ok());
    Ok(shorter.take_while(|next| next.text != first.text).find(fits).unwrap_or(first))
}

impl Upgraded {
    /// The warnings about what the port has assumed, as they read in the file that `options` name.
    pub fn assumptions(&self, options: &Options) -> Vec<Diagnostic> {
        if self.assumed.is_empty() {
            return Vec::new();
        }
        let mut sink = Diagnostics::new(Settings::of(options).lint_levels());
        let words = Words::new(&self.text);
        for Assumption { name, message, label, help } in &self.assumed {
            if let Some(word) = words.find(name).next() {
                sink.lint(Lint::PortAssumption, |lint| {
                    lint.message(message).primary(word.span, *label).help(help)
                });
            }
        }
        error_in(map_of(&self.text, options), sink.finish()).diagnostics().to_vec()
    }

    fn assume(&mut self, assumed: Vec<Assumption>, options: &Options) {
        let reported = self.assumptions(options).len();
        self.assumed.extend(assumed);
        self.diagnostics.splice(..reported, self.assumptions(options));
    }
}

fn map_of(text: &str, options: &Options) -> Arc<SourceMap> {
    Arc::new(SourceMap::of(File::new(&*Settings::of(options).file_name, text)))
}
