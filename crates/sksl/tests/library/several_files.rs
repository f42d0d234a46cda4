//! Includes, preludes and defines, and the one text that they make.

use sksl::{Options, SourceFile};

fn with_files(files: &'static [(&str, &str)]) -> Options {
    Options::new().file_name("a.sksl").resolver(move |path: &str, _: &str| {
        let found = files.iter().find(|(name, _)| *name == path);
        found.map(|&(name, text)| SourceFile::new(name, text)).ok_or_else(|| "no such file".to_owned())
    })
}

fn headlines(source: &str, options: &Options) -> Vec<String> {
    sksl::check(source, options).iter().map(ToString::to_string).collect()
}

const MAIN: &str = "half4 main(float2 p) { return half4(one() + two()); }\n";

#[test]
fn each_file_comes_once_and_ends_its_last_line() {
    let options = with_files(&[
        ("one", "\u{feff}half one() { return 1; } // no line break"),
        ("two", "#include \"one\"\r\nhalf two() { return 2 * one(); }\r\nhalf unused() { return 0; }"),
    ]);
    let bundle =
        sksl::bundle(&format!("\u{feff}#include \"one\" #include \"two\"\n{MAIN}"), &options).unwrap();
    let expected = "half one() { return 1; } // no line break\n \r\nhalf two() \
        { return 2 * one(); }\r\nhalf unused() { return 0; }\r\n\n";
    assert_eq!((bundle.source(), bundle.warnings().len()), (&*format!("{expected}{MAIN}"), 0));
}

#[test]
fn the_version_stays_above_preludes() {
    let options = with_files(&[("two", "// es3\n#version 300\nint two() { return 5 % 3; }\n")])
        .prelude(SourceFile::new("kit", "uniform float time;\nint one() { return 1; }\n"));
    let output = sksl::compile(&format!("// a\n#version 300\n#include \"two\"\n{MAIN}"), &options).unwrap();
    assert!(output.source().starts_with("// a\n#version 300\nuniform float time;"), "{}", output.source());
    assert_eq!((output.reflection().uniforms()[0].name(), output.warnings().len()), ("time", 0));
    assert_eq!(
        headlines(&format!("#include \"two\"\n{MAIN}"), &options),
        [
            "two:2:1: error[E0105]: this file needs `#version 300`",
            "two:3:20: error[E0601]: `%` is not available in strict ES2 mode"
        ]
    );
}

#[test]
fn labels_and_fixes_lie_in_their_own_files() {
    let options = with_files(&[("lib", "\nhalf one() { return 1.0f; }\nconst int N = 1;")]);
    let found = sksl::check("// é\n#include \"lib\"\nint N;", &options);
    let labels: Vec<_> = found
        .iter()
        .flat_map(|diagnostic| diagnostic.labels())
        .map(|label| (label.file(), label.start(), label.range()))
        .collect();
    assert_eq!(labels, [("lib", (2, 24), 24..25), ("a.sksl", (3, 5), 25..26), ("lib", (3, 11), 39..40)]);
    let edit = found[0].fixes().next().unwrap().edits().next().unwrap();
    assert_eq!((edit.file(), edit.range()), ("lib", 24..25));
    assert!(found[1].render(false).contains("a.sksl:3:5") && found[1].render(false).contains("lib:3:11"));
}

#[test]
fn a_failed_include_is_the_only_error() {
    let options = with_files(&[
        ("a.sksl", ""),
        ("loop", "#include \"a.sksl\""),
        ("open", "half one() { return 1; } half two() { return 2; } /* on"),
    ]);
    for (directive, expected) in [
        ("#include \"gone//x\"", "a.sksl:1:10: error[E0901]: cannot include `gone//x`"),
        ("#include \"loop\"", "loop:1:10: error[E0901]: cannot include `a.sksl`"),
        ("#include \"open\"", "open:1:51: error[E0901]: this comment is never closed"),
        ("#include <open>", "a.sksl:1:1: error[E0105]: `#include` needs a path in double quotes"),
        (
            "void f() {\n#include \"open\"\n}",
            "a.sksl:2:1: error[E0105]: `#include` can stand only between declarations",
        ),
    ] {
        assert_eq!(headlines(&format!("{directive}\n{MAIN}"), &options), [expected]);
    }
    assert_eq!(
        headlines(&format!("#include \"x\"\n{MAIN}"), &Options::new()),
        ["<source>:1:1: error[E0105]: `#include` is not turned on"]
    );
}

#[test]
fn endless_includes_end() {
    let options = Options::new().resolver(|path: &str, _: &str| {
        Ok(SourceFile::new(path, format!("#include \"{path}a\"\n#include \"{path}b\"\n")))
    });
    assert_eq!(sksl::check("#include \"x\"", &options)[0].code(), "E0901");
}

