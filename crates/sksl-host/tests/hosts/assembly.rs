//! Putting a shader together as its app does.

use sksl_driver::{Lint, Options, Severity};

use crate::{check, each, find, texts};

const WHOLE: &str = "half4 main(float2 p) { return half4(8 * 0.5); }";

/// In each, `«` and `»` stand for the text before and after the numbers of `WHOLE`.
const SPELLINGS: &[(&str, &str)] = &[
    ("A.kt", "const val N = 2 * 4\nval S = \"«$N * ${1f / 2}»\""),
    ("A.kt", "object K { const val N = 8 }\nval S = \"«\" + K.N + \" * \" + 0.5 + \"»\""),
    (
        "A.kt",
        "class A {\n companion object {\n private const val N = 8\n }\n val s get() = \"«$N * 0.5»\"\n}",
    ),
    ("A.kt", "fun body(n: Int = 8, f: Float) = \"$n * $f\"\nval S by lazy { \"«${body(f = 0.5f)}»\" }"),
    (
        "A.kt",
        "val S = buildString {\n append(\"«\")\n tail(8)\n}\nfun StringBuilder.tail(n: Int) {\n append(n).append(\" * 0.5»\")\n}",
    ),
    (
        "A.kt",
        "fun f(): String {\n val b = StringBuilder(\"«\")\n for (x in listOf(\"8\", \" * \")) b.append(x)\n return b.append(\"0.5»\").toString()\n}",
    ),
    ("A.kt", "val S = \"«%d * %.1f»\".format(8, 0.5f)"),
    ("A.kt", "val S = \"«N * 0.5»\".replace(\"N\", \"8\")"),
    (
        "A.kt",
        "val S = \"«\" + listOf(16, 1).joinToString(\" * \") { if (it > 1) \"${it / 2}\" else \"0.5\" } + \"»\"",
    ),
    (
        "A.kt",
        "enum class Q { LOW, HIGH }\nfun s(q: Q) = \"«${when (q) { Q.LOW -> 2; Q.HIGH -> 8 }} * 0.5»\"\nval S = s(Q.HIGH)",
    ),
    ("A.kt", "class Fx(n: Int) {\n val s = \"«$n * 0.5»\"\n}\nval fx = Fx(8)"),
    (
        "A.java",
        "class A { static final int N = 17 / 2; static final String S = \"«\" + N + \" * \" + 0.5f + \"»\"; }",
    ),
    (
        "A.java",
        "class A { String f() { var b = new StringBuilder(); b.append(\"«\").append(8); b.append(\" * 0.5»\"); return b.toString(); } }",
    ),
    ("A.java", "class A { String s = String.format(Locale.US, \"«%d * %s»\", 8, 0.5); }"),
    ("A.java", "class A { String s = String.join(\" * \", \"«8\", \"0.5»\"); }"),
    (
        "A.java",
        "class A { static String s(int q) { switch (q) { case 1: case 2: return \"8\"; default: return \"1\"; } } String s = \"«\" + s(2) + \" * 0.5»\"; }",
    ),
    (
        "a.ts",
        "const n = 8.0; const f = (x: number) => x.toFixed(1); export const s = `«${n} * ${f(1 / 2)}»`;",
    ),
    (
        "a.ts",
        "const lib = { head: '«', n: [4, 8] }; const { head } = lib; let s = head; s += `${lib.n[1]} * 0.5»`;",
    ),
    ("a.ts", "const parts = ['«8']; parts.push('0.5»'); const s = parts.join(' * ');"),
    ("a.ts", "function f() { let s = '«'; for (let i = 8; i < 9; i++) s += i; return s + ' * 0.5»'; }"),
    (
        "a.ts",
        "const tag = (all, ...values) => all.reduce((s, one, i) => s + one + (values[i] ?? ''), '«'); tag`${8} * 0.5»`;",
    ),
    ("A.cs", "class A { const int N = 8; static string S => \"«\" + $\"{N} * {0.5f:F1}\" + \"»\"; }"),
    (
        "A.cs",
        "class A { string F() { var b = new StringBuilder(); b.Append(\"«\").AppendFormat(\"{0} * {1}\", 8f, 0.5); return b + \"»\"; } }",
    ),
    (
        "A.cs",
        "class A { static string F(int q) => q switch { 1 => \"8\", _ => \"2\" }; string s = \"«\" + F(1) + \" * 0.5»\"; }",
    ),
    ("a.py", "N = 8\ns = ('«'\n     f'{N} * {1 / 2}' '»')"),
    (
        "a.py",
        "def f(n, half=0.5):\n    s = '«%d * ' % n\n    s += '{:.1f}'.format(half)\n    return s + '»'\nS = f(8)",
    ),
    (
        "a.py",
        "class A:\n    def __init__(self):\n        self.n = '8'\n    def s(self):\n        return ' * '.join(['«' + self.n, '0.5»'])",
    ),
    (
        "a.rs",
        "const N: i32 = 8; fn f() -> String { let mut s = String::from(\"«\"); s.push_str(&format!(\"{N} * {}\", 0.5)); s + \"»\" }",
    ),
    ("a.rs", "const S: &str = concat!(\"«\", 8, \" * 0.5»\");"),
];

