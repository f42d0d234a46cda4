//! Porting the shaders in the string literals of a file.
//!
//! Invariant: a fix is applied only if the literal can hold its text as it stands, and all else in the file
//! stays as it is.

use std::collections::HashSet;
use std::ops::Range;

use sksl_driver::{Options, Severity};
use sksl_port::{Checked, Upgraded, enclosing, settle, with_ports};
use sksl_syntax::File;

use crate::{Found, Source, search};

/// Ports each shader of `source` that has errors, or only the one at `line`. `others` are the files that may hold
/// its pieces, which stay as they are. Also gives the number of shaders whose text is not known.
pub fn upgrade_literals(
    source: &Source,
    line: Option<usize>,
    others: &[Source],
    options: &Options,
) -> (Upgraded, usize) {
    let (options, name) = (&with_ports(options.clone()), &*source.file.name);
    let find = |text: &str| {
        let source = Source { file: File::new(name, text), ..source.clone() };
        search(&[source], || others.to_vec()).found.remove(0)
    };
    let mut found = find(&source.file.text);
    let literals = literals_of(&found, name);
    line.into_iter().for_each(|line| found.keep_line(name, line));
    let (meant, report) = (literals_of(&found, name), found.check(options));
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
    let own_places = errors.filter_map(|error| error.labels().next()).filter(|label| label.file() == name);
    let broken: HashSet<usize> =
        own_places.filter_map(|label| enclosing(&literals, &label.range())).collect();
    let meant: HashSet<usize> = meant.iter().filter_map(|literal| enclosing(&literals, literal)).collect();
    let only = |numbers: &HashSet<usize>, literals: &[Range<usize>]| {
        let numbered = literals.iter().cloned().enumerate();
        Vec::from_iter(numbered.filter(|(number, _)| numbers.contains(number)).map(|(_, literal)| literal))
    };

    let frame = outside(&source.file.text, &literals);
    let first = Checked { diagnostics: report.diagnostics, editable: only(&broken, &literals) };
    let upgraded = settle(&source.file.text, first, options, |text| {
        let mut found = find(text);
        let literals = literals_of(&found, name);
        if line.is_some() {
            let meant = only(&meant, &literals);
            found.keep(|shader| shader.literals_in(name).all(|own| enclosing(&meant, &own).is_some()));
        }
        (outside(text, &literals) == frame).then(|| Checked {
            diagnostics: found.check(options).diagnostics,
            editable: only(&broken, &literals),
        })
    });
    (upgraded, report.skipped)
}

/// The bodies of the shaders' literals in the file called `name`, in order, less those in a hole of another.
fn literals_of(found: &Found, name: &str) -> Vec<Range<usize>> {
    let mut literals = Vec::from_iter(found.shaders.iter().flat_map(|shader| shader.literals_in(name)));
    literals.sort_by_key(|literal| literal.start);
    literals.dedup_by(|later, earlier| later.end <= earlier.end);
    literals
}

/// The texts before, between and after `literals`.
fn outside<'t>(text: &'t str, literals: &[Range<usize>]) -> Vec<Option<&'t str>> {
    let starts = [0].into_iter().chain(literals.iter().map(|literal| literal.end));
    let ends = literals.iter().map(|literal| literal.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| text.get(start..end)).collect()
}
