//! `skslc check .` as the gate of a build: what it leaves out, whom it judges for, and the formats of services.

use serde_json::{Value, json};

use crate::support::{BAD, Folder, GOOD, Run};

const STEPPING: &str = "half4 main(float2 p) { p++; return p.xy01; }";
const LIBRARY: &str = "uniform shader image;\nhalf4 tap(float2 p) { return image.eval(p); }";
const UNUSED: &str =
    "uniform float u;\nfloat f() { return 1; }\nhalf4 main(float2 p) { float x; return p.xy01; }";

/// The file and the code of each diagnostic.
fn found(folder: &Folder, arguments: &str) -> Vec<String> {
    let messages = folder.run(&format!("check {arguments} --message-format json")).stderr;
    let objects = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let describe = |found: Value| {
        let file = found["labels"][0]["file"].as_str()?.replace('\\', "/");
        Some(format!("{} {}", file.trim_start_matches("./"), found["code"].as_str()?))
    };
    objects.filter_map(describe).collect()
}

#[test]
fn the_flag_for_skia_outranks_the_project() {
    let folder = Folder::with(&[("skslc.toml", "skia = 'android-13'"), ("a.sksl", STEPPING)]);
    folder.run("a.sksl").shows(1, "error[E0650]: Android 13 cannot apply `++`");
    folder.run("a.sksl --skia m127").shows(1, "from Skia m128 on");
    folder.run("a.sksl --skia android-15").succeeds();
}

#[test]
fn upgrade_writes_the_older_form_only_for_a_named_skia() {
    let folder = Folder::with(&[("a.agsl", STEPPING)]);
    assert_eq!(folder.run("upgrade a.agsl -o -").prints(0).0, STEPPING);
    assert_eq!(folder.run("upgrade a.agsl -o - --skia m100").prints(0).0, STEPPING.replace("p++", "p += 1"));
}

#[test]
fn an_unknown_skia_is_refused_with_the_known_ones() {
    let folder = Folder::with(&[("a.sksl", GOOD), ("old/skslc.toml", "skia = 'm88'"), ("old/a.sksl", GOOD)]);
    for name in ["m99", "m152", "120", "android-12"] {
        folder
            .run(&format!("check a.sksl --skia {name}"))
            .fails(2, "android-16, or a milestone from m100 to m151");
    }
    assert_eq!(found(&folder, "old"), ["old/skslc.toml E0903"]);
}

#[test]
fn without_a_version_only_agsl_is_held_to_android_13() {
    let folder = Folder::with(&[
        ("a.agsl", STEPPING),
        ("b.sksl", STEPPING),
        ("c.frag", "void main() { int2 v = int2(0); v++; }"),
    ]);
    assert_eq!(found(&folder, ". --allow unused"), ["a.agsl newer-skia"]);
    assert_eq!(found(&folder, ". --allow unused --skia m100"), ["a.agsl E0650", "b.sksl E0650"]);
    assert_eq!(found(&folder, ". --allow unused --skia android-15"), [""; 0]);
}

#[test]
fn the_size_limit_lies_where_skia_has_it() {
    let looping = |rounds| {
        format!(
            "half4 main(float2 p) {{ float x = p.x; for (int i = 0; i < {rounds}; i++) x += 1; return half4(half(x)); }}"
        )
    };
    let folder = Folder::with(&[("fits.sksl", &looping(12_499)), ("over.sksl", &looping(12_500))]);
    assert_eq!(found(&folder, ". --skia m131"), ["over.sksl E0750"]);
    assert_eq!(found(&folder, "."), ["over.sksl newer-skia"]);
    assert_eq!(found(&folder, ". --skia m132"), [""; 0]);
}

#[test]
fn calls_that_double_are_counted_without_overflow() {
    let doubling = String::from_iter(
        (1..80).map(|n| format!("float f{n}(float x) {{ return f{0}(f{0}(x)); }}\n", n - 1)),
    );
    let source = format!(
        "float f0(float x) {{ return x; }}\n{doubling}half4 main(float2 p) {{ return half4(f79(p.x)); }}"
    );
    Folder::with(&[("a.sksl", &source)])
        .run("check a.sksl --skia m120")
        .shows(1, "unrolls to countless operations");
}

#[test]
fn globs_leave_out_files_and_folders() {
    let folder = Folder::with(
        &["app/a.sksl", "app/old/b.sksl", "app/c.test.sksl", "old/d.sksl"].map(|name| (name, BAD)),
    );
    let files = |arguments| {
        Vec::from_iter(found(&folder, arguments).iter().map(|line| line.replace(".sksl E0201", "")))
    };
    assert_eq!(files(". --exclude old --exclude *.test.sksl"), ["app/a"]);
    assert_eq!(files(". --exclude ./old"), ["app/a", "app/c.test", "app/old/b"]);
    assert_eq!(files(". --exclude app/** --exclude !app/a.sksl"), ["app/a", "old/d"]);
    assert_eq!(files("app --exclude app/old/*.sksl"), files("app --exclude old/*.sksl"));
    assert_eq!(files("app/a.sksl old/d.sksl --exclude old"), ["app/a"]);
    folder.run("check . --exclude *.sksl").shows(0, "checked 0 shaders");
    folder.run("check . --exclude a{b").fails(2, "`a{b` is no glob");
}