#[test]
fn each_language_has_its_ways_to_build_one_text() {
    let (start, end) = WHOLE.split_once("8 * 0.5").unwrap();
    each(SPELLINGS, |(name, case)| {
        assert_eq!(texts(name, &case.replace('«', start).replace('»', end)), [WHOLE], "{case}");
    });
}

#[test]
fn an_error_points_at_its_piece_once() {
    let text = r#"
@Language("AGSL")
const val SHAPES = """
float disc(float2 p) { return lenght(p) - radius; } ⚑E0201
"""
const val A = "uniform float radius; $SHAPES half4 main(float2 p) { return half4(disc(p)); }"
const val B = "uniform float radius; $SHAPES half4 main(float2 p) { return half4(disc(-p)); }"
"#;
    assert_eq!(check("A.kt", text), 2);
}

#[test]
fn each_branch_is_checked_and_choices_on_one_condition_go_together() {
    let text = r#"
fun source(tinted: Boolean, mode: Mode) = buildString {
    if (tinted) appendLine("uniform half4 tint;")
    if (mode == Mode.FADE) appendLine("uniform half fade;")
    appendLine("half4 main(float2 p) { half4 c = half4(1);")
    if (!tinted) appendLine("c *= 0.5;") else appendLine("c *= tint;")
    when (mode) {
        Mode.FADE -> appendLine("c *= fade;")
        Mode.TURN -> appendLine("c = c.bgra * turn;") ⚑E0201
    }
    append("return c; }")
}"#;
    assert_eq!(check("A.kt", text), 4);
}

#[test]
fn a_branch_that_is_not_known_is_told_of_beside_those_that_are() {
    let text = "f = (own) => `half4 main(float2 p) { return ${own ? load() : 'half4(1)'}; }` ⚑skipped-shader";
    assert_eq!(check("a.js", text), 1);
}

#[test]
fn a_text_is_not_checked_where_the_code_has_left() {
    let text = "
function make(taps) {
  if (!taps) throw new Error('none');
  const head = taps ? 'uniform float gain;' : '';
  return `${head} half4 main(float2 p) { return half4(gain); }`;
}";
    assert_eq!(check("a.js", text), 1);
}

#[test]
fn a_function_that_is_called_is_checked_with_its_real_arguments_only() {
    let text = r#"
fun make(declares: Boolean, uses: Boolean) = """
    ${if (declares) "uniform half gain;" else ""}
    half4 main(float2 p) { return half4(${if (uses) "gain" else "1"}); }
"""
val PLAIN = make(false, false)
val SCALED = make(true, true)
"#;
    assert_eq!(check("A.kt", text), 2);
}

