//! `skslc check` on files and folders.

use crate::support::{BAD, Folder, GOOD};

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
    let files: Vec<_> = messages.lines().map(|it| it.split(':').next().unwrap().replace('\\', "/")).collect();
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
