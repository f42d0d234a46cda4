//! The comments that say which values a uniform takes: `// skslc: range(0, 0.5) default(0.1)`.
//!
//! Invariant: a comment is about the uniforms whose names stand before it on its line. What does not fit a
//! uniform is reported, and then counts as not said.

use sksl_ir::{Field, Program, Variable};
use sksl_syntax::{Diagnostics, Flags, Lint, PieceKind, Span, closest, scan};

const MARK: &str = "skslc:";
const WORDS: [&str; 2] = ["range", "default"];

/// What a comment says of a uniform.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    /// The name of its block's type, if it lies in a block.
    pub block: Option<String>,
    /// The uniform's name.
    pub uniform: String,
    /// The least and the greatest value of each component.
    pub range: Option<[f64; 2]>,
    /// One value for all components, or one for each.
    pub default: Option<Vec<f64>>,
}

pub(crate) fn read(program: &Program, text: &str, diagnostics: &mut Diagnostics) -> Vec<Hint> {
    let mut hints = Vec::new();
    if diagnostics.is_invalid() || !text.contains(MARK) {
        return hints;
    }
    let mut uniforms = program.globals.iter().flat_map(|global| uniforms_of(global.variable)).peekable();
    let (mut line, mut searched) = (0, 0);
    for comment in scan(text, 0).filter(|piece| piece.kind == PieceKind::Comment) {
        let text_after_mark = after_mark(comment.text);
        if let Some(reason) = misspelling(text_after_mark) {
            report(comment.span, &reason, diagnostics);
        }
        let clauses = Vec::from_iter(clauses(text_after_mark).filter(|(word, _)| WORDS.contains(word)));
        if clauses.is_empty() {
            continue;
        }
        let start = comment.span.start as usize;
        (line, searched) =
            (text[searched..start].rfind('\n').map_or(line, |end| (searched + end) as u32), start);
        let before = std::iter::from_fn(|| uniforms.next_if(|(_, uniform)| uniform.span < comment.span));
        let subjects = Vec::from_iter(before.filter(|(_, uniform)| uniform.span.start >= line));
        if subjects.is_empty() {
            report(comment.span, "it does not follow a uniform of numbers on the same line", diagnostics);
        }
        for (block, uniform) in subjects {
            match hint(&uniform, &clauses) {
                Ok(hint) => hints.push(Hint { block: block.map(str::to_owned), ..hint }),
                Err(reason) => report(comment.span, &reason, diagnostics),
            }
        }
    }
    hints
}

/// The uniforms of numbers that `global` declares, each with the name of its block.
fn uniforms_of<'a>(global: &Variable<'a>) -> Vec<(Option<&'a str>, Field<'a>)> {
    let Variable { name, ty, layout, span, flags, .. } = *global;
    let mut all = match ty.without_array().as_record().filter(|_| ty.is_block()) {
        Some(block) => Vec::from_iter(block.fields.iter().map(|&field| (Some(block.name), field))),
        None => vec![(None, Field { name, ty, layout, flags: Flags::empty(), span })],
    };
    all.retain(|(_, field)| flags.contains(Flags::UNIFORM) && field.ty.without_array().shape().is_some());
    all
}

/// Empty for a comment without the mark.
fn after_mark(comment: &str) -> &str {
    let text = comment.trim_start_matches(|c: char| "/*!".contains(c) || c.is_whitespace());
    text.strip_prefix(MARK).unwrap_or_default().trim_start()
}

/// What is wrong with a clause in `text` that would otherwise be passed over.
fn misspelling(text: &str) -> Option<String> {
    let (first, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    if WORDS.contains(&first) && !rest.trim_start().starts_with('(') {
        return Some(format!("the numbers of `{first}` go in parentheses"));
    }
    clauses(text)
        .find_map(|(word, _)| Some(format!("`{word}` is unknown; did you mean `{}`?", closest(word, WORDS)?)))
}

/// Each `WORD(ARGUMENTS)` of `rest`, up to the first text of another form.
fn clauses(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (word, after) = rest.split_once('(')?;
        let arguments;
        (arguments, rest) = after.split_once(')').unwrap_or(("", ""));
        let word = word.trim_matches(|c: char| c == ',' || c.is_whitespace());
        (!word.contains(char::is_whitespace)).then_some((word, arguments))
    })
}

fn hint(uniform: &Field, clauses: &[(&str, &str)]) -> Result<Hint, String> {
    let (name, slots) = (uniform.name, uniform.ty.slots as usize);
    let scalar = uniform.ty.without_array().shape().map(|shape| shape.scalar);
    let number = |text: &str| {
        let parsed = text.trim().parse::<f64>().ok();
        let fits = |&number: &f64| {
            scalar.is_some_and(|scalar| {
                scalar.represent(number).is_some_and(|held| scalar.is_float() || held == number)
            })
        };
        parsed.filter(fits).ok_or_else(|| format!("`{}` is no number that `{name}` can hold", text.trim()))
    };
    let mut hint = Hint { uniform: name.to_owned(), ..Hint::default() };
    for &(word, arguments) in clauses {
        match (word, &arguments.split(',').map(number).collect::<Result<Vec<_>, _>>()?[..]) {
            ("range", &[low, high]) if low <= high => hint.range = Some([low, high]),
            ("range", _) => return Err("`range` takes two numbers, the lesser first".to_owned()),
            (_, each) if [1, slots].contains(&each.len()) => hint.default = Some(each.to_vec()),
            (_, each) => {
                return Err(format!(
                    "`default` has {} numbers, and `{name}` is {:#}",
                    each.len(),
                    uniform.ty
                ));
            }
        }
    }
    match (hint.range, &hint.default) {
        (Some([low, high]), Some(default)) if default.iter().any(|number| !(low..=high).contains(number)) => {
            Err("the default lies outside the range".to_owned())
        }
        _ => Ok(hint),
    }
}

#[cold]
fn report(comment: Span, reason: &str, diagnostics: &mut Diagnostics) {
    diagnostics.lint_at(Lint::InvalidRange, comment, |lint| {
        lint.message("this comment gives no values for a uniform")
            .primary(comment, reason)
            .help("write `uniform float gain;  // skslc: range(0, 2) default(1)`")
    });
}
