//! Documentation: a line for every built-in, and the comments on a program's own declarations.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use sksl_ir::{Declaration, Form, Intrinsic, Texel, catalogue};
use sksl_syntax::edits::indent_before;
use sksl_syntax::{Qualifier, Span};

use super::program::Queries;

/// On each line: names or `name(parameters)` apart by ` | `, then `: ` and a sentence. The intrinsics have
/// theirs in their own table.
const BUILTINS: &str = include_str!("builtins.txt");

/// Each form with its sentence, by name.
fn entries(name: &str) -> &'static [(&'static str, &'static str)] {
    static BY_NAME: LazyLock<FxHashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
        let mut all = FxHashMap::<_, Vec<_>>::default();
        let lines = Intrinsic::DESCRIPTIONS.lines().map(str::trim_start).chain(BUILTINS.lines());
        for (forms, text) in lines.filter_map(|line| line.split_once(": ")) {
            for form in forms.split(" | ") {
                all.entry(form.split('(').next().unwrap_or(form)).or_default().push((form, text));
            }
        }
        all
    });
    BY_NAME.get(name).map_or(&[], Vec::as_slice)
}

/// The sentence about a built-in function or variable, a keyword, or a type. A layout qualifier's name
/// starts with `layout.`.
pub(super) fn builtin(name: &str) -> Option<String> {
    entries(name)
        .first()
        .map(|(_, text)| (*text).to_owned())
        .or_else(|| texture(name))
        .or_else(|| pixel_format(name))
        .or_else(|| {
            let shape = catalogue::basic_type(name)?.shape()?;
            let (scalar, ours) = (sksl_ir::Ty::scalar(shape.scalar), shape.to_string());
            let alias = if ours == name { String::new() } else { format!("GLSL's name for `{ours}`. ") };
            Some(match shape.is_matrix() {
                true => format!(
                    "{alias}A matrix of `{scalar}` with {} columns and {} rows.",
                    shape.columns, shape.rows
                ),
                false => format!("{alias}A vector of {} `{scalar}` components.", shape.rows),
            })
        })
}

fn texture(name: &str) -> Option<String> {
    let texture = catalogue::texture_type(name)?;
    let texels = match texture.texel {
        Texel::Float => "floats",
        Texel::Int => "signed integers",
        Texel::Uint => "unsigned integers",
        Texel::Shadow => "depths",
    };
    let usage = match texture.form {
        Form::Combined => "with its sampler. Read it with `texture` or `texelFetch`",
        Form::Separate => "without a sampler. A constructor joins it with one",
        Form::Storage => "for `imageLoad` and `imageStore`",
        Form::Subpass => "that is an attachment of the render pass. Read it with `subpassLoad`",
    };
    Some(format!("A texture of {texels}, {usage}."))
}

fn pixel_format(name: &str) -> Option<String> {
    let format = Qualifier::from_text(name.strip_prefix("layout.")?)?.as_format()?;
    Some(format!(
        "The pixel format of a storage image, which the shader reads as `{}4`.",
        sksl_ir::Ty::scalar(Texel::of(format).scalar())
    ))
}

/// The names of the parameters of the built-in `name`, in its form that has `count` of them.
pub(super) fn parameter_names(name: &str, count: usize) -> Vec<&'static str> {
    let lists = entries(name)
        .iter()
        .filter_map(|(form, _)| form.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')'));
    lists.map(|list| Vec::from_iter(list.split(", "))).find(|names| names.len() == count).unwrap_or_default()
}

/// `text` as Markdown that shows just that text, except that code may stand in backticks.
fn as_markdown(text: &str) -> String {
    let is_balanced =
        text.matches('`').count().is_multiple_of(2) && !text.contains("``") && !text.contains('\\');
    let (mut escaped, mut is_code) = (String::new(), false);
    for c in text.chars().filter(|c| !c.is_control() || *c == '\n') {
        is_code = c != '\n' && is_code != (c == '`' && is_balanced);
        let is_special = if c == '`' { !is_balanced } else { !is_code && "\\[]<>*_#&!|~".contains(c) };
        escaped.extend(is_special.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

impl Queries<'_> {
    /// The comments right above a declaration, or else the one at the end of its line, as Markdown.
    pub(super) fn doc_comment(&self, declaration: &Declaration) -> Option<String> {
        let (comments, whole) = (&self.view.ast.comments, declaration.whole);
        let (before, after) =
            comments.split_at(comments.partition_point(|comment| comment.start < whole.start));
        let between = |start: u32, end: u32| self.text.get(start as usize..end as usize).unwrap_or("?");
        let file_of = |span: Span| self.place(span).map(|place| place.file);
        let mut start = whole.start;
        let is_attached = |comment: &&Span| {
            let gap = between(comment.end, std::mem::replace(&mut start, comment.start));
            gap.trim().is_empty()
                && gap.matches('\n').count() <= 1
                && indent_before(self.text, comment.start).is_some()
                && file_of(**comment) == file_of(declaration.span)
        };
        let mut found: Vec<_> = before.iter().rev().take_while(is_attached).collect();
        found.reverse();
        let trailing = after.iter().find(|comment| comment.start >= whole.end).filter(|comment| {
            between(whole.end, comment.start).trim_matches([' ', '\t', ';', ',']).is_empty()
        });
        found.extend(trailing.filter(|_| found.is_empty()));
        let lines =
            found.iter().flat_map(|comment| self.text[comment.range()].trim_end_matches("*/").lines());
        let lines = lines.map(|line| line.trim().trim_start_matches(['/', '*', '!']).trim());
        let prose = lines.filter(|line| !line.starts_with("skslc:") && !line.starts_with("kind="));
        let text = Vec::from_iter(prose.take(40)).join("\n");
        Some(as_markdown(text.trim())).filter(|text| !text.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use sksl_ir::Kind;

    use super::*;

    #[test]
    fn every_built_in_has_a_line_and_names_for_its_parameters() {
        for profile in [Kind::Fragment, Kind::Vertex, Kind::Compute, Kind::Shader]
            .map(|kind| sksl_ir::Profile::widest(kind).extended())
        {
            let qualifiers = Qualifier::ALL.iter().map(|known| format!("layout.{}", known.text()));
            let named = catalogue::functions(profile)
                .chain(catalogue::capabilities())
                .chain(catalogue::variables(profile).map(|variable| variable.name()));
            for name in named.map(str::to_owned).chain(catalogue::types(profile)).chain(qualifiers) {
                assert!(builtin(&name).is_some_and(|line| line.ends_with('.')), "{name}");
                for count in catalogue::headers(&name, profile).iter().map(|header| header.parameters.len()) {
                    assert_eq!(parameter_names(&name, count).len(), count, "{name}");
                }
            }
        }
    }

    #[test]
    fn comments_stay_text() {
        assert_eq!(as_markdown("![x](y) `a*b` <i>\u{1b}"), "\\!\\[x\\](y) `a*b` \\<i\\>");
        assert_eq!(as_markdown("``` *"), "\\`\\`\\` \\*");
    }
}
