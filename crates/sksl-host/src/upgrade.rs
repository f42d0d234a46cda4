//! Porting the shaders in the string literals of a file.
//!
//! Invariant: a fix is applied only if the literal can hold its text as it stands, and all else in the file
//! stays as it is.

use std::collections::HashSet;
use std::ops::Range;

use sksl_driver::{Options, Settings, Severity};
use sksl_port::{Checked, Upgraded, enclosing, settle, with_ports};
use sksl_syntax::File;

use crate::{Embedded, Found, Host, find};

/// Ports each shader of `source` that has errors. Also gives the number of those whose text is not known.
pub fn upgrade_literals(host: Host, source: &str, options: &Options) -> (Upgraded, usize) {
    let options = &with_ports(options.clone());
    let name = &*Settings::of(options).file_name;
    let found = find(host, &File::new(name, source));
    let literals = literals_of(&found);
    let diagnostics = found.check(options);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
    let places = errors.filter_map(|error| error.labels().find(|label| label.is_primary()));
    let own_places = places.filter(|label| label.file() == name);
    let broken: HashSet<usize> =
        own_places.filter_map(|label| enclosing(&literals, &label.range())).collect();
    let only_broken = |literals: Vec<Range<usize>>| {
        let numbered = literals.into_iter().enumerate();
        numbered.filter(|(number, _)| broken.contains(number)).map(|(_, literal)| literal).collect()
    };

    let frame = outside(source, &literals);
    let first = Checked { diagnostics, editable: only_broken(literals) };
    let upgraded = settle(source, first, options, |text| {
        let found = find(host, &File::new(name, text));
        let literals = literals_of(&found);
        (outside(text, &literals) == frame)
            .then(|| Checked { diagnostics: found.check(options), editable: only_broken(literals) })
    });
    (upgraded, found.skipped.len())
}

/// The bodies of the shaders' literals, in order.
fn literals_of(found: &Found) -> Vec<Range<usize>> {
    let mut literals = Vec::from_iter(found.shaders.iter().map(Embedded::range));
    literals.sort_by_key(|literal| literal.start);
    literals
}

/// The texts before, between and after `literals`.
fn outside<'t>(text: &'t str, literals: &[Range<usize>]) -> Vec<Option<&'t str>> {
    let starts = [0].into_iter().chain(literals.iter().map(|literal| literal.end));
    let ends = literals.iter().map(|literal| literal.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| text.get(start..end)).collect()
}
