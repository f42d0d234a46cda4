//! `skslc explain`, and the line that points to it.

use crate::support::{BAD, Folder, GOOD, NARROWING};

#[test]
fn prints_the_explanation_for_any_spelling() {
    for (spelling, name) in [
        ("E0201", "E0201"),
        ("e0201", "E0201"),
        ("0201", "E0201"),
        ("201", "E0201"),
        ("narrowing", "narrowing"),
    ] {
        let text = Folder::with(&[]).run(&format!("explain {spelling}")).succeeds();
        assert_eq!(text, sksl::explain(name).unwrap().as_bytes());
    }
}

#[test]
fn needs_one_known_code() {
    let folder = Folder::with(&[]);
    folder.run("explain E9999").fails(2, "`E9999`");
    folder.run("explain narowing").fails(2, "narrowing");
    folder.run("explain").fails(2, "takes one CODE");
    folder.run("explain E0201 E0202").fails(2, "takes one CODE");
}

#[test]
fn a_run_ends_with_one_pointer() {
    let folder =
        Folder::with(&[("a.sksl", BAD), ("b.sksl", BAD), ("c.rts", "int a = 1"), ("w.sksl", NARROWING)]);
    for (arguments, status, end) in [
        ("a.sksl", 1, "this error, try `skslc explain E0201`.\n"),
        ("check w.sksl a.sksl b.sksl", 1, "this error, try `skslc explain E0201`.\n"),
        ("a.sksl c.rts --out-dir out", 1, "these errors, try `skslc explain E0201`, and so on.\n"),
        ("upgrade a.sksl b.sksl", 1, "this error, try `skslc explain E0201`.\n"),
        ("w.sksl", 0, "this warning, try `skslc explain narrowing`.\n"),
    ] {
        let messages = folder.run(arguments).exits(status);
        assert!(messages.ends_with(end) && messages.matches("skslc explain").count() == 1, "{messages}");
    }
}

#[test]
fn tools_and_clean_runs_get_no_pointer() {
    let folder = Folder::with(&[("a.sksl", BAD), ("good.sksl", GOOD)]);
    folder.run("a.sksl --message-format short").fails(1, "E0201");
    folder.run("a.sksl --message-format json").fails(1, "E0201");
    folder.run("check good.sksl missing.sksl").fails(2, "cannot read");
}
