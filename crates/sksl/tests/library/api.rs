//! Results, diagnostics and names.

use sksl::{Diagnostic, Kind, Lint, Options, Severity, TargetEnv};

const SHADER: &str = "half4 main(float2 p) { return half4(p, 0, 1); }";
const NARROWING: &str = "void main() { sk_FragColor = sk_FragCoord; }";

fn codes(diagnostics: &[Diagnostic]) -> Vec<&str> {
    diagnostics.iter().map(Diagnostic::code).collect()
}

#[test]
fn bytes_are_the_words_in_little_endian() {
    let output = sksl::compile(SHADER, &Options::default()).unwrap();
    assert_eq!(output.to_bytes()[..4], [0x03, 0x02, 0x23, 0x07]);
    assert_eq!(output.to_bytes().len(), 4 * output.words().len());
    assert!(output.warnings().is_empty());
}

#[test]
fn output_tells_the_kind() {
    let kind = |options| sksl::compile(SHADER, &options).unwrap().kind();
    assert_eq!(kind(Options::new()), Kind::Shader);
    assert_eq!(kind(Options::new().file_name("a.frag")), Kind::Fragment);
    assert_eq!(kind(Options::new().file_name("a.frag").kind(Kind::Shader)), Kind::Shader);
}

#[test]
fn only_compile_needs_main() {
    assert!(sksl::check("", &Options::new()).is_empty());
    assert_eq!(codes(sksl::compile("", &Options::new()).unwrap_err().diagnostics()), ["E0801"]);
}

#[test]
fn an_error_displays_and_debugs_as_its_rendered_diagnostics() {
    let error = sksl::compile("int a = b; half c = float(1);", &Options::new()).unwrap_err();
    assert_eq!(codes(error.diagnostics()), ["E0201", "narrowing"]);
    let rendered = Diagnostic::render_all(error.diagnostics(), false);
    assert_eq!(format!("{error:?}"), rendered.trim_end());
    assert_eq!(Box::<dyn std::error::Error + Send + Sync>::from(error).to_string(), rendered.trim_end());
}

#[test]
fn labels_locate_the_fault_and_its_cause() {
    let diagnostics = sksl::check("uniform int n;\nvoid f() { n = 1; }", &Options::new().file_name("a.frag"));
    let labels: Vec<_> = diagnostics[0]
        .labels()
        .map(|label| (label.is_primary(), label.file(), label.range(), label.start(), label.end()))
        .collect();
    assert_eq!(
        labels,
        [(true, "a.frag", 26..27, (2, 12), (2, 13)), (false, "a.frag", 12..13, (1, 13), (1, 14))]
    );
}

#[test]
fn a_fix_removes_its_diagnostic() {
    for source in ["/* a **/ int a; /* b */", "void f(int a); void f(int b) {}"] {
        let (diagnostics, mut fixed) = (sksl::check(source, &Options::new()), source.to_owned());
        let edits: Vec<_> = diagnostics[0].fixes().next().expect(source).edits().collect();
        edits.iter().rev().for_each(|edit| fixed.replace_range(edit.range(), edit.text()));
        assert!(sksl::check(&fixed, &Options::new()).is_empty(), "{fixed}");
    }
}

#[test]
fn lints_have_three_levels() {
    let warned = sksl::compile(NARROWING, &Options::new()).unwrap();
    assert_eq!(warned.warnings()[0].severity(), Severity::Warning);
    let denied = sksl::compile(NARROWING, &Options::new().deny(Lint::WARNINGS)).unwrap_err();
    assert_eq!(denied.diagnostics()[0].severity(), Severity::Error);
    let allowed =
        sksl::compile(NARROWING, &Options::new().allow(Lint::NARROWING).deny(Lint::WARNINGS)).unwrap();
    assert!(allowed.warnings().is_empty());
    assert_eq!(allowed.words(), warned.words());
}

#[test]
fn names_parse_and_unknown_ones_list_the_choices() {
    for name in "fragment vertex compute shader color-filter blender mesh-vertex mesh-fragment".split(' ') {
        assert_eq!(name.parse::<Kind>().unwrap().to_string(), name);
    }
    assert_eq!("warnings".parse(), Ok(Lint::WARNINGS));
    assert_eq!("vulkan1.3".parse(), Ok(TargetEnv::Vulkan1_3));
    assert!("pixel".parse::<Kind>().unwrap_err().to_string().contains("fragment, vertex"));
}

#[test]
fn results_outlive_their_source_and_thread() {
    let elsewhere = std::thread::spawn(|| sksl::compile(&NARROWING.replace(' ', "  "), &Options::new()));
    let output = elsewhere.join().unwrap().unwrap();
    assert!(output.warnings()[0].render(false).contains("sk_FragColor  =  sk_FragCoord"));
    assert_eq!(output.words(), sksl::compile(NARROWING, &Options::new()).unwrap().words());
}

#[test]
fn a_byte_order_mark_is_skipped() {
    let words = |source: &str| sksl::compile(source, &Options::new()).unwrap().words().to_vec();
    assert_eq!(words(&format!("\u{feff}{SHADER}")), words(SHADER));
}

#[test]
fn rendering_hides_control_characters_and_cuts_long_lines() {
    let source = format!("/* {} \x1b[31m */ int a = b;", "é".repeat(5000));
    let rendered = sksl::check(&source, &Options::new())[0].render(false);
    assert!(
        rendered.contains("int a = b;") && !rendered.contains('\x1b') && rendered.len() < 1000,
        "{rendered}"
    );
}
