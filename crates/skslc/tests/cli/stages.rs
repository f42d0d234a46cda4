//! Which runs compare a vertex program with its fragment program.

use crate::support::Folder;

const VERTEX: &str = "out float a;\nvoid main() {}\n";
const FRAGMENT: &str = "in float2 a;\nvoid main() {}\n";

fn reports(folder: &Folder, arguments: &str) -> Vec<String> {
    let (_, messages) = folder.run(&format!("{arguments} --message-format short")).prints(0);
    let lines = messages.lines().filter(|line| line.contains("warning[stage-mismatch]"));
    lines.map(|line| line.split(": ").next().unwrap().replace('\\', "/")).collect()
}

#[test]
fn a_pair_is_compared_once_and_blamed_on_its_fragment_program() {
    let folder = Folder::with(&[("fx/a.vert", VERTEX), ("fx/a.frag", FRAGMENT), ("a.frag", FRAGMENT)]);
    for arguments in [
        "check fx",
        "check fx/a.frag",
        "check fx/a.vert",
        "check fx/a.frag ./fx/a.vert",
        "fx/a.vert fx/a.frag --out-dir out",
    ] {
        assert_eq!(reports(&folder, arguments), ["fx/a.frag:1:11"], "{arguments}");
    }
    for arguments in
        ["check a.frag", "check fx --allow stage-mismatch", "check fx --exclude *.frag", "fx/a.frag -o a.spv"]
    {
        assert_eq!(reports(&folder, arguments), [""; 0], "{arguments}");
    }
    folder.run("check fx").shows(0, "a.vert:1:11");
}

#[test]
fn suffixes_may_be_in_capitals_or_before_sksl_and_files_in_utf16() {
    let folder = Folder::with(&[("a.VERT", VERTEX), ("a.FRAG", FRAGMENT), ("b.frag.sksl", FRAGMENT)]);
    let vertex =
        format!("\u{feff}{}", VERTEX.replace('\n', "\r\n").replace("{}", "{ sk_Position = float4(1); }"));
    folder.write("b.vert.sksl", Vec::from_iter(vertex.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(reports(&folder, "check a.FRAG b.frag.sksl"), ["a.FRAG:1:11", "b.frag.sksl:1:11"]);
}

#[test]
fn a_denied_mismatch_writes_no_fragment_module() {
    let folder = Folder::with(&[("a.vert", VERTEX), ("a.frag", FRAGMENT)]);
    folder.run("a.vert a.frag --out-dir out -Werror").shows(1, "error[stage-mismatch]");
    assert_eq!(folder.list("out"), ["a.vert.spv"]);
}
