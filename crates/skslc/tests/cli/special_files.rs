//! A pipe, a socket or a device is read only if an argument names it.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;

use crate::support::{Folder, GOOD, Run};

/// Makes a pipe that answers every reader with `text`, so that a run that opens it fails and does not hang.
fn add_pipe(folder: &Folder, name: &str, text: &'static str) {
    Run::of(folder.tool("mkfifo").arg(name)).succeeds();
    let path = folder.path(name);
    std::thread::spawn(move || {
        while let Ok(mut pipe) = File::options().write(true).open(&path) {
            let _ = pipe.write_all(text.as_bytes());
        }
    });
}

#[test]
fn a_walk_passes_over_them() {
    let folder = Folder::with(&[("fx/a.sksl", GOOD), ("fx/deep/b.sksl", GOOD)]);
    add_pipe(&folder, "fx/pipe.sksl", "@");
    add_pipe(&folder, "fx/Pipe.kt", "@");
    add_pipe(&folder, "fx/deep/.gitignore", "b.sksl\n");
    add_pipe(&folder, ".gitignore", "a.sksl\n");
    let _socket = UnixListener::bind(folder.path("fx/socket.rts")).unwrap();
    symlink("pipe.sksl", folder.path("fx/link.sksl")).unwrap();
    symlink("/dev/zero", folder.path("fx/zero.frag")).unwrap();
    folder.run("check fx").fails(0, "checked 2 shaders");
    folder.run("fmt fx").succeeds();
}

#[test]
fn a_file_that_names_one_gets_an_error() {
    let folder = Folder::with(&[("a.sksl", &format!("#include \"pipe\"\n{GOOD}")), ("b.sksl", GOOD)]);
    add_pipe(&folder, "pipe", "");
    folder.run("check a.sksl -I .").shows(1, "it is a pipe");
    folder.write("skslc.toml", "prelude = 'pipe'");
    folder.run("check b.sksl").shows(1, "it is a pipe");

    let folder = Folder::with(&[("b.sksl", GOOD)]);
    add_pipe(&folder, "skslc.toml", "");
    folder.run("check b.sksl").fails(2, "cannot read `skslc.toml`: it is a pipe");
}

#[test]
fn an_argument_may_be_a_pipe() {
    let user = "half4 main(float2 p) { return RED; }";
    let folder = Folder::with(&[("a.sksl", user), ("b.sksl", user), ("c.sksl", GOOD)]);
    for script in [
        "skslc <(cat c.sksl) -o c.spv",
        "skslc check <(cat c.sksl)",
        "skslc a.sksl b.sksl --out-dir . --prelude <(echo 'const half4 RED = half4(1, 0, 0, 1);')",
    ] {
        Run::of(folder.tool("bash").args(["-c", script])).succeeds();
    }
    assert_eq!(folder.read("a.spv"), folder.read("b.spv"));
}
