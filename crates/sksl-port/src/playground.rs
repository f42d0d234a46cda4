//! Shaders from GLSL playgrounds: `mainImage`, with y pointing up, and uniforms that nobody declares.
//!
//! Invariant: the fix for `mainImage` is the translation that `upgrade` makes.

use similar::{Algorithm, DiffTag, capture_diff_slices};
use sksl_driver::{Kind, Options};
use sksl_ir::playground::{implied_declaration, implied_uniforms};
use sksl_syntax::{Diagnostic, File, SourceMap, Span, Words};

use crate::glsl::{LOOP_LIMIT, Translator};
use crate::source::Source;

/// The message of the fix that translates a whole shader.
pub(crate) const TRANSLATION: &str =
    "translate the whole shader, with a `main` that calls it with y pointing up";
/// The longest text for which that is offered, since an editor asks at each keystroke.
const MAX_TRANSLATED: usize = 100_000;

/// Declares the implied uniform at `name`, and all others that the program uses.
pub(crate) fn declare_uniforms(source: &Source, error: Diagnostic, name: Span) -> Option<Diagnostic> {
    let own = implied_declaration(source.at(name), source.kind)?;
    let all = missing_uniforms(source, source.at(name));
    let others = if all.trim_end() == own { "" } else { ", and the others like it" };
    let edit = source.insertion_of_globals(&all).filter(|_| all.contains(&own))?;
    Some(error.safe_fix(format!("declare `{own}`{others}"), [edit]))
}

/// The declarations of the implied uniforms that the program names, and of the one that is `needed`.
fn missing_uniforms(source: &Source, needed: &str) -> String {
    let names = &source.ast.names;
    let is_missing = |&name: &&str| {
        let is_macro = names.find(name).is_some_and(|name| names.poisoned_by(name).is_some());
        let mut globals = source.index().declarations.iter().filter(|declaration| declaration.is_global);
        (name == needed || source.words.has(name)) && !is_macro && !globals.any(|global| global.name == name)
    };
    let missing = implied_uniforms().filter(is_missing);
    missing.filter_map(|name| Some(implied_declaration(name, source.kind)? + "\n")).collect()
}

/// Offers the whole translation, as edits of the lines that it changes.
pub(crate) fn translate(source: &Source, error: Diagnostic) -> Option<Diagnostic> {
    if source.text.len() > MAX_TRANSLATED {
        return None;
    }
    let options =
        Options::new().kind(if source.kind == sksl_ir::Kind::Shader { Kind::Shader } else { Kind::Fragment });
    let map = SourceMap::of(File::new("", source.text));
    let new = Translator::of_glsl(&map, &options)?.translate(LOOP_LIMIT).ok()?;
    let [old_lines, new_lines] =
        [source.text, &new.text].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut starts = vec![0];
    old_lines.iter().for_each(|line| starts.push(starts[starts.len() - 1] + line.len()));
    let changes = capture_diff_slices(Algorithm::Patience, &old_lines, &new_lines);
    let edits = changes.iter().filter(|change| change.tag() != DiffTag::Equal).map(|change| {
        let old = change.old_range();
        (Span::new(starts[old.start], starts[old.end]), new_lines[change.new_range()].concat())
    });
    let has_main = Words::new(&new.text).has("main");
    has_main.then(|| {
        error.help("`skslc upgrade` does this, and says what it had to assume").safe_fix(TRANSLATION, edits)
    })
}
