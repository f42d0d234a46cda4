//! A quick, seeded slice of what the fuzz targets check.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use fastrand::Rng;
use sksl::{Kind, Options, TargetEnv};
use sksl_stress::{footprint, hostile, mutate, properties};
use sksl_tests::compile::validate;
use walkdir::WalkDir;

/// The name and text of each shader below a folder of the checkout.
fn shaders(folder: &str) -> Vec<(String, String)> {
    let files =
        WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)).sort_by_file_name();
    let paths = files.into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| {
        let suffix = path.extension().unwrap_or_default().to_str().unwrap();
        Kind::from_suffix(suffix).is_some() || matches!(suffix, "sksl" | "agsl")
    });
    let found: Vec<_> =
        paths.map(|path| (path.display().to_string(), fs::read_to_string(&path).unwrap())).collect();
    assert!(!found.is_empty());
    found
}

/// Checks every property, and shows the source if one fails. Returns the modules.
fn check(source: &str, options: &Options) -> Vec<Vec<u32>> {
    let modules = panic::catch_unwind(AssertUnwindSafe(|| {
        properties::parses(source);
        properties::compiles(source, options)
    }));
    modules.unwrap_or_else(|_| panic!("with {options:?}, on\n{source}"))
}

fn check_prefixes(parity: usize) {
    for (name, source) in shaders("shaders") {
        let options = Options::new().file_name(name);
        source
            .char_indices()
            .skip(parity)
            .step_by(2)
            .for_each(|(end, _)| drop(check(&source[..end], &options)));
    }
}

#[test]
fn every_even_prefix_of_every_example() {
    check_prefixes(0);
}

#[test]
fn every_odd_prefix_of_every_example() {
    check_prefixes(1);
}

#[test]
fn mutated_shaders_give_errors_or_valid_modules() {
    let (mut rng, mut compiled) = (Rng::with_seed(1), 0);
    for (name, original) in shaders("tests").into_iter().chain(shaders("shaders")) {
        let options = Options::new().file_name(name).rt_flip(rng.bool()).debug_info(rng.bool());
        // A change is kept if it still compiles, so the source drifts further and further.
        let (mut source, mut last_modules) = (original, Vec::new());
        for _ in 0..40 {
            let mutant = mutate::once(&source, rng.u64(..));
            let modules = check(&mutant, &options);
            if !modules.is_empty() {
                (source, last_modules, compiled) = (mutant, modules, compiled + 1);
            }
        }
        for words in last_modules {
            let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            validate(&bytes, TargetEnv::Vulkan1_0).unwrap_or_else(|error| panic!("{error}\n{source}"));
        }
    }
    assert!(compiled > 500, "only {compiled} mutants reached the back end");
}

#[test]
fn any_shader_as_any_kind_with_any_options() {
    let mut rng = Rng::with_seed(2);
    for (_, source) in shaders("tests") {
        (0..4).for_each(|_| drop(check(&source, &properties::options(rng.u16(..)))));
    }
}

#[test]
fn random_characters() {
    let (mut rng, alphabet) = (
        Rng::with_seed(3),
        Vec::from_iter("ax10.e(){}[];,=+-*/?:#\"\\$ \t\r\n\0\u{1b}é\u{202e}\u{feff}😀".chars()),
    );
    for _ in 0..5000 {
        let source: String = (0..rng.usize(..40)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect();
        check(&source, &Options::new());
    }
}

#[test]
fn small_members_of_every_hostile_family() {
    for family in hostile::all().filter(|family| !family.name.starts_with("arrays_")) {
        for words in check(&(family.make)(8), &Options::new()) {
            let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            validate(&bytes, TargetEnv::Vulkan1_0).unwrap_or_else(|error| panic!("{}: {error}", family.name));
        }
    }
}

#[test]
fn lists_in_braces_do_not_hide_how_deep_an_expression_is() {
    for open in ["({1}", "(({1}", "[{1}", "(,{1}", "?{1}"] {
        let source = format!("void main() {{ a = a{}; }}", open.repeat(50_000));
        assert!(sksl::check(&source, &Options::new()).iter().any(|error| error.code() == "E0106"), "{open}");
    }
}

#[test]
fn threads_agree() {
    // Unoptimised frames are several times as large; `cargo xtask stress` checks 1 MB in a release build.
    footprint::runs_on_threads(2 << 20).unwrap();
}
