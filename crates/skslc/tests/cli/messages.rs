//! The three formats of messages, colour, and the levels of lints.

use serde_json::{Value, json};

use crate::support::{BAD, Folder, NARROWING, Run, module};

fn json_lines(messages: &str) -> Vec<Value> {
    messages.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn human_is_the_default_and_shows_the_source() {
    let folder = Folder::with(&[("a.sksl", BAD)]);
    let messages = folder.run("a.sksl").exits(1);
    assert!(messages.starts_with("error[E0201]: unknown name `tint`\n"), "{messages}");
    assert!(["a.sksl:2:12", "return tint;", "^^^^"].iter().all(|part| messages.contains(part)), "{messages}");
    assert_eq!(folder.run("a.sksl --message-format human").exits(1), messages);
}

#[test]
fn short_is_one_line() {
    let messages = Folder::with(&[("a.sksl", BAD)]).run("a.sksl --message-format short").exits(1);
    assert_eq!(messages, "a.sksl:2:12: error[E0201]: unknown name `tint`\n");
}

#[test]
fn json_counts_offsets_in_bytes_and_columns_in_characters() {
    let folder = Folder::with(&[("a.rts", "// é\n/* é */ int a = lost;")]);
    let label = json!({
        "primary": true, "message": "not declared", "file": "a.rts", "start": 23, "end": 27,
        "line": 2, "column": 17, "end_line": 2, "end_column": 21,
    });
    let expected = json!({
        "severity": "error", "code": "E0201", "message": "unknown name `lost`",
        "labels": [label], "notes": ["help: declare it before this, in this block or one around it"], "fixes": [],
    });
    assert_eq!(json_lines(&folder.run("check a.rts --message-format json").exits(1)), [expected]);
}

#[test]
fn json_lists_fixes() {
    let folder =
        Folder::with(&[("a.rts", "/* a **/ int a; /* b */ half4 main(float2 p) { return p.xy01; }")]);
    let lines = json_lines(&folder.run("check a.rts --message-format json").exits(0));
    let [warning] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((&warning["severity"], &warning["code"]), (&json!("warning"), &json!("runaway-comment")));
    let edit = json!({"file": "a.rts", "start": 6, "end": 6, "text": " "});
    assert_eq!(
        warning["fixes"],
        json!([{"message": "put a space before the last `*`", "safe": true, "edits": [edit]}])
    );
}

#[test]
fn checking_and_compiling_list_the_fixes_that_port_a_program() {
    let folder = Folder::with(&[("a.rts", "half4 main(float2 p) { return half4(iTime); }")]);
    let edit = json!({"file": "a.rts", "start": 0, "end": 0, "text": "uniform float iTime;\n\n"});
    for command in ["check a.rts", "a.rts"] {
        let lines = json_lines(&folder.run(&format!("{command} --message-format json")).exits(1));
        assert_eq!(lines[0]["fixes"][0]["edits"], json!([edit]), "{command}");
    }
}

#[test]
fn json_also_tells_of_unreadable_files() {
    let lines = json_lines(&Folder::with(&[]).run("a.sksl --message-format json").exits(2));
    let [error] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((&error["severity"], &error["labels"]), (&json!("error"), &json!([])));
}

#[test]
fn human_lists_50_and_json_1000() {
    let source: String = (0..1100).map(|index| format!("int a{index} = lost{index};\n")).collect();
    let folder = Folder::with(&[("a.sksl", &source)]);
    assert_eq!(folder.run("check a.sksl").exits(1).matches("error[E0201]").count(), 50);
    assert_eq!(json_lines(&folder.run("check a.sksl --message-format json").exits(1)).len(), 1000);
}

#[test]
fn a_pipe_gets_colour_only_on_request() {
    let folder = Folder::with(&[("a.sksl", BAD)]);
    for (flags, no_color, is_coloured) in [
        ("", "", false),
        ("--color auto", "1", false),
        ("--color never", "", false),
        ("--color always", "", true),
        ("--color always", "1", true),
        ("--color always --message-format json", "", false),
    ] {
        let messages = Run::of(folder.command(&format!("a.sksl {flags}")).env("NO_COLOR", no_color)).exits(1);
        assert_eq!(messages.contains('\x1b'), is_coloured, "{flags} with NO_COLOR={no_color}");
    }
}

/// `script`, from util-linux, lends the terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let folder = Folder::with(&[("a.sksl", NARROWING)]);
    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut script = std::process::Command::new("script");
        script.args(["-qec", "\"$SKSLC\" a.sksl", "transcript"]).current_dir(folder.path("."));
        script.envs([
            ("SKSLC", env!("CARGO_BIN_EXE_skslc")),
            ("SHELL", "/bin/sh"),
            ("TERM", "xterm"),
            ("NO_COLOR", no_color),
        ]);
        let screen = String::from_utf8(Run::of(&mut script).succeeds()).unwrap();
        assert!(screen.contains("narrowing"), "{screen}");
        assert_eq!(screen.contains('\x1b'), is_coloured, "NO_COLOR={no_color}");
    }
}

#[test]
fn a_warning_does_not_stop_the_output() {
    let folder = Folder::with(&[("a.sksl", NARROWING)]);
    folder.run("a.sksl --message-format short").fails(0, "warning[narrowing]");
    assert_eq!(folder.read("a.spv"), module(NARROWING));
}

#[test]
fn a_denied_lint_is_an_error() {
    let folder = Folder::with(&[("a.sksl", NARROWING)]);
    for flags in ["--deny narrowing", "--deny warnings", "-Werror", "--allow narrowing --deny narrowing"] {
        folder.run(&format!("a.sksl --message-format short {flags}")).fails(1, "error[narrowing]");
    }
    assert_eq!(folder.list("."), ["a.sksl"]);
}

#[test]
fn an_allowed_lint_is_silent() {
    let folder = Folder::with(&[("a.sksl", NARROWING)]);
    for flags in ["--allow narrowing", "--allow warnings", "--allow narrowing -Werror"] {
        assert_eq!(folder.run(&format!("a.sksl -o - {flags}")).succeeds(), module(NARROWING));
    }
}
