//! `skslc/shaderAt`, which gives a preview its text.

use serde_json::{Value, json};

use crate::client::Client;

const SETTINGS: &str = "include-dirs = ['lib']\nprelude = 'kit.sksl'\n[defines]\nSTEPS = 32\n";
const KIT: &str = "uniform float time;  // skslc: range(0, 9) default(2)\n";
const WAVE: &str =
    "const int STEPS = 4;\r\nhalf wave(float x) { return half(sin(x + time)) / half(STEPS); }\r\n";
const ONE: &str = "\u{feff}#include \"wave.sksl\"\nhalf4 main(float2 p) { return half4(wave(p.x)); }\n";
const TWO: &str = "#include \"wave.sksl\"\nhalf4 main(half4 c) { return c * wave(1); }\n";
const KOTLIN: &str = r#"// 😀
const val HEAD = "uniform float2 size;"
const val GAIN = 0.25

val ramp = RuntimeShader("""
    $HEAD
    half4 main(float2 p) { return half4(p / size, $GAIN, 1); }
""")
val tint = RuntimeColorFilter(HEAD + "half4 main(half4 c) { return c * size.x; }")
"#;

fn project() -> Client {
    Client::start(&[
        ("skslc.toml", SETTINGS),
        ("kit.sksl", KIT),
        ("lib/wave.sksl", WAVE),
        ("fx/one.sksl", ONE),
        ("fx/two.sksl", TWO),
    ])
}

/// A place is a file, and a text in it whose `|` is the cursor.
fn ask(client: &mut Client, (name, around): (&str, &str), shown: Option<(&str, &str)>) -> Value {
    let shown = shown.map(|(name, around)| client.at(name, around, json!({})));
    client.ask("skslc/shaderAt", client.at(name, around, json!({"shown": shown})))
}

fn identity(answer: &Value) -> (&str, bool) {
    (answer["name"].as_str().unwrap(), answer["isShown"].as_bool().unwrap())
}

fn text(answer: &Value) -> &str {
    answer["text"].as_str().unwrap_or_else(|| panic!("no text: {answer}"))
}

#[test]
fn the_text_needs_no_other_file_and_has_the_unsaved_edits() {
    let mut client = project();
    client.open("fx/one.sksl", ONE);
    client.open("lib/wave.sksl", &WAVE.replace("sin", "cos"));
    let answer = ask(&mut client, ("fx/one.sksl", "|main"), None);
    assert_eq!((identity(&answer), &answer["kind"]), (("one.sksl", false), &json!("shader")));
    let alone = sksl::reflect(text(&answer), &sksl::Options::new()).unwrap();
    assert_eq!(alone.uniforms()[0].range(), Some([0.0, 9.0]));
    assert!(text(&answer).contains("cos(") && text(&answer).contains("32"), "{answer}");
}

#[test]
fn a_library_stands_for_the_shown_shader_or_else_for_its_first_user() {
    let mut client = project();
    client.open("lib/wave.sksl", WAVE);
    let (library, two) = (("lib/wave.sksl", "|sin"), ("fx/two.sksl", "|main"));
    assert_eq!(identity(&ask(&mut client, library, None)), ("one.sksl", false));
    client.open("fx/one.sksl", ONE);
    client.open("fx/two.sksl", TWO);
    let answer = ask(&mut client, library, Some(two));
    assert_eq!((identity(&answer), &answer["kind"]), (("two.sksl", true), &json!("color-filter")));
    assert_eq!(identity(&ask(&mut client, ("fx/one.sksl", "|main"), Some(two))), ("one.sksl", false));
}

#[test]
fn in_a_host_the_cursor_chooses_the_shader() {
    let mut client = Client::editing("App.kt", KOTLIN);
    let (ramp, tint) = (("App.kt", "p / |size"), ("App.kt", "c * |size"));
    let answer = ask(&mut client, ramp, None);
    assert_eq!(identity(&answer), ("App.kt:5", false));
    assert!(text(&answer).contains("uniform float2 size;") && text(&answer).contains("size, 0.25, 1"));
    let answer = ask(&mut client, tint, Some(ramp));
    assert_eq!((identity(&answer), &answer["kind"]), (("App.kt:9", false), &json!("color-filter")));
    assert_eq!(identity(&ask(&mut client, ("App.kt", "val |tint"), None)), ("App.kt:9", false));
    assert_eq!(ask(&mut client, ("App.kt", "val |GAIN"), None), Value::Null);
}

#[test]
fn the_shown_shader_stays_in_a_shared_piece_and_outside_any_shader() {
    let mut client = Client::editing("App.kt", KOTLIN);
    let (ramp, tint) = (("App.kt", "p / |size"), ("App.kt", "c * |size"));
    assert_eq!(identity(&ask(&mut client, ("App.kt", "uniform |float2"), Some(tint))), ("App.kt:9", true));
    client.replace("App.kt", "0.25", "0.75");
    let answer = ask(&mut client, ("App.kt", "0.7|5"), Some(ramp));
    assert_eq!(identity(&answer), ("App.kt:5", true));
    assert!(text(&answer).contains("size, 0.75, 1"));
}

#[test]
fn other_hosts_give_their_decoded_text() {
    let shader = "half4 main(float2 p) {\n return half4(1); }";
    for (name, host) in [
        ("app.tsx", "const e = Skia.RuntimeEffect.Make('half4 main(float2 p) {\\n return half4(1); }');"),
        ("App.cs", "class A { const string S = \"half4 main(float2 p) {\\n return half4(1); }\"; }"),
    ] {
        assert_eq!(text(&ask(&mut Client::editing(name, host), (name, "|return"), None)), shader);
    }
}

#[test]
fn an_error_has_its_place_and_a_denied_lint_is_none() {
    let mut client = project();
    client.open("fx/one.sksl", ONE);
    client.open("lib/wave.sksl", &WAVE.replace("time", "tiem"));
    let answer = ask(&mut client, ("fx/one.sksl", "|main"), None);
    assert_eq!(client.place(&answer["error"]["location"]), "lib/wave.sksl:2 tiem");
    assert!(answer["error"]["message"].as_str().unwrap().contains("`tiem`") && answer["text"].is_null());

    client.replace("lib/wave.sksl", "tiem", "time");
    client.replace("fx/one.sksl", "return", "float spare; return");
    client.open("skslc.toml", &format!("{SETTINGS}[lints]\nwarnings = 'deny'\n"));
    assert_eq!(client.diagnostics("fx/one.sksl")[0]["severity"], 1);
    assert!(text(&ask(&mut client, ("fx/one.sksl", "|main"), None)).contains("spare"));

    client.replace("skslc.toml", "prelude", "prelud");
    let answer = ask(&mut client, ("fx/one.sksl", "|main"), None);
    assert!(client.place(&answer["error"]["location"]).starts_with("skslc.toml:2"), "{answer}");
}

#[test]
fn a_shown_file_that_is_gone_is_passed_over() {
    let mut client = Client::editing("untitled:Untitled-1", "half4 main(float2 p) { return half4(1); }");
    let gone =
        json!({"textDocument": {"uri": client.uri("gone.sksl")}, "position": {"line": 0, "character": 0}});
    let answer =
        client.ask("skslc/shaderAt", client.at("untitled:Untitled-1", "|main", json!({"shown": gone})));
    assert_eq!(identity(&answer), ("Untitled-1", false));
}