#[test]
fn what_is_not_known_is_named_and_only_its_own_name_denies_that() {
    let found = find("A.kt", "fun f(size: Size) = \"half4 main(float2 p) { return half4(${size.width}); }\"");
    let said = |options| found.check(&options).diagnostics.remove(0);
    let warning = said(Options::new().deny(Lint::WARNINGS));
    assert_eq!((warning.code(), warning.severity()), ("skipped-shader", Severity::Warning));
    assert!(warning.message().contains("`${size.width}`"), "{warning}");
    assert_eq!(said(Options::new().deny("skipped-shader".parse().unwrap())).severity(), Severity::Error);
}

#[test]
fn code_that_is_out_of_sight_leaves_a_text_unknown() {
    let cases = [
        ("A.kt", "fun f(all: List<String>) = buildString {\n all.forEach { append(it) }\n append(\"§\")\n}"),
        ("A.kt", "val s = buildString {\n appendHelpers()\n append(\"§\")\n}"),
        ("A.kt", "open class A {\n open fun head() = \"\"\n val s = head() + \"§\"\n}"),
        ("A.kt", "var s = \"\"\nfun a() {\n s += \"uniform half4 lost;\"\n}\nfun b() {\n s += \"§\"\n}"),
        (
            "A.java",
            "class A { String f(int n) { String s = \"\"; for (int i = 0; i < n; i++) s += \"uniform half4 lost;\"; return s + \"§\"; } }",
        ),
        (
            "A.cs",
            "class A { string F() { var b = new StringBuilder(); Kit.Write(b); b.Append(\"§\"); return b.ToString(); } }",
        ),
        ("a.ts", "const parts = []; collect(parts); parts.push(`§`); const s = parts.join('');"),
    ];
    each(cases, |(name, case)| {
        let found = find(name, &case.replace('§', "half4 main(float2 p) { return lost; }"));
        assert_eq!((found.shaders.len(), found.skipped.len()), (0, 1), "{case}");
    });
}

#[test]
fn a_text_whose_uniforms_the_app_writes_is_skipped_unless_it_goes_to_skia() {
    let text = r#"
class Kernel(val body: String)
val kept = Kernel("half4 main(float2 p) { return tint; }") ⚑skipped-shader
val loose = "half4 main(float2 p) { return tint * gain; }" ⚑skipped-shader
val declares = Kernel("uniform half gain; half4 main(float2 p) { return tint * gain; }") ⚑E0201
val loaded = RuntimeShader("half4 main(float2 p) { return tint * gain; }") ⚑E0201 ⚑E0201
"#;
    check("A.kt", text);
}

#[test]
fn what_skia_is_given_must_be_a_shader_of_its_kind() {
    let text = r#"
val a = RuntimeShader("half4 mian(float2 p) { return half4(1); }") ⚑missing-main
val b = RuntimeEffect.makeForColorFilter("half4 main(half4 c) { return c; }")
val c = RuntimeShader("half4 main(float2 p) { p++; return p.xyxy; }") ⚑newer-skia
val d = RuntimeEffect.makeForShader("half4 main(float2 p) { p++; return p.xyxy; }")
"#;
    assert_eq!(check("A.kt", text), 4);
    let found = find("A.kt", "val e = RuntimeEffect.makeForShader(\"half4 main(half4 c) { return c; }\")");
    assert_eq!(found.check(&Options::new()).diagnostics[0].severity(), Severity::Error);
}

#[test]
fn a_shared_piece_may_hold_what_one_user_does_not_need() {
    let text = "const KIT = `float spare() { return 1; }`;\nconst s = `${KIT} uniform half idle; half4 main(float2 p) { return half4(1); }`;";
    let report = find("a.js", text).check(&Options::new());
    assert_eq!(Vec::from_iter(report.diagnostics.iter().map(|warning| warning.code())), ["unused-uniform"]);
}

