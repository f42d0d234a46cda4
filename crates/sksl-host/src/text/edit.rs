//! What trimming, replacing and formatting do to a text, as ranges to cut and what to put there.

use std::ops::Range;

use crate::run::value::Entry;
use crate::syntax::literal::rows;

#[derive(Clone, Copy)]
pub enum Edit<'a> {
    /// `trimIndent` and its kin.
    Unindent {
        drops_blank_ends: bool,
    },
    TrimMargin(&'a str),
    Trim {
        start: bool,
        end: bool,
    },
    /// Keeps what follows the first such text, or all if there is none.
    After(&'a str),
    /// Keeps what precedes it.
    Before(&'a str),
    /// `new` is one value.
    Replace {
        old: &'a str,
        new: &'a [Entry<'a>],
        is_once: bool,
    },
    /// Fills in `%d` and the like.
    Percent(&'a [Entry<'a>]),
    /// Fills in `{}`, `{0}` and `{name}`.
    Braces(&'a [Entry<'a>]),
    /// Prints a number in this format.
    Print(&'a str),
}

pub enum Filler<'t, 'a> {
    Text(&'static str),
    /// A value and its format.
    Value(Entry<'a>, &'t str),
    Unknown,
}

type Cuts<'t, 'a> = Vec<(Range<usize>, Filler<'t, 'a>)>;

impl<'a> Edit<'a> {
    /// The values that it puts into the text.
    pub fn fillers(&self) -> &'a [Entry<'a>] {
        match *self {
            Self::Replace { new: values, .. } | Self::Percent(values) | Self::Braces(values) => values,
            Self::Unindent { .. }
            | Self::TrimMargin(_)
            | Self::Trim { .. }
            | Self::After(_)
            | Self::Before(_)
            | Self::Print(_) => &[],
        }
    }

    /// In order, and apart.
    pub fn cuts<'t>(self, text: &'t str) -> Cuts<'t, 'a> {
        let indent_of = |row: &Range<usize>| {
            text[row.clone()].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
        };
        let dropped = match self {
            Self::Unindent { drops_blank_ends } => {
                let filled = rows(text).into_iter().filter(|row| indent_of(row) < row.len());
                let indent = filled.map(|row| indent_of(&row)).min().unwrap_or(0);
                line_starts(text, drops_blank_ends, |row| indent.min(indent_of(row)))
            }
            Self::TrimMargin(margin) => line_starts(text, true, |row| {
                let has_margin = text[row.start + indent_of(row)..row.end].starts_with(margin);
                if has_margin { indent_of(row) + margin.len() } else { 0 }
            }),
            Self::Trim { start, end } => {
                let first = if start { text.len() - text.trim_start().len() } else { 0 };
                vec![0..first, if end { text.trim_end().len().max(first) } else { text.len() }..text.len()]
            }
            Self::After(mark) => Vec::from_iter(text.find(mark).map(|at| 0..at + mark.len())),
            Self::Before(mark) => Vec::from_iter(text.find(mark).map(|at| at..text.len())),
            Self::Replace { old, new, is_once } => {
                let found = text.match_indices(old).take(if is_once { 1 } else { usize::MAX });
                return found.map(|(at, _)| (at..at + old.len(), Filler::Value(new[0], ""))).collect();
            }
            Self::Percent(values) => return placeholders(text, &['%'], values, percent),
            Self::Braces(values) => return placeholders(text, &['{', '}'], values, braces),
            Self::Print(_) => Vec::new(),
        };
        dropped.into_iter().map(|range| (range, Filler::Text(""))).collect()
    }
}

/// The first `length` bytes of each line, and the first and last line if they are blank and to be dropped.
fn line_starts(
    text: &str,
    drops_blank_ends: bool,
    length: impl Fn(&Range<usize>) -> usize,
) -> Vec<Range<usize>> {
    let rows = rows(text);
    let is_dropped = |row: &Range<usize>| drops_blank_ends && text[row.clone()].trim().is_empty();
    let mut cuts = Vec::from_iter(rows.iter().map(|row| row.start..row.start + length(row)));
    if let [first, second, ..] = &rows[..]
        && is_dropped(first)
    {
        cuts[0] = 0..second.start;
    }
    if let [.., before, last] = &rows[..]
        && is_dropped(last)
    {
        cuts[rows.len() - 1] = before.end.max(cuts[rows.len() - 2].end)..last.end;
    }
    cuts
}

/// What a placeholder says.
enum Placeholder<'t> {
    Text(&'static str),
    /// The name or number of a value, which is empty for the next one, and its format.
    Value(&'t str, &'t str),
    /// The same, where the first value is 1.
    Numbered(usize, &'t str),
}

/// `read` gives the length and meaning of the placeholder that starts a text.
fn placeholders<'t, 'a>(
    text: &'t str,
    starts: &[char],
    values: &[Entry<'a>],
    read: fn(&'t str) -> Option<(usize, Placeholder<'t>)>,
) -> Cuts<'t, 'a> {
    let (mut cuts, mut at, mut unnamed) = (Vec::new(), 0, values.iter().filter(|value| value.name.is_none()));
    while let Some(start) = text[at..].find(starts).map(|length| at + length) {
        let Some((length, placeholder)) = read(&text[start..]) else {
            cuts.push((start..start, Filler::Unknown));
            break;
        };
        let fill = |value: Option<&Entry<'a>>, format| {
            value.map_or(Filler::Unknown, |&value| Filler::Value(value, format))
        };
        let filler = match placeholder {
            Placeholder::Text(fixed) => Filler::Text(fixed),
            Placeholder::Numbered(number, format) => fill(values.get(number.wrapping_sub(1)), format),
            Placeholder::Value("", format) => fill(unnamed.next(), format),
            Placeholder::Value(name, format) => {
                let named = || values.iter().find(|value| value.name == Some(name));
                fill(name.parse().map_or_else(|_| named(), |number: usize| values.get(number)), format)
            }
        };
        at = start + length;
        cuts.push((start..at, filler));
    }
    cuts
}

fn percent(text: &str) -> Option<(usize, Placeholder<'_>)> {
    let (name, rest) =
        text[1..].strip_prefix('(').map_or(Some(("", &text[1..])), |rest| rest.split_once(')'))?;
    let format = &rest[..=rest.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%')?];
    let placeholder = match (format, format.split_once('$')) {
        ("%", _) => Placeholder::Text("%"),
        ("n", _) => Placeholder::Text("\n"),
        (_, Some((number, format))) => Placeholder::Numbered(number.parse().ok()?, format),
        (_, None) => Placeholder::Value(name, format),
    };
    Some((text.len() - rest.len() + format.len(), placeholder))
}

fn braces(text: &str) -> Option<(usize, Placeholder<'_>)> {
    Some(match text.get(..2)? {
        "{{" => (2, Placeholder::Text("{")),
        "}}" => (2, Placeholder::Text("}")),
        _ => {
            let (inside, _) = text.strip_prefix('{')?.split_once('}')?;
            let (name, format) = inside.split_once(':').unwrap_or((inside, ""));
            (inside.len() + 2, Placeholder::Value(name, format))
        }
    })
}
