//! What the translator takes for GLSL, what it refuses, and how it meets its limits.

use sksl_driver::{Diagnostic, Kind, Options, SourceFile, check};
use sksl_port::{Upgraded, apply, upgrade, with_ports};

const IMAGE: &str = "void mainImage(out vec4 c, vec2 p) { c = vec4(VALUE); }\n";

fn named(name: &str) -> Options {
    Options::new().file_name(name).allow(sksl_driver::Lint::UNUSED)
}

fn codes(port: &Upgraded) -> Vec<&str> {
    port.diagnostics().iter().map(Diagnostic::code).collect()
}

#[test]
fn a_suffix_or_a_version_says_that_valid_sksl_is_glsl() {
    let source = "float half_of_three() { return float(max(3, 2) / 2); }\n";
    let is_ported = |source: &str, name| upgrade(source, &named(name)).text().contains("max(int(3), 2)");
    assert!(is_ported(source, "a.glsl") && is_ported(&format!("#version 330\n{source}"), "a.sksl"));
    assert!(!is_ported(source, "a.sksl"));
    assert!(!is_ported(&format!("{source}half4 main(float2 p) {{ return p.xyxy; }}"), "a.glsl"));
}

#[test]
fn a_comment_ends_where_glsl_ends_it() {
    let port = upgrade(&format!("/** title **/\n{}", IMAGE.replace("VALUE", "1")), &named("a.sksl"));
    assert!(port.text().starts_with("/** title * */\n") && port.text().contains("half4 main("));
    assert_eq!(codes(&port), [""; 0]);
}

#[test]
fn a_mistake_in_the_directives_is_one_error_and_changes_nothing() {
    for (directives, line) in [
        ("#if 1\r\n", 1),
        ("\r\n#endif\r\n", 2),
        ("#if 1 +\n#endif\n", 1),
        ("#if 1 / 0\n#endif\n", 1),
        ("#define A \\\r\n  1\r\n#error stop\r\n", 3),
        ("#define\n", 1),
        ("#define F(a\n", 1),
        ("#define F(a) a\nint x = F(1, 2);\n", 2),
        ("#define F(a) a\nint x = F((1);\n", 2),
    ] {
        let source = format!("{directives}{IMAGE}");
        let port = upgrade(&source, &named("a.glsl"));
        assert_eq!((port.text(), codes(&port)), (&*source, vec!["E0105"]), "{directives}");
        assert_eq!(port.diagnostics()[0].labels().next().unwrap().start().0, line, "{directives}");
    }
}

#[test]
fn a_macro_that_explodes_meets_the_limit() {
    let doubling = |body: fn(usize) -> String| String::from_iter((1..=60).map(body));
    for macros in [
        doubling(|n| format!("#define A{n} A{0} + A{0}\n", n - 1)) + "#define VALUE A60\n",
        doubling(|n| format!("#define A{n} A{0} A{0}\n", n - 1)) + "#define A0\n#define VALUE A60\n",
        doubling(|n| format!("#define A{n}(x) A{}(x ## x)\n", n - 1)) + "#define VALUE A60(a)\n",
        format!("#define F(x) x\n#define VALUE {}1{}\n", "F(".repeat(5000), ")".repeat(5000)),
    ] {
        assert_eq!(codes(&upgrade(&(macros + IMAGE), &named("a.glsl"))), ["E0107"]);
    }
}

#[test]
fn a_chosen_limit_shrinks_until_the_oldest_skia_takes_the_port() {
    let nested = |limit: &str| {
        let body = format!("for (int i = 0; i < {limit}; i++) while (p.y > c.x) c += sin(p.xyxy);");
        let source = format!("void mainImage(out vec4 c, vec2 p) {{ {body} }}");
        upgrade(&source, &named("a.glsl").skia("android-13".parse().unwrap()))
    };
    let short = nested("40");
    assert!(short.text().contains("MAX_TURNS_mainImage = 128;"), "{}", short.text());
    assert_eq!(codes(&short), ["port-assumption"]);
    assert_eq!(codes(&nested("9000")), ["port-assumption", "E0750"]);
}

#[test]
fn sksl_with_the_habits_of_glsl_is_ported_if_all_of_it_can_be() {
    let source = "#define HALF(x) ((x) * 0.5)\nhalf4 main(float2 p) {\n    int n = 0;\n    \
                  while (n < 4) { p = HALF(p); n++; }\n    return p.xyxy;\n}\n";
    let port = upgrade(source, &named("a.rts"));
    assert!(port.text().starts_with("vec2 HALF(vec2 x) { return x * 0.5; }\n"), "{}", port.text());
    assert_eq!(codes(&port), [""; 0]);
    let broken = source.replace("p.xyxy", "lost");
    assert_eq!(upgrade(&broken, &named("a.rts")).text(), broken);
}

#[test]
fn the_editors_fix_is_the_translation() {
    let source = format!("#define TWICE(x) (2.0 * (x))\n{}", IMAGE.replace("VALUE", "TWICE(iTime)"));
    let errors = check(&source, &with_ports(named("a.rts")));
    let fix = errors.iter().find(|error| error.code() == "E0408").and_then(|error| error.fixes().next());
    assert_eq!(apply(&source, fix.unwrap()), upgrade(&source, &named("a.rts")).text());
}

