//! A rewritten source differs from the old one in its fixes and in nothing else.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::support::{Folder, GOOD, OLD, UPGRADED};

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// A text as editors save it in UTF-8.
fn savings(text: &str) -> [String; 6] {
    [
        text.to_owned(),
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replacen('\n', "\r\n", 1),
        text.trim_end().to_owned(),
        format!("/* 🎨 \r \u{feff} \u{fffd} */ {text}"),
    ]
}

#[test]
fn encoding_mark_and_line_endings_stay() {
    let all = |text| {
        let marked = savings(text).map(|text| format!("\u{feff}{text}"));
        let wide = marked
            .into_iter()
            .flat_map(|text| [utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)]);
        savings(text).map(String::into_bytes).into_iter().chain(wide)
    };
    // A second mark is no mark, but a stray character.
    for (old, new) in all(OLD).zip(all(UPGRADED)).filter(|(old, _)| old[..2] != old[2..4]) {
        let folder = Folder::with(&[]);
        folder.write("a.sksl", old);
        assert_eq!(folder.run("upgrade a.sksl -o -").stdout, new);
        folder.run("upgrade a.sksl -o b.sksl").exits(0);
        folder.run("upgrade a.sksl --in-place").exits(0);
        assert_eq!([&folder.read("a.sksl"), &folder.read("b.sksl")], [&new; 2]);
    }
}

#[test]
fn a_file_that_would_lose_bytes_is_refused() {
    let wide = utf16(&format!("\u{feff}{OLD}"), u16::to_le_bytes);
    for (bytes, cause) in [
        ([OLD.as_bytes(), b"// caf\xe9\n"].concat(), "line 5 is not valid UTF-8"),
        ([OLD.as_bytes(), b"\n// \xe2\x82"].concat(), "line 6 is not valid UTF-8"),
        ([&wide[..], b"\x00\xd8a\x00"].concat(), "line 5 is not valid UTF-16LE"),
        ([&wide[..], b"a"].concat(), "line 5 is not valid UTF-16LE"),
        (wide[2..].to_vec(), "UTF-16 without a byte-order mark"),
        (vec![b' '; 21 << 20], "larger than any shader"),
    ] {
        let folder = Folder::with(&[]);
        folder.write("a.sksl", &bytes);
        for flags in ["", "-o b.sksl", "--in-place"] {
            folder.run(&format!("upgrade a.sksl {flags}")).fails(2, cause);
        }
        assert!(folder.read("a.sksl") == bytes && folder.list(".") == ["a.sksl"], "{cause}");
    }
}

#[test]
fn an_unchanged_file_is_not_touched() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    let path = folder.path("a.sksl");
    File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    folder.run("upgrade a.sksl --in-place").fails(0, "needs no upgrade");
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn a_diff_is_coloured_on_request() {
    let folder = Folder::with(&[("a.sksl", OLD)]);
    let (diff, _) = folder.run("upgrade a.sksl --color always").prints(0);
    assert!(diff.contains("\x1b[31m-\treturn") && diff.contains("\x1b[32m+\treturn"), "{diff:?}");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::support::Run;

    #[test]
    fn permissions_stay_whatever_the_umask() {
        for (mode, umask) in [(0o666, "077"), (0o775, "022"), (0o600, "000")] {
            let folder = Folder::with(&[("a.sksl", OLD)]);
            fs::set_permissions(folder.path("a.sksl"), PermissionsExt::from_mode(mode)).unwrap();
            let script = format!("umask {umask}; skslc upgrade a.sksl --in-place");
            Run::of(folder.tool("sh").args(["-c", &script])).fails(0, "applied 2 fixes");
            assert_eq!(fs::metadata(folder.path("a.sksl")).unwrap().permissions().mode() & 0o7777, mode);
            assert_eq!(folder.list("."), ["a.sksl"]);
        }
    }

    #[test]
    fn a_read_only_file_stays() {
        let folder = Folder::with(&[("a.sksl", OLD)]);
        fs::set_permissions(folder.path("a.sksl"), PermissionsExt::from_mode(0o444)).unwrap();
        folder.run("upgrade a.sksl --in-place").fails(3, "read-only");
        assert_eq!(folder.read("a.sksl"), OLD.as_bytes());
    }

    #[test]
    fn a_link_stays_a_link_and_hides_no_input() {
        let folder = Folder::with(&[("real/a.sksl", OLD)]);
        symlink("real/a.sksl", folder.path("link.sksl")).unwrap();
        folder.run("upgrade real/a.sksl -o link.sksl").fails(2, "overwrite the input");
        folder.run("upgrade link.sksl --in-place").exits(0);
        assert!(folder.path("link.sksl").is_symlink());
        assert_eq!(folder.read("real/a.sksl"), UPGRADED.as_bytes());
    }

    #[test]
    fn a_diff_applies_with_git_and_patch() {
        let names = ["a.sksl", "fx/b c.sksl", "é.sksl", "q\"\\.sksl", "t\t\u{1b}.sksl", "z.sksl"];
        for (program, arguments) in [("git", &["apply", "d"][..]), ("patch", &["--binary", "-p1", "-id"])] {
            let folder = Folder::with(&[]);
            names.iter().zip(savings(OLD)).for_each(|(name, text)| folder.write(name, text));
            folder.write("d", Run::of(folder.command("upgrade").args(names)).prints(0).0);
            Run::of(folder.tool(program).args(arguments).env("GIT_DIR", "none")).prints(0);
            for (name, text) in names.iter().zip(savings(UPGRADED)) {
                assert_eq!(folder.read(name), text.as_bytes(), "{program} {name}");
            }
        }
    }

    /// `script`, from util-linux, lends the terminal.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_terminal_gets_our_colours_and_none_of_the_sources_controls() {
        let folder = Folder::with(&[("a.sksl", &OLD.replace("red", "\u{1b}]0;title\u{7}\u{9b}\u{202e}"))]);
        for (flags, is_coloured) in [("", true), ("--color never", false), ("-o -", false)] {
            let mut script = folder.tool("script");
            script.args(["-qec", &format!("skslc upgrade a.sksl {flags}"), "transcript"]);
            let (screen, _) = Run::of(script.envs([("SHELL", "/bin/sh"), ("TERM", "xterm")])).prints(0);
            assert!(screen.contains("// ?]0;title???"), "{screen:?}");
            assert_eq!(screen.contains('\x1b'), is_coloured, "{screen:?}");
        }
    }
}
