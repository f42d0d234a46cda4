//! What only the evaluator does for `skslc render`: 16 bits, probes and the budget.

use super::{Png, draw_with, pixels};
use crate::support::Folder;

#[test]
fn pixels_that_take_different_paths_agree_with_the_driver() {
    let source = "#version 300
        float table[5];
        int steps(int n, out int peak) {
            peak = n;
            for (int count = 0; count < 40; count++) {
                if (n == 1) return count;
                switch (n % 4) {
                    case 0: n /= 2;
                    case 2: n /= 2; break;
                    default: n = 3 * n + 1;
                }
                if (n < peak) continue;
                peak = n;
                table[n % 5] += 1;
            }
            return 40;
        }
        half4 main(float2 p) {
            table = float[5](0, 0, 0, 0, 0);
            int peak, count = steps(int(p.x) + 19 * int(p.y) + 1, peak);
            return half4(float3(count, peak % 256, table[int(p.y) % 5]) / 255, 1);
        }";
    let found = pixels(source, "--size 19x11");
    // From 6: 3, 10, 5, 16, 4, 1, with new peaks at 10 and 16.
    assert_eq!(found[5], [6, 16, 1, 255]);
}

#[test]
fn derivatives_come_from_the_quad_also_at_an_odd_edge() {
    let source = "#version 300\nhalf4 main(float2 p) { return half4(dFdx(p.x * p.x) / 255, fwidth(3 * p.y) / 255, 0, 1); }";
    assert_eq!(pixels(source, "--size 3x1"), [[2, 3, 0, 255], [2, 3, 0, 255], [6, 3, 0, 255]]);
}

#[test]
fn half_precision_rounds_only_what_is_half() {
    let source =
        "uniform half big; half4 main(float2 p) { return half4(big + 1 - big, float(big) + 1 - big, 0, 1); }";
    let folder = Folder::with(&[("a.sksl", source)]);
    let pixel = |flags| {
        draw_with(&folder, &format!("a.sksl --size 1 --uniform big=2048 {flags}"), "cpu").frames[0][0]
    };
    assert_eq!([pixel(""), pixel("--precision half")], [[255, 255, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn a_default_is_used_and_reflected() {
    let source = "uniform half3 tint;  // skslc: range(0, 1) default(1, 0.2, 0) of the ink\r\n\
        half4 main(float2 p) { return tint.rgb1; }";
    assert_eq!(pixels(source, "--size 1"), [[255, 51, 0, 255]]);
    assert_eq!(pixels(source, "--size 1 --uniform tint=0,0,1"), [[0, 0, 255, 255]]);
    let json = Folder::with(&[("a.sksl", source)]).run("reflect a.sksl").succeeds();
    let uniform = &serde_json::from_slice::<serde_json::Value>(&json).unwrap()["uniforms"][0];
    assert_eq!(
        [&uniform["range"], &uniform["default"]].map(|it| it.to_string()),
        ["[0.0,1.0]", "[1.0,0.2,0.0]"]
    );
}

#[test]
fn a_probe_lists_one_pixel_and_shortens_its_loops() {
    let source = "half twice(half x) { return 2 * x; }
half4 main(float2 p) {
    half sum = 0;
    for (int i = 0; i < 9; i++) { sum += 0.125; }
    if (p.x > 100) { sum = 7; }
    return half4(twice(sum) / 9, 0, 0, 1);
}";
    let folder = Folder::with(&[("a.sksl", source)]);
    let expected = "a.sksl at (3.5, 2.25)
2 | p = (3.5, 2.25)
3 | sum = 0
4 | i = 0
4 | loop of 9 rounds
  |   round 1
4 |     sum = 0.125
4 |     i = 1
  |   round 2
4 |     sum = 0.25
4 |     i = 2
  |   ... 6 rounds not shown
  |   round 9
4 |     sum = 1.125
4 |     i = 9
1 | return 2.25
6 | return (0.25, 0, 0, 1)
result (0.25, 0, 0, 1), which a PNG holds as #400000ff
";
    assert_eq!(String::from_utf8(folder.run("render a.sksl --probe 3,2.25").succeeds()).unwrap(), expected);
    folder.run("render a.sksl --probe 3,2 --size 1 -o a.png").succeeds();
    assert_eq!(Png::decode(&folder.read("a.png")).frames, [[[64, 0, 0, 255]]]);
}

#[test]
fn the_budget_names_the_loop_that_does_not_end_and_can_be_raised() {
    let source = "#version 300
half4 main(float2 p) {
    float x = 0;
    while (x < 300) {
        for (int i = 0; i < 3; i++) { x += 0.25; }
    }
    return half4(1);
}";
    let folder = Folder::with(&[("a.sksl", source)]);
    let run = |budget| {
        folder.run(&format!(
            "render a.sksl --device cpu --size 9 -o a.png --message-format short --budget {budget}"
        ))
    };
    run(1000).fails(1, "a.sksl:4:5: error[E0861]");
    assert_eq!(folder.list("."), ["a.sksl"]);
    run(1600).succeeds();
}

#[test]
fn calls_that_multiply_or_nest_meet_a_limit() {
    let chain = |count: usize, body: fn(usize) -> String| {
        let functions: String =
            (1..count).map(|n| format!("float f{n}(float x) {{ return {}; }}\n", body(n - 1))).collect();
        format!(
            "float f0(float x) {{ return sin(x); }}\n{functions}void main() {{ sk_FragColor = half4(half(f{}(sk_FragCoord.x))); }}",
            count - 1
        )
    };
    let (wide, deep) = (chain(40, |n| format!("f{n}(f{n}(x))")), chain(900, |n| format!("f{n}(x) + 1")));
    let folder = Folder::with(&[("wide.frag", &wide), ("deep.frag", &deep)]);
    for (file, message) in [("wide.frag", "too large"), ("deep.frag", "nests too deeply")] {
        folder.run(&format!("render {file} --device cpu -o a.png --message-format short")).fails(1, message);
    }
}
