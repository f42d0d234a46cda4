//! `.spvasm` is the module itself: `spirv-as` turns it back into the same instructions.

use std::process::Command;

use crate::support::{Folder, GOOD, Run};

const HEADER_BYTES: usize = 20;

fn assert_reassembles(source: &str, flags: &str) {
    let folder = Folder::with(&[("a.sksl", source)]);
    folder.run(&format!("a.sksl {flags}")).succeeds();
    folder.run(&format!("a.sksl {flags} -o a.spvasm")).succeeds();
    let mut assembler = Command::new("spirv-as");
    assembler.args(["--preserve-numeric-ids", "--target-env", "vulkan1.0", "a.spvasm", "-o", "again.spv"]);
    Run::of(assembler.current_dir(folder.path("."))).succeeds();
    assert!(folder.read("again.spv")[HEADER_BYTES..] == folder.read("a.spv")[HEADER_BYTES..], "with {flags}");
}

#[test]
fn reassembles_at_both_levels() {
    assert_reassembles(include_str!("busy.frag"), "-O0");
    assert_reassembles(include_str!("busy.frag"), "-O1");
}

#[test]
fn reassembles_with_infinite_constants() {
    let source = "#version 300
        float4 main(float2 p) { return p.xyxy * float4(outerProduct(float2(3e38), float2(4, -4))); }";
    assert_reassembles(source, "-O1");
}

#[test]
fn reassembles_with_source_text() {
    assert_reassembles(include_str!("busy.frag"), "-g");
}

#[test]
fn reassembles_with_source_text_beyond_one_instruction() {
    assert_reassembles(&format!("{}{GOOD}", "// \"é\" and \"ü\"\n".repeat(20_000)), "-g");
}

#[test]
fn emit_outranks_the_suffix_and_names_the_default_output() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    folder.run("a.sksl --emit spvasm").succeeds();
    assert!(String::from_utf8(folder.read("a.spvasm")).unwrap().contains("OpEntryPoint Fragment"));
    folder.run("a.sksl --emit spvasm -o text.spv").succeeds();
    assert_eq!(folder.read("text.spv"), folder.read("a.spvasm"));
}
