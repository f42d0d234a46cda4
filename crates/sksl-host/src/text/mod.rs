//! Spelling out a text: the characters that it has in each world of the app's choices, and where each was written.
//!
//! Invariant: a piece that is not known is left out and named, never replaced by a guess. Only on request
//! does a number get a stand-in.

mod edit;
mod worlds;

use sksl_syntax::{SourceMap, Span, Splicer};

pub use edit::Edit;
use edit::Filler;
pub use worlds::Worlds;

use crate::number::{Number, NumberType};
use crate::run::value::{Entry, Site, Text, TextShape, Unknown, Value};
use crate::syntax::tree::{Literal, Mark};

/// The most bytes of an assembled text. Each piece of it counts as a few.
pub const MAX_SIZE: usize = 4 << 20;
/// How many edits may stand on top of each other.
const MAX_EDITS: usize = 64;
/// The longest text that is looked at as a name or a key.
const MAX_PLAIN: usize = 1 << 10;

/// What stands in for an unknown integer, and for any other number.
pub const STAND_INS: [(f64, f64); 3] = [(1.0, 1.0), (64.0, 64.0), (1000.0, 0.5)];

pub struct Spelling<'a> {
    pub map: SourceMap,
    /// The literals that it is made of, in order.
    pub literals: Vec<(Site<'a>, &'a Literal)>,
    /// Where each piece enters that is not known.
    pub unknowns: Vec<Entry<'a>>,
    /// Whether the app's own functions or objects get all of it.
    pub is_kept: bool,
    /// Whether Skia gets what unknown code makes of it.
    pub is_reworked: bool,
}

impl<'a> Spelling<'a> {
    /// The literal that defines `main`, or else the first.
    pub fn home(&self) -> Option<Site<'a>> {
        let has_main = |text: &str| text.split("main").skip(1).any(|rest| rest.trim_start().starts_with('('));
        let home = self.literals.iter().rfind(|(_, literal)| has_main(literal.map.text()));
        home.or(self.literals.first()).map(|&(site, _)| site)
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.literals.iter().filter_map(|(_, literal)| literal.mark)
    }
}

/// `None` if the world is one in which there is no such text.
pub fn spell<'a>(text: Entry<'a>, worlds: &mut Worlds<'a>) -> Option<Spelling<'a>> {
    let mut speller =
        Speller { worlds, literals: Vec::new(), unknowns: Vec::new(), edits: 0, budget: MAX_SIZE };
    let map = speller.spell(text)?;
    let traits = speller.worlds.resolve(text.value).traits();
    let is_kept = traits.is_some_and(|traits| traits.is_kept.get());
    let is_reworked = traits.is_some_and(|traits| traits.is_reworked.get());
    Some(Spelling { map, literals: speller.literals, unknowns: speller.unknowns, is_kept, is_reworked })
}

/// A short text that is known, and is the same whatever the app chooses.
pub fn plain(value: Value) -> Option<String> {
    let Value::Text(Text { site, traits, .. }) = value.if_present() else { return None };
    let mut worlds = Worlds::default();
    let spelling = (traits.size <= MAX_PLAIN)
        .then(|| spell(Entry { name: None, value: value.if_present(), site: *site }, &mut worlds))??;
    (spelling.unknowns.is_empty() && !worlds.has_chosen()).then(|| spelling.map.text().to_owned())
}

struct Speller<'w, 'a> {
    worlds: &'w mut Worlds<'a>,
    literals: Vec<(Site<'a>, &'a Literal)>,
    unknowns: Vec<Entry<'a>>,
    edits: usize,
    /// How many more bytes edits may write.
    budget: usize,
}

