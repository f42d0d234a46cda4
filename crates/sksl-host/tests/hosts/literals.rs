//! Finding shaders in each form of string literal, and leaving alone what is none or cannot be known.

use sksl_driver::{Options, Severity};
use sksl_host::Host::{self, CSharp, Java, JavaScript, Kotlin, Python, Rust};
use sksl_host::{Found, Source, search};
use sksl_syntax::{File, scan};

use crate::{check, each, texts};

fn find(host: Host, text: &str) -> Found {
    search(&[Source::new(host, File::new("host", text))], Vec::new).found.remove(0)
}

/// Has one error, at `lost`. In the cases below, `§` stands for it.
const SHADER: &str = "half4 main(float2 p) {\n  /* é */ return lost;\n}\n";

const WHOLE: &[(Host, &str)] = &[
    (Kotlin, "val s = \"\"\"§\"\"\".trimIndent()"),
    (
        Kotlin,
        "/* a /* \"\"\" */ ` */ val c = '\"'; fun `it's`() = \"${f(\"}\")}\"\nval s = \"\"\"// ${'$'}5 $ \n§\"\"\"",
    ),
    (Kotlin, "val s = $$\"\"\"// $x ${y}\n§\"\"\""),
    (Kotlin, "f(\"\"\"\n  |half4 main(float2 p) {\n  |  return lost;\n  |}\"\"\".trimMargin(), \"x\")"),
    (Kotlin, "val s = \"\"\"\n  >half4 main(float2 p) {\n  >  return lost;\n  >}\"\"\".trimMargin(\">\")"),
    (Kotlin, "@Language(\"AGSL\")\nprivate const val S: String = \"\"\"\nhalf f() { return lost; }\"\"\""),
    (Java, "char c = '\\''; String s = \"\"\"\n// \\\"\"\" \\\n more\\n§\"\"\";"),
    (Java, "// old line ending\rString s = \"\"\"\n§\"\"\";"),
    (Java, "// language=sksl\nString s = \"half f() {\\n\\treturn\\u0020lost; }\";"),
    (JavaScript, "let r = /[/`'\"]/g, d = a / b; if (x) /`/.test(y); let s = `§`;"),
    (JavaScript, "let t = `${a ? `${{b: '`'}.b}` : '}'}`; Make(`// \\` \\${x}\n§`)"),
    (JavaScript, "const v = <p a={b}/><b>Don't</b>; const s = String.raw`// \\n x\n§`"),
    (JavaScript, "s = 'half4 ma\\\nin(float2 p) {\\\n return lost; }'"),
    (JavaScript, "s = sksl`half f() { return lost; }`"),
    (JavaScript, "s = /* agsl */ `half f() { return lost; }`"),
    (JavaScript, "s = `// kind=blender\nhalf f() { return lost; }`"),
    (CSharp, "#region it's \"\nvar p = @\"c:\\\"; var s = @\"// \"\"a\"\"\n§\";"),
    (CSharp, "var t = $\"{(a ? \"}\" : b):#'0}\"; var s = \"\"\"\"\n// \"\"\"\n§\"\"\"\";"),
    (CSharp, "var s = $$\"\"\"\n§\"\"\";"),
    (CSharp, "var s = $@\"half4 main(float2 p) {{\n return lost; }}\";"),
    (Python, "# '''\nt = f'{x:#x} {d[\"a\"]}'\ns = dedent('''\\\n§''')\n'other'"),
    (Python, "s = r\"\"\"// \\n x\n§\"\"\""),
    (Python, "d = {'a':\n f'''half4 main(float2 p) {{\n return lost; }}'''}"),
    (Rust, "fn f<'a>(x: &'a str) -> char { '\"' } const S: &'static str = r##\"// \"#\n§\"##;"),
    (Rust, "/* /* */ \" */ let s = \"uniform half \\\n   \\u{61};\\n§\";"),
];

const UNKNOWN: &[(Host, &str)] = &[
    (Kotlin, "val s = \"\"\"$KIT\n§\"\"\""),
    (Kotlin, "val s = \"\"\"§\"\"\".trimIndent() + KIT"),
    (Kotlin, "val s = KIT +\n \"\"\"§\"\"\""),
    (Kotlin, "val S: String = \"\"\"§\"\"\"\nval t = \"$KIT$S\""),
    (Kotlin, "val s = listOf(KIT, \"\"\"§\"\"\").joinToString()"),
    (Kotlin, "val s = \"\"\"§\"\"\".replace(\"lost\", x)"),
    (Java, "b.append(\"\"\"\n§\"\"\");"),
    (Java, "String s = \"\"\"\n§\"\"\".substring(1);"),
    (Java, "String s = \"\"\"\nconst int N = %d;\n§\"\"\";"),
    (Java, "class Fx { static final String S = \"\"\"\n§\"\"\"; } String t = KIT + Fx.S;"),
    (JavaScript, "s = `${kit}§`"),
    (JavaScript, "s += glsl`§`"),
    (JavaScript, "s = kit + (a ? `§` : '')"),
    (JavaScript, "const s = `§`; Make([kit, s].join('\\n'))"),
    (JavaScript, "const s = `§`; Make(`${kit}${s}`)"),
    (CSharp, "var s = $$\"\"\"\n{{kit}}§\"\"\";"),
    (CSharp, "var s = string.Format(@\"§\", x);"),
    (Python, "s = '''%s §''' % x"),
    (Python, "S = '''half4 main(float2 p) {{\n return {x}; }}'''"),
    (Python, "s = Template('''§''')"),
    (Rust, "let s = concat!(KIT, r\"§\");"),
    (Rust, "const S: &str = \"§\"; let t = format!(\"{KIT}{S}\");"),
    (Rust, "let s = String::from(\"§\") + KIT;"),
];

