//! A rename never changes what a program means. In each source, `‸` marks the cursor.

use std::path::Path;

use sksl::{Options, SourceFile};
use sksl_ide::query::{At, Class, Place, inspect};

const FILE: &str = "shader";
const MAIN: &str = "half4 main(float2 p) { return half4(f(p.x, p.y)); }";

fn with_name_at(source: &str, places: &[Place], new: &str) -> String {
    let mut text = source.to_owned();
    places.iter().rev().for_each(|place| text.replace_range(place.range.clone(), new));
    text
}

/// The text after the rename, or the reason why it is refused.
fn renamed_with(options: Options, marked: &str, new: &str) -> Result<String, String> {
    let source = marked.replace('‸', "");
    let at = At { file: FILE, offset: marked.find('‸').unwrap() };
    let places = inspect(&source, &options.file_name(FILE), |queries| queries.rename(at, new))?;
    Ok(with_name_at(&source, &places, new))
}

fn renamed(marked: &str, new: &str) -> Result<String, String> {
    renamed_with(Options::new(), marked, new)
}

fn stripped(source: &str, options: &Options) -> Vec<u32> {
    let output = sksl::compile(source, &options.clone().strip(true));
    output.unwrap_or_else(|error| panic!("{error}\nin\n{source}")).words().to_vec()
}

#[test]
fn a_body_knows_its_parameters_by_the_names_of_the_prototype() {
    for (marked, expected) in [
        (
            "float f(float x, float y); float f(float y, float x) { return ‸x; }",
            "float f(float n, float y); float f(float y, float x) { return n; }",
        ),
        (
            "float f(float x, float y); float f(float y, float ‸x) { return x; }",
            "float f(float x, float y); float f(float y, float n) { return x; }",
        ),
        (
            "float f(float ‸x, float y); float f(float, float y) { return x - y; }",
            "float f(float n, float y); float f(float, float y) { return n - y; }",
        ),
        (
            "const float ‸x = 2; float f(float, float); float f(float x, float) { return x; }",
            "const float n = 2; float f(float, float); float f(float x, float) { return n; }",
        ),
        (
            "float f(float x, float y) { return ‸y; } float f(float x, float y);",
            "float f(float x, float n) { return n; } float f(float x, float n);",
        ),
    ] {
        let marked = format!("{marked}{MAIN}");
        let new = renamed(&marked, "n").expect(&marked);
        assert_eq!(new, format!("{expected}{MAIN}"));
        assert_eq!(stripped(&new, &Options::new()), stripped(&marked.replace('‸', ""), &Options::new()));
    }
}

#[test]
fn a_name_that_would_be_captured_is_refused() {
    for (marked, new) in [
        ("const float ‸k = 1; float f(float n, float); float f(float a, float) { return k; }", "n"),
        ("const float k = 1; float f(float ‸n, float); float f(float, float) { return k; }", "k"),
        ("struct S { float v; }; float f(float ‸a, float b) { S s = S(b); return s.v; }", "S"),
        ("float f(float a, float b) { float ‸c = 1; if (false) { return min(a, b); } return c; }", "min"),
        ("float f(float a, float b) { for (int ‸i = 0; i < 2; i++) { float c = 1; } return a; }", "c"),
        ("float ‸g(int a) { return 1; } float f(float a, float b) { return a; }", "f"),
        ("float ‸g(int a) { return 1; } float f(float a, float b) { return a; }", "unpremul"),
    ] {
        assert!(renamed(&format!("{marked}{MAIN}"), new).is_err(), "{marked} to {new}");
        assert!(renamed(&format!("{marked}{MAIN}"), "other").is_ok(), "{marked}");
    }
}

#[test]
fn the_fields_of_an_anonymous_block_are_globals() {
    let source = "layout(binding = 0) uniform B { half ‸gain; }; const half top = 1;
        void main() { half own = 2; sk_FragColor = half4(gain, own, top, 1); }";
    assert_eq!(renamed(source, "level").unwrap(), source.replace('‸', "").replace("gain", "level"));
    for new in ["own", "top", "B", "sin", "main", "sk_RTAdjust"] {
        assert!(renamed(source, new).is_err(), "{new}");
    }
}

