//! Upgrades one shader of another dialect, and compares the result with `NAME.upgraded` beside it.
//!
//! A file whose name starts with `unportable` must keep errors, which end the snapshot. Any other must compile.

use std::path::Path;

use anyhow::{Result, ensure};
use sksl::{Options, Severity};
use sksl_port::{upgrade, with_ports};
use sksl_syntax::{PieceKind, scan};

use crate::{fixes, fixture};

pub fn run(folder: &Path, name: &str) -> Result<()> {
    let source = std::fs::read_to_string(folder.join(name))?;
    let options = with_ports(Options::new().file_name(name));
    fixes::each_removes_its_diagnostic(&source, &options, &sksl::check(&source, &options))?;
    let upgraded = upgrade(&source, &options);
    let (text, left) = (upgraded.text(), fixture::compile(upgraded.text(), &options)?);
    let has_errors = left.iter().any(|it| it.severity() == Severity::Error);
    ensure!(has_errors == name.starts_with("unportable"), "{text}\n{}", fixture::render(&left));
    ensure!(comments(text) == comments(&source), "the comments have changed:\n{text}");

    if source.contains('\n') {
        let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        ensure!(upgrade(&windows(&source), &options).text() == windows(text), "CRLF gives another result");
    }
    // Half a file is what a fix is least ready for.
    for (end, _) in source.match_indices([' ', '\n']).chain([(source.len(), "")]) {
        let once = upgrade(&source[..end], &options);
        ensure!(
            upgrade(once.text(), &options).text() == once.text(),
            "a second run changes\n{}",
            once.text()
        );
    }
    fixture::compare_snapshot(
        &folder.join(format!("{name}.upgraded")),
        &format!("{text}{}", fixture::render(&left)),
    )
}

fn comments(text: &str) -> Vec<&str> {
    let mut all: Vec<_> =
        scan(text, 0).filter(|it| it.kind == PieceKind::Comment).map(|it| it.text).collect();
    all.sort_unstable();
    all
}
