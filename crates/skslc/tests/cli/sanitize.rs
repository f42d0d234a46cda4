//! `skslc sanitize`: what it reports, where, and what it keeps quiet about.

use serde_json::Value;

use crate::support::{Folder, Run};

fn reports(folder: &Folder, arguments: &str) -> Vec<Value> {
    let messages = folder.run(&format!("sanitize {arguments} --message-format json")).exits(0);
    let all = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|report| report["code"].is_string()).collect()
}

/// Asserts the lint of each report on `source`, and the code under its primary label.
#[track_caller]
fn assert_reports(source: &str, expected: &[(&str, &str)]) {
    let found = reports(&Folder::with(&[("a.sksl", source)]), "a.sksl");
    let brief = |report: &Value| {
        let [start, end] = ["start", "end"].map(|end| report["labels"][0][end].as_u64().unwrap() as usize);
        (report["code"].as_str().unwrap().to_owned(), &source[start..end])
    };
    let expected = Vec::from_iter(expected.iter().map(|&(lint, code)| (lint.to_owned(), code)));
    assert_eq!(Vec::from_iter(found.iter().map(brief)), expected, "{source}");
}

/// A shader in which `uv` runs from -1 to 1.
fn shader(body: &str) -> String {
    format!(
        "#version 300\nuniform float2 size;\nfloat4 main(float2 p) {{ float2 uv = 2 * p / size - 1; {body} }}"
    )
}

#[test]
fn each_undefined_operation_is_reported_where_it_arises() {
    for code in [
        "pow(uv.x, 2.2)",
        "sqrt(uv.x)",
        "inversesqrt(abs(uv.x))",
        "log(uv.y)",
        "acos(2 * uv.x)",
        "atan(uv.y, uv.x)",
        "normalize(uv)",
        "smoothstep(uv.x, 0.5, uv.y)",
        "clamp(uv.y, uv.x, 0.5)",
        "mod(1, uv.x)",
        "uv.x / uv.y",
        "exp(p.x)",
        "inverse(float2x2(uv.x))",
        "uint(uv.x * 9)",
        "int(p.x) / int(uv.x)",
        "1 << int(p.x)",
    ] {
        let padding = if code == "normalize(uv)" { ", 0, 0" } else { "" };
        let body = format!("return float4({code}{padding}).x001;");
        assert_reports(&shader(&body), &[("undefined-result", code)]);
    }
}

#[test]
fn what_never_reaches_the_picture_is_not_reported() {
    for body in [
        "float root = sqrt(uv.x); return uv.x > 0 ? half4(root) : half4(0);",
        "float root = sqrt(uv.x); if (uv.x < 0) root = 0; return half4(root);",
        "return half4(uv.x >= 0 && sqrt(uv.x) > 0.5);",
        "float root = sqrt(uv.x); return half4(isnan(root) ? 0 : root);",
        "float3 roots = sqrt(float3(uv, 1)); return half4(roots.z);",
        "float all[2]; all[0] = 1; all[1] = log(uv.x); return half4(all[int(uv.x > 0.5)] * 0.001 + 1);",
        "float unset; return uv.x > 2 ? half4(smoothstep(1, 0, unset)) : half4(0);",
        "return half4(exp(-1 / abs(uv.x)));",
        "return half4(saturate(mix(0, 1, 5 * uv.x)));",
        "float late; if (uv.x > 0) late = 1; return half4(uv.x > 0.5 ? late : 0);",
    ] {
        assert_reports(&shader(body), &[]);
    }
}

#[test]
fn a_value_that_decides_a_branch_or_is_multiplied_by_zero_is_reported() {
    let expected = [("undefined-result", "sqrt(uv.x)")];
    assert_reports(&shader("if (sqrt(uv.x) > 2) { return half4(1); } return half4(0);"), &expected);
    assert_reports(&shader("return half4(mix(0, sqrt(uv.x), step(0, uv.x)));"), &expected);
    let lonely = shader("if (p.x > 255) { return half4(fwidth(uv.x)); } return half4(0);");
    assert_reports(&lonely, &[("undefined-result", "fwidth(uv.x)")]);
}

#[test]
fn a_reversed_smoothstep_hides_no_other_fault() {
    let [first, second] = ["smoothstep(1, 0, uv.x)", "smoothstep(0.5, -0.5, uv.y)"];
    assert_reports(
        &shader(&format!("float cover = {first} * {second}; return float4(1, 1, 1, cover);")),
        &[
            ("undefined-result", first),
            ("undefined-result", second),
            ("not-premultiplied", "float4(1, 1, 1, cover)"),
        ],
    );
    assert_reports(
        &shader(&format!(
            "float cover = {first}; half far = length(half2(p)); return float4(cover * far / 800);"
        )),
        &[("undefined-result", first), ("half-precision", "length(half2(p))")],
    );
}

