//! Diagnostics and quick fixes, in shaders and in strings.

use serde_json::{Value, json};

use crate::client::{Client, list, position};

const TYPO: &str = "uniform half gain;\nhalf4 main(float2 p) {\n\t/* é😀 */ return half4(gian) * gain;\n}";

#[test]
fn they_follow_each_edit_with_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        for (name, mark) in [("my é #1.sksl", ""), ("untitled:Untitled-1", "\u{feff}")] {
            let mut client = Client::editing(name, &format!("{mark}{}", TYPO.replace('\n', ending)));
            assert_eq!(client.marks(name), ["E0201 gian"]);
            assert_eq!(client.diagnostics(name)[0]["range"]["start"], json!({"line": 2, "character": 24}));
            let version = client.replace(name, "gian", "gain");
            assert_eq!((client.marks(name), &client.published[name]["version"]), (vec![], &json!(version)));
            client.replace(name, "gain;", &format!("gain{ending}{ending}"));
            assert_eq!(client.diagnostics(name).len(), 1);
            client.close(name);
            assert_eq!(client.marks(name), [""; 0]);
        }
    }
}

#[test]
fn a_whole_new_text_is_an_edit_too() {
    let mut client = Client::editing("a.sksl", "half4 main(float2 p) { return half4(1); }");
    let document = json!({"uri": client.uri("a.sksl"), "version": 1});
    client.notify(
        "textDocument/didChange",
        json!({"textDocument": document, "contentChanges": [{"text": TYPO}]}),
    );
    assert_eq!(
        client.diagnostics("a.sksl")[0]["message"].as_str().unwrap().lines().next(),
        Some("unknown name `gian`")
    );
}

#[test]
fn they_have_related_places_severities_and_tags() {
    let mut client = Client::editing(
        "a.rts",
        "uniform half gain;\nhalf4 main(float2 p) { gain = 1; return half4(gain); }",
    );
    let error = client.diagnostics("a.rts").remove(0);
    assert_eq!(error["severity"], 1);
    assert_eq!(client.place(&error["relatedInformation"][0]["location"]), "a.rts:1 gain");
    client.replace("a.rts", "gain = 1", "half spare = 1");
    let warning = client.diagnostics("a.rts").remove(0);
    assert_eq!(
        [&warning["severity"], &warning["code"], &warning["tags"]],
        [&json!(2), &json!("unused-variable"), &json!([1])]
    );
}

#[test]
fn a_quick_fix_mends_the_error_on_its_line() {
    let mut client = Client::editing("a.sksl", TYPO);
    assert_eq!(client.fixes("a.sksl", "uniform"), json!([]));
    let fixes = client.fixes("a.sksl", "gi|an");
    let [fix] = list(&fixes) else { panic!("{fixes}") };
    assert_eq!([&fix["kind"], &fix["diagnostics"][0]["code"]], ["quickfix", "E0201"]);
    assert_eq!(client.changed(&fix["edit"])["a.sksl"], TYPO.replace("gian", "gain"));
}

#[test]
fn a_quick_fix_may_port_the_whole_program() {
    let shader = "half4 main(float2 p) { return half4(iTime); }";
    let mut client = Client::editing("a.sksl", shader);
    let fixes = client.fixes("a.sksl", "iTi|me");
    assert_eq!(client.changed(&fixes[0]["edit"])["a.sksl"], format!("uniform float iTime;\n\n{shader}"));
}

#[test]
fn a_shader_in_a_string_is_served_where_it_stands() {
    let host = format!("val gian = \"😀\"\r\nval s = \"\"\"{TYPO}\"\"\"\r\nval t = \"\"\"$x{TYPO}\"\"\"");
    let mut client = Client::editing("A.kt", &host);
    assert_eq!(client.marks("A.kt"), ["E0201 gian", "skipped-shader $xuniform"]);
    let fixes = client.fixes("A.kt", "(gian");
    assert_eq!(client.changed(&fixes[0]["edit"])["A.kt"], host.replacen("(gian", "(gain", 1));
    assert!(client.ask_at("hover", "A.kt", "* |gain").to_string().contains("uniform half gain"));
    assert_eq!(client.ask_at("completion", "A.kt", "val gi|an"), Value::Null);
    assert_eq!(client.ask_at("formatting", "A.kt", ""), Value::Null);
    let renamed = client.rename("A.kt", "* |gain", "level");
    assert_eq!(client.changed(&renamed["result"])["A.kt"], host.replacen("gain", "level", 2));
}

#[test]
fn a_host_follows_an_edit_to_an_imported_piece() {
    let kit = "export const HEAD = `uniform half gain;`;";
    let user = "import { HEAD } from './kit';\n\
        const fx = Skia.RuntimeEffect.Make(`${HEAD} half4 main(float2 p) { return half4(gain); }`);\n\
        const view = <Shader source={fx} uniforms={{ gain: 1 }} />;";
    let mut client = Client::start(&[("kit.ts", kit), ("user.tsx", user)]);
    client.open("user.tsx", user);
    assert_eq!(client.marks("user.tsx"), [""; 0]);
    let definition = client.ask_at("definition", "user.tsx", "half4(|gain");
    assert_eq!(client.place(&definition), "kit.ts:1 gain");
    client.open("kit.ts", kit);
    client.replace("kit.ts", "half gain", "half4 gain");
    assert_eq!(client.marks("user.tsx"), ["host-uniform gain: 1"]);
    client.replace("kit.ts", "half4 gain", "halve gain");
    assert_eq!(client.marks("kit.ts"), ["E0202 halve"]);
}

#[test]
fn each_literal_of_a_host_has_its_own_places() {
    let literal =
        |name: &str| format!("`half4 main(float2 p) {{ half4 {name} = half4(1, 0, 0, 1); return {name}; }}`");
    let mut client =
        Client::editing("a.ts", &format!("f({});\ng('é', {});", literal("red"), literal("tint")));
    let definition = client.ask_at("definition", "a.ts", "return |tint");
    assert_eq!(client.place(&definition), "a.ts:2 tint");
    let colors = client.ask_at("documentColor", "a.ts", "");
    let symbols = client.ask_at("documentSymbol", "a.ts", "");
    for line in 0..2 {
        let ranges = [&colors[line]["range"], &symbols[line]["selectionRange"]];
        assert_eq!(ranges.map(|range| client.slice("a.ts", range)), ["half4(1, 0, 0, 1)", "main"]);
        assert_eq!(ranges.map(|range| &range["start"]["line"]), [line; 2]);
    }
}

#[test]
fn each_edit_of_a_change_speaks_of_the_text_so_far() {
    let mut text = "half4 main(float2 p) { return half4(1); }".to_owned();
    let mut client = Client::editing("a.sksl", &text);
    let mut changes = Vec::new();
    let edits =
        [("1", "/*😀*/ lost"), (" return", "\rreturn"), ("return", "\n  return"), ("😀", "é\u{2028}\n😀")];
    for (old, new) in edits {
        let start = text.find(old).unwrap();
        let range = json!({"start": position(&text, start), "end": position(&text, start + old.len())});
        changes.push(json!({"range": range, "text": new}));
        text = text.replacen(old, new, 1);
    }
    let document = json!({"uri": client.uri("a.sksl"), "version": 1});
    client.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    assert_eq!(
        client.diagnostics("a.sksl")[0]["range"]["start"],
        position(&text, text.find("lost").unwrap())
    );
}
