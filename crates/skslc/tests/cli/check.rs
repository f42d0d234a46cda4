//! `skslc check` on files and folders.

use crate::support::{BAD, Folder, GOOD, NARROWING};

#[test]
fn needs_no_main_and_writes_nothing() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("b.sksl", "float twice(float x) { return 2 * x; }")]);
    assert!(folder.run("check a.sksl b.sksl").succeeds().is_empty());
    folder.run("b.sksl --message-format short").fails(1, "error[E0801]");
    assert_eq!(folder.list("."), ["a.sksl", "b.sksl"]);
}

#[test]
fn reads_standard_input() {
    Folder::with(&[]).pipe(BAD, "check - --message-format short").fails(1, "<stdin>:2:12: error[E0201]");
}

#[test]
fn finds_the_shaders_of_a_folder_in_order() {
    let names = ["s/z.agsl", "s/a.sksl", "s/deep/m.rts", "s/notes.txt", "s/.hidden/h.sksl"];
    let messages =
        Folder::with(&names.map(|name| (name, BAD))).run("check s --message-format short").exits(1);
    let files: Vec<_> = messages
        .lines()
        .filter(|line| !line.starts_with("note: checked"))
        .map(|line| line.split(':').next().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(files, ["s/a.sksl", "s/deep/m.rts", "s/z.agsl"]);
}

#[test]
fn a_folder_without_shaders_is_an_error() {
    Folder::with(&[("s/notes.txt", "")]).run("check s").fails(2, "no shaders in `s`");
}

#[test]
fn goes_on_after_an_unreadable_file_and_exits_with_the_highest_status() {
    let messages = Folder::with(&[("b.sksl", BAD)]).run("check a.sksl b.sksl").exits(2);
    assert!(messages.contains("cannot read `a.sksl`") && messages.contains("error[E0201]"), "{messages}");
}

#[test]
fn a_folder_ends_with_a_summary() {
    let folder = Folder::with(&[("s/a.sksl", GOOD), ("s/b.sksl", BAD), ("s/c.frag", NARROWING)]);
    let summary = "checked 3 shaders (0 embedded) in 3 files, 0 skipped: 1 error, 1 warning";
    assert!(folder.run("check s").exits(1).ends_with(&format!("\nnote: {summary}\n")));
    let json = folder.run("check s --message-format json").exits(1);
    let last: serde_json::Value = serde_json::from_str(json.lines().last().unwrap()).unwrap();
    assert_eq!((last["severity"].as_str(), last["message"].as_str()), (Some("note"), Some(summary)));
}

#[test]
fn a_folder_honours_gitignore_but_a_named_file_does_not() {
    let folder = Folder::with(&[
        (".gitignore", "build/\r\n*.gen.sksl\r\n"),
        ("s/deep/.gitignore", "old.sksl\n!kept.gen.sksl\n"),
        ("s/build/a.sksl", BAD),
        ("s/a.gen.sksl", BAD),
        ("s/deep/old.sksl", BAD),
        ("s/deep/kept.gen.sksl", GOOD),
        ("s/old.sksl", GOOD),
    ]);
    folder.run("check .").fails(0, "checked 2 shaders");
    folder.run("check s").fails(0, "checked 2 shaders");
    folder.run("check s/build").shows(1, "E0201");
    folder.run("check s/a.gen.sksl").shows(1, "E0201");
    folder.write("s/.git/HEAD", "");
    folder.run("check s").shows(1, "checked 4 shaders");
}
