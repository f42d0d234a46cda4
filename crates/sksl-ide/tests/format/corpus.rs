//! Every file that parses in `shaders/` and `tests/`, and in the folder that `SKSL_FORMAT_CORPUS` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sksl::{Kind, Options};
use sksl_ide::format::format;
use sksl_project::{files, walk};
use sksl_syntax::{PieceKind, scan};

fn comments(text: &str) -> Vec<Vec<&str>> {
    let all = scan(text, 0).filter(|piece| piece.kind == PieceKind::Comment);
    all.map(|comment| comment.text.split_whitespace().collect()).collect()
}

/// The module or the codes of the errors, as the kind that is inferred and as each other.
fn compiled(name: &str, text: &str) -> [Result<Vec<u32>, BTreeSet<String>>; 4] {
    let plain = Options::new().file_name(name).allow(sksl::Lint::WARNINGS);
    let codes = |error: sksl::Error| {
        error.diagnostics().iter().map(|diagnostic| diagnostic.code().to_owned()).collect()
    };
    let [a, b, c] = [Kind::Fragment, Kind::Shader, Kind::Compute].map(|kind| plain.clone().kind(kind));
    [plain, a, b, c]
        .map(|options| sksl::compile(text, &options).map(|output| output.words().to_vec()).map_err(codes))
}

/// Whether the text parses.
fn holds_for(name: &str, old: &str) -> bool {
    let new = match format(name, old) {
        Ok(new) => new,
        Err(error) => {
            assert!(error.diagnostics().iter().all(|diagnostic| diagnostic.code() != "E0802"), "{error}");
            return false;
        }
    };
    let again = format(name, &new).unwrap();
    let same = again.lines().zip(new.lines()).take_while(|(a, b)| a == b).count();
    let around = |text: &str| Vec::from_iter(text.lines().skip(same.saturating_sub(3)).take(8)).join("\n");
    assert!(again == new, "{name} changes again, from\n{}\nto\n{}", around(&new), around(&again));
    assert_eq!(comments(old), comments(&new), "{name}");
    assert!(
        new.lines().all(|line| line == line.trim_end_matches(' ')),
        "{name} has a space at the end of a line"
    );
    true
}

fn corpus() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let extra = std::env::var_os("SKSL_FORMAT_CORPUS").map(PathBuf::from);
    let folders = [root.join("shaders"), root.join("tests")].into_iter().chain(extra);
    let paths = folders.flat_map(|folder| walk::shaders_in(&folder)).map(Result::unwrap);
    paths.filter_map(|path| Some((path.display().to_string(), files::read(&path).ok()?))).collect()
}

#[test]
fn formatting_is_idempotent_and_keeps_comments_and_code() {
    let (mut parsed, mut modules) = (0, 0);
    for (name, old) in corpus().iter().filter(|(name, text)| holds_for(name, text)) {
        let before = compiled(name, old);
        assert_eq!(before, compiled(name, &format(name, old).unwrap()), "{name}");
        (parsed, modules) = (parsed + 1, modules + usize::from(before.iter().any(Result::is_ok)));
    }
    println!("{parsed} files parse, and {modules} compile");
    assert!(modules > 100);
}

#[test]
fn comments_and_line_breaks_may_stand_between_any_tokens() {
    const GAPS: [&str; 9] = [
        "\n",
        "\n\n\n",
        " // a remark\n",
        "\n// above\n",
        "/*x*/",
        " /* a rather long aside in the middle of things */ ",
        "\n/* own line */\n\n",
        " /* two\n * lines */ ",
        " /* a */ // b\n",
    ];
    let (mut random, mut tried) = (1u32, 0);
    for (name, text) in corpus().iter().filter(|(name, text)| text.len() < 6000 && format(name, text).is_ok())
    {
        for rarity in [3, 30] {
            let (mut littered, mut done) = (String::new(), 0);
            for piece in scan(text, 0).filter(|piece| piece.kind != PieceKind::Comment) {
                random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let gap = GAPS.get((random >> 16) as usize % (rarity * GAPS.len())).unwrap_or(&"");
                littered.extend([&text[done..piece.span.start as usize], gap, piece.text]);
                done = piece.span.end as usize;
            }
            tried += usize::from(holds_for(name, &littered));
        }
    }
    assert!(tried > 100);
}
