//! Writes that fail half way, and text that must not reach the terminal.

use std::process::{Command, Stdio};

use crate::support::{BAD, Folder, GOOD, Run};

/// A folder whose shader compiles, with `-g`, to far more than a pipe or the limit below holds.
fn with_large_shader() -> Folder {
    Folder::with(&[("a.sksl", &format!("{GOOD}// {}\n", "x".repeat(300_000))), ("a.spv", "older")])
}

/// Compiles with a limit on the size of files, after `prelude`. Passing the limit kills, unless that is trapped.
fn compile_with_little_room(folder: &Folder, prelude: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("{prelude} ulimit -c 0; ulimit -f 8; exec \"$0\" -g a.sksl -o a.spv");
    command.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_skslc")]);
    command
}

#[test]
fn a_write_that_fails_leaves_the_older_output_and_nothing_else() {
    let folder = with_large_shader();
    Run::of(&mut compile_with_little_room(&folder, "trap '' XFSZ;")).fails(3, "cannot write `a.spv`");
    assert_eq!(folder.read("a.spv"), b"older");
    assert_eq!(folder.list(""), ["a.sksl", "a.spv"]);
}

#[test]
fn a_kill_during_the_write_leaves_the_older_output() {
    let folder = with_large_shader();
    assert_eq!(compile_with_little_room(&folder, "").status().unwrap().code(), None);
    assert_eq!(folder.read("a.spv"), b"older");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_device_is_one_line() {
    let folder = with_large_shader();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Run::of(folder.command("a.sksl -o -").stdout(full)).fails(3, "no space left");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let folder = with_large_shader();
    folder.write("bad.sksl", BAD);
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    Run::of(folder.command("-g a.sksl -o -").stdout(closed())).fails(3, "broken pipe");
    Run::of(folder.command("--help").stdout(closed())).fails(3, "broken pipe");
    assert_eq!(Run::of(folder.command("bad.sksl").stderr(closed())).exits(1), "");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let (name, controls) = ("a\u{1b}[31m\u{9b}.sksl", "\u{1b}]0;title\u{7}\u{8}\u{7f}\u{9b}\u{202e}\r");
    let source =
        format!("void main() {{ /* {controls} */ {controls} x; }} // {controls} y\n#define {controls}\n");
    let folder = Folder::with(&[(name, &source)]);
    let is_unsafe = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
    for format in ["human", "short", "json"] {
        for (file, status) in [(name.to_owned(), 1), (format!("missing{name}"), 2)] {
            let messages = folder.run(&format!("check {file} --message-format {format}")).exits(status);
            assert!(!messages.is_empty() && !messages.contains(is_unsafe), "{messages:?}");
        }
    }
    // Assembly with `-g` holds the source, and is made for terminals too.
    folder.write(name, format!("{GOOD}/* {controls} */\n"));
    let assembly =
        String::from_utf8(folder.run(&format!("{name} -g --emit spvasm -o -")).succeeds()).unwrap();
    assert!(!assembly.contains(is_unsafe), "{assembly:?}");
}
