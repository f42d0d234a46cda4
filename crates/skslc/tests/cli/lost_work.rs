//! No command destroys a file that the run has read, or one that is named like a source.

use std::fs::File;

use crate::support::{Folder, GOOD, OLD, Run};

const USER: &str = "#include \"grey.spv\"\nhalf4 main(float2 p) { return grey(0.5); }\n";
const GREY: &str = "half4 grey(half x) { return x.xxx1; }\n";

/// Runs each command in a fresh folder of `files`, and asserts a refusal that leaves the folder as it was.
#[track_caller]
fn assert_refused(files: &[(&str, &str)], commands: &[&str], status: i32, text: &str) {
    for arguments in commands {
        let folder = Folder::with(files);
        let names = folder.list(".");
        let (stdout, stderr) = folder.run(arguments).prints(status);
        assert!(stdout.contains(text) || stderr.contains(text), "{arguments}: {stdout}{stderr}");
        assert_eq!(folder.list("."), names, "{arguments}");
        for (name, contents) in files {
            assert_eq!(folder.read(name), contents.as_bytes(), "{arguments}: {name}");
        }
    }
}

#[test]
fn two_paths_with_one_suffix_are_not_an_input_and_an_output() {
    for suffix in ["glsl", "metal", "hlsl", "wgsl", "spv", "spirv", "spvasm", "asm.frag"] {
        let (first, second) = (format!("a.{suffix}"), format!("b.{}", suffix.to_uppercase()));
        let list = format!("{first}\n{second}\n");
        let files = [(&*first, GOOD), (&*second, GOOD), ("all.worklist", &*list)];
        assert_refused(&files, &[&format!("{first} {second}"), "all.worklist"], 4, "--out-dir");
    }
    let folder = Folder::with(&[("x.frag", "void main() {}"), ("toy.glsl", "void main() {}")]);
    folder.run("x.frag x.asm.frag").succeeds();
    folder.run("toy.glsl toy.spv").succeeds();
    assert_eq!(folder.list("."), ["toy.glsl", "toy.spv", "x.asm.frag", "x.frag"]);
}

#[test]
fn a_worklist_writes_no_input_of_any_of_its_commands() {
    let writes = "a.sksl\ntoy.glsl\n";
    let reads = "toy.glsl\ntoy.spv\n";
    for list in [format!("{writes}\n{reads}"), format!("{reads}\n{writes}")] {
        let source = "void main() {}";
        let folder = Folder::with(&[("a.sksl", source), ("toy.glsl", source), ("all.worklist", &list)]);
        assert!(folder.run("all.worklist").prints(2).0.contains("overwrite the input `toy.glsl`"));
        assert_eq!(folder.read("toy.glsl"), source.as_bytes());
        assert!(folder.path("toy.spv").exists());
    }
}

#[test]
fn no_command_writes_a_prelude_or_an_include() {
    let files = [
        ("a.sksl", USER),
        ("grey.spv", GREY),
        ("kit", "const int N = 1;"),
        ("skslc.toml", "prelude = 'kit'"),
    ];
    let commands = [
        "upgrade a.sksl -I . -o grey.spv",
        "upgrade a.sksl -I . -o kit",
        "upgrade a.sksl -I . --prelude grey.spv -o kit",
        "reflect a.sksl -I . -o grey.spv",
        "render a.sksl -I . -o kit",
        "a.sksl -I . --depfile kit",
    ];
    assert_refused(&files, &commands, 2, "would overwrite the input");
}

#[test]
fn one_shader_of_a_batch_does_not_replace_what_another_includes() {
    let files = [("a.sksl", USER), ("grey.spv", GREY), ("grey.sksl", GOOD)];
    let commands = ["grey.sksl a.sksl -I . --out-dir .", "a.sksl grey.sksl -I . --out-dir ."];
    assert_refused(&files, &commands, 2, "overwrite the input `grey.spv`");
}

