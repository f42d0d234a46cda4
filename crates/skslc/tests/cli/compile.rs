//! Where modules go, and the options that shape them.

use sksl::{OptLevel, Options, TargetEnv};

use crate::support::{BAD, Folder, GOOD, module};

#[test]
fn writes_the_named_output_and_nothing_else() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("out.bin", "older")]);
    assert!(folder.run("a.sksl -o out.bin").succeeds().is_empty());
    assert_eq!(folder.read("out.bin"), module(GOOD));
    assert_eq!(folder.list("."), ["a.sksl", "out.bin"]);
}

#[test]
fn default_names_drop_only_sksl_and_agsl() {
    for (input, output) in [
        ("a.sksl", "a.spv"),
        ("a.b.agsl", "a.b.spv"),
        ("a.rts", "a.rts.spv"),
        ("a", "a.spv"),
        ("in/a.sksl", "a.spv"),
    ] {
        let folder = Folder::with(&[(input, GOOD)]);
        folder.run(input).succeeds();
        assert_eq!(folder.read(output), module(GOOD), "{input}");
    }
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    assert_eq!(folder.run("a.sksl -o -").succeeds(), module(GOOD));
    assert_eq!(folder.pipe(GOOD, "-").succeeds(), module(GOOD));
    folder.pipe(GOOD, "- -o piped.spv").succeeds();
    assert_eq!(folder.read("piped.spv"), module(GOOD));
    folder.pipe(BAD, "- --message-format short").fails(1, "<stdin>:2:12: ");
}

#[test]
fn out_dir_is_created_and_gets_every_good_shader() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("b.sksl", BAD), ("in/c.rts", GOOD)]);
    folder.run("a.sksl b.sksl in/c.rts --out-dir out/deep --message-format short").fails(1, "b.sksl:");
    assert_eq!(folder.list("out/deep"), ["a.spv", "c.rts.spv"]);
    assert_eq!(folder.read("out/deep/c.rts.spv"), module(GOOD));
}

#[test]
fn every_run_gives_the_same_bytes() {
    let source = include_str!("busy.frag");
    let names: Vec<_> = (0..8).map(|index| format!("{index}.frag")).collect();
    let folder = Folder::with(&names.iter().map(|name| (&**name, source)).collect::<Vec<_>>());
    folder.run(&format!("{} --out-dir out", names.join(" "))).succeeds();
    for name in names {
        assert_eq!(folder.read(&format!("out/{name}.spv")), module(source));
        assert_eq!(folder.run(&format!("{name} -o -")).succeeds(), module(source));
    }
}

#[test]
fn each_flag_sets_its_option() {
    let (source, base) = (include_str!("busy.frag"), || Options::new().file_name("a.frag"));
    let folder = Folder::with(&[("a.frag", source)]);
    assert_eq!(folder.run("a.frag -O1 -o -").succeeds(), module(source));
    for (flag, options) in [
        ("-O0", base().opt_level(OptLevel::O0)),
        ("-g", base().debug_info(true)),
        ("--strip", base().strip(true)),
        ("--rt-flip", base().rt_flip(true)),
        ("--high-precision", base().high_precision(true)),
        ("--target-env=vulkan1.2", base().target_env(TargetEnv::Vulkan1_2)),
    ] {
        let bytes = folder.run(&format!("a.frag {flag} -o -")).succeeds();
        assert_eq!(bytes, sksl::compile(source, &options).unwrap().to_bytes(), "{flag}");
        assert_ne!(bytes, module(source), "{flag} changes nothing");
    }
}

#[test]
fn help_and_version_go_to_standard_output() {
    let folder = Folder::with(&[]);
    assert!(String::from_utf8(folder.run("--help").succeeds()).unwrap().contains("Usage:"));
    assert_eq!(
        folder.run("--version").succeeds(),
        format!("skslc {}\n", env!("CARGO_PKG_VERSION")).as_bytes()
    );
}
