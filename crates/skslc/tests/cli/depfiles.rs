//! Make reads every name in a depfile as it was meant, or else skslc refuses the name.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::support::{Folder, GOOD, Run};

fn compile_with_prelude(folder: &Folder, name: &str) -> Run {
    Run::of(folder.command("a.sksl --depfile a.d --prelude").arg(name))
}

#[test]
fn make_follows_each_name_that_is_written() {
    for name in [
        "a b#$:.sksl",
        "kit (1).sksl",
        "x (86)/kit",
        "a$(b).c",
        "a]b[c",
        "{a,b}!+@~",
        "é",
        "R&D/Bob's \"kit\"",
        "-lkit",
    ] {
        let makefile = "a.spv:\n\t@true\ninclude a.d\n";
        let folder = Folder::with(&[("a.sksl", GOOD), (name, ""), ("Makefile", makefile)]);
        compile_with_prelude(&folder, name).succeeds();
        let asks_make = || Run::of(folder.tool("make").arg("-rq").env_remove("MAKEFLAGS"));
        asks_make().exits(0);
        let later = SystemTime::now() + Duration::from_secs(60);
        File::options().write(true).open(folder.path(name)).unwrap().set_modified(later).unwrap();
        asks_make().exits(1);
        fs::remove_file(folder.path(name)).unwrap();
        asks_make().exits(1);
    }
}

#[test]
fn a_name_that_would_be_misread_is_refused_before_anything_is_written() {
    for name in ["kit[1].sksl", "[id]/kit", "kit(1)", "kit)", "kit ", "kit:", "~", ".IGNORE"] {
        let folder = Folder::with(&[("a.sksl", GOOD), (name, "")]);
        compile_with_prelude(&folder, name).fails(2, "a depfile cannot name");
        assert!(!folder.path("a.spv").exists() && !folder.path("a.d").exists(), "{name}");
    }
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    folder.run("a.sksl -o ./~a --depfile a.d").fails(2, "starts with `~`");
    folder.run("a.sksl --depfile ./a.spv").fails(2, "a name of its own");
}