#[test]
fn a_project_leaves_out_what_is_not_named() {
    let folder = Folder::with(&[
        ("skslc.toml", "exclude = ['app/vendor/**', 'old']"),
        ("app/a.sksl", BAD),
        ("app/old/b.sksl", BAD),
        ("app/vendor/skslc.toml", ""),
        ("app/vendor/c.sksl", "half4  main(float2 p){return tint;}"),
    ]);
    assert_eq!(found(&folder, "."), ["app/a.sksl E0201"]);
    assert_eq!(found(&folder, "app"), ["app/a.sksl E0201"]);
    assert_eq!(found(&folder, "app/old"), ["app/old/b.sksl E0201"]);
    assert_eq!(found(&folder, "app/vendor/c.sksl"), ["app/vendor/c.sksl E0201"]);
    folder.run("fmt .").succeeds();
    assert!(folder.read("app/vendor/c.sksl").starts_with(b"half4  main"));
    folder.write("skslc.toml", "exclude = '[z-a]'");
    assert_eq!(found(&folder, "app/a.sksl"), ["skslc.toml E0903"]);
}

#[test]
fn unused_names_three_lints_and_yields_to_their_own_names() {
    let folder =
        Folder::with(&[("a.sksl", UNUSED), ("b.sksl", &format!("// skslc: allow-file(unused)\n{UNUSED}"))]);
    assert_eq!(found(&folder, ".").len(), 3);
    assert_eq!(found(&folder, ". -Werror --allow unused"), [""; 0]);
    assert_eq!(found(&folder, ". --deny unused-uniform --allow unused"), ["a.sksl unused-uniform"]);
    folder.write("skslc.toml", "[lints]\nunused-function = 'deny'\nunused = 'allow'");
    assert_eq!(found(&folder, "."), ["a.sksl unused-function"]);
    assert_eq!(found(&folder, ". --allow unused"), [""; 0]);
}

#[test]
fn an_effect_needs_a_main_unless_it_is_included() {
    let folder = Folder::with(&[
        ("lib.sksl", LIBRARY),
        ("lonely.sksl", LIBRARY),
        ("maths.sksl", "float twice(float x) { return 2 * x; }"),
        ("slip.sksl", "half4 Main(half4 color) { return color; }"),
        ("user.sksl", "#include \"lib.sksl\"\nhalf4 main(float2 p) { return tap(p); }"),
    ]);
    assert_eq!(found(&folder, ". -I ."), ["lonely.sksl missing-main", "slip.sksl missing-main"]);
    assert_eq!(found(&folder, "lib.sksl user.sksl -I ."), [""; 0]);
    assert_eq!(found(&folder, "lib.sksl --prelude lib.sksl"), [""; 0]);
    folder.run("check slip.sksl").shows(0, "did you mean `main`?");
}

#[test]
fn github_gets_one_escaped_command_for_each_message() {
    let folder = Folder::with(&[("app/a,b%.sksl", BAD)]);
    let mut command = folder.command("check . missing.sksl --message-format github");
    let messages =
        Run::of(command.current_dir(folder.path("app")).env("GITHUB_WORKSPACE", folder.path("."))).exits(2);
    let [error, failure, summary] = Vec::from_iter(messages.lines())[..] else { panic!("{messages}") };
    let place = "::error file=app/a%2Cb%25.sksl,line=2,col=12,endLine=2,endColumn=";
    assert!(
        error.starts_with(place) && error.contains(",title=skslc E0201::") && error.contains("%0A"),
        "{error}"
    );
    assert!(
        failure.starts_with("::error::cannot read") && summary.starts_with("::notice::checked"),
        "{messages}"
    );
}

#[test]
fn msbuild_gets_its_canonical_lines() {
    let folder = Folder::with(&[("a.agsl", STEPPING)]);
    let warning =
        "a.agsl(1,24): warning newer-skia: Android 13 cannot apply `++` to a `float2`; write `p += 1`\n";
    assert_eq!(folder.run("check a.agsl --message-format msbuild").exits(0), warning);
    folder.run("check --wrong --message-format msbuild").fails(2, "skslc : error : unknown option");
}

#[test]
fn sarif_is_one_log_of_the_whole_run() {
    let folder =
        Folder::with(&[("é #1.agsl", &format!("/* 😀 */ {STEPPING}")), ("a.sksl", BAD), ("b.sksl", BAD)]);
    let (log, messages) = folder.run("check . --message-format sarif").prints(1);
    let log: Value = serde_json::from_str(&log).unwrap();
    let run = &log["runs"][0];
    assert_eq!((&*messages, &log["version"]), ("", &json!("2.1.0")));
    let of_each = |list: &Value, field| {
        Value::from_iter(list.as_array().unwrap().iter().map(|item| item[field].clone()))
    };
    assert_eq!(of_each(&run["tool"]["driver"]["rules"], "id"), json!(["E0201", "newer-skia"]));
    assert_eq!(of_each(&run["results"], "ruleIndex"), json!([0, 0, 1]));
    let region = json!({"startLine": 1, "startColumn": 32, "endLine": 1, "endColumn": 35});
    let (warning, file) = (&run["results"][2], json!({"uri": "%C3%A9%20%231.agsl"}));
    assert_eq!(
        warning["locations"],
        json!([{"physicalLocation": {"artifactLocation": file, "region": region}}])
    );
    let replacement = json!({"deletedRegion": region, "insertedContent": {"text": "p += 1"}});
    assert_eq!(
        warning["fixes"][0]["artifactChanges"],
        json!([{"artifactLocation": file, "replacements": [replacement]}])
    );
}

#[test]
fn sarif_tells_of_a_run_that_failed_and_is_only_for_check() {
    let folder = Folder::with(&[("a.sksl", GOOD)]);
    let (log, messages) = folder.run("check a.sksl missing.sksl --message-format sarif").prints(2);
    let run = &serde_json::from_str::<Value>(&log).unwrap()["runs"][0];
    assert_eq!((&run["results"], &run["invocations"][0]["executionSuccessful"]), (&json!([]), &json!(false)));
    assert!(messages.contains("cannot read `missing.sksl`"), "{messages}");
    folder.run("a.sksl --message-format sarif").fails(2, "only `check`");
}
