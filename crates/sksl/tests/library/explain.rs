//! The explanations of codes and lints, their examples, and the page of the docs that is made of them.
//!
//! An example is a `glsl` block after a line that starts with `This fails`, `This warns` or `This works`.
//! That line may give `-I .`, `--child NAME=flat.sksl`, `skslc render`, `skslc sanitize`,
//! `-D NAME=VALUE`, `--skia VERSION`, `skslc check`, or what the vertex program has. A `toml` block is the
//! `skslc.toml` of a plain shader, and a `kotlin` block is left to the tests of host files.
//! In a block, `{{N times: TEXT}}` stands for N copies of TEXT.
//!
//! Invariant: the examples that run are those that `explain` prints. `SKSL_BLESS=1` rewrites only the page.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use sksl::{Diagnostic, Options, Severity, explain};
use sksl_project::{Problem, Project};
use sksl_syntax::{Code, Lint};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn codes() -> impl Iterator<Item = (&'static str, &'static str)> {
    Code::ALL.iter().map(|code| (code.name(), code.title()))
}

fn lints() -> impl Iterator<Item = (&'static str, &'static str)> {
    Lint::ALL.iter().map(|lint| (lint.name(), lint.title()))
}

fn names() -> impl Iterator<Item = &'static str> {
    codes().chain(lints()).map(|(name, _)| name)
}

/// The examples in the explanation of `name`, each after the rest of the line that introduces it.
fn examples(name: &str) -> Vec<(String, String)> {
    let text = explain(name).unwrap();
    let parts: Vec<_> = text.split("```").collect();
    let example = |pair: &[&str]| {
        let lead = pair[0].trim_end().lines().last().and_then(|line| line.strip_prefix("This "));
        (lead.expect(name).to_owned(), expand(pair[1]))
    };
    parts.chunks_exact(2).map(example).collect()
}

fn expand(source: &str) -> String {
    let Some((before, rest)) = source.split_once("{{") else { return source.to_owned() };
    let (repetition, after) = rest.split_once("}}").unwrap();
    let (count, text) = repetition.split_once(" times:").unwrap();
    [before, &text.repeat(count.parse().unwrap()), &expand(after)].concat()
}

/// The warnings of an example that compiles. A mesh program is only checked.
fn compile(lead: &str, block: &str) -> Result<Vec<Diagnostic>, sksl::Error> {
    let (source, settings) = match block.split_once('\n').unwrap() {
        ("toml", settings) => ("half4 main(float2 p) { return half4(1); }", settings),
        (_, source) => (source, if lead.contains("`-I .`") { "include-dirs = ['.']" } else { "" }),
    };
    let vertex =
        lead.split_once("the vertex program has `").map(|(_, rest)| rest.replace("`:", "void main() {}"));
    let files = [
        ("shader.vert", vertex.as_deref().unwrap_or("")),
        ("skslc.toml", settings),
        ("shader.sksl", source),
        ("flat.sksl", "half4 main(float2 p) { return half4(1); }"),
        ("grey.sksl", "half4 grey(half x) { return x.xxx1; }"),
    ];
    let (files, mut project) = (files.map(|(name, text)| (name, text.to_owned())), Project::default());
    project.overlay = Some(Arc::new(move |path| {
        files.iter().find(|file| path.ends_with(file.0)).map(|file| file.1.clone())
    }));
    let define = lead.split('`').find_map(|code| code.strip_prefix("-D ")?.split_once('='));
    let options =
        define.into_iter().fold(Options::new(), |options, (name, value)| options.define(name, value));
    let skia = lead.split('`').find_map(|code| code.strip_prefix("--skia "));
    let options = skia.into_iter().fold(options, |options, name| options.skia(name.parse().unwrap()));
    let child = lead.split('`').find_map(|code| code.strip_prefix("--child ")?.split_once('='));
    project.children.extend(child.map(|(name, file)| (name.to_owned(), file.into())));
    match project.prepare(Some(Path::new("shader.sksl")), options).options {
        Ok(options) if lead.contains("`skslc render`") => {
            sksl::Evaluator::new(source, &options)?.color_at(0.5, 0.5).map(|_| sksl::check(source, &options))
        }
        Ok(options) if lead.contains("`skslc sanitize`") => {
            let (inputs, read) = (&Default::default(), &|_: &Path| Err(String::new()));
            let request = sksl_sanitize::Request {
                inputs,
                time: 0.0,
                fps: 30.0,
                budget: 1000,
                command: Vec::new(),
                read,
            };
            let reports = sksl_sanitize::sanitize(source, &options, &request).unwrap();
            Ok(reports.into_iter().map(|report| report.diagnostic).collect())
        }
        Ok(options) if vertex.is_some() => {
            let other = project.other_stage(Path::new("shader.frag"), &Options::new()).unwrap();
            Ok([sksl::check(source, &options), other.mismatches(source, &options)].concat())
        }
        Ok(options) if lead.contains("`skslc check`") => Ok(sksl_driver::check_alone(source, &options)),
        Ok(options) if lead.contains("`skslc upgrade`") => {
            Ok(sksl_port::upgrade(source, &options).diagnostics().to_vec())
        }
        Ok(options) if source.starts_with("// kind=mesh") => {
            Ok(sksl::bundle(source, &options)?.warnings().to_vec())
        }
        Ok(options) => Ok(sksl::compile(source, &options)?.warnings().to_vec()),
        Err(Problem::Config(error)) => Err(error),
        Err(other) => panic!("{other:?}"),
    }
}

