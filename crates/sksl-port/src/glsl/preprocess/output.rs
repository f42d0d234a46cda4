//! The text that the preprocessor's tokens make, and the places of the macros in it.
//!
//! Invariant: tokens that were apart stay apart.

use rustc_hash::FxHashSet;
use sksl_syntax::edits::gap_between;
use sksl_syntax::{Code, Diagnostic, Diagnostics, Edit, Pages, Severity, Span};

use super::expand::Definition;
use super::tokens::{Kind, Origin, SOFT_BREAK, Token};
use super::{Failure, code, declarators, initializers, layouts, qualifiers};

/// The longest text that is translated. Each pass reads all of it.
const MAX_LENGTH: usize = 1_000_000;
/// The most rounds of the parser's fixes.
const MAX_ROUNDS: usize = 32;

/// A `#define`.
pub(crate) struct Macro {
    pub name: String,
    pub parameters: Option<Vec<String>>,
    /// Where it stood. The predefined macros stood nowhere.
    pub site: Option<u32>,
    /// The directive, if it is one line.
    pub written: Option<String>,
    /// Whether only its expansion can stand for it.
    pub is_irregular: bool,
    /// Its text, if that is one number, which no condition has asked for.
    pub number: Option<String>,
}

/// A stretch of the text that is a use of a macro, or an argument in such a use.
pub(crate) struct Region {
    pub origin: Origin,
    pub span: Span,
    /// The number of the first region that is not inside it.
    pub end: usize,
}

pub(crate) struct Expanded {
    pub text: String,
    pub macros: Vec<Macro>,
    /// In order. Each comes before those inside it.
    pub regions: Vec<Region>,
    /// Where each token starts here, and where it or the use of its macro does in the source.
    pub(super) origins: Vec<(u32, u32)>,
}

impl Expanded {
    /// Rewrites what SkSL's parser cannot read, and then applies that parser's own fixes until it can.
    pub fn make_readable(&mut self) -> Result<(), Failure> {
        if self.text.len() > MAX_LENGTH {
            let message = format!("with its macros expanded, the shader is longer than {MAX_LENGTH} bytes");
            let error = Diagnostic::error(Code::SourceTooLong, message).primary(Span::default(), "");
            return Err(error.help("pass large tables as uniforms or images").into());
        }
        for rewrite in [declarators::edits, qualifiers::edits, layouts::edits, initializers::edits] {
            let edits = rewrite(&code::Code::new(&self.text));
            self.apply(&Vec::from_iter(&edits));
        }
        for round in 0.. {
            let mut diagnostics = Diagnostics::default();
            sksl_syntax::parse(&self.text, &Pages::default(), &mut diagnostics);
            let errors =
                Vec::from_iter(diagnostics.finish().into_iter().filter(|it| it.severity == Severity::Error));
            let mut edits: Vec<&Edit> = Vec::new();
            for fix in errors.iter().filter_map(|error| error.fixes.iter().find(|fix| fix.safe)) {
                if edits
                    .last()
                    .zip(fix.edits.first())
                    .is_none_or(|(last, first)| last.span.end < first.span.start)
                {
                    edits.extend(&fix.edits);
                }
            }
            match errors.first() {
                None => break,
                Some(first) if edits.is_empty() || round == MAX_ROUNDS => {
                    return Err(self.in_source(first.clone()));
                }
                Some(_) => self.apply(&edits),
            }
        }
        Ok(())
    }

    fn in_source(&self, mut error: Diagnostic) -> Failure {
        for label in &mut error.labels {
            let before = &self.origins[..self.origins.partition_point(|origin| origin.0 <= label.span.start)];
            label.span = Span::at(before.last().map_or(0, |origin| origin.1));
        }
        Box::new(Diagnostic { fixes: Vec::new(), portable: None, ..error })
    }

