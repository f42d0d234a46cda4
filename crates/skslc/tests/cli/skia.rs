//! Skia's forms: `skslc IN OUT` and worklists.

use sksl::{Kind, Lint, OptLevel, Options};

use crate::support::{Folder, GOOD, NARROWING};

/// Every setting changes its module.
const BUSY: &str = "sampler2D image;
half4 shade(float2 p) { half4 color = sample(image, p); return color * color; }
void main() { sk_FragColor = shade(sk_FragCoord.xy); }
";
const BROKEN: &str = "void main() { sk_FragColor = tint; }\n";

fn skia() -> Options {
    Options::new().kind(Kind::Fragment).rt_flip(true).rt_flip_offset(16384)
}

fn module(source: &str, options: Options) -> Vec<u8> {
    sksl::compile(source, &options).unwrap().to_bytes()
}

/// Asserts a status and a silent standard error, and returns the messages.
#[track_caller]
fn run(folder: &Folder, arguments: &str, status: i32) -> String {
    let output = folder.command(arguments).output().unwrap();
    let [messages, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!((output.status.code(), &*stderr), (Some(status), ""), "{arguments}\n{messages}");
    messages
}

#[track_caller]
fn assert_lines(messages: &str, expected: &[&str]) {
    assert_eq!(messages.lines().count(), expected.len(), "{messages}");
    messages
        .lines()
        .zip(expected)
        .for_each(|(line, text)| assert!(line.contains(text), "{text}: {messages}"));
}

#[test]
fn the_suffix_chooses_binary_or_text() {
    let folder = Folder::with(&[("a.sksl", BUSY)]);
    let output = sksl::compile(BUSY, &skia()).unwrap();
    for name in ["a.spirv", "a.spv", "a.asm.frag", "a.asm.vert", "a.asm.comp", "a.spvasm"] {
        assert_eq!(run(&folder, &format!("a.sksl {name}"), 0), "");
        let expected =
            if name.contains("asm") { output.disassemble().into_bytes() } else { output.to_bytes() };
        assert_eq!(folder.read(name), expected, "{name}");
    }
}

#[test]
fn only_sksl_is_always_a_fragment_program() {
    let (vertex, filter) = ("void main() { sk_Position = float4(1); }", "half4 main(half4 c) { return c; }");
    let folder = Folder::with(&[("a.vert", vertex), ("a.rts", GOOD), ("a.sksl", filter)]);
    for (name, source, kind) in [("a.vert", vertex, Kind::Vertex), ("a.rts", GOOD, Kind::Shader)] {
        run(&folder, &format!("{name} a.spirv"), 0);
        assert_eq!(folder.read("a.spirv"), module(source, skia().kind(kind)));
    }
    assert!(run(&folder, "a.sksl a.spirv", 1).contains("this one has the kind `color-filter`"));
}

#[test]
fn other_suffixes_write_nothing() {
    let folder = Folder::with(&[("a.sksl", BROKEN), ("b.sksl", BUSY)]);
    for name in ["a.skrp", "a.stage", "a.frag", "spv"] {
        assert_lines(&run(&folder, &format!("a.sksl {name}"), 4), &[".spirv, .spv, .asm.frag"]);
    }
    assert_lines(&run(&folder, "a.sksl b.sksl", 4), &["--out-dir"]);
    assert_eq!(folder.list("."), ["a.sksl", "b.sksl"]);
    assert_eq!(folder.read("b.sksl"), BUSY.as_bytes());
}

#[test]
fn trouble_with_files_has_its_status_and_loses_nothing() {
    let folder = Folder::with(&[("a.asm.frag", BUSY), ("old.spirv", "old")]);
    assert_lines(&run(&folder, "a.asm.frag ./a.asm.frag", 2), &["would overwrite the input"]);
    assert_lines(&run(&folder, "missing.sksl old.spirv", 2), &["cannot read `missing.sksl`"]);
    assert_lines(&run(&folder, "a.asm.frag missing/a.spirv", 3), &["cannot write `missing/a.spirv`"]);
    assert_eq!(folder.read("a.asm.frag"), BUSY.as_bytes());
    assert_eq!(folder.read("old.spirv"), b"old");
}

#[test]
fn a_failure_writes_its_errors_but_no_warning() {
    let warned = "/*#pragma settings Odd*/ layout(binding=1) sampler2D a; layout(binding=1) sampler2D b;\n";
    let folder = Folder::with(&[("a.sksl", &format!("{warned}{NARROWING}")), ("a.spirv", "old")]);
    let messages = run(&folder, "a.sksl a.spirv", 1);
    let file = String::from_utf8(folder.read("a.spirv")).unwrap();
    let errors = file.strip_prefix("### Compilation failed:\n\n").unwrap();
    assert!(errors.starts_with("error[narrowing]") && !errors.contains("warning"), "{errors}");
    assert!(messages.contains(errors) && messages.contains("AllowNarrowingConversions"), "{messages}");
}

#[test]
fn only_the_lints_about_quirks_are_shown() {
    let source = "layout(binding=1) sampler2D a; layout(binding=1) sampler2D b; void main() { half unused; }";
    let folder = Folder::with(&[("a.sksl", source)]);
    let messages = run(&folder, "a.sksl a.spirv", 0);
    assert!(messages.starts_with("warning[shared-binding]"), "{messages}");
    assert_eq!(messages.matches("warning[").count(), 1, "{messages}");
    assert_eq!(folder.read("a.spirv"), module(source, skia()));
}

#[test]
fn each_setting_takes_effect_unless_settings_are_off() {
    let folder = Folder::with(&[]);
    for (words, options) in [
        ("ForceHighPrecision", skia().high_precision(true)),
        ("NoInline", skia().inline(false)),
        ("NoOptimize", skia().opt_level(OptLevel::O0)),
        ("NoRTFlip", skia().rt_flip(false)),
        ("Sharpen", skia().sharpen(true)),
        ("\tSharpen\r\n NoInline ", skia().sharpen(true).inline(false)),
    ] {
        folder.write("a.sksl", format!("{BUSY}/*#pragma settings {words}*/ /*#pragma settings NoOptimize*/"));
        assert_eq!(
            run(&folder, "a.sksl on.spv --settings", 0) + &run(&folder, "a.sksl off.spv --nosettings", 0),
            ""
        );
        assert_eq!(folder.read("on.spv"), module(BUSY, options), "{words}");
        assert_eq!(folder.read("off.spv"), module(BUSY, skia()), "{words}");
        assert_ne!(folder.read("on.spv"), folder.read("off.spv"), "{words}");
    }
    folder.write("a.sksl", format!("/*#pragma settings AllowNarrowingConversions*/ {NARROWING}"));
    assert_eq!(run(&folder, "a.sksl a.spv", 0), "");
    assert_eq!(folder.read("a.spv"), module(NARROWING, skia().allow(Lint::NARROWING)));
    run(&folder, "a.sksl a.spv --nosettings", 1);
}

#[test]
fn each_other_word_gets_a_warning() {
    let folder =
        Folder::with(&[("a.sksl", &format!("\n/*#pragma settings Default Sharpen \x1b[2J*/{BUSY}"))]);
    let expected = ["warning: a.sksl:2: the setting `Default` is ignored", "`?[2J`"];
    assert_lines(&run(&folder, "a.sksl a.spv", 0), &expected);
    assert_eq!(folder.read("a.spv"), module(BUSY, skia().sharpen(true)));
}

#[test]
fn rt_flip_says_when_it_cannot_have_its_place() {
    let folder = Folder::with(&[
        ("bound.sksl", &format!("layout(binding=0) {BUSY}")),
        ("large.sksl", &format!("uniform float4 table[1025]; {BUSY}")),
    ]);
    assert_lines(&run(&folder, "bound.sksl a.spv", 0), &["`u_skRTFlip` has binding 1"]);
    assert!(run(&folder, "large.sksl a.spv", 1).contains("`u_skRTFlip` cannot be at offset 16384"));
}

#[test]
fn a_worklist_means_the_same_however_it_is_saved() {
    let plain = "мой шейдер.sksl\nout 1.spirv\n\n--nosettings\nмой шейдер.sksl\nout 2.spirv\n";
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    for bytes in [
        plain.as_bytes().to_vec(),
        plain.trim_end().as_bytes().to_vec(),
        format!("\n\n{}\n\n", plain.replace('\n', " \t\n")).into_bytes(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let folder = Folder::with(&[("мой шейдер.sksl", &format!("/*#pragma settings NoRTFlip*/{BUSY}"))]);
        folder.write("all.worklist", bytes);
        assert_eq!(run(&folder, "all.worklist", 0), "");
        assert_eq!(folder.read("out 1.spirv"), module(BUSY, skia().rt_flip(false)));
        assert_eq!(folder.read("out 2.spirv"), module(BUSY, skia()));
    }
}

#[test]
fn every_command_runs_in_order_and_the_highest_status_wins() {
    let folder = Folder::with(&[("a.sksl", BUSY), ("bad.sksl", BROKEN), ("empty.worklist", "")]);
    folder.write(
        "all.worklist",
        b"a.sksl a.spv\n\na.sksl\na.skrp\n\na.sksl\nb.spv\n--fast\n\na.sksl\nc.spv\n--settings\n--nosettings\n\n\
          a.sksl\ncaf\xe9.spv\n\nbad.sksl\nbad.spv\n\na.sksl\nlast.spv\n",
    );
    let messages = run(&folder, "all.worklist", 4);
    let headlines: Vec<_> = messages.lines().filter(|line| line.starts_with("error")).collect();
    let expected = [
        "all.worklist:1: a command has two paths, not 1",
        "`a.skrp`",
        "all.worklist:6: a worklist takes",
        "exclude each other",
        "not UTF-8",
        "E0201",
    ];
    assert_lines(&headlines.join("\n"), &expected);
    assert_eq!(
        folder.list("."),
        ["a.sksl", "all.worklist", "bad.sksl", "bad.spv", "empty.worklist", "last.spv"]
    );
    assert_eq!(folder.read("last.spv"), module(BUSY, skia()));
    assert_eq!(run(&folder, "empty.worklist", 0), "");
    assert_lines(&run(&folder, "missing.worklist", 2), &["cannot read `missing.worklist`"]);
}
