//! Which kind a file is taken as, seen through an error that names the kind.

use crate::support::Folder;

/// Every kind refuses one of these two, with an error that depends on the kind.
const PROBE: &str = "void probe() { discard; }\nuniform shader child;\n";

fn messages(name: &str, source: &str, flags: &str) -> String {
    Folder::with(&[(name, &format!("{source}\n{PROBE}"))]).run(&format!("check {name} {flags}")).exits(1)
}

#[track_caller]
fn assert_taken(name: &str, source: &str, kind: &str, reason: &str) {
    let messages = messages(name, source, "");
    let note = format!("note: this file is taken as a {kind} because {reason}");
    assert!(messages.contains(&note), "expected {note:?} for {name}:\n{messages}");
}

#[test]
fn the_flag_comes_first_and_needs_no_note() {
    let messages = messages("a.frag", "// kind=shader", "--kind vertex");
    assert!(messages.contains("a vertex program") && !messages.contains("is taken as"), "{messages}");
}

#[test]
fn the_suffix_comes_second() {
    for (name, kind) in [
        ("a.frag", "fragment program"),
        ("a.vert", "vertex program"),
        ("a.compute", "compute program"),
        ("a.comp", "compute program"),
        ("a.rts", "runtime shader"),
        ("a.rtcf", "colour filter"),
        ("a.rtb", "blender"),
        ("a.mvert", "mesh vertex program"),
        ("a.mfrag", "mesh fragment program"),
    ] {
        assert_taken(name, "// kind=blender", kind, "of its suffix");
    }
}

#[test]
fn a_comment_comes_third() {
    for (comment, kind) in [
        ("kind=shader", "runtime shader"),
        ("kind: colorfilter", "colour filter"),
        ("kind=blender", "blender"),
        ("kind=meshvert", "mesh vertex program"),
        ("kind=meshfrag", "mesh fragment program"),
    ] {
        let source = format!("// {comment}\nhalf4 main(half4 c) {{ return c; }}");
        assert_taken("a.sksl", &source, kind, "of its `kind` comment");
    }
}

#[test]
fn the_program_comes_last() {
    for (source, kind, reason) in [
        ("half4 main(float2 p) { return half4(1); }", "runtime shader", "of the signature"),
        ("vec4 main(vec4 c) { return c; }", "colour filter", "of the signature"),
        ("half4 main(half4 s, float4 d) { return s; }", "blender", "of the signature"),
        ("layout(local_size_x=1) in; void main() {}", "compute program", "it gives a workgroup size"),
        ("void main() { sk_Position = float4(1); }", "vertex program", "it uses `sk_Position`"),
        ("void main() {} // sk_Position", "fragment program", "it has no"),
    ] {
        assert_taken("a.sksl", source, kind, reason);
    }
}

#[test]
fn agsl_is_always_an_effect() {
    assert_taken("a.agsl", "void main() {}", "runtime shader", "of its suffix");
    assert_taken("a.agsl", "half4 main(half4 c) { return c; }", "colour filter", "of the signature");
}

#[test]
fn other_errors_do_not_mention_the_kind() {
    let messages = Folder::with(&[("a.sksl", "bool b = 1;")]).run("check a.sksl").exits(1);
    assert!(!messages.contains("is taken as"), "{messages}");
}
