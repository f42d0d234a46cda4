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
    let kept = comments(text);
    let is_kept = |comment: &&str| kept.iter().any(|it| it.contains(comment));
    ensure!(comments(&source).iter().all(is_kept), "the comments have changed:\n{text}");

    if source.contains('\n') {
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

/// Translates one GLSL shader. Its snapshot has the port, and then what was said about it.
pub fn translate(folder: &Path, name: &str) -> Result<()> {
    let source = std::fs::read_to_string(folder.join(name))?;
    let options = Options::new().file_name(name).allow(sksl::Lint::UNUSED);
    let port = upgrade(&source, &options);
    let said = fixture::render(port.diagnostics());
    ensure!((port.errors() > 0) == name.starts_with("unportable"), "{}\n{said}", port.text());
    ensure!(upgrade(port.text(), &options).text() == port.text(), "a second run changes the port");
    ensure!(upgrade(&windows(&source), &options).text() == windows(port.text()), "CRLF gives another result");
    let notes = String::from_iter(port.notes().iter().map(|note| format!("note: {note}\n")));
    fixture::compare_snapshot(
        &folder.join(format!("{name}.upgraded")),
        &format!("{}{notes}{said}", port.text()),
    )
}

/// The second GLSL block of the manual's `page` is the port of its first.
pub fn documented(page: &Path) -> Result<()> {
    let page = std::fs::read_to_string(page)?;
    let blocks = Vec::from_iter(page.split("```").filter_map(|part| part.strip_prefix("glsl\n")));
    let port = upgrade(blocks[0], &Options::new());
    ensure!(port.text() == blocks[1] && port.diagnostics().is_empty(), "the port is now\n{}", port.text());
    Ok(())
}

fn windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

fn comments(text: &str) -> Vec<&str> {
    let mut all: Vec<_> =
        scan(text, 0).filter(|it| it.kind == PieceKind::Comment).map(|it| it.text).collect();
    all.sort_unstable();
    all
}
