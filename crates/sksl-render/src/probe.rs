//! `render --probe`: the text that shows what a shader does at one point.

use std::fmt::Write;

use sksl_driver::{Accepted, printable};
use sksl_eval::{Event, Machine, Number, Pixel, Point, Shader};
use sksl_syntax::{SourceMap, Span, clipped};

use crate::Memory;
use crate::cpu::{Stage, out_of_budget};

/// What `shader`, compiled for tracing, does at `point`. A run that does not end is shown too, with its error.
pub fn trace(
    stage: &Stage,
    Accepted { value: shader, map, .. }: &Accepted<Shader>,
    memory: &Memory,
    point: Point,
) -> (String, Option<sksl::Error>) {
    let (events, ended) = stage.with_resources(shader, memory, |all| Machine::new(shader, all).trace(point));
    let text = text(map, point, &events, ended.as_ref().ok().copied());
    (text, ended.err().map(|endless| out_of_budget(map, &endless)))
}

/// A line for each of `events`, and one for the `color` if the run has ended.
fn text(map: &SourceMap, [x, y]: Point, events: &[Event], color: Option<Pixel>) -> String {
    let mut listing = Listing { map, lines: Vec::new() };
    listing.add(events, 0);
    let width = listing.lines.iter().map(|(place, _)| place.chars().count()).max().unwrap_or(0);
    let mut text = format!("{} at ({x}, {y})\n", map.shader().file.name);
    for (place, line) in listing.lines {
        let _ = writeln!(text, "{place:>width$} | {line}");
    }
    if let Some(color) = color {
        let [red, green, blue, alpha] = crate::encode::straight(color);
        let color = value(&color.map(Number::from), false);
        let _ =
            writeln!(text, "result {color}, which a PNG holds as #{red:02x}{green:02x}{blue:02x}{alpha:02x}");
    }
    printable(&text).into_owned()
}

struct Listing<'m> {
    map: &'m SourceMap,
    /// Each with the place of its code, which may be empty.
    lines: Vec<(String, String)>,
}

impl Listing<'_> {
    fn add(&mut self, events: &[Event], depth: usize) {
        for event in events {
            match *event {
                Event::Assigned(target, ref numbers, is_cut) => {
                    let words = Vec::from_iter(self.map.text()[target.range()].split_whitespace()).join(" ");
                    self.line(
                        Some(target),
                        depth,
                        format!("{} = {}", clipped(&words), value(numbers, is_cut)),
                    );
                }
                Event::Returned(span, ..) if self.only_hands_on(span) => {}
                Event::Returned(span, ref numbers, is_cut) => {
                    self.line(
                        Some(span),
                        depth,
                        format!("return {}", value(numbers, is_cut)).trim_end().to_owned(),
                    );
                }
                Event::Discarded(span) => self.line(Some(span), depth, "discard".to_owned()),
                Event::Looped(span, ref rounds) => self.add_loop(span, rounds, depth),
            }
        }
    }

    /// Whether this `return` is that of the function which fusing puts around a child, at the name of its `main`.
    fn only_hands_on(&self, statement: Span) -> bool {
        let place = self.map.locate(statement);
        place.file.text.get(place.span.range()) == Some("main")
    }

    fn add_loop(&mut self, span: Span, rounds: &[(u64, Vec<Event>)], depth: usize) {
        let counted = |count: u64| format!("{count} {}", if count == 1 { "round" } else { "rounds" });
        self.line(
            Some(span),
            depth,
            format!("loop of {}", counted(rounds.last().map_or(0, |&(last, _)| last))),
        );
        let mut previous = 0;
        for &(number, ref events) in rounds {
            if number > previous + 1 {
                self.line(None, depth + 1, format!("... {} not shown", counted(number - previous - 1)));
            }
            self.line(None, depth + 1, format!("round {number}"));
            self.add(events, depth + 2);
            previous = number;
        }
    }

    /// Only code from another file than the shader's has that file's name in its place.
    fn line(&mut self, span: Option<Span>, depth: usize, text: String) {
        let place = span.map(|span| {
            let place = self.map.locate(span);
            let (line, _) = place.file.position(place.span.start);
            if self.map.is_in_shader(span.start) {
                line.to_string()
            } else {
                format!("{}:{line}", place.file.name)
            }
        });
        self.lines.push((place.unwrap_or_default(), "  ".repeat(depth) + &text));
    }
}

fn value(numbers: &[Number], is_cut: bool) -> String {
    let list = Vec::from_iter(numbers.iter().map(Number::to_string)).join(", ");
    match numbers.len() {
        0 | 1 => list,
        _ => format!("({list}{})", if is_cut { ", ..." } else { "" }),
    }
}
