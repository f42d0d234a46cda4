//! Which files are parsed.

use sksl_host::search;

use crate::{check, check_app, each, source};

/// Whether a Kotlin file with this line is run. It then asks for the rest of the app, for the users of its piece.
fn is_run(line: &str) -> bool {
    let (text, mut has_asked) = (format!("val PIECE = \"const float PI = 3.14;\"\n{line}\n"), false);
    search(&[source("A.kt", &text)], || {
        has_asked = true;
        Vec::new()
    });
    has_asked
}

#[test]
fn prose_is_no_reason_to_parse() {
    let lines = [
        "// The second half (of two); a uniform scale;",
        "val half = size / 2",
        "val hint = \"less than half of the plan, at a uniform speed.\"",
        "val message = \"kind=$kind\"",
    ];
    each(lines, |line| assert!(!is_run(line), "{line}"));
}

#[test]
fn declarations_and_marks_are_a_reason_to_parse() {
    let lines = [
        "val a = \"half gain = 1;\"",
        "val a = \"half twice(half x) { return x + x; }\"",
        "val a = \"half $name;\"",
        "val a = \"half \" + name",
        "val a = \"uniform shader image;\"",
        "val a = \"uniform float time = 1.0;\"",
        "val NOISE_SKSL = noise",
        "val a = \"uniform highp float low, high;\"",
        "val a = \"uniform float weights[4];\"",
        "val a = \"uniform float \" + name",
        "val a = \"uniform $type $name;\"",
        "val a = \"\"\"\n// The gain.\nuniform float\n    gain;\"\"\"",
        "val a = \"// language=sksl\\n\"",
        "@Language(\"AGSL\") val a = b",
        "val a = /* sksl */ b",
        "// kind=blender",
    ];
    each(lines, |line| assert!(is_run(line), "{line}"));
}

#[test]
fn a_base_that_only_names_the_language_still_completes_that_of_its_heir() {
    let heir = "class Glow : Effect() { override val body = \"half4 main(float2 p) { return half4(PI * lost); }\" } ⚑E0201";
    let base = "abstract class Effect {\n    abstract val body: String\n    fun sourceSkSL() = \"const float PI = 3.14;\" + body\n}";
    assert_eq!(check_app(&[("Glow.kt", heir), ("Effect.kt", base)]), 1);
}

#[test]
fn a_name_that_no_file_offers_can_still_be_declared_nearer() {
    let text = "fun other() = HEAD.length\n\
        fun glow(): String {\n\
            val HEAD = \"uniform half4 tint;\"\n\
            return HEAD + \"half4 main(float2 p) { return tint; }\"\n\
        }";
    assert_eq!(check("A.kt", text), 1);
}