#[test]
fn the_libraries_cut_repeat_and_join() {
    let cases = [
        ("A.kt", r#""0;a;b;c".substringAfter("0;").substringBefore(";c") + ";".repeat(2)"#, "a;b;;"),
        ("A.kt", r#"(6 downTo 1 step 2).joinToString("+", postfix = ";") { "$it" }"#, "6+4+2;"),
        ("A.kt", r#"buildList { add("a;"); add("b;") }.reversed().joinToString("")"#, "b;a;"),
        ("A.kt", r#"("a" to "b").let { "a;".replace(it.first, it.second) }"#, "b;"),
        ("a.ts", r#"Array.from({ length: 2 }, (_, at) => `a${at};`).join("")"#, "a0;a1;"),
        ("a.ts", r#"Object.values({ one: "a;", two: "b;" }).join("")"#, "a;b;"),
        ("A.cs", r#"FormattableString.Invariant($"a{1};") + string.Empty + Environment.NewLine"#, "a1;\n"),
    ];
    each(cases, |(name, code, text)| {
        let declaration = if name == "A.kt" { "val" } else { "var" };
        let file = format!("{declaration} s = \"half4 main(float2 p) {{\" + {code} + \"}}\";");
        assert_eq!(texts(name, &file), [format!("half4 main(float2 p) {{{text}}}")]);
    });
}

#[test]
fn the_preprocessor_of_c_sharp_makes_a_choice() {
    let file = r#"class A {
#if SKIA
    const string Head = "half4 main(float2 p) {";
#endif
    string Text() {
        var text = Head;
#if DEBUG
        text += "a;";
#else
        text += "b;";
#endif
        return text + "}";
    }
}"#;
    assert_eq!(texts("A.cs", file), ["half4 main(float2 p) {a;}", "half4 main(float2 p) {b;}"]);
}

#[test]
fn a_shader_with_unknown_numbers_gets_the_errors_that_any_number_would_give() {
    check(
        "A.kt",
        r#"
fun blur(taps: Int, gain: Float) = RuntimeShader("""
    uniform float weights[$taps]; ⚑skipped-shader
    half4 main(float2 p) {
        float sum = weights[100] / ($taps.0 - 1) * $gain;
        return half4(summ); ⚑E0201
    }""")
fun named(last: Int) = RuntimeShader("""
    uniform float w$last; ⚑skipped-shader
    half4 main(float2 p) { return half4(w3); }""")"#,
    );
    check(
        "a.ts",
        r#"
export const make = (count: number, gain) => Skia.RuntimeEffect.Make(`
    const int COUNT = ${count}; ⚑skipped-shader
    half4 main(float2 p) { return half4(${gain.toFixed(1)} * gian); } ⚑E0201
`);"#,
    );
}

#[test]
fn the_arms_of_an_if_that_add_to_a_text_give_pieces() {
    let file = r#"function text(plain) {
    let text = "half4 main(float2 p) {";
    if (plain) { text += "a;"; } else { text += "b;"; }
    return text + "}";
}"#;
    assert_eq!(texts("a.js", file), ["half4 main(float2 p) {a;}", "half4 main(float2 p) {b;}"]);
}

#[test]
fn unknown_code_may_complete_a_text_on_its_way_to_skia() {
    check(
        "A.kt",
        r##"
val a = RuntimeShader(Kit.complete("uniform half k; half4 main(float2 p) { return f(k); }")) ⚑skipped-shader
val b = RuntimeShader(Kit.complete("half4 main(float2 p) { return half4(1) }")) ⚑E0104
val c = RuntimeShader(Kit.complete("#use kit\n half4 main(float2 p) { return p.xy01; }")) ⚑skipped-shader
val d = Kit.show("uniform half k; half4 main(float2 p) { return f(k); }") ⚑E0201"##,
    );
}
