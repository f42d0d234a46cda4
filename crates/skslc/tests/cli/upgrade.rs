//! `skslc upgrade`: where the text goes, what is said, and the status.

use serde_json::Value;

use crate::support::{BAD, Folder, GOOD, OLD, UPGRADED};

/// Has an error with a safe fix, and one without.
const PARTLY: &str = "half4 main(float2 p) {\n    return 1.0f * tint;\n}\n";

#[test]
fn prints_a_diff_and_changes_nothing() {
    let folder = Folder::with(&[("fx/a.sksl", OLD)]);
    let (diff, messages) = folder.run("upgrade ./fx/a.sksl").prints(0);
    let expected = "--- a/fx/a.sksl\n+++ b/fx/a.sksl\n@@ -1,4 +1,4 @@\n // café\n half4 main(float2 p) {\n\
                    -\treturn half4(0.5f, 0, 0, 1.0f); // red\n+\treturn half4(0.5, 0, 0, 1.0); // red\n }\n";
    assert_eq!(diff, expected);
    assert_eq!(messages, "note: `-o OUT` or `--in-place` would apply 2 fixes to `./fx/a.sksl`\n");
    assert_eq!(folder.read("fx/a.sksl"), OLD.as_bytes());
}

#[test]
fn writes_an_output_that_compiles_and_needs_no_more() {
    let folder = Folder::with(&[("a.sksl", OLD)]);
    folder.run("upgrade a.sksl -o b.sksl").fails(0, "upgraded `a.sksl` with 2 fixes; wrote `b.sksl`");
    assert_eq!([folder.read("a.sksl"), folder.read("b.sksl")], [OLD.as_bytes(), UPGRADED.as_bytes()]);
    folder.run("b.sksl").succeeds();
    folder.run("upgrade b.sksl").fails(0, "`b.sksl` needs no upgrade");
}

#[test]
fn copies_a_valid_file_even_if_its_warnings_have_fixes() {
    let source = "/* a **/ int a; /* b */";
    let folder = Folder::with(&[("a.rts", source)]);
    let messages = folder.run("upgrade a.rts -o b.rts").exits(0);
    assert!(messages.contains("needs no upgrade; copied it") && messages.contains("runaway"), "{messages}");
    assert_eq!(folder.read("b.rts"), source.as_bytes());
}

#[test]
fn works_in_a_pipe() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.pipe(OLD, "upgrade - -o -").prints(0).0, UPGRADED);
    assert!(folder.pipe(OLD, "upgrade -").prints(0).0.starts_with("--- a/<stdin>\n"));
}

#[test]
fn takes_several_files_in_order_and_goes_on_after_a_failure() {
    let folder = Folder::with(&[("z.sksl", OLD), ("good.sksl", GOOD), ("a.sksl", OLD)]);
    let (diff, _) = folder.run("upgrade z.sksl good.sksl a.sksl").prints(0);
    let headers: Vec<_> = diff.lines().filter(|line| line.starts_with("+++")).collect();
    assert_eq!(headers, ["+++ b/z.sksl", "+++ b/a.sksl"]);
    let messages = folder.run("upgrade z.sksl missing good.sksl a.sksl --in-place").exits(2);
    assert_eq!(messages.lines().count(), 4, "{messages}");
    assert_eq!([folder.read("z.sksl"), folder.read("a.sksl")], [UPGRADED.as_bytes(); 2]);
}

#[test]
fn writes_a_partial_result_and_says_where_its_errors_are() {
    let folder = Folder::with(&[("a.sksl", PARTLY)]);
    for (flags, summary, place) in [
        (
            "",
            "1 error is left; the lines below are those of the upgraded text, which is not on disk",
            "a.sksl",
        ),
        ("-o b.sksl", "wrote `b.sksl`; 1 error is left", "b.sksl"),
        ("--in-place", "applied 1 fix to `a.sksl`; 1 error is left", "a.sksl"),
    ] {
        let (_, messages) = folder.run(&format!("upgrade a.sksl {flags} --message-format short")).prints(1);
        let expected = format!("{summary}\n{place}:2:18: error[E0201]: unknown name `tint`\n");
        assert!(messages.ends_with(&expected), "{messages}");
    }
    let ported = PARTLY.replace("1.0f", "1.0");
    assert_eq!([folder.read("a.sksl"), folder.read("b.sksl")], [ported.as_bytes(); 2]);
}

#[test]
fn every_message_is_json_on_request() {
    let messages =
        Folder::with(&[("a.sksl", PARTLY)]).run("upgrade a.sksl --message-format json").prints(1).1;
    let severity = |line| serde_json::from_str::<Value>(line).unwrap()["severity"].clone();
    assert_eq!(Vec::from_iter(messages.lines().map(severity)), ["note", "error"]);
}

