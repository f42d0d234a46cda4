//! Help, and what is said about a command line that is wrong.

use serde_json::Value;

use crate::support::{Folder, GOOD};

const COMMANDS: [&str; 5] = ["", "check", "upgrade", "explain", "completions"];

fn help(command: &str) -> String {
    String::from_utf8(Folder::with(&[]).run(&format!("{command} --help")).succeeds()).unwrap()
}

#[test]
fn help_names_every_command_and_fits_a_terminal() {
    let whole = help("");
    for command in COMMANDS {
        let own = help(command);
        assert!([&whole, &own].iter().all(|text| text.contains(&format!("  skslc {command}"))), "{own}");
        assert!(own.lines().all(|line| line.len() <= 80), "{own}");
    }
}

#[test]
fn a_commands_help_lists_only_its_own_options() {
    for (command, listed, absent) in
        [("upgrade", "--in-place", "--emit"), ("check", "-Werror", "-o OUT"), ("explain", "--help", "--kind")]
    {
        assert!(help(command).contains(listed) && !help(command).contains(absent), "{command}");
    }
}

#[test]
fn the_manual_has_every_option_of_the_help() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/command-line.md"));
    let (manual, help) = (manual.unwrap(), COMMANDS.map(help).concat());
    let options: Vec<_> = help.lines().filter(|line| line.starts_with("  -")).collect();
    assert!(options.len() > 20);
    for option in options.iter().filter_map(|line| line.split([' ', ',']).nth(2)) {
        assert!(manual.contains(&format!("`{option}")), "{option}");
    }
}

#[test]
fn every_offered_word_is_taken() {
    let folder = Folder::with(&[]);
    for option in ["--kind", "--target-env", "--message-format", "--color", "--allow"] {
        let message = folder.run(&format!("check a.sksl {option} ?")).exits(2);
        let words = message.split("one of ").nth(1).and_then(|rest| rest.split(';').next()).unwrap();
        for word in words.split(", ") {
            let (_, message) = folder.run(&format!("check a.sksl {option} {word}")).prints(2);
            assert!(message.lines().count() == 1 && message.contains("cannot read `a.sksl`"), "{message}");
        }
    }
}

#[test]
fn a_slip_gets_a_suggestion() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    for (arguments, meant) in [
        ("a.sksl --outdir x", "--out-dir"),
        ("a.sksl --colour never", "--color"),
        ("a.sksl --target vulkan1.1", "--target-env"),
        ("a.sksl --output x", "-o"),
        ("upgrade a.sksl --inplace", "--in-place"),
        ("chekc a.sksl", "check"),
        ("upgarde a.sksl --in-place", "upgrade"),
        ("completion bash", "completions"),
    ] {
        folder.run(arguments).fails(2, &format!("did you mean `{meant}`?"));
    }
    folder.run("check a.sksl --xyzzy").fails(2, "unknown option `--xyzzy`; see `skslc check --help`");
}

#[test]
fn a_file_may_be_named_nearly_like_a_command() {
    Folder::with(&[("checks", GOOD), ("check", GOOD)]).run("checks ./check --out-dir out").succeeds();
}

#[test]
fn a_command_refuses_the_options_of_others() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("b.sksl", GOOD), ("a.worklist", "")]);
    for (arguments, text) in [
        ("upgrade a.sksl --emit spv", "`upgrade` does not take `--emit`"),
        ("-O0 upgrade a.sksl", "`upgrade` does not take `-O`"),
        ("explain E0201 -Werror", "`explain` does not take `-Werror`"),
        ("a.sksl --in-place", "which is for `skslc upgrade`"),
        ("a.sksl -o a.spv --nosettings", "only Skia's form"),
        ("a.sksl b.sksl --kind shader", "`--out-dir DIR`"),
        ("a.sksl a.spirv -O0", "`-o`"),
        ("a.worklist --settings", "`--out-dir DIR`"),
        ("a.sksl --strip=yes", "`--strip` takes no value"),
    ] {
        folder.run(arguments).fails(2, text);
    }
    assert_eq!(folder.list("."), ["a.sksl", "a.worklist", "b.sksl"]);
}

#[test]
fn check_takes_the_flags_of_a_compile() {
    let flags = "-O0 -O -g --strip --target-env vulkan1.2 --rt-flip --high-precision";
    Folder::with(&[("a.sksl", GOOD)]).run(&format!("--color never check a.sksl {flags}")).succeeds();
}

#[test]
fn mistakes_are_json_wherever_the_format_is_named() {
    for arguments in [
        "--message-format json --frobnicate",
        "a.sksl --frobnicate --message-format json",
        "a.sksl --strip=1 --kind pixel --message-format=json",
        "check --message-format json",
        "explain E9999 --message-format json",
    ] {
        let error: Value = serde_json::from_str(&Folder::with(&[]).run(arguments).exits(2)).unwrap();
        assert_eq!(error["severity"], "error", "{arguments}");
    }
}