#[test]
fn an_output_is_not_named_like_source_code() {
    for name in
        ["Lens.kts", "Lens.JAVA", "lens.tsx", "lens.js", "lens.py", "lens.rs", "lens.cpp", "lens.dart"]
    {
        let forms =
            ["lens.agsl -o", "lens.agsl --emit spv -o", "lens.agsl --minify -o", "lens.agsl --depfile"];
        let verbs = ["reflect lens.agsl -o", "render lens.agsl -o", "upgrade lens.agsl -o"];
        for start in forms.into_iter().chain(verbs) {
            let suffix = name.split_once('.').unwrap().1.to_lowercase();
            let files = [("lens.agsl", GOOD), (name, "code")];
            assert_refused(&files, &[&format!("{start} {name}")], 2, &format!("`.{suffix}`"));
        }
    }
    let files = [("a.sksl", GOOD), ("b.sksl", GOOD)];
    let commands = ["a.sksl --emit sksl -o New.kt", "reflect a.sksl -o b.sksl", "a.sksl --depfile b.sksl"];
    assert_refused(&files, &commands, 2, "suffix of source code");
    Folder::with(&files).run("a.sksl --emit metal -o a.h").succeeds();
}

#[test]
fn another_shading_language_is_not_ported() {
    for name in ["e.metal", "e.hlsl", "e.wgsl", "e.cu"] {
        assert_refused(
            &[(name, "float a = 0.25f;")],
            &[&format!("upgrade --in-place {name}")],
            2,
            "another language",
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_source_code_is_source_code() {
    let folder = Folder::with(&[("lens.agsl", GOOD), ("Lens.kt", "code")]);
    std::os::unix::fs::symlink("Lens.kt", folder.path("lens.spv")).unwrap();
    folder.run("lens.agsl").fails(2, "it is a link to the source");
    folder.run("lens.agsl -o lens.spv").fails(2, "it is a link to the source");
    assert_eq!(folder.read("Lens.kt"), b"code");
}

#[cfg(unix)]
#[test]
fn an_input_is_known_by_a_hard_link() {
    let folder = Folder::with(&[("a.sksl", OLD), ("b.sksl", GOOD)]);
    std::fs::hard_link(folder.path("a.sksl"), folder.path("a.txt")).unwrap();
    std::fs::hard_link(folder.path("b.sksl"), folder.path("b.spv")).unwrap();
    folder.run("upgrade a.sksl -o a.txt").fails(2, "overwrite the input `a.sksl`");
    folder.run("b.sksl").fails(2, "overwrite the input `b.sksl`");
}

#[cfg(target_os = "linux")]
#[test]
fn the_file_behind_standard_input_is_an_input() {
    let folder = Folder::with(&[("a", GOOD)]);
    for arguments in ["- -o a", "reflect - -o a", "upgrade - -o a"] {
        let input = File::open(folder.path("a")).unwrap();
        Run::of(folder.command(arguments).stdin(input)).fails(2, "overwrite the input");
        assert_eq!(folder.read("a"), GOOD.as_bytes());
    }
}

/// The prelude is a pipe, which holds the run between its read of the shader and its write.
#[cfg(unix)]
#[test]
fn an_edit_that_is_saved_during_a_rewrite_is_kept() {
    let edited = OLD.replace("red", "RED");
    for saves_by_renaming in [false, true] {
        let folder = Folder::with(&[("a.sksl", OLD)]);
        Run::of(folder.tool("mkfifo").arg("gate")).succeeds();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let _gate = File::options().write(true).open(folder.path("gate")).unwrap();
                folder.write(if saves_by_renaming { "new" } else { "a.sksl" }, &edited);
                if saves_by_renaming {
                    std::fs::rename(folder.path("new"), folder.path("a.sksl")).unwrap();
                }
            });
            folder.run("upgrade a.sksl --in-place --prelude gate").fails(3, "has changed since it was read");
        });
        assert_eq!(folder.read("a.sksl"), edited.as_bytes());
        assert_eq!(folder.list("."), ["a.sksl", "gate"]);
    }
}

#[test]
fn a_file_that_is_named_twice_is_not_taken_for_edited() {
    let folder = Folder::with(&[("a.sksl", "int  x;\n")]);
    folder.run("fmt . a.sksl ./a.sksl").succeeds();
    assert_eq!(folder.read("a.sksl"), b"int x;\n");
}
