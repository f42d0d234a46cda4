//! Bad usage and bad files: one line, the documented status, and no harm done.

use crate::support::{BAD, Folder, GOOD, module};

#[test]
fn bad_usage_exits_2() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("b.sksl", GOOD)]);
    for (arguments, text) in [
        ("", "no input"),
        ("a.sksl --frobnicate", "--frobnicate"),
        ("a.sksl -o", "-o"),
        ("a.sksl -o x -o y", "twice"),
        ("a.sksl -O7", "expected one of 0, 1"),
        ("a.sksl --kind pixel", "color-filter"),
        ("a.sksl --deny everything", "narrowing"),
        ("a.sksl --target-env opengl", "vulkan1.0"),
        ("a.sksl --message-format xml", "json"),
        ("a.sksl -o x --out-dir y", "--out-dir"),
        ("a.sksl b.sksl -o x", "--out-dir"),
        ("- --out-dir y", "standard input"),
        ("check a.sksl -o x", "writes nothing"),
    ] {
        folder.run(arguments).fails(2, text);
    }
    assert_eq!(folder.list("."), ["a.sksl", "b.sksl"]);
}

#[test]
fn unreadable_input_exits_2_and_keeps_an_older_output() {
    let folder = Folder::with(&[("folder/a.sksl", GOOD), ("out.spv", "older")]);
    folder.write("binary", module(GOOD));
    folder.run("missing -o out.spv").fails(2, "cannot read `missing`");
    folder.run("folder -o out.spv").fails(2, "it is a folder");
    folder.run("binary -o out.spv").fails(2, "binary data");
    assert_eq!(folder.read("out.spv"), b"older");
}

#[test]
fn errors_in_a_shader_exit_1_and_keep_an_older_output() {
    let folder = Folder::with(&[("a.sksl", BAD), ("a.spv", "older")]);
    for arguments in ["a.sksl", "a.sksl -o new.spv", "a.sksl -o -"] {
        folder.run(arguments).exits(1);
    }
    assert_eq!(folder.read("a.spv"), b"older");
    assert_eq!(folder.list("."), ["a.sksl", "a.spv"]);
}

#[test]
fn unwritable_output_exits_3() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("file", "older"), ("folder/kept", "")]);
    folder.run("a.sksl -o missing/a.spv").fails(3, "cannot write `missing/a.spv`");
    folder.run("a.sksl -o file/a.spv").fails(3, "cannot write `file/a.spv`");
    folder.run("a.sksl -o folder").fails(3, "it is a folder");
    folder.run("a.sksl --out-dir file").fails(3, "cannot write `file`");
    assert_eq!(folder.read("file"), b"older");
    assert_eq!(folder.list("."), ["a.sksl", "file", "folder"]);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(&[("a", GOOD), ("a.spv", GOOD), ("b.sksl", GOOD)]);
    folder.run("a -o ./a").fails(2, "overwrite the input `a`");
    folder.run("a a.spv --out-dir .").fails(2, "overwrite the input `a.spv`");
    folder.run("b.sksl -o b.sksl").fails(2, "would overwrite the input");
    assert!(folder.run("a b.sksl").prints(4).0.contains("--out-dir"));
    for name in folder.list(".") {
        assert_eq!(folder.read(&name), GOOD.as_bytes(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_not_overwritten_through_a_link() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    std::os::unix::fs::symlink("a.sksl", folder.path("a.spv")).unwrap();
    folder.run("a.sksl").fails(2, "overwrite the input");
    assert_eq!(folder.read("a.sksl"), GOOD.as_bytes());
}

#[test]
fn colliding_outputs_exit_2_before_anything_is_written() {
    let folder = Folder::with(&[("first.sksl", GOOD), ("a.sksl", GOOD), ("in/a.agsl", GOOD)]);
    folder.run("first.sksl a.sksl in/a.agsl --out-dir out").fails(2, "`a.sksl` and `in/a.agsl`");
    assert!(!folder.path("out").exists());
}