#[test]
fn an_old_effect_that_fits_two_kinds_is_what_the_user_says() {
    let source = "uniform shader below;\nhalf4 main() { return 1 - sample(below); }\n";
    assert_eq!(codes(&upgrade(source, &named("a.sksl"))), ["port-assumption"]);
    assert_eq!(codes(&upgrade(source, &named("a.sksl").kind(Kind::Shader))), [""; 0]);
    let filter = upgrade(source, &named("a.sksl").kind(Kind::ColorFilter));
    let expected =
        "uniform colorFilter below;\nhalf4 main(half4 inputColor) { return 1 - below.eval(inputColor); }\n";
    assert_eq!((filter.text(), codes(&filter)), (expected, vec![]));
}

/// Half a file is what a pass is least ready for.
#[test]
fn no_prefix_of_a_shader_is_ported_twice() {
    let source = "#define AT(i) list[i]\nstruct S { float list[2]; };\nfloat f(sampler2D t, mat2x3 m);\n\
                  void mainImage(out vec4 c, vec2 p) { struct { int a; } s; int list[] = int[](1, 2);\n\
                  do { AT(s.a % 2)++; } while (p.x-- > 0.); c.x = f(iChannel0, mat2x3(list[1])); }\n\
                  float f(sampler2D t, mat2x3 m) { return texture(t, m[0] * m).x; }\n";
    for (end, _) in source.match_indices([' ', '\n']) {
        let once = upgrade(&source[..=end], &named("a.glsl"));
        assert_eq!(upgrade(once.text(), &named("a.glsl")).text(), once.text());
    }
    assert_eq!(upgrade(source, &named("a.glsl")).errors(), 0);
}

#[test]
fn a_syntax_error_is_reported_where_it_was_written_and_costs_no_macro() {
    let source = format!("#define VALUE 1.0\n#define LONG \\\n 2\nint a = LONG + * 3;\n{IMAGE}");
    let port = upgrade(&source, &named("a.glsl"));
    assert_eq!((port.text(), codes(&port)), (&*source, vec!["E0104"]));
    assert_eq!(port.diagnostics()[0].labels().next().unwrap().start().0, 4);
    let fixable = upgrade(
        &format!("#define VALUE 1.0\nvoid f() {{}};\nvec2 v = {{VALUE, 0}};\n{IMAGE}"),
        &named("a.glsl"),
    );
    assert!(
        fixable.text().contains("vec2 v = vec2(VALUE, 0);") && fixable.errors() == 0,
        "{}",
        fixable.text()
    );
}

#[test]
fn an_effect_takes_in_its_includes_and_leaves_a_preludes_uniforms_to_that() {
    let options = named("a.glsl")
        .resolver(|path: &str, _: &str| {
            Ok(SourceFile::new(path, "#pragma once\nfloat gain = 2.0f;\n#define VALUE (gain * iTime)"))
        })
        .prelude(SourceFile::new("toolkit.sksl", "uniform float iTime;"));
    let port = upgrade(&format!("#include <value.glsl>\r\n#include \"value.glsl\"\n{IMAGE}"), &options);
    assert!(port.text().contains("float VALUE() { return gain * iTime; }"), "{}", port.text());
    assert_eq!(codes(&port), [""; 0]);
}

#[test]
fn a_name_that_starts_like_a_built_in_can_be_extended() {
    let function = "float blend_soft(int at) { float taps[] = float[](1., 2.); return taps[at]; }\n";
    let port =
        upgrade(&(function.to_owned() + &IMAGE.replace("VALUE", "blend_soft(iFrame)")), &named("a.glsl"));
    assert!(port.text().contains("float blend_soft_taps(int index)"), "{}", port.text());
}

#[test]
fn the_entry_point_may_be_a_macro() {
    let port = upgrade("#define mainImage(o, u) o = u.xyxy", &named("a.glsl"));
    assert!(port.text().contains("fragColor = fragCoord.xyxy;") && port.text().contains("half4 main("));
    assert_eq!(codes(&port), [""; 0]);
}

#[test]
fn a_table_of_wide_values_has_one_on_each_line() {
    let table = format!("const vec2 taps[] = vec2[]({});\n", ["vec2(0.25, -0.5)"; 9].join(", "));
    let port = upgrade(&(table + &IMAGE.replace("VALUE", "taps[iFrame], 0, 1")), &named("a.glsl"));
    assert_eq!(port.text().lines().filter(|line| line.contains("return vec2")).count(), 9, "{}", port.text());
}

#[test]
fn a_limit_that_equals_a_constant_by_chance_is_not_named_after_it() {
    let count = "#define N 4\nfloat count() { int i; for (i = -4; i < N; i += 2) {} return float(i); }\n";
    let port = upgrade(&(count.to_owned() + &IMAGE.replace("VALUE", "count()")), &named("a.glsl"));
    assert!(port.text().contains("turn < 4 /* at most */"), "{}", port.text());
}

#[test]
fn a_scaled_counter_proves_nothing_if_it_could_stall() {
    for header in [
        "float s = iTime; s < 2.; s += s",
        "float s = 1.; s > 0.; s *= .5",
        "float s = 1.; s < 9.; s *= 2., s -= iTime",
    ] {
        let count = format!("float count() {{ float n = 0.; for ({header}) n++; return n; }}\n");
        let port = upgrade(&(count + &IMAGE.replace("VALUE", "count()")), &named("a.glsl"));
        assert!(port.text().contains("MAX_TURNS_count"), "{}", port.text());
    }
}
