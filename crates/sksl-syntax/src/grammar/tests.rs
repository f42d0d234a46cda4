//! Holds the optimised parser to the pairs that `pest_derive`'s parser gives from the same grammar.

use std::collections::BTreeSet;
use std::path::Path;

use pest::{Parser, RuleType, Token};

use super::parse_declarations;
use crate::{Diagnostics, lexer};

#[derive(pest_derive::Parser)]
#[grammar = "sksl.pest"]
struct Stock;

/// The rule that starts, or `None` for an end, and the number of the next token.
type Edge = (Option<String>, usize);

fn edge(token: Token<impl RuleType>, base: usize) -> Edge {
    match token {
        Token::Start { rule, pos } => (Some(format!("{rule:?}")), base + pos.pos()),
        Token::End { pos, .. } => (None, base + pos.pos()),
    }
}

/// Checks that both parsers agree on `classes`, and gives the rules that matched.
fn compare(classes: &str) -> impl Iterator<Item = String> + use<> {
    let stock = Stock::parse(Rule::program, classes).unwrap().tokens();
    let expected: Vec<Edge> = stock.map(|token| edge(token, 0)).collect();
    let (mut found, mut base) = (Vec::new(), 0);
    while base < classes.len() {
        found.extend(parse_declarations(&classes[base..], 20).map(|token| edge(token, base)));
        base = found[found.len() - 1].1;
    }
    assert_eq!(found, expected, "on the tokens {classes}");
    found.into_iter().filter_map(|(rule, _)| rule)
}

/// The tokens of each shader in the repository.
fn samples() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let walk = |folder| walkdir::WalkDir::new(root.join(folder)).sort_by_file_name();
    let paths = ["shaders", "tests"].into_iter().flat_map(walk).map(|entry| entry.unwrap().into_path());
    let kinds = ["sksl", "agsl", "rts", "rtb", "rtcf", "vert", "frag", "compute"];
    let shaders = paths.filter(|path| kinds.iter().any(|&kind| path.extension() == Some(kind.as_ref())));
    let lex = |text: Vec<u8>| {
        let classes = lexer::lex(&String::from_utf8_lossy(&text), false, &mut Diagnostics::default()).classes;
        String::from_utf8(classes).unwrap()
    };
    shaders.map(|path| lex(std::fs::read(path).unwrap())).collect()
}

#[test]
fn stock_pest_gives_the_same_pairs_on_samples_and_their_mutants() {
    let samples = samples();
    let mut matched: BTreeSet<String> = samples.iter().flat_map(|sample| compare(sample)).collect();
    matched.extend(compare(&"{".repeat(60)));

    let alphabet = Vec::from_iter(BTreeSet::from_iter(samples.concat().chars()));
    let short = Vec::from_iter(samples.iter().filter(|sample| (1..300).contains(&sample.len())));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let mut mutant = short[random.usize(..short.len())].clone();
        for _ in 0..random.usize(1..8) {
            // Up to two tokens give way to up to two others, and now and then the whole rest does.
            let start = random.usize(..=mutant.len());
            let removed = if random.u8(..30) == 0 { mutant.len() } else { random.usize(..3) };
            let added = (0..random.usize(..3)).map(|_| alphabet[random.usize(..alphabet.len())]);
            mutant.replace_range(start..mutant.len().min(start + removed), &String::from_iter(added));
        }
        matched.extend(compare(&mutant));
    }

    let rules_with_pairs = include_str!("../sksl.pest").lines().filter_map(|line| {
        let (name, body) = line.split_once('=')?;
        body.trim_start().starts_with('{').then(|| name.trim().to_owned())
    });
    assert_eq!(matched, rules_with_pairs.collect(), "some rule was never compared");
}
