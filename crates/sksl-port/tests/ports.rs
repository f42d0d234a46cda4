//! Which fixes come from this crate, and what the front end says without it.

use sksl_driver::{Diagnostic, Kind, Options, check};
use sksl_port::{upgrade, with_ports};

/// Each has one error, whose fix needs the whole program.
const FOREIGN: [(Kind, &str); 11] = [
    (Kind::Shader, "#define GAIN 2.0\nfloat louder() { return GAIN; }"),
    (Kind::Shader, "float twice(float input) { return input * 2; }"),
    (Kind::Shader, "float step = 0.5; float twice() { return step * 2; }"),
    (Kind::Fragment, "void main() { gl_FragColor = half4(1); }"),
    (Kind::Fragment, "void main() { gl_FragData[0] = half4(1); }"),
    (Kind::Shader, "half4 main(float2 p) { return gl_FragCoord.xy.xyxy; }"),
    (Kind::Shader, "void mainImage(out vec4 color, vec2 p) { color = p.xyxy; }"),
    (Kind::Shader, "float now() { return iTime; }"),
    (Kind::Shader, "uniform shader iChannel0; half4 main(float2 p) { return texture(iChannel0, p); }"),
    (Kind::Shader, "half4 main() { return half4(1); }"),
    (Kind::Shader, "uniform shader image; half4 main(float2 p) { return sample(image); }"),
];

fn only_error(source: &str, options: Options) -> Diagnostic {
    let mut found = check(source, &options.allow(sksl_driver::Lint::WARNINGS));
    assert_eq!(found.len(), 1, "{source}: {found:?}");
    found.remove(0)
}

#[test]
fn the_front_end_points_to_the_command_where_a_port_gives_the_fix() {
    for (kind, source) in FOREIGN {
        let plain = only_error(source, Options::new().kind(kind));
        let ported = only_error(source, with_ports(Options::new().kind(kind)));
        assert_eq!(plain.to_string(), ported.to_string());
        assert_eq!((plain.fixes().len(), ported.fixes().len()), (0, 1), "{source}");
        assert!(plain.notes().any(|note| note.contains("`skslc upgrade`")), "{source}");
    }
}

#[test]
fn a_macro_is_typed_by_the_values_of_the_constants_before_it() {
    let source = "#define A 1073741824\n#define B vec2(A, 0.5)\n#define C (B * 2.0)\n#define D (C.x > 0.0)\n";
    let expected = "const int A = 1073741824;\nconst float2 B = vec2(A, 0.5);\n\
                    const float2 C = (B * 2.0);\nconst bool D = (C.x > 0.0);\n";
    assert_eq!(upgrade(source, &Options::new().kind(Kind::Shader)).text(), expected);
}

#[test]
fn a_macro_that_is_written_out_joins_no_tokens() {
    let source = "#define NOTHING\n#define MINUS -y\nfloat f(float x, float y) { return x+NOTHING+y-MINUS; }";
    let upgraded = upgrade(source, &Options::new().kind(Kind::Shader));
    assert_eq!(upgraded.text(), "float f(float x, float y) { return x+ +y- -y; }");
}
