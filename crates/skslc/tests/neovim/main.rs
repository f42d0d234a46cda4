//! Runs `skslc lsp` under a real client: headless Neovim.
//!
//! Invariant: the shader is changed only by Neovim's own commands, and Neovim reads and writes
//! nothing of the user's. Without Neovim the test fails.

use std::fs;
use std::process::{Command, Stdio};

/// The comment makes the mistake's column differ in bytes, UTF-16 units and characters.
const BEFORE: &str = "\
uniform half gain;
half4 main(float2 p) {
    /* gain é😀 */ return half4(gian) * gain;
}
";

const AFTER: &str = "\
uniform half level;
half4 main(float2 p) {
    /* gain é😀 */ return half4(level) * level;
}
";

fn edit_in_neovim(line_ending: &str) {
    let folder = tempfile::tempdir().unwrap();
    let shader = folder.path().join("my glow é.sksl");
    fs::write(&shader, BEFORE.replace('\n', line_ending)).unwrap();
    fs::write(folder.path().join("session.lua"), include_str!("session.lua")).unwrap();

    let output = Command::new("nvim")
        .args(["--headless", "--clean", "-n", "-c", "luafile session.lua", "-c", "cquit"])
        .arg(&shader)
        .current_dir(&folder)
        .env("SKSLC", env!("CARGO_BIN_EXE_skslc"))
        .envs(["XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"].map(|name| (name, folder.path())))
        .stdin(Stdio::null())
        .output()
        .expect("this test needs Neovim as `nvim` on PATH; `cargo xtask test` installs it");

    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stdout), "line 3, `gian`: E0201");
    assert_eq!(fs::read_to_string(&shader).unwrap(), AFTER.replace('\n', line_ending));
}

#[test]
fn neovim_shows_an_error_fixes_it_and_renames() {
    edit_in_neovim("\n");
}

#[test]
fn neovim_does_the_same_with_crlf() {
    edit_in_neovim("\r\n");
}