#[test]
fn the_outputs_suffix_names_the_kind_unless_the_flag_does() {
    let folder = Folder::with(&[("a.frag", OLD)]);
    folder.run("upgrade a.frag -o b.rts").exits(0);
    folder.run("upgrade a.frag -o b.rtb").exits(1);
    folder.run("upgrade a.frag -o b.rtb --kind shader").exits(0);
}

#[test]
fn lint_levels_apply_to_what_is_left() {
    let folder = Folder::with(&[("a.rts", "half4 main(float2 p) { half idle = 2.0f; return half4(1); }\n")]);
    assert!(folder.run("upgrade a.rts -o b.rts").exits(0).contains("warning[unused-variable]"));
    assert!(folder.run("upgrade a.rts -o b.rts -Werror").exits(1).contains("error[unused-variable]"));
    folder.run("upgrade a.rts -o b.rts --allow unused-variable").fails(0, "1 fix");
}

#[test]
fn bad_usage_and_unwritable_outputs_change_nothing() {
    let folder = Folder::with(&[("a.sksl", OLD), ("b.sksl", BAD)]);
    for (arguments, status, text) in [
        ("", 2, "no input file; see `skslc upgrade --help`"),
        ("a.sksl -o x --in-place", 2, "exclude each other"),
        ("a.sksl b.sksl -o x", 2, "`--in-place` for several"),
        ("- --in-place", 2, "standard input"),
        ("a.sksl -o ./a.sksl", 2, "overwrite the input `a.sksl`"),
        (". --in-place", 2, "it is a folder"),
        ("a.sksl -o missing/a.sksl", 3, "cannot write `missing/a.sksl`"),
    ] {
        folder.run(&format!("upgrade {arguments}")).fails(status, text);
    }
    assert_eq!(folder.list("."), ["a.sksl", "b.sksl"]);
    assert_eq!(folder.read("a.sksl"), OLD.as_bytes());
}

const ENDLESS: &str = "#define STEP 0.5\n#if FINE\nfloat unused;\n#endif\n\
    void mainImage(out vec4 c, vec2 p) { while (p.x > 1.0) p *= STEP; c = p.xyxy; }\n";

#[test]
fn says_what_a_translation_dropped_and_assumed() {
    let folder = Folder::with(&[("a.glsl", ENDLESS)]);
    let messages = folder.run("upgrade a.glsl -o a.rts --message-format short").exits(0);
    assert!(messages.contains("note: dropped the branch `#if FINE`, lines 2 to 4\n"), "{messages}");
    assert!(messages.contains("\na.rts:4:11: warning[port-assumption]: a loop in `mainImage`"), "{messages}");
    folder.run("upgrade a.rts").fails(0, "needs no upgrade");
    assert!(folder.run("upgrade a.glsl -o a.rts -Werror").exits(1).contains("error[port-assumption]"));
}

#[test]
fn a_define_outranks_the_shaders_own_macro() {
    let folder = Folder::with(&[("a.glsl", ENDLESS)]);
    let (port, _) = folder.run("upgrade a.glsl -o - -D STEP=0.25 -D FINE=1").prints(0);
    assert!(port.contains("const float STEP = 0.25;") && port.contains("float unused;"), "{port}");
    assert!(folder.run("upgrade a.glsl -o - -D STPE=1").prints(1).1.contains("E0902"));
}

#[test]
fn ports_a_shadertoy_export_with_its_common_tab() {
    let export = |input: &str| {
        let image = "void mainImage(out vec4 c, vec2 p) { c = TINT * texture(iChannel0, p); }";
        let passes = serde_json::json!([
            {"type": "image", "code": image, "inputs": [{"channel": 0, "ctype": input}]},
            {"type": "common", "code": "#define TINT vec4(1, 0, 0, 1)", "inputs": []},
        ]);
        serde_json::json!({"Shader": {"info": {"name": "Red\nx", "username": "me\\"}, "renderpass": passes}})
            .to_string()
    };
    let folder =
        Folder::with(&[("a.json", &export("texture")), ("b.json", &export("buffer")), ("c.json", "{")]);
    let (port, _) = folder.run("upgrade a.json -o -").prints(0);
    assert!(
        port.starts_with("// \"Red x\" by me , from Shadertoy\n") && port.contains("const vec4 TINT"),
        "{port}"
    );
    folder.run("upgrade a.json --in-place").fails(2, "name a file for its port");
    folder.run("upgrade b.json -o b.rts").fails(1, "`iChannel0` is a buffer");
    folder.run("upgrade c.json -o c.rts").fails(1, "not valid JSON");
    assert_eq!(folder.list("."), ["a.json", "b.json", "c.json"]);
}
