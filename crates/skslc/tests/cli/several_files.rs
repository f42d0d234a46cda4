//! `-I`, `--prelude`, `-D`, `skslc.toml`, `--depfile`, and SkSL as an output.

use crate::support::Folder;

const SHADER: &str = "#include \"grey.sksl\"\nconst half LEVEL = \
    0.5;\nhalf4 main(float2 p) { return grey(LEVEL); }\n";
const GREY: &str = "half4 grey(half x) { return x.xxx1; }\n";

fn text(folder: &Folder, arguments: &str) -> String {
    String::from_utf8(folder.run(&format!("{arguments} --emit sksl -o -")).succeeds()).unwrap()
}

#[test]
fn an_include_needs_a_folder_and_is_found_beside_its_file_first() {
    let folder = Folder::with(&[("fx/a.sksl", SHADER), ("lib/grey.sksl", GREY)]);
    folder.run("fx/a.sksl").shows(1, "-I DIR");
    folder.run("fx/a.sksl -I other").shows(1, "no such file in `fx` or `other`");
    assert!(text(&folder, "fx/a.sksl -I lib").starts_with(GREY));
    folder.write("fx/grey.sksl", GREY.replace("xxx1", "xxxx"));
    assert!(text(&folder, "fx/a.sksl -Ilib").contains("xxxx"));
}