    /// Makes `edits`, which are in order, and moves each place along with its text.
    fn apply(&mut self, edits: &[&Edit]) {
        let (mut text, mut done) = (String::new(), 0);
        // Where each stretch between two edits started and ended, and where it starts now.
        let mut stretches = Vec::new();
        for (span, new) in
            edits.iter().map(|edit| (edit.span, &*edit.text)).chain([(Span::at(self.text.len() as u32), "")])
        {
            // Only the blanks around two removals can overlap.
            let start = span.start.max(done);
            stretches.push((done, start, text.len() as u32));
            text.extend([&self.text[done as usize..start as usize], new]);
            done = span.end;
        }
        let places =
            self.regions.iter_mut().flat_map(|region| [&mut region.span.start, &mut region.span.end]);
        let sites = self.macros.iter_mut().flat_map(|definition| &mut definition.site);
        for place in places.chain(sites).chain(self.origins.iter_mut().map(|origin| &mut origin.0)) {
            let (start, end, now) = stretches[stretches.partition_point(|stretch| stretch.0 <= *place) - 1];
            *place = now + (end.min(*place) - start);
        }
        self.text = text;
    }
}

pub(super) fn join(tokens: &[Token], definitions: &[Definition], tested: &FxHashSet<&str>) -> Expanded {
    let mut macros = Vec::from_iter(definitions.iter().map(|definition| describe(definition, tested)));
    let (mut text, mut regions) = (String::new(), Vec::<Region>::new());
    let mut origins = Vec::new();
    // The open regions, and how many of them have a token yet.
    let (mut open, mut started) = (Vec::new(), 0);
    let (mut previous, mut last_end) = ("", 0);
    for token in tokens {
        match token.kind {
            Kind::Site(id) => macros[id].site = Some(text.len() as u32),
            Kind::Open(origin) => {
                open.push(regions.len());
                regions.push(Region { origin, span: Span::at(text.len() as u32), end: 0 });
            }
            Kind::Close(_) => {
                let Some(number) = open.pop() else { continue };
                let end = regions.len();
                let region = &mut regions[number];
                (region.end, region.span.end) = (end, last_end.max(region.span.start));
                started = started.min(open.len());
            }
            _ if token.text.is_empty() => {}
            _ => {
                let may_join = token.is_code() || token.kind == Kind::Comment;
                text += if may_join { gap_between(previous, token.text) } else { "" };
                if token.is_code() || token.text == "#" {
                    origins.push((text.len() as u32, token.at));
                    open[started..].iter().for_each(|&number| regions[number].span.start = text.len() as u32);
                    (started, last_end) = (open.len(), (text.len() + token.text.len()) as u32);
                }
                text += token.text;
                previous = if token.is_code() { token.text } else { "" };
            }
        }
    }
    Expanded { text, macros, regions, origins }
}

fn describe(definition: &Definition, tested: &FxHashSet<&str>) -> Macro {
    let Definition { name, parameters, body, is_irregular, .. } = definition;
    let digits = &body[usize::from(body.first().is_some_and(|sign| sign.text == "-"))..];
    let is_number = matches!(digits, [Token { kind: Kind::Number, text, .. }] if is_plain(text));
    let text = String::from_iter(body.iter().map(|token| token.text));
    let list = parameters.as_ref().map_or(String::new(), |names| format!("({})", names.join(", ")));
    Macro {
        name: (*name).to_owned(),
        parameters: parameters.as_ref().map(|names| names.iter().map(|&name| name.to_owned()).collect()),
        site: None,
        written: Some(format!("#define {name}{list} {text}"))
            .filter(|line| !line.contains([SOFT_BREAK, '\n'])),
        is_irregular: *is_irregular,
        number: (is_number && parameters.is_none() && !tested.contains(name)).then_some(text),
    }
}

/// Whether SkSL takes this literal as it is.
fn is_plain(number: &str) -> bool {
    let is_float =
        number.contains('.') && number.parse().is_ok_and(|value: f32| value == 0.0 || value.is_normal());
    is_float || number.parse::<i32>().is_ok_and(|value| value == 0 || !number.starts_with('0'))
}