#[test]
fn a_name_that_skia_knows_is_neither_given_up_nor_taken() {
    let vertex = "void main() { sk_Position = float4(1); }";
    for (marked, new) in [
        ("uniform float4 ‸sk_RTAdjust;", "adjust"),
        ("layout(binding = 0) uniform B { float4 ‸sk_RTAdjust; };", "adjust"),
        ("layout(binding = 0) uniform B { float4 ‸sk_RTAdjust; } b;", "adjust"),
        ("uniform float4 ‸adjust;", "sk_RTAdjust"),
        ("void f() { int ‸x; }", "main"),
    ] {
        assert!(renamed(&format!("{marked}{vertex}"), new).is_err(), "{marked} to {new}");
    }
    let mesh = "struct Varyings { float2 position; float2 uv; };
        float2 main(const Varyings v) { return v.position + v.uv; }";
    let rename = |old: &str, new| {
        renamed_with(
            Options::new().kind(sksl::Kind::MeshFragment),
            &mesh.replacen(old, &format!("‸{old}"), 1),
            new,
        )
    };
    assert!(rename("uv", "st").is_ok());
    for old in ["Varyings", "position", "main"] {
        assert!(rename(old, "other").is_err(), "{old}");
    }
}

#[test]
fn the_two_programs_of_a_mesh_stay_paired() {
    let partner = "uniform float both, theirs; struct Attributes { float2 at; }; struct Varyings { float2 position, uv; };
        Varyings main(const Attributes a) { return Varyings(a.at * both, a.at * theirs); }";
    let source = "uniform float both, ours; struct Varyings { float2 position, uv; };
        float2 main(const Varyings v) { return v.uv * both * ours; }";
    let rename = |old: &str, new| {
        let options =
            Options::new().kind(sksl::Kind::MeshFragment).mesh_partner(SourceFile::new("v", partner));
        renamed_with(options, &source.replacen(old, &format!("‸{old}"), 1), new)
    };
    assert!(rename("ours", "mine").is_ok());
    for (old, new) in [("both", "mine"), ("ours", "theirs"), ("uv", "st")] {
        assert!(rename(old, new).is_err(), "{old} to {new}");
    }
}

#[test]
fn a_define_keeps_its_constant_and_the_code_that_it_replaces() {
    let source = "const int BASE = 1; const int STEPS = BASE; const int LEVEL = 2; const int FREE = 3;";
    let rename = |old: &str, new| {
        let options = Options::new().define("STEPS", "LEVEL").define("QUALITY", "5");
        renamed_with(options, &source.replacen(old, &format!("‸{old}"), 1), new)
    };
    assert!(rename("FREE", "OTHER").is_ok());
    for (old, new) in [("FREE", "QUALITY"), ("STEPS", "OTHER"), ("BASE", "OTHER"), ("LEVEL", "OTHER")] {
        assert!(rename(old, new).is_err(), "{old} to {new}");
    }
}

#[test]
fn code_that_is_folded_away_or_has_errors_is_renamed_too() {
    let source = "const int ‸N = 2; Lost lost[N];
        float f(float a) { if (false) { return N; } a = 1 2 N; return unknown(N) + (N); }";
    assert_eq!(renamed(source, "M").unwrap(), source.replace('‸', "").replace('N', "M"));
}

/// Each name in turn gets one that nothing has, and then tries that of an earlier declaration.
#[test]
fn renaming_any_name_of_the_sample_shaders_changes_no_instruction() {
    let mut count = 0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let (file, source) = (path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let options = Options::new().file_name(file);
        let expected = stripped(&source, &options);
        inspect(&source, &options, |queries| {
            let mut names = queries.tokens(file);
            names.retain(|token| token.is_declaration && &source[token.range.clone()] != "main");
            assert!(names.iter().any(|token| token.class == Class::Variable), "{file}");
            for (number, token) in names.iter().enumerate() {
                let at = At { file, offset: token.range.start };
                let fresh = queries.rename(at, "fresh_name").unwrap_or_else(|why| panic!("{at:?}: {why}"));
                assert!(
                    stripped(&with_name_at(&source, &fresh, "fresh_name"), &options) == expected,
                    "{at:?}"
                );
                let taken = &source[names[number / 2].range.clone()];
                if let Ok(places) = queries.rename(at, taken) {
                    assert!(stripped(&with_name_at(&source, &places, taken), &options) == expected, "{at:?}");
                }
                count += 1;
            }
        });
    }
    assert!(count > 300, "only {count} names");
}
