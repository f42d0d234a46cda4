//! `upgrade` and `fmt` change nothing outside the literals of shaders.

use crate::support::Folder;

const OLD: &str = "half4 main(float2 p) { return half4(0.75f); }";
const NEW: &str = "half4 main(float2 p) { return half4(0.75); }";

#[test]
fn only_the_literal_is_ported() {
    for (name, host) in [
        ("A.kt", "val gain = 1.5f\r\nval fx = \"\"\"\r\n  @\r\n\"\"\".trimIndent()\r\nval tip = \"2.0f\""),
        ("A.java", "class A { float gain = 1.5f; String fx = \"// é\\n@\"; float b = 2f; }\n"),
        ("A.cs", "\u{feff}class A { float gain = 1.5f; string fx = @\"@\"; }\n"),
        ("a.ts", "const texture = 1; // 1.5f\nconst fx = `@`;\n"),
        ("a.py", "#define N 1.5f\nFX = '''@'''\n"),
        ("a.rs", "const GAIN: f32 = 1.5f32;\nconst FX: &str = r#\"@\"#;\n"),
    ] {
        let (before, after) = host.rsplit_once('@').unwrap();
        let [old, new] = [OLD, NEW].map(|shader| [before, shader, after].concat());
        let folder = Folder::with(&[(name, &old)]);
        assert_eq!(folder.run(&format!("upgrade {name} -o -")).prints(0).0, new);
        let (diff, _) = folder.run(&format!("upgrade {name}")).prints(0);
        assert_eq!(diff.lines().filter(|line| line.starts_with('+')).count(), 2, "{diff}");
        folder.run(&format!("upgrade {name} -o new-{name}")).fails(0, "1 fix");
        folder.run(&format!("upgrade {name} -o a.sksl")).fails(2, "another language");
        folder.run(&format!("upgrade {name} --in-place")).fails(0, "applied 1 fix");
        assert_eq!([folder.read(name), folder.read(&format!("new-{name}"))], [new.as_bytes(); 2]);
    }
}

#[test]
fn valid_and_interpolated_literals_stay() {
    let valid = format!("val a = \"\"\"/* a **/ int a; /* b */ {NEW}\"\"\"\n");
    let interpolated = format!("val b = \"\"\"$head {OLD}\"\"\"\n");
    let host = |shader| format!("{valid}{interpolated}val c = \"{shader}\"\n");
    let folder = Folder::with(&[("A.kt", &host(OLD))]);
    folder.run("upgrade A.kt --in-place").shows(0, "applied 1 fix to `A.kt`; skipped 1 shader");
    assert_eq!(folder.read("A.kt"), host(NEW).as_bytes());
}

#[test]
fn a_fix_that_the_literal_cannot_hold_is_left() {
    // Declaring `iTime` takes a new line.
    let host = "val fx = \"half4 main(float2 p) { return half4(iTime); }\"\nval gain = 1.5f\n";
    let folder = Folder::with(&[("A.kt", host)]);
    folder.run("upgrade A.kt --in-place").shows(1, "E0201");
    assert_eq!(folder.read("A.kt"), host.as_bytes());
}

#[test]
fn a_language_whose_literals_are_not_known_is_refused() {
    let host = format!("float gain = 1.5f;\nconst char* fx = R\"({OLD})\";\n");
    for name in ["a.cpp", "a.h", "a.swift", "a.unheard-of"] {
        let folder = Folder::with(&[(name, &host)]);
        for flags in ["", "--in-place", "-o out"] {
            folder.run(&format!("upgrade {name} {flags}")).fails(2, "another language");
        }
        assert_eq!(folder.read(name), host.as_bytes());
    }
    let folder = Folder::with(&[("a.c", "int  x;")]);
    folder.pipe(&host, "upgrade - -o -").fails(2, "another language");
    folder.run("fmt a.c").fails(2, "is no shader");
    let remarks = format!("// it's \"old\"\n#pragma note \"old\"\n{OLD}\n");
    assert!(folder.pipe(&remarks, "upgrade - -o -").prints(0).0.contains(NEW));
}