const NONE: &[(Host, &str)] = &[
    (Kotlin, "/* val s = \"\"\"§\"\"\" */"),
    (Kotlin, "@Language(\"AGSL\") val s = load(\"blur.agsl\")"),
    (Kotlin, "fun f(@Language(\"AGSL\") s: String) = log(\"a; b\")"),
    (JavaScript, "// s = `half4 main(float2 p) { return lost; }`"),
    (JavaScript, "s = `#version 300 es\nout vec4 c;\nvoid main() { c = vec4(1); }`"),
    (JavaScript, "s = `@fragment fn main(p: vec2f) -> @location(0) vec4f {\n return vec4f(1); }`"),
    (JavaScript, "s = `Write a shader like this:\n§`"),
    (CSharp, "var s = @\"float4 main(float2 uv : TEXCOORD) : SV_Target {\n return 0; }\";"),
    (Python, "def f():\n    '''§'''\n    pass"),
    (Rust, "let s = r\"# Example\n```\n§```\";"),
];

#[test]
fn a_whole_literal_has_its_error_in_place() {
    each(WHOLE.iter().flat_map(|case| [(case, "\n"), (case, "\r\n")]), |((host, case), line_end)| {
        let text = case.replace('§', SHADER).replace('\n', line_end);
        let (found, lost) = (find(*host, &text), text.find("lost").unwrap());
        assert_eq!((found.shaders.len(), found.skipped.len()), (1, 0), "{text}");
        let all = found.check(&Options::new()).diagnostics;
        let errors = all.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
        let places =
            Vec::from_iter(errors.map(|error| (error.code(), error.labels().next().unwrap().range())));
        assert_eq!(places, [("E0201", lost..lost + 4)], "{text}\n{all:?}");

        // An editor goes the other way.
        let shader = &found.shaders[0];
        let map = sksl_driver::source_map(shader.text(), &shader.options(Options::new()));
        assert_eq!(map.offset_of("host", lost).map(|at| at as usize), shader.text().find("lost"), "{text}");
    });
}

#[test]
fn a_part_or_a_template_is_counted_and_other_text_is_not() {
    for (cases, skipped) in [(UNKNOWN, 1), (NONE, 0)] {
        each(cases, |(host, case)| {
            let found = find(*host, &case.replace('§', SHADER));
            assert_eq!((found.shaders.len(), found.skipped.len()), (0, skipped), "{case}");
        });
    }
}

#[test]
fn every_prefix_of_every_case_can_be_read_as_any_language() {
    for (_, case) in WHOLE.iter().chain(UNKNOWN) {
        let text = case.replace('§', SHADER);
        for prefix in text.char_indices().map(|(at, _)| &text[..at]) {
            for host in [Kotlin, Java, JavaScript, CSharp, Python, Rust] {
                for shader in find(host, prefix).shaders {
                    let map = sksl_driver::source_map(shader.text(), &shader.options(Options::new()));
                    assert!(scan(shader.text(), 0).all(|piece| !map.locate(piece.span).text().is_empty()));
                }
            }
        }
    }
    assert!(find(JavaScript, &"`${".repeat(100_000)).shaders.is_empty());
}

#[test]
fn a_fix_is_kept_only_where_the_literal_says_what_it_means() {
    for (number, expected) in [("0.5f", Some("0.5")), ("0.5\\x66", None)] {
        let text = format!("s = `half4 main(float2 p) {{ return half4({number}); }}`");
        let all = find(JavaScript, &text).check(&Options::new()).diagnostics;
        let fixed = all[0].fixes().next().map(|fix| {
            let (mut fixed, edit) = (text.clone(), fix.edits().next().unwrap());
            fixed.replace_range(edit.range(), edit.text());
            fixed
        });
        assert_eq!(fixed, expected.map(|new| text.replace(number, new)));
    }
}

