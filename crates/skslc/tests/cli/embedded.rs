//! `skslc check` on shaders in the string literals of other languages.

use crate::support::{BAD, Folder, GOOD};

/// A file's name, and what stands before and after a shader in it.
const HOSTS: [(&str, &str, &str); 7] = [
    ("a.kt", "val s = \"\"\"", "\"\"\".trimIndent()"),
    ("A.java", "String s = \"\"\"", "\"\"\";"),
    ("a.js", "const s = `", "`;"),
    ("a.tsx", "const s: string = frag`", "`;"),
    ("A.cs", "var s = @\"", "\";"),
    ("a.py", "s = '''", "'''"),
    ("a.rs", "const S: &str = r#\"", "\"#;"),
];

#[test]
fn reports_at_the_line_and_column_of_the_host_however_it_is_saved() {
    for (name, open, close) in HOSTS {
        let text = format!("\n{open}\nhalf4 main(float2 p) {{\n\t/* é😀 */ return tint;\n}}\n{close}");
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        let folder = Folder::with(&[]);
        for bytes in [text.into_bytes(), marked.into_bytes(), wide] {
            folder.write(name, bytes);
            let run = folder.run(&format!("check {name} --message-format short"));
            run.fails(1, &format!("{name}:4:18: error[E0201]"));
        }
        folder.write(name, format!("{open}\n{GOOD}{close}"));
        folder.run(&format!("check {name}")).succeeds();
    }
}

#[test]
fn shows_the_line_of_the_host() {
    let line = "let é = `half4 main(float2 p) { return tint; }`; // host";
    let messages = Folder::with(&[("a.ts", line)]).run("check a.ts").exits(1);
    assert!(messages.contains(line) && messages.contains("a.ts:1:40"), "{messages}");
}

#[test]
fn a_folder_counts_what_is_skipped_and_passes_over_what_is_no_text() {
    let folder = Folder::with(&[
        ("a.ts", &format!("let a = `{GOOD}`;\nlet b = `${{kit}}{BAD}`;")),
        ("b.sksl", GOOD),
        ("plain.py", "print('main')"),
        ("video.ts", "G\0\0\u{10}"),
        ("node_modules/x.js", &format!("x = `{BAD}`")),
        (".gitignore", "node_modules"),
    ]);
    folder.write("huge.js", vec![b' '; 21 << 20]);
    let summary = "note: checked 2 shaders (1 embedded) in 2 files, 1 skipped: 0 errors, 1 warning\n";
    assert!(folder.run("check .").exits(0).ends_with(summary));
    folder.run("check a.ts -Werror --message-format short").fails(0, "a.ts:6:10: warning[skipped-shader]");
    folder.run("check a.ts --deny skipped-shader --message-format short").fails(1, "`${kit}` is not known");
    folder.run("check plain.py").succeeds();
    folder.run("check video.ts").fails(2, "binary");
    folder.run("check huge.js").fails(2, "20 MiB or more");
    Folder::with(&[("s/plain.py", "")]).run("check s").fails(2, "no shaders in `s`");
    let bindings = Folder::with(&[("a.rts", "half4 main(float2 p) { return p.xy01; }")]);
    bindings.run("a.rts --emit typescript --out-dir s").succeeds();
    assert!(bindings.run("check s").exits(0).contains("checked 0 shaders"));
}

#[test]
fn the_settings_apply_and_an_included_file_keeps_its_own_places() {
    let shader = "val s = \"\"\"\n#include \"grey.sksl\"\nhalf4 main(float2 p) { return grey(time); }\"\"\"";
    let folder = Folder::with(&[
        ("skslc.toml", "include-dirs = ['lib']\nprelude = 'lib/kit.sksl'"),
        ("lib/kit.sksl", "uniform half time;\n"),
        ("lib/grey.sksl", "half4 grey(half x) { return x.xxx1 * time; }\n"),
        ("src/a.kt", shader),
    ]);
    folder.run("check .").fails(0, "checked 1 shader (1 embedded)");
    folder.write("lib/grey.sksl", "\nhalf4 grey(half x) { return lost * x; }\n");
    folder.run("check src/a.kt --message-format short").fails(1, "grey.sksl:2:29: error[E0201]");
}

const PIECES: [(&str, &str); 3] = [
    ("skslc.toml", ""),
    ("kit/Kit.kt", "package kit\nconst val HEAD = \"uniform half gain;\""),
    (
        "fx/Fx.kt",
        "import kit.HEAD\nval A = \"\"\"$HEAD\n  half4 main(float2 p) { return half4(gain); }\"\"\"\n\
         val B = \"uniform half2 at; half4 main(float2 p) { return at.xyxy * 0.5f; }\"\n\
         val C = \"half4 main(float2 p) { return half4(0.25f); }\"",
    ),
];

#[test]
fn a_piece_is_found_in_the_project_however_it_is_saved() {
    let folder = Folder::with(&PIECES);
    let marked = "\u{feff}package kit\r\nconst val HEAD = \"uniform halve gain;\"";
    for bytes in [marked.as_bytes().to_vec(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        folder.write("kit/Kit.kt", bytes);
        for asked in ["fx/Fx.kt:2", "kit/Kit.kt", "kit"] {
            let messages = folder.run(&format!("check {asked} --message-format short")).exits(1);
            assert!(
                messages.contains("Kit.kt:2:27: error[E0202]") && messages.matches("error[").count() == 1,
                "{messages}"
            );
        }
    }
}

#[test]
fn a_line_picks_the_shader_that_a_command_works_on() {
    let folder = Folder::with(&PIECES);
    let json = String::from_utf8(folder.run("reflect fx/Fx.kt:3").succeeds()).unwrap();
    assert!(json.contains("\"gain\"") && !json.contains("\"at\""), "{json}");
    folder.run("reflect fx/Fx.kt").fails(2, "name one of `fx/Fx.kt:2`, `fx/Fx.kt:4`, `fx/Fx.kt:5`");
    folder.run("reflect fx/Fx.kt:1").fails(2, "there is no shader at line 1 of `fx/Fx.kt`");
    folder.run("render fx/Fx.kt:2 --uniform gain=1 --size 4x4 --device cpu -o a.png").exits(0);
    assert!(folder.read("a.png").starts_with(b"\x89PNG"));
    folder.run("fx/Fx.kt:2 -o a.spv").succeeds();
    folder.run("upgrade --in-place fx/Fx.kt:5").exits(0);
    assert_eq!(folder.read("fx/Fx.kt"), PIECES[2].1.replace("0.25f", "0.25").into_bytes());
}