#[test]
fn comments_for_a_file_cover_only_that_file() {
    let options = with_files(&[(
        "lib",
        "// kind=blender\n// skslc: \
         allow-file(integer-division)\nhalf one() { return 1 / 2; }\n",
    )]);
    let source = format!("#include \"lib\"\nhalf two() {{ return 3 / 2; }}\n{MAIN}");
    assert_eq!(
        headlines(&source, &options),
        ["a.sksl:2:21: warning[integer-division]: \
            this divides integers, and gives 1"]
    );
}

#[test]
fn a_define_replaces_an_initializer_in_any_file() {
    let options = with_files(&[("lib", "const int A = 1, B = (2);")])
        .define("B", "7")
        .define("C", "A + 10")
        .define("B", "max(A, 20)");
    let source = "#version 300\n#include \"lib\"\nconst int C = \
        3; half4 main(float2 p) { return half4(B + C); }";
    let text = sksl::bundle(source, &options).unwrap().source().to_owned();
    assert!(text.contains("const int A = 1, B = max(A, 20);\n\nconst int C = A + 10;"), "{text}");
}

#[test]
fn mistakes_in_defines_point_into_the_shader() {
    let source = "const int STEPS = 4; float gain;\nconst int later = lost;";
    for (name, value, expected) in [
        ("STEP", "1", "1:11: error[E0902]: there is no global constant `STEP` to define"),
        ("gain", "1", "1:28: error[E0902]: cannot define `gain`"),
        ("STEPS", "1; int x = 2", "1:11: error[E0902]: cannot define `STEPS` as `1; int x = 2`"),
        ("STEPS", "1 // x", "1:11: error[E0902]: cannot define `STEPS` as `1 // x`"),
        ("STEPS", "", "1:11: error[E0902]: cannot define `STEPS` as ``"),
        ("STEPS", "1000.0 * 0.5", "1:19: error[E0303]: expected `int`, found `float`"),
    ] {
        let found = sksl::check(source, &Options::new().file_name("a").define(name, value));
        let expected = [format!("a:{expected}"), "a:2:19: error[E0201]: unknown name `lost`".to_owned()];
        assert_eq!(
            (Vec::from_iter(found.iter().map(ToString::to_string)), found[0].fixes().len()),
            (expected.to_vec(), 0)
        );
    }
}

#[test]
fn minifying_keeps_what_the_host_sees() {
    let source = "#version 300\nuniform half a, unused; /* c */ struct Ray { float2 origin; };
        const float SCALE = 0.50, SPARE = 2.0; const int GONE = 1;
        half dead(half x) { return x; }
        float step(int origin) { Ray ray = Ray(float2(origin)); return ray.origin.x - -1.0 * SCALE; }
        half4 main(float2 coords) { return half4(step(1 + +2), coords.x0, a); }";
    let expected = "#version 300\nuniform half a,unused;struct Ray{float2 origin;};const float b=.5,c=2.;\
        float step(int c){Ray d=Ray(float2(c));return d.origin.x- -1.*b;}\
        half4 main(float2 b){return half4(step(1+ +2),b.x0,a);}\n";
    assert_eq!(sksl::bundle(source, &Options::new()).unwrap().minified(), expected);
}

#[test]
fn minifying_goes_by_what_each_name_means() {
    let source = "uniform half tint; const half color = 1; const half gain = 2;
        layout(color) uniform half4 paint;
        half mixed(half first, half second);
        half mixed(half second, half gain) { return first - second * gain; }
        half4 main(float2 length) { half tint = mixed(1, tint); return paint * tint * half(length.x); }";
    let expected = "uniform half tint;const half b=2;layout(color)uniform half4 paint;\
        half a(half d,half c);half a(half c,half e){return d-c*b;}\
        half4 main(float2 b){half c=a(1,tint);return paint*c*half(b.x);}\n";
    assert_eq!(sksl::bundle(source, &Options::new()).unwrap().minified(), expected);
}

#[test]
fn files_may_each_name_the_version_below_a_comment() {
    let options = with_files(&[
        ("one", "#version 300\nint one() { return 5 % 3; }\n"),
        ("two", "#version 300\nint two() { return 5 % 4; }\n"),
    ]);
    let source = format!("// Licence\n#include \"one\"\n#include \"two\"\n{MAIN}");
    assert_eq!(headlines(&source, &options), [""; 0]);
}

#[test]
fn the_kind_of_an_included_file_is_not_that_of_the_joined_text() {
    let options = with_files(&[("one", "// kind=shader\nhalf one() { return 1; }\n")]);
    let bundle =
        sksl::bundle("#include \"one\"\nhalf4 main(half4 c) { return c * one(); }", &options).unwrap();
    assert_eq!(sksl::compile(bundle.source(), &Options::new()).unwrap().kind(), sksl::Kind::ColorFilter);
}
