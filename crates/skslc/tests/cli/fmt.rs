//! `skslc fmt`. The style itself is tested in `sksl-ide`.

use crate::support::{Folder, GOOD};

const MESSY: &str = "uniform half4 tint;\nhalf4 main(float2 p){return tint*half(p.x);}";

#[test]
fn it_rewrites_the_shaders_of_a_folder() {
    let kept = [("fx/.gitignore", "old/"), ("fx/old/b.sksl", MESSY), ("fx/App.kt", MESSY)];
    let folder = Folder::with(&[&kept[..], &[("fx/a.sksl", MESSY), ("c.txt", MESSY)]].concat());
    assert_eq!(folder.run("fmt fx c.txt").succeeds(), b"");
    assert_eq!([folder.read("fx/a.sksl"), folder.read("c.txt")], [GOOD.as_bytes(); 2]);
    kept.iter().for_each(|(name, text)| assert_eq!(folder.read(name), text.as_bytes()));
    assert_eq!(folder.pipe(MESSY, "fmt -").succeeds(), GOOD.as_bytes());
    folder.run("fmt fx/App.kt").fails(2, "string literals are not formatted");
}

#[test]
fn check_prints_a_diff_and_changes_nothing() {
    let folder = Folder::with(&[("a.sksl", MESSY), ("b.sksl", GOOD)]);
    let (diff, messages) = folder.run("fmt --check a.sksl b.sksl").prints(1);
    assert!(diff.contains("+++ b/a.sksl\n") && diff.contains("\n+    return tint * half(p.x);\n"), "{diff}");
    assert_eq!(messages, "error: `a.sksl` is not formatted\n");
    assert_eq!(folder.read("a.sksl"), MESSY.as_bytes());
    assert_eq!(folder.run("fmt --check b.sksl").succeeds(), b"");
}

#[test]
fn it_keeps_the_encoding_and_the_line_endings() {
    let saved = |text: &str| {
        let text = format!("\u{feff}// 色\n{text}").replace('\n', "\r\n");
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    };
    let folder = Folder::with(&[]);
    for (old, new) in saved(MESSY).into_iter().zip(saved(GOOD)) {
        folder.write("a.sksl", old);
        folder.run("fmt a.sksl").succeeds();
        assert_eq!(folder.read("a.sksl"), new);
    }
}

#[test]
fn a_file_that_cannot_be_read_whole_is_reported_and_left() {
    let (broken, latin) = (MESSY.replace(");", ")"), [b"// caf\xe9\n", MESSY.as_bytes()].concat());
    let folder = Folder::with(&[("a.sksl", &broken), ("c.sksl", MESSY)]);
    folder.write("b.sksl", &latin);
    folder.run("fmt a.sksl c.sksl").shows(1, "a.sksl:2:");
    folder.run("fmt b.sksl").fails(2, "line 1 is not valid UTF-8");
    assert_eq!(
        ["a.sksl", "b.sksl", "c.sksl"].map(|name| folder.read(name)),
        [broken.into_bytes(), latin, GOOD.into()]
    );
}
