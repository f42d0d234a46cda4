//! `--child`: effects that are fused in as a shader's children.

use crate::support::Folder;

const ROOT: &str = "uniform shader left, kept, right;
uniform colorFilter tone;
uniform half gain;
half4 main(float2 p) {
    half left_main = gain;
    return tone.eval(left.eval(p) + (left).eval(p + 1) + right.eval(p)) * left_main + 0 * kept.eval(p);
}";
/// It has a name of each sort, a global that it changes, and a child.
const COUNT: &str = "\u{feff}#version 300\r\n// kind=shader\r\nuniform shader inner; uniform float2 resolution;\r\n\
    struct Step { float by; }; const float ONE = 1; float calls = ONE - 1;\r\n\
    float bump(Step step) { return calls += step.by; }\r\n\
    float4 main(float2 p) { float left_calls = 2; return float4(bump(Step(ONE)) * left_calls, p.x, resolution.x, 0) + inner.eval(p); } // end";
const FLAT: &str =
    "uniform half4 tint;  // skslc: default(0, 0, 0, 0.5)\nhalf4 main(float2 p) { return tint; }";
const SWAP: &str = "half4 main(half4 c) { return c.grba; }";
const TREE: &str = "root.sksl --child left=count.sksl --child left_inner=flat.sksl --child right=flat.sksl --child tone=swap.sksl";

fn folder() -> Folder {
    Folder::with(&[("root.sksl", ROOT), ("count.sksl", COUNT), ("flat.sksl", FLAT), ("swap.sksl", SWAP)])
}

#[test]
fn a_tree_gives_what_its_effects_give_and_each_call_starts_anew() {
    let run = folder()
        .run(&format!("render {TREE} --size 8 --uniform gain=2 --uniform right_tint=1,0,0,0 --probe 0,0"))
        .prints(0)
        .0;
    // Red: 2 + 2 + 1. Green: 0.5 + 1.5. Blue: 8 + 8. Alpha: 0.5 + 0.5. Then two are swapped, and all doubled.
    assert!(run.contains("result (4, 10, 32, 2)") && run.contains("count.sksl:5 |"), "{run}");
    assert_eq!(run.matches("swap.sksl:1 | return").count(), 1, "{run}");
}

#[test]
fn the_one_text_has_the_prefixed_interface() {
    let folder = folder();
    folder.run(&format!("{TREE} -o all.sksl --depfile all.d -Werror")).succeeds();
    assert!(folder.read("all.d").starts_with(b"all.sksl: root.sksl count.sksl flat.sksl swap.sksl\n"));
    for arguments in [TREE, "all.sksl"] {
        let json: serde_json::Value =
            serde_json::from_slice(&folder.run(&format!("reflect {arguments}")).succeeds()).unwrap();
        let names = |list: &str| {
            Vec::from_iter(json[list].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()))
        };
        assert_eq!(names("uniforms"), ["left_inner_tint", "left_resolution", "right_tint", "gain"]);
        assert_eq!(names("children"), ["kept"]);
    }
    folder.run(&format!("{TREE} -o all.spv")).succeeds();
    folder.run(&format!("{TREE} -o flat.sksl")).fails(2, "would overwrite");
}

#[test]
fn mistakes_point_at_the_file_that_has_them() {
    let folder = folder();
    folder.write("bad.sksl", "half4 main(float2 p) {\n    return gain.xxxx;\n}");
    folder.write("root_of.sksl", "half4 main(float2 p) { return half4(0, sqrt(9 - p.x), 0, 1); }");
    folder.write(
        "clash.sksl",
        "uniform shader a; uniform half4 a_tint; half4 main(float2 p) { return a.eval(p) * a_tint; }",
    );
    for (arguments, status, message) in [
        ("root.sksl --child left=bad.sksl", 1, "bad.sksl:2:12: error[E0201]"),
        ("root.sksl --child lift=flat.sksl", 1, "root.sksl:1:16: error[E0961]: there is no child `lift`"),
        ("root.sksl --child left=count.sksl --child left_outer=flat.sksl", 1, "no child `left_outer`"),
        ("root.sksl --child tone=flat.sksl", 1, "root.sksl:2:21: error[E0961]"),
        ("root.sksl --child left=./root.sksl", 1, "`root.sksl` cannot be the child `left`"),
        (
            "root.sksl --child left=count.sksl --child left_inner=count.sksl",
            1,
            "count.sksl:3:16: error[E0961]",
        ),
        ("clash.sksl --child a=flat.sksl", 1, "`a_tint` would name two things"),
        ("root.sksl --child left=missing.sksl", 2, "cannot read the child `missing.sksl`"),
    ] {
        folder.run(&format!("{arguments} -o a.spv --message-format short")).fails(status, message);
    }
    folder.run("sanitize root.sksl --child left=root_of.sksl").shows(0, "root_of.sksl:1:40");
}
