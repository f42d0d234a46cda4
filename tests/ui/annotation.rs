//! The comments in which a shader states its diagnostics.
//!
//! An annotation fills a line, and is about the nearest line of code above it:
//!
//! ```text
//!     half level = gian * 2;
//!     //           ^^^^ error[E0201]: unknown name `gian`
//!     // @1..4 error[...]: ...      from column 1 up to column 4, where carets do not fit
//!     // @9..9 error[...]: ...      an empty span
//!     // @5..+2:6 error[...]: ...   up to column 6, two lines of code further down
//!     // help: ...                  a help, fix or `note:` that the diagnostic above must have
//! ```
//!
//! Invariant: the compiler sees annotations as blank lines, so their text cannot change a verdict.

use anyhow::{Context, Result};
use sksl::Diagnostic;

/// A line and a column, from 1.
type Position = (usize, usize);

/// A diagnostic, as far as annotations describe it.
#[derive(Debug)]
pub struct Annotation {
    start: Position,
    end: Position,
    /// `severity[code]: message`
    pub headline: String,
    advice: Vec<String>,
}

impl Annotation {
    pub fn of(diagnostic: &Diagnostic) -> Self {
        let label = diagnostic.labels().next().expect("a diagnostic has a label");
        let fixes = diagnostic.fixes().map(|fix| format!("help: {}", fix.message()));
        Self {
            start: label.start(),
            end: label.end(),
            headline: format!("{}[{}]: {}", diagnostic.severity(), diagnostic.code(), diagnostic.message()),
            advice: diagnostic.notes().map(str::to_owned).chain(fixes).collect(),
        }
    }

    pub fn is_met_by(&self, actual: &Self) -> bool {
        (self.start, self.end, &self.headline) == (actual.start, actual.end, &actual.headline)
            && self.advice.iter().all(|line| actual.advice.contains(line))
    }
}

/// A shader, split into what the compiler reads and what it should say.
pub struct Annotated {
    pub source: String,
    pub expected: Vec<Annotation>,
}

pub fn parse(text: &str) -> Result<Annotated> {
    let lines: Vec<_> = text.split('\n').collect();
    let code_lines: Vec<_> = (1..=lines.len()).filter(|number| body(lines[number - 1]).is_none()).collect();
    let mut expected = Vec::new();
    for (line, number) in lines.iter().zip(1..) {
        let Some(body) = body(line) else { continue };
        let above = code_lines.partition_point(|&code| code < number).checked_sub(1);
        above
            .and_then(|above| add(&mut expected, body, line.len() - body.len() + 1, &code_lines[above..]))
            .with_context(|| format!("line {number}: malformed or misplaced annotation"))?;
    }
    let source: Vec<_> = lines.iter().map(|&line| if body(line).is_some() { "" } else { line }).collect();
    Ok(Annotated { source: source.join("\n"), expected })
}

/// What follows the `//`, if the line is an annotation.
fn body(line: &str) -> Option<&str> {
    let body = line.trim_start().strip_prefix("//")?.trim_start();
    ["^", "@", "help: ", "note: "].iter().any(|mark| body.starts_with(mark)).then_some(body)
}

/// Adds the annotation whose `body` starts at `column`, and which is about the first of `code_lines`.
fn add(expected: &mut Vec<Annotation>, body: &str, column: usize, code_lines: &[usize]) -> Option<()> {
    let (mark, headline) = body.split_once(' ')?;
    let (start, down, end) = if let Some(range) = mark.strip_prefix('@') {
        let (start, end) = range.split_once("..")?;
        let (down, end) = end.split_once(':').unwrap_or(("0", end));
        (start.parse().ok()?, down.parse::<usize>().ok()?, end.parse().ok()?)
    } else if mark.starts_with('^') {
        (column, 0, column + mark.len())
    } else {
        expected.last_mut()?.advice.push(body.to_owned());
        return Some(());
    };
    let (start, end) = ((code_lines[0], start), (*code_lines.get(down)?, end));
    expected.push(Annotation { start, end, headline: headline.to_owned(), advice: Vec::new() });
    Some(())
}