/// Compiles every example that `verb` introduces, and asserts that its diagnostics are as they should be.
fn run_examples(verb: &str, is_right: impl Fn(&str, &[Diagnostic]) -> bool) {
    let mut failures = String::new();
    for name in names() {
        for (lead, block) in examples(name)
            .iter()
            .filter(|(lead, block)| lead.starts_with(verb) && !block.starts_with("kotlin"))
        {
            let result = compile(lead, block);
            let diagnostics = result.as_ref().map_or_else(sksl::Error::diagnostics, Vec::as_slice);
            if !is_right(name, diagnostics) {
                failures += &format!("{name} gave:\n{}\n", Diagnostic::render_all(diagnostics, false));
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

/// Whether there are diagnostics, and all have this code and severity.
fn are_all(diagnostics: &[Diagnostic], name: &str, severity: Severity) -> bool {
    !diagnostics.is_empty()
        && diagnostics.iter().all(|found| found.code() == name && found.severity() == severity)
}

#[test]
fn every_code_and_lint_has_one_text_and_nothing_else_has() {
    let files = fs::read_dir(Path::new(ROOT).join("explanations")).unwrap();
    let texts: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let mut explained: Vec<_> = texts.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    let passes = Lint::ALL.iter().filter(|&&lint| sksl_ir::lint_explanation(lint).is_some());
    explained.extend(passes.map(|lint| lint.name()));
    let mut registered: Vec<_> = names().collect();
    explained.sort_unstable();
    registered.sort_unstable();
    assert_eq!(explained, registered);
}

#[test]
fn every_text_shows_the_mistake_and_then_the_cure() {
    for name in names() {
        let verbs: Vec<_> = examples(name).into_iter().map(|(lead, _)| lead[..5].to_owned()).collect();
        let mistake = if Code::from_name(name).is_some() { "fails" } else { "warns" };
        assert!(!verbs.is_empty() && verbs.chunks(2).all(|pair| pair == [mistake, "works"]), "{name}");
    }
}

#[test]
fn every_text_fits_a_terminal() {
    for name in names() {
        for line in explain(name).unwrap().lines() {
            assert!(line.chars().count() <= 80 || line.starts_with("# "), "{name}: {line}");
        }
    }
}

#[test]
fn failing_examples_give_their_own_error_and_nothing_else() {
    run_examples("fails", |name, diagnostics| are_all(diagnostics, name, Severity::Error));
}

#[test]
fn examples_of_lints_give_their_own_warning_and_nothing_else() {
    run_examples("warns", |name, diagnostics| are_all(diagnostics, name, Severity::Warning));
}

#[test]
fn working_examples_compile_silently() {
    run_examples("works", |_, diagnostics| diagnostics.is_empty());
}

#[test]
fn a_name_may_be_typed_loosely() {
    for (typed, name) in
        [("e0201", "E0201"), ("0201", "E0201"), ("E201", "E0201"), ("Narrowing", "narrowing")]
    {
        assert_eq!(explain(typed).unwrap(), explain(name).unwrap());
    }
}

#[test]
fn an_unknown_name_gets_the_nearest_and_no_list_of_codes() {
    let message = |name| explain(name).unwrap_err().to_string();
    for (typed, meant) in [("unused-varible", "unused-variable"), ("E0210", "E0201"), ("E9999", "E0961")] {
        let offered: Vec<_> = names().filter(|name| message(typed).contains(name)).collect();
        assert_eq!(offered, [meant]);
    }
    for typed in ["", "E", "99999999999999999999", "é", "E0101\n"] {
        assert!(message(typed).matches("E0").count() <= 2, "{}", message(typed));
    }
}

const INTRODUCTION: &str = "\
<!-- Made by `cargo xtask bless` from the texts in crates/sksl/explanations/ and crates/sksl-ir/src/lint/. -->

# Errors

What each error code and lint means, as `skslc explain NAME` prints it. Every example runs as a test.
[Diagnostics](diagnostics.md) has the formats of messages, and [Lints](lints.md) how to allow or deny one.

The groups are text and syntax (E01), names (E02), expressions (E03), declarations (E04), statements
(E05), [strict mode](language.md#strict-es2-mode) (E06), the whole program (E07), code generation
(E08), which `skslc check` does not run, and [several files](several-files.md) (E09).
";

fn page() -> String {
    let row = |(name, title): (&str, &str)| format!("| [{name}](#{}) | {title} |\n", name.to_lowercase());
    // The name alone is the heading, so that a link to it outlives a change of its title.
    let section = |(name, title): (&str, &str)| {
        let text = explain(name).unwrap();
        format!("\n## {name}\n\n**{title}**\n{}", text.split_once('\n').unwrap().1)
    };
    format!(
        "{INTRODUCTION}\n| Code | Meaning |\n|---|---|\n{}\n| Lint | Reports |\n|---|---|\n{}{}",
        codes().map(row).collect::<String>(),
        lints().map(row).collect::<String>(),
        codes().chain(lints()).map(section).collect::<String>(),
    )
}

#[test]
fn the_docs_page_is_up_to_date() {
    let (path, page) = (Path::new(ROOT).join("../../docs/errors.md"), page());
    if std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/errors.md is out of date; run `cargo xtask bless`"
    );
}
