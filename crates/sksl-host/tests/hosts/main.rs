//! Shaders in an app's source. A case marks each line that should get a diagnostic with `⚑` and its code.

mod assembly;
mod classes;
mod imports;
mod limits;
mod literals;
mod setters;
mod telling;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use sksl_driver::{Lint, Options};
use sksl_host::{Found, Host, Source, search};
use sksl_syntax::File;

fn source(name: &str, text: &str) -> Source {
    Source::new(Host::from_path(Path::new(name)).unwrap(), File::new(name, text))
}

fn find(name: &str, text: &str) -> Found {
    search(&[source(name, text)], Vec::new).found.remove(0)
}

/// Tests every case, also after one has failed.
fn each<Case>(cases: impl IntoIterator<Item = Case>, test: impl Fn(Case)) {
    let failures = cases.into_iter().filter_map(|case| catch_unwind(AssertUnwindSafe(|| test(case))).err());
    assert_eq!(failures.count(), 0);
}

fn options() -> Options {
    Options::new().allow(Lint::UNUSED)
}

/// The file, line and code of each diagnostic of `found`.
fn diagnostics(found: &[Found]) -> Vec<(String, usize, String)> {
    let all = found.iter().flat_map(|found| found.check(&options()).diagnostics);
    let mut places = Vec::from_iter(all.map(|diagnostic| {
        let label = diagnostic.labels().next().unwrap();
        (label.file().to_owned(), label.start().0, diagnostic.code().to_owned())
    }));
    places.sort();
    places
}

/// Checks the files of one app, with either line ending, and gives the number of its shaders.
#[track_caller]
fn check_app(files: &[(&str, &str)]) -> usize {
    let mut expected = Vec::new();
    for (name, text) in files {
        for (line, written) in (1..).zip(text.lines()) {
            expected.extend(
                written.split('⚑').skip(1).map(|code| (name.to_string(), line, code.trim().to_owned())),
            );
        }
    }
    expected.sort();
    let counts = ["\n", "\r\n"].map(|end| {
        let unmarked =
            |text: &str| Vec::from_iter(text.lines().map(|line| line.split('⚑').next().unwrap())).join(end);
        let sources = Vec::from_iter(files.iter().map(|(name, text)| source(name, &unmarked(text))));
        let found = search(&sources, Vec::new).found;
        let said = Vec::from_iter(found.iter().flat_map(|found| found.check(&options()).diagnostics));
        assert_eq!(diagnostics(&found), expected, "{said:#?} in {:?}", files[0]);
        found.iter().map(|found| found.shaders.len()).sum()
    });
    assert_eq!(counts[0], counts[1]);
    counts[0]
}

#[track_caller]
fn check(name: &str, text: &str) -> usize {
    check_app(&[(name, text)])
}

/// The text of each shader of a file.
fn texts(name: &str, text: &str) -> Vec<String> {
    let found = find(name, text);
    assert!(found.skipped.is_empty(), "{text}\n{:?}", found.check(&options()).diagnostics);
    found.shaders.iter().map(|shader| shader.text().to_owned()).collect()
}