#[test]
fn one_file_is_known_by_any_path_and_in_any_encoding() {
    let folder = Folder::with(&[("a.sksl", &format!("#include \"lib/../lib/grey.sksl\"\n{SHADER}"))]);
    folder.write(
        "lib/grey.sksl",
        Vec::from_iter(format!("\u{feff}{GREY}").encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(text(&folder, "a.sksl -I ./lib").matches(GREY).count(), 1);
    folder.write("lib/grey.sksl", "#include \"../a.sksl\"\n");
    folder.run("./a.sksl -I lib").shows(1, "the cycle is ./a.sksl -> lib/grey.sksl -> ./a.sksl");
}

/// Every key of the first format of `skslc.toml`. Later releases must read this text alike.
const FIRST_FORMAT: &str = "include-dirs = [\"lib\"]\nprelude = \"kit.sksl\"\n\n\
    [defines]\nLEVEL = 0.25\nCOUNT = 0x10\nFAST = true\nTINT = \"half3(1)\"\n\n\
    [lints]\nunused-variable = \"deny\"\nwarnings = \"allow\"\n";

fn project() -> Folder {
    Folder::with(&[
        ("skslc.toml", FIRST_FORMAT),
        ("kit.sksl", "uniform float time;\n"),
        ("lib/grey.sksl", GREY),
        ("fx/deep/a.sksl", SHADER),
    ])
}

#[test]
fn the_first_format_of_the_settings_is_read_whole() {
    let folder = project();
    let constants = "const int COUNT = 1; const bool FAST = false; const half3 TINT = half3(0);\n";
    folder.write("fx/deep/a.sksl", format!("{constants}{SHADER}"));
    let found = folder.run("check fx/deep/a.sksl --message-format short").exits(1);
    assert_eq!(found.matches("error[unused-variable]").count(), 3, "{found}");
    let expected = "uniform float time;\nconst int COUNT = 16; const \
        bool FAST = true; const half3 TINT = half3(1);\n";
    let all = text(&folder, "fx/deep/a.sksl --allow unused-variable");
    assert!(all.starts_with(&format!("{expected}{GREY}")) && all.contains("LEVEL = 0.25;"), "{all}");
    assert_eq!(text(&folder, "fx/deep/a.sksl --allow warnings"), all);
}

#[test]
fn flags_override_the_nearest_settings() {
    let folder = project();
    folder.write("other.sksl", "uniform float other;\n");
    let all = text(&folder, "fx/deep/a.sksl -D LEVEL=0.75 --prelude other.sksl");
    assert!(all.starts_with("uniform float other;\nhalf4 grey") && all.contains("LEVEL = 0.75;"), "{all}");
    let from_inside =
        folder.command("a.sksl --emit sksl -o -").current_dir(folder.path("fx/deep")).output().unwrap();
    assert_eq!(String::from_utf8(from_inside.stdout).unwrap(), text(&folder, "fx/deep/a.sksl"));
    folder.run("fx/deep/a.sksl -D COUNT=1").shows(1, "there is no global constant `COUNT`");
    folder.run("fx/deep/a.sksl -D LEVEL").fails(2, "NAME=VALUE");
    folder.run("fx/deep/a.sksl --prelude gone").fails(2, "cannot read the prelude `gone`");
    folder.write("fx/skslc.toml", "");
    folder.run("fx/deep/a.sksl").shows(1, "`#include` is not turned on");
}

#[test]
fn a_mistake_in_the_settings_is_told_once_with_its_place() {
    let folder = project();
    folder.write("fx/b.sksl", SHADER);
    for (settings, expected) in [
        (
            "\u{feff}# é\r\ninclude_dirs = []\r\n",
            "skslc.toml:2:1: error[E0903]: unknown key `include_dirs`\n",
        ),
        ("[lints]\nnarowing = 'deny'", "skslc.toml:2:1: error[E0903]: unknown lint `narowing`\n"),
        ("prelude = [1]", "skslc.toml:1:12: error[E0903]: this value does not fit its key\n"),
        ("prelude = 'gone'", "skslc.toml:1:11: error[E0903]: cannot read the prelude `gone`\n"),
        ("prelude = ", "skslc.toml:1:11: error[E0903]: this is not valid TOML\n"),
    ] {
        folder.write("skslc.toml", settings);
        let summary = "note: checked 0 shaders (0 embedded) in 0 files, 0 skipped: 1 error, 0 warnings\n";
        assert_eq!(folder.run("check fx --message-format short").exits(1), format!("{expected}{summary}"));
    }
}

#[test]
fn a_header_in_a_folder_is_checked_where_it_is_included() {
    let folder = project();
    folder.write(
        "lib/grey.sksl",
        "uniform shader image;\nhalf4 grey(half x) \
         { return x * image.eval(float2(time)); }",
    );
    folder.run("check .").fails(0, "0 errors, 0 warnings");
    folder.write("lib/spare.sksl", "int x = lost;");
    folder.run("check .").shows(1, "spare.sksl:1:9");
}

#[test]
fn a_depfile_lists_every_file_that_was_read() {
    let folder = project();
    folder.write("fx/deep/a.sksl", format!("#include \"a b#$.sksl\"\n{SHADER}"));
    folder.write("lib/a b#$.sksl", "");
    folder.run("fx/deep/a.sksl --out-dir out --depfile a.d").succeeds();
    let expected = "out/a.spv: fx/deep/a.sksl skslc.toml kit.sksl lib/a\\ b\\#$$.sksl lib/grey.sksl\n\
        kit.sksl:\nlib/a\\ b\\#$$.sksl:\nlib/grey.sksl:\nskslc.toml:\n";
    assert_eq!(String::from_utf8(folder.read("a.d")).unwrap(), expected);
    folder.write("lib/grey.sksl", "broken");
    folder.run("fx/deep/a.sksl --depfile a.d").exits(1);
    assert_eq!(folder.read("a.d"), expected.as_bytes());
    folder.run("fx/deep/a.sksl -o - --depfile a.d").fails(2, "`--depfile` needs");
}

#[test]
fn no_file_that_was_read_is_written() {
    let folder = project();
    for target in [
        "-o lib/grey.sksl",
        "-o kit.sksl",
        "-o fx/deep/a.sksl",
        "--depfile lib/grey.sksl",
        "--emit sksl -o skslc.toml",
    ] {
        folder.run(&format!("fx/deep/a.sksl {target}")).fails(2, "would overwrite");
    }
    assert_eq!(folder.read("lib/grey.sksl"), GREY.as_bytes());
}

#[test]
fn upgrade_changes_only_its_own_file() {
    let folder = project();
    folder.write("lib/grey.sksl", GREY.replace("x.xxx1", "half4(1.0f)"));
    folder.write("fx/deep/a.sksl", SHADER.replace("(LEVEL)", "(LEVEL * 2.0f)"));
    folder.run("upgrade fx/deep/a.sksl --in-place").shows(1, "grey.sksl:1");
    assert_eq!(folder.read("fx/deep/a.sksl"), SHADER.replace("(LEVEL)", "(LEVEL * 2.0)").as_bytes());
}

#[test]
fn minifying_goes_with_sksl() {
    let folder = project();
    folder.run("fx/deep/a.sksl --minify -o small.agsl").succeeds();
    let expected = "uniform float time;half4 b(half a){return a.xxx1;}const \
        half a=.25;half4 main(float2 c){return b(a);}\n";
    assert_eq!(String::from_utf8(folder.read("small.agsl")).unwrap(), expected);
    folder.run("fx/deep/a.sksl --minify -o a.spv").fails(2, "--emit sksl");
}