#[test]
fn each_of_thousands_of_literals_has_its_own_line() {
    let text = format!("f(`{SHADER}`);\n").repeat(2000);
    let all = find(JavaScript, &text).check(&Options::new()).diagnostics;
    let starts = all.iter().map(|error| error.labels().next().unwrap().start());
    assert!(starts.eq((0..2000).map(|number| (number * 4 + 2, 18))));
}

#[test]
fn a_missing_brace_is_an_error_unless_the_literal_is_an_excerpt_on_one_line() {
    let text = "a = `\nhalf4 main(float2 p) { return p.xyxy;\n`; s.includes('half4 main(float2 p) {')";
    let report = find(JavaScript, text).check(&Options::new());
    assert_eq!((report.diagnostics.len(), report.checked, report.skipped), (1, 1, 0));
}

#[test]
fn blocks_lose_their_margins_as_their_languages_say() {
    let main = "half4 main(float2 p) { return half4(1); }";
    let cases = [
        (
            "A.java",
            "class A { String s = \"\"\"  \n    // a\\\n    b \\s \n      §\n    \"\"\"; }",
            "// ab  \n  §\n",
        ),
        ("A.java", "class A { String s = \"\"\"\n    §\n  \"\"\"; }", "  §\n"),
        ("A.java", "class A { String s = \"\"\"\n    // a\n\n    §\"\"\"; }", "// a\n\n§"),
        ("A.cs", "var s = \"\"\"\n    // a\\n \n      §\n    \"\"\";", "// a\\n \n  §"),
        ("A.kt", "val s = \"\"\"\n    // a\n      §\n    \"\"\".trimIndent()", "// a\n  §"),
        ("A.kt", "val s = \"\"\"\n    |// a\n    §\n    \"\"\".trimMargin()", "// a\n    §"),
        ("A.kt", "val s = \"\"\"// a\r§\"\"\"", "// a\n§"),
        ("a.py", "s = dedent('''\n    §\n    ''')", "\n§\n"),
    ];
    for (name, text, value) in cases {
        assert_eq!(texts(name, &text.replace('§', main)), [value.replace('§', main)], "{text}");
    }
}

#[test]
fn a_margin_that_is_not_trimmed_stays_in_the_text() {
    let text = "val s = \"\"\"\n  |half4 main(float2 p) { return half4(1); }\n\"\"\".trimIndent()";
    let report = find(Kotlin, text).check(&Options::new());
    assert_eq!(report.diagnostics[0].labels().next().unwrap().start(), (2, 3));
}

#[test]
fn the_text_of_jsx_hides_no_shader() {
    let text = "const a = <p>Put *.png in /*, or press `</p>;\nconst s = `half4 main(float2 p) { return lost; }`; ⚑E0201";
    for name in ["a.tsx", "a.jsx", "a.js"] {
        assert_eq!(check(name, text), 1);
    }
}

#[test]
fn a_file_with_syntax_errors_gives_its_shaders() {
    let cases = [
        ("A.kt", "fun broken( {\n  if (x { y(\n}\nval s = \"§\" ⚑E0201\nclass {"),
        ("A.java", "class A { void f( { int = ;\n String s = \"§\"; ⚑E0201\n"),
        ("a.ts", "function f( { let = = ;\nconst s = `§`; ⚑E0201\nif ("),
        ("A.cs", "class A { void F( { int = ;\n string s = \"§\"; ⚑E0201\n"),
        ("a.py", "def f(:\n  x = = 1\ns = '§' ⚑E0201\nif"),
        ("a.rs", "fn f( { let = ; }\nconst S: &str = \"§\"; ⚑E0201\nimpl"),
    ];
    let shader = "half4 main(float2 p) { return lost; }";
    each(cases, |(name, text)| assert_eq!(check(name, &text.replace('§', shader)), 1, "{name}"));
}

#[test]
fn a_comment_can_ask_to_ignore_a_literal() {
    let cases = [
        ("A.kt", "// skslc: ignore\nval a = \"§\"\nval b = \"§\" ⚑E0201"),
        (
            "A.kt",
            "fun f() {\n  // skslc: ignore, wrong on purpose\n  RuntimeShader(\"$x §\")\n  g(\"§\") ⚑E0201\n}",
        ),
        (
            "A.java",
            "class A {\n// skslc: ignore\nstatic final String A = \"\" + \"§\";\nString b = \"§\"; } ⚑E0201",
        ),
        ("a.ts", "f(/* skslc: ignore */ `§`,\n`§`) ⚑E0201"),
        (
            "A.cs",
            "class A {\n// skslc: ignore\n[Obsolete] const string A = \"§\";\nconst string B = \"§\"; } ⚑E0201",
        ),
        ("a.py", "# skslc: ignore\na = '§'\nb = '§' ⚑E0201"),
    ];
    let shader = "half4 main(float2 p) { return lost; }";
    each(cases, |(name, text)| assert_eq!(check(name, &text.replace('§', shader)), 1, "{text}"));
}
