//! What `stage-mismatch` reports, what it lets pass, and what its fixes do.

use sksl::{Diagnostic, Kind, Options, Severity, SourceFile, TargetEnv};
use sksl_stages::Source;

const MAIN: &str = "\nvoid main() {}";

fn check_with(options: &Options, vertex: &str, fragment: &str) -> Vec<Diagnostic> {
    let texts = [vertex, fragment].map(|text| format!("{text}{MAIN}"));
    let options = ["a.vert", "a.frag"].map(|name| options.clone().file_name(name));
    let [vertex, fragment] = [0, 1].map(|at| Source { text: &texts[at], options: &options[at] });
    for Source { text, options } in [vertex, fragment] {
        sksl::compile(text, options).unwrap();
    }
    sksl_stages::check(vertex, fragment)
}

/// For each report, the text under its labels: in the fragment program, then in the vertex program.
fn marks_with(options: &Options, vertex: &str, fragment: &str) -> Vec<String> {
    let marks = |found: &Diagnostic| {
        assert_eq!((found.code(), found.labels().next().unwrap().file()), ("stage-mismatch", "a.frag"));
        let under =
            |label: sksl::Label| &if label.file() == "a.frag" { fragment } else { vertex }[label.range()];
        Vec::from_iter(found.labels().map(under)).join(" ")
    };
    check_with(options, vertex, fragment).iter().map(marks).collect()
}

#[track_caller]
fn expect(options: &Options, cases: &[(&str, &str, &[&str])]) {
    for (vertex, fragment, marks) in cases {
        assert_eq!(marks_with(options, vertex, fragment), *marks, "{vertex}\n{fragment}");
    }
}

fn webgpu() -> Options {
    Options::new().target_env(TargetEnv::WebGpu)
}

/// `fragment` after the fix of its first report, which must leave none.
fn fixed(options: &Options, vertex: &str, fragment: &str) -> Option<String> {
    let (found, mut text) = (check_with(options, vertex, fragment), fragment.to_owned());
    for edit in Vec::from_iter(found[0].fixes().next()?.edits()).iter().rev() {
        text.replace_range(edit.range(), edit.text());
    }
    assert_eq!(marks_with(options, vertex, &text), [""; 0], "{text}");
    Some(text)
}

#[test]
fn varyings_agree_in_location_and_type() {
    expect(
        &Options::new(),
        &[
            ("out float3 a, b;", "in float3 b, a;", &["b b", "a a"]),
            ("out float3 a, b;", "in float3 b;", &["b b"]),
            ("out float3 a;", "in float3 a, other;", &["other"]),
            ("out float3 normal;", "layout(location = 2) in float3 normals;", &["normals normal"]),
            ("out float3 a;", "in float2 b;", &["b a"]),
            ("out int a;", "in uint a;", &["a a"]),
            ("out float a[2];", "in float a[3];", &["a a"]),
            ("out float a[3];", "in float a[2];", &["a a"]),
            ("out float2x2 m;", "layout(location = 1) in float3 column;", &["column m"]),
            ("out B { float2 p; float2 q; } v;", "in B { float2 q; float2 p; } f;", &["q q", "p p"]),
            (
                "out B { float2 p; float3 q; } v;",
                "in B { layout(location = 0) float2 p; float2 q; };",
                &["q q"],
            ),
            ("struct S { float x; }; out S s[2];", "struct S { int x; }; in S s[1];", &["s s"]),
        ],
    );
}

