//! A shader means the same however an editor saved it.

use crate::support::{BAD, Folder, GOOD, module};

fn encodings(source: &str) -> [(&'static str, Vec<u8>); 5] {
    let text = format!("// café\n{source}");
    let marked = format!("\u{feff}{text}");
    [
        ("utf16le.sksl", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf16be.sksl", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("bom.sksl", marked.into_bytes()),
        ("crlf.sksl", text.replace('\n', "\r\n").into_bytes()),
        ("latin1.sksl", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
    ]
}

#[test]
fn all_give_the_same_module() {
    let folder = Folder::with(&[]);
    for (name, bytes) in encodings(GOOD) {
        folder.write(name, bytes);
        assert_eq!(folder.run(&format!("{name} -o -")).succeeds(), module(GOOD), "{name}");
    }
}

#[test]
fn all_give_the_same_line_and_column() {
    let folder = Folder::with(&[]);
    for (name, bytes) in encodings(BAD) {
        folder.write(name, bytes);
        folder.run(&format!("{name} --message-format short")).fails(1, &format!("{name}:3:12: "));
    }
}