#[test]
fn a_fragment_program_without_a_colour_is_only_checked() {
    assert_reports("void main() { if (sk_FragCoord.x > 9) discard; }", &[]);
    assert_reports("layout(location=0) out uint4 id; void main() { id = uint4(sk_FragCoord); }", &[]);
    assert_reports("layout(location=0) out half cover; void main() { cover = 1; }", &[]);
}

#[test]
fn an_index_is_tried_by_the_range_of_a_block_member_and_not_by_a_guess() {
    let source = |comment| {
        format!(
            "uniform Look {{ float4 inks[4];\nint pick; {comment}\n}};\nvoid main() {{ sk_FragColor = half4(inks[pick]); }}"
        )
    };
    assert_reports(&source(""), &[]);
    assert_reports(&source("// skslc: range(0, 3)"), &[]);
    assert_reports(&source("// skslc: range(0, 4)"), &[("undefined-result", "inks[pick]")]);
}

#[test]
fn a_misspelt_range_is_not_passed_over() {
    for comment in ["// skslc: rnage(0, 1)", "// skslc: range(0, 1) defualt(1)", "// skslc: range 0, 1"] {
        let source = format!("uniform half gain; {comment}\nhalf4 main(float2 p) {{ return half4(gain); }}");
        assert_reports(&source, &[("invalid-range", comment)]);
    }
}

#[test]
fn an_embedded_loop_that_does_not_end_is_an_error() {
    let host = "Skia.RuntimeEffect.Make(`#version 300
half4 main(float2 p) { while (p.x > 9) { p.x += 1; } return half4(p.x); }`);";
    Folder::with(&[("a.ts", host)])
        .run("sanitize a.ts --budget 99 --message-format short")
        .fails(1, "a.ts:2:24: error[E0861]");
}

#[test]
fn unset_variables_and_out_parameters_are_reported_at_the_read() {
    assert_reports(
        &shader("half level; if (uv.x > 0) level = 1; return half4(level);"),
        &[("read-before-write", "level")],
    );
    let source = "void pick(float x, out half4 c) { if (x > 9) c = half4(1); }
        half4 main(float2 p) { half4 color = half4(0); pick(p.x, color); return color; }";
    assert_reports(source, &[("read-before-write", "color")]);
    assert_reports("void main() { sk_FragColor.rgb = half3(1); }", &[("read-before-write", "void main()")]);
}

#[test]
fn what_check_also_finds_is_told_once_and_keeps_its_fix() {
    let folder = Folder::with(&[(
        "a.sksl",
        "half4 main(float2 p) { half unused; return half4(smoothstep(9, 1, p.x)); }",
    )]);
    let [report] = &reports(&folder, "a.sksl")[..] else { panic!("expected one report") };
    assert!(report["notes"].to_string().contains("--probe") && report["fixes"][0].is_object(), "{report}");
    folder.run("sanitize a.sksl -Werror --message-format short").fails(1, "error[undefined-result]");
    assert!(reports(&folder, "a.sksl --allow undefined-result").is_empty());
}

#[test]
fn the_fix_for_lost_precision_removes_the_report() {
    let mut source = "half hash(half2 cell) { return fract(sin(dot(cell, half2(12.9, 78.2))) * 4375.5); }
        half4 main(float2 p) { half dim = 0.5; return half4(half3(dim * hash(floor(p / 8))), 1); }"
        .to_owned();
    let folder = Folder::with(&[("a.sksl", &source)]);
    let [report] = &reports(&folder, "a.sksl")[..] else { panic!("expected one report") };
    assert_eq!((&report["code"], &report["labels"][0]["line"]), (&"half-precision".into(), &1.into()));
    for edit in report["fixes"][0]["edits"].as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|end| edit[end].as_u64().unwrap() as usize);
        source.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    assert!(source.contains("half dim"), "{source}");
    assert_reports(&source, &[]);
}

#[test]
fn an_overflow_is_blamed_and_not_the_division_that_it_spoils() {
    let source = "half4 main(float2 p) { half side = half(p.x); half share = 1 / (side * side); return half4(share / (share + share)); }";
    assert_reports(source, &[("half-precision", "(side * side)")]);
}

#[test]
fn the_return_that_is_not_premultiplied_is_named() {
    let body = "if (uv.x > 0) { return half4(1, 1, 1, uv.x); } return half4(2, 0, 0, 1);";
    assert_reports(&shader(body), &[("not-premultiplied", "half4(1, 1, 1, uv.x)")]);
}

#[test]
fn ranges_are_tried_at_their_ends_and_guesses_are_not_held_against_each_other() {
    let main = "half4 main(float2 p) { return half4(smoothstep(inner, outer, p.x / 512)); }";
    assert_reports(&format!("uniform float outer, inner;\n{main}"), &[]);
    let wheel =
        "half4 main(float2 p) { half far = half(dot(p, p) / (r * r)); return half4(fract(far) * 0.01); }";
    assert_reports(&format!("uniform float r;\n{wheel}"), &[]);
    let ranged =
        |high| format!("uniform float inner;  // skslc: range(0, {high})\nconst float outer = 0.75;\n{main}");
    assert_reports(&ranged(0.7), &[]);
    assert_reports(&ranged(0.8), &[("undefined-result", "smoothstep(inner, outer, p.x / 512)")]);
}

#[test]
fn what_only_a_guess_below_one_causes_is_not_reported() {
    let source = |value| {
        format!(
            "uniform float side, progress;\nhalf4 main(float2 p) {{ return half4(progress > 1 ? 0 : {value}); }}"
        )
    };
    for value in ["clamp(p.x, 1, side - 1)", "p.x / floor(side)", "mod(p.x, floor(side))"] {
        assert_reports(&source(value), &[]);
    }
    for value in ["side / (p.x - 256)", "smoothstep(side, side / 2, p.x)", "smoothstep(9, 1, p.x * side)"] {
        assert_reports(&source(value), &[("undefined-result", value)]);
    }
}

#[cfg(unix)]
#[test]
fn the_command_in_a_report_shows_the_fault() {
    let name = format!("{}/it's here.sksl", "long".repeat(30));
    let source = "const float EDGE = 0; uniform float gain, lift;\nhalf4 main(float2 p) { return half4(sqrt(gain * p.x - lift - EDGE)); }";
    let folder = Folder::with(&[
        (&name, source),
        ("other.sksl", "const int EDGE = 0; half4 main(float2 p) { return half4(EDGE); }"),
    ]);
    let [report] = &reports(&folder, ". --uniform lift=2 -D EDGE=1")[..] else {
        panic!("expected one report")
    };
    let note = report["notes"].as_array().unwrap().last().unwrap().as_str().unwrap();
    let command = note.split('`').nth(1).unwrap();
    let run = String::from_utf8(Run::of(folder.tool("sh").args(["-c", command])).succeeds()).unwrap();
    assert!(run.contains("result (NaN"), "{command}\n{run}");
}