enum Step<'a> {
    Piece(Entry<'a>),
    Copy(&'a SourceMap, Span),
}

impl<'a> Speller<'_, 'a> {
    fn resolve(&mut self, value: Value<'a>) -> Value<'a> {
        match (self.worlds.resolve(value), self.worlds.stand_in.map(|number| STAND_INS[number])) {
            (Value::Unknown(&Unknown { number: Some(ty), .. }), Some((whole, any))) => {
                let value = if ty == Some(NumberType::Int) { whole } else { any };
                // Where the type is not known, both spellings get their turn.
                let likely = if value.fract() == 0.0 { NumberType::Int } else { NumberType::Double };
                Value::Number(Number { value, ty: ty.unwrap_or(likely) })
            }
            (value, _) => value,
        }
    }

    fn spell(&mut self, text: Entry<'a>) -> Option<SourceMap> {
        let (mut splicer, mut left) = (Splicer::new(text.site.place()), vec![Step::Piece(text)]);
        while let Some(step) = left.pop() {
            let piece = match step {
                Step::Piece(piece) => piece,
                Step::Copy(map, span) => {
                    splicer.append(map, span);
                    continue;
                }
            };
            let (value, place, host) =
                (self.resolve(piece.value), piece.site.place(), piece.site.module.source.host);
            match value {
                Value::Never => return None,
                // A variable that may not be set yet is not used then.
                Value::Null if matches!(piece.value, Value::Either(_)) => return None,
                Value::Number(number) => _ = splicer.replace(place, &number.print(host)),
                Value::Bool(value) if !matches!(host, crate::Host::CSharp | crate::Host::Python) => {
                    _ = splicer.replace(place, &value.to_string())
                }
                Value::Text(text) => match text.shape {
                    TextShape::Fixed(fixed) => _ = splicer.replace(text.site.place(), fixed),
                    TextShape::Joined(parts) => left.extend(parts.iter().rev().copied().map(Step::Piece)),
                    TextShape::Literal(literal, holes) => {
                        self.literals.push((text.site, literal));
                        let mut end = literal.map.text().len();
                        for (&(start, _), &hole) in literal.holes.iter().zip(holes).rev() {
                            left.extend([Step::Copy(&literal.map, Span::new(start, end)), Step::Piece(hole)]);
                            end = start;
                        }
                        left.push(Step::Copy(&literal.map, Span::new(0, end)));
                    }
                    TextShape::Edited(inner, edit) if self.edits < MAX_EDITS => {
                        self.edits += 1;
                        self.edit(inner, edit, &mut splicer)?;
                        self.edits -= 1;
                    }
                    TextShape::Edited(..) => self.unknowns.push(piece),
                },
                _ => self.unknowns.push(Entry { value, ..piece }),
            }
        }
        Some(splicer.finish())
    }

    fn edit(&mut self, text: Entry<'a>, edit: Edit<'a>, splicer: &mut Splicer) -> Option<()> {
        if let Edit::Print(format) = edit {
            return self.print(text, format, splicer);
        }
        let (inner, mut kept) = (self.spell(text)?, 0);
        for (cut, filler) in edit.cuts(inner.text()) {
            splicer.append(&inner, Span::new(kept, cut.start));
            kept = cut.end;
            match filler {
                _ if self.budget == 0 => {
                    self.unknowns.push(text);
                    return Some(());
                }
                Filler::Text("") => {}
                Filler::Text(fixed) => {
                    _ = splicer.replace(inner.locate(Span::new(cut.start, cut.end)), fixed)
                }
                Filler::Value(value, format) => self.print(value, format, splicer)?,
                Filler::Unknown => self.unknowns.push(text),
            }
        }
        splicer.append(&inner, Span::new(kept, inner.text().len()));
        Some(())
    }

    fn print(&mut self, piece: Entry<'a>, format: &str, splicer: &mut Splicer) -> Option<()> {
        match self.resolve(piece.value) {
            Value::Number(number) => match number.print_as(piece.site.module.source.host, format) {
                Some(text) => _ = splicer.replace(piece.site.place(), &text),
                None => self.unknowns.push(piece),
            },
            _ if matches!(format, "" | "s") => {
                let inner = self.spell(piece)?;
                self.budget = self.budget.saturating_sub(inner.text().len() + 1);
                splicer.append(&inner, Span::new(0, inner.text().len()));
            }
            value => self.unknowns.push(Entry { value, ..piece }),
        }
        Some(())
    }
}
