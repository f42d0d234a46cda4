//! Shaders at the edge of what browsers take: Tint accepts their WGSL, or the compiler refuses them.

mod barriers;
mod limits;

use sksl::{OptLevel, Options};
use sksl_tests::compile::translate;
use sksl_tests::tint;
use sksl_translate::{Language, Translation};

fn at_each_level(file_name: &str, source: &str) -> [Result<Translation, sksl::Error>; 2] {
    let options = Options::new().file_name(file_name).allow(sksl::Lint::WARNINGS);
    sksl::compile(source, &options).unwrap();
    [OptLevel::O0, OptLevel::O1]
        .map(|level| translate(source, &options.clone().opt_level(level), Language::Wgsl))
}

#[track_caller]
fn assert_accepted(file_name: &str, source: &str) {
    for translation in at_each_level(file_name, source) {
        let translation = translation.unwrap_or_else(|error| panic!("{error}"));
        tint::check(translation.text()).unwrap_or_else(|error| panic!("{error:#}\nfor\n{source}"));
    }
}

/// Asserts an E0802 that points at `word`, in a source that Vulkan takes.
#[track_caller]
fn assert_refused(file_name: &str, source: &str, word: &str) {
    for translation in at_each_level(file_name, source) {
        let Err(error) = translation else { panic!("this is not refused:\n{source}") };
        let [diagnostic] = error.diagnostics() else { panic!("{error}") };
        assert_eq!(diagnostic.code(), "E0802", "{error}");
        let place = diagnostic.labels().next().unwrap().range();
        assert_eq!(&source[place], word, "{error}");
    }
}

#[test]
fn a_warning_is_no_refusal() {
    tint::check("fn unreachable_code() { return; return; }").unwrap();
}

#[test]
fn tint_refuses_what_only_browsers_do() {
    let barrier =
        "var<private> n = 1; @compute @workgroup_size(1) fn main() { if n > 0 { storageBarrier(); } }";
    let in_a_pipeline = "@compute @workgroup_size(1) fn main() { var a: array<f32, 20000>; a[0] = 1; }";
    for wgsl in [barrier, in_a_pipeline] {
        naga::front::wgsl::parse_str(wgsl).unwrap();
        assert_ne!(tint::errors_in(wgsl).unwrap(), "");
    }
}