#[test]
fn what_devices_take_is_not_reported() {
    expect(
        &Options::new(),
        &[
            ("out float3 a, unread;", "in half3 a;", &[]),
            ("out float2 outUv;", "in float2 inUv;", &[]),
            ("out float a; out float b;", "layout(location = 1) in float b;", &[]),
            ("out float3 v[2]; out short i;", "in half3 v[2]; flat in int i;", &[]),
            ("out float a;", "flat in float a;", &[]),
            ("out float2x2 m;", "in float2 m[2];", &[]),
            ("out float2x2 m;", "in float2 first, second;", &[]),
            ("out B { float2 p; float q; } v;", "in B { float2 p; float q; } f;", &[]),
            ("struct S { float x; }; out S a, b;", "struct S { float x; }; in S c, d;", &[]),
            ("uniform float a, b;", "uniform half a;", &[]),
            ("uniform C { float4 eye; float t; } camera;", "uniform C { float4 position; } c;", &[]),
            ("uniform C { float4 eye; float t; };", "uniform D { layout(offset = 16) float t; };", &[]),
            (
                "layout(binding = 0) uniform U { float a; } u;",
                "layout(binding = 1) uniform U { int b; } u;",
                &[],
            ),
            ("layout(set = 1) sampler2D a;", "sampler2D b;", &[]),
            ("sampler2D a;", "sampler2D a;", &[]),
            ("layout(binding = 3) sampler2D a;", "layout(binding = 3) sampler2D b;", &[]),
            ("readonly buffer B { float x[]; };", "buffer B { float x[]; };", &[]),
        ],
    );
}

#[test]
fn one_binding_is_one_thing() {
    expect(
        &Options::new(),
        &[
            ("uniform float4 a;", "uniform float4 b;", &["b a"]),
            ("uniform float4 a;", "uniform float3 a;", &["a a"]),
            ("uniform float4 a;", "sampler2D image;", &["image a"]),
            ("sampler2D heights;", "sampler2D colours;", &["colours heights"]),
            ("uniform A { float4 a; };", "uniform B { float4 b; } named;", &["named A"]),
            ("uniform A { float a; };", "buffer A { float a; };", &["A A"]),
            ("uniform A { float a; } x[2];", "uniform A { float a; } x[3];", &["x x"]),
            ("uniform A { float a; float b; };", "uniform A { float b; };", &["b b"]),
            ("uniform A { float a; float b; };", "uniform A { float a; int c; };", &["c b"]),
            (
                "struct S { int x; }; uniform A { S s; };",
                "struct S { float x; }; uniform A { S s; };",
                &["s s"],
            ),
        ],
    );
}

#[test]
fn push_constants_are_one_block_or_lie_apart() {
    let block = |rest: &str| format!("layout(vulkan, push_constant) uniform {rest};");
    let vertex = block("V { float4x4 mvp; }");
    expect(
        &Options::new(),
        &[
            (&vertex, &block("F { float4 tint; }"), &["F V"]),
            (&vertex, &block("V { float4 tint; }"), &["tint mvp"]),
            (&vertex, &block("F { layout(offset = 64) float4 tint; }"), &[]),
            (&vertex, &block("F { float4x4 mvp; float4 tint; }"), &[]),
        ],
    );
}

#[test]
fn webgpu_asks_for_more() {
    let camera = "layout(binding = 1) uniform C { float t; };";
    expect(
        &webgpu(),
        &[
            ("out float a;", "flat in float a;", &["a a"]),
            ("out int a;", "flat in int a;", &[]),
            ("readonly buffer B { float x[]; };", "buffer B { float x[]; };", &["B B"]),
            (camera, "layout(binding = 0) sampler2D image;", &["image C"]),
            (camera, "layout(webgpu, texture = 0, sampler = 2) sampler2D image;", &[]),
            ("sampler2D heights;", "sampler2D colours;", &["colours heights"]),
        ],
    );
}

#[test]
fn the_types_of_the_vulkan_extension_are_compared_too() {
    let cases: [(_, _, &[&str]); 9] = [
        (
            "texture2D t; sampler s;",
            "texture2D t; sampler s; float lit() { return texture(sampler2DShadow(t, s), float3(0)); }",
            &[],
        ),
        ("samplerCube t;", "sampler2D t;", &["t t"]),
        ("sampler2D t;", "sampler2DShadow t;", &["t t"]),
        ("isampler2D t[2];", "isampler2D t[2];", &[]),
        ("layout(rgba8) image2D t;", "layout(rgba16f) image2D t;", &["t t"]),
        ("uniform B { float a[2][3]; };", "uniform B { float a[3][2]; };", &["a a"]),
        ("uniform B { float4x4 m; };", "layout(row_major) uniform B { float4x4 m; };", &["m m"]),
        ("out float a[2][3]; out int b;", "in float a[3][2]; flat in int b;", &[]),
        ("out float a[2][3];", "in float a[2][4];", &["a a"]),
    ];
    for (vertex, fragment, marks) in cases {
        let [vertex, fragment] =
            [vertex, fragment].map(|text| format!("{}\n{text}", sksl_syntax::VULKAN_LINE));
        expect(&Options::new(), &[(&vertex, &fragment, marks)]);
    }
}