#[test]
fn it_takes_embedded_shaders_and_refuses_a_name_that_none_has() {
    let host = "val shader = RuntimeShader(\"\"\"\nuniform float k;\nhalf4 main(float2 p) { return half4(log(k - p.x)); }\n\"\"\")";
    let folder = Folder::with(&[("Glow.kt", host), ("a.vert", "void main() { sk_Position = float4(0); }")]);
    let [report] = &reports(&folder, ".")[..] else { panic!("expected one report") };
    assert_eq!(report["labels"][0]["line"], 3);
    assert!(
        report["notes"].to_string().contains("skslc render ./Glow.kt:1 --uniform k=0.5 --probe"),
        "{report}"
    );
    assert!(reports(&folder, ". --uniform k=600").is_empty());
    folder.run("sanitize . --uniform kk=1").shows(2, "no shader has a uniform, a child or a sampler `kk`");
}

#[test]
fn shaders_that_one_function_completes_are_named_by_their_own_lines() {
    let host = "const make = (main: string) => Skia.RuntimeEffect.Make(`const float K = 1; ${main}`);
make(`half4 main(float2 p) { return half4(K); }`);
make(`half4 main(float2 p) { return half4(log(K - p.x)); }`);";
    let [report] = &reports(&Folder::with(&[("a.ts", host)]), "a.ts")[..] else {
        panic!("expected one report")
    };
    assert!(report["notes"].to_string().contains("skslc render a.ts:3 --probe"), "{report}");
}

#[test]
fn a_report_names_the_form_that_has_the_fault() {
    let host = "const make = (isSoft: boolean) => Skia.RuntimeEffect.Make(
`half4 main(float2 p) { return half4(${isSoft ? '0.5' : 'sqrt(9 - p.x)'}); }`);";
    let folder = Folder::with(&[("a.ts", host)]);
    let [report] = &reports(&folder, "a.ts")[..] else { panic!("expected one report") };
    assert!(report["notes"].to_string().contains("#2' --probe 256.0,256.0"), "{report}");
    let (run, _) = folder.run("render a.ts:2#2 --probe 256.0,256.0").prints(0);
    assert!(run.contains("result (NaN"), "{run}");
    folder.run("render a.ts:2#3 --probe 0,0").fails(2, "at line 2 of `a.ts` has only 2 forms");
}

#[test]
fn the_examples_are_clean() {
    let mut command = Folder::with(&[]).command("sanitize shaders -Werror");
    Run::of(command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")))
        .shows(0, "0 errors, 0 warnings");
}

#[test]
fn the_hunt_in_the_manual_goes_as_it_says() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let [page, mut source] =
        ["hunt.md", "hunt/dusk.agsl"].map(|name| std::fs::read_to_string(docs.join(name)).unwrap());
    let folder = Folder::with(&[("dusk.agsl", &source)]);
    let messages = folder.run("sanitize dusk.agsl").exits(0);
    assert!(page.contains(messages.rsplit_once("\n\n").unwrap().0), "{messages}");

    let lines = |sign| page.lines().filter_map(move |line| line.strip_prefix(sign));
    lines("-    ").zip(lines("+    ")).for_each(|(old, new)| source = source.replace(old, new));
    assert_reports(&source, &[]);
}