#[test]
fn misplaced_inputs_are_given_their_locations() {
    let fix = |fragment| fixed(&Options::new(), "out float a; out float b; out float c;", fragment);
    assert_eq!(
        fix("in float b;\nflat in float a;\nin float c;").unwrap(),
        "layout(location = 1) in float b;\nlayout(location = 0) flat in float a;\nin float c;"
    );
    assert_eq!(fix("layout(location=0) in float c;").unwrap(), "layout(location = 2) in float c;");
    assert_eq!(fix("in float b, a;"), None);
    assert_eq!(fix("in float c; in float renamed;"), None, "that would move `renamed`");
}

#[test]
fn loose_uniforms_are_offered_a_block_and_nothing_else_moves() {
    let vertex = "uniform float4x4 transform;";
    assert_eq!(
        fixed(
            &Options::new(),
            vertex,
            "uniform half4 tint; // linear\r\nsampler2D image;\r\nuniform float a, b;\r\n"
        )
        .unwrap(),
        "layout(binding = 2) uniform FragmentUniforms {\r\n    half4 tint; // linear\r\n    float a, b;\r\n};\r\n\
         layout(binding = 1) sampler2D image;\r\n"
    );
    assert_eq!(
        fixed(&webgpu(), vertex, "uniform float a;\nstruct S { float x; };\nuniform S s;\nsampler2D image;")
            .unwrap(),
        "struct S { float x; };\nlayout(binding = 3) uniform FragmentUniforms {\n    float a;\n    S s;\n};\n\
         layout(webgpu, texture = 1, sampler = 2) sampler2D image;"
    );
    assert!(fixed(&Options::new(), vertex, "uniform float a; uniform float b; uniform float c;").is_some());

    let shared =
        Options::new().resolver(|_: &str, _: &str| Ok(SourceFile::new("lib.sksl", "uniform float t;")));
    let found = check_with(&shared, vertex, "#include \"lib.sksl\"");
    assert_eq!((found[0].fixes().len(), found[0].labels().next().unwrap().file()), (0, "lib.sksl"));
    assert!(found[0].notes().any(|note| note.contains("layout(binding = 1) uniform FragmentUniforms")));
}

#[test]
fn levels_and_comments_apply() {
    let (lint, vertex) = ("stage-mismatch".parse().unwrap(), "out float a;");
    assert!(check_with(&Options::new().allow(lint), vertex, "in int a;").is_empty());
    assert!(check_with(&Options::new(), vertex, "in int a; // skslc: allow(stage-mismatch)").is_empty());
    assert_eq!(check_with(&Options::new().deny(lint), vertex, "in int a;")[0].severity(), Severity::Error);
}

#[test]
fn only_sound_programs_of_the_right_kinds_are_compared() {
    let count = |vertex: (&str, Kind), fragment: (&str, Kind)| {
        let [first, second] = [vertex.1, fragment.1].map(|kind| Options::new().kind(kind));
        sksl_stages::check(
            Source { text: vertex.0, options: &first },
            Source { text: fragment.0, options: &second },
        )
        .len()
    };
    let (vertex, effect) =
        ("uniform float a; void main() {}", "uniform half b; half4 main(float2 p) { return b.xxxx; }");
    assert_eq!(count((vertex, Kind::Vertex), (effect, Kind::Shader)), 1);
    assert_eq!(count((vertex, Kind::Fragment), (effect, Kind::Shader)), 0);
    assert_eq!(count(("uniform float a; void main() { x; }", Kind::Vertex), (effect, Kind::Shader)), 0);
}
