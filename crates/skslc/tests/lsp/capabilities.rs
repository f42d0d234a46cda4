//! The server sends only the forms that the editor has declared, and takes values that it does not know.

use serde_json::{Value, json};

use crate::client::{Client, list, modern};

const A: &str = "a.rts";
const SHADER: &str = "\
uniform half gain;
const half LIMIT = 1;
struct Light { half level; };
half4 main(float2 p) {
    half spare = 1;
    return half4(mix(gain, LIMIT, Light(1).level));
}
";

fn editing(capabilities: Value, text: &str) -> Client {
    let mut client = Client::with(&[], capabilities);
    client.open(A, text);
    client
}

fn offered(capabilities: Value) -> Value {
    Client::spawn(&[]).ask("initialize", json!({"capabilities": capabilities}))["capabilities"].clone()
}

fn completion(client: &mut Client, label: &str) -> Value {
    let all = client.ask_at("completion", A, "return |half4");
    list(&all["items"]).iter().find(|item| item["label"] == label).unwrap().clone()
}

#[test]
fn each_kind_of_help_has_its_own_format() {
    let mut bare = editing(json!({}), SHADER);
    let hover = bare.ask_at("hover", A, "|mix")["contents"].clone();
    assert!(hover[0]["language"] == "sksl" && hover[1].is_string(), "{hover}");
    assert!(completion(&mut bare, "mix")["documentation"].is_string());
    assert!(bare.ask_at("signatureHelp", A, "mix(|")["signatures"][0]["documentation"].is_string());

    let mut capabilities = modern();
    capabilities["textDocument"]["hover"]["contentFormat"] = json!(["plaintext", "markdown"]);
    capabilities["textDocument"]["signatureHelp"] = json!({});
    let mut mixed = editing(capabilities, SHADER);
    assert_eq!(mixed.ask_at("hover", A, "|mix")["contents"]["kind"], "plaintext");
    assert_eq!(completion(&mut mixed, "mix")["documentation"]["kind"], "markdown");
    let signature = &mixed.ask_at("signatureHelp", A, "Light(|")["signatures"][0];
    assert_eq!(signature["parameters"][0]["label"], "half level");
}

#[test]
fn newer_kinds_go_only_to_an_editor_that_lists_them() {
    for (capabilities, expected) in [(json!({}), [12, 7, 5]), (modern(), [21, 22, 23])] {
        let mut client = editing(capabilities, SHADER);
        let symbol = client.ask_at("documentSymbol", A, "")[2].clone();
        let all = [completion(&mut client, "LIMIT"), completion(&mut client, "Light"), symbol];
        assert_eq!(all.map(|entry| entry["kind"].clone()), expected);
    }
}

#[test]
fn bare_diagnostics_have_no_tags_versions_or_related_places() {
    let mut client = editing(json!({}), SHADER);
    let warning = client.diagnostics(A).remove(0);
    assert_eq!((&warning["code"], warning.get("tags")), (&json!("unused-variable"), None));
    assert_eq!(client.published[A].get("version"), None);
    client.replace(A, "half spare", "gain");
    let error = client.diagnostics(A).remove(0);
    assert_eq!(error.get("relatedInformation"), None);
    assert!(error["message"].as_str().unwrap().contains("\na.rts:1: "), "{error}");
}

#[test]
fn a_quick_fix_comes_in_the_form_that_the_editor_takes() {
    let typo = SHADER.replace("(gain", "(gian");
    assert_eq!(editing(json!({}), &typo).fixes(A, "gian"), json!([]));

    let mut capabilities = modern();
    assert!(editing(capabilities.clone(), &typo).fixes(A, "gian")[0]["isPreferred"].is_boolean());
    capabilities["textDocument"]["codeAction"]["isPreferredSupport"] = json!(false);
    let action = &editing(capabilities, &typo).fixes(A, "gian")[0];
    assert_eq!((&action["kind"], action.get("isPreferred")), (&json!("quickfix"), None));

    let applies = json!({"workspace": {"applyEdit": true}});
    let mut client = editing(applies.clone(), &typo);
    let command = client.fixes(A, "gian")[0].clone();
    assert_eq!(offered(applies)["executeCommandProvider"]["commands"], json!([command["command"]]));
    client.ask("workspace/executeCommand", command);
    assert_eq!(client.heard[0]["method"], "workspace/applyEdit");
    assert_eq!(client.changed(&client.heard[0]["params"]["edit"])[A], SHADER);
}

#[test]
fn options_are_offered_only_to_an_editor_that_knows_them() {
    let [bare, full] = [json!({}), modern()].map(offered);
    assert_eq!([&bare["renameProvider"], &bare["codeActionProvider"]], [true, true]);
    assert_eq!(full["renameProvider"]["prepareProvider"], true);
    assert_eq!(full["codeActionProvider"]["codeActionKinds"], json!(["quickfix"]));
}

#[test]
fn tokens_have_only_the_editors_types_and_modifiers() {
    let names = json!({"tokenTypes": ["type", "macro"], "tokenModifiers": ["defaultLibrary"]});
    let capabilities = json!({"textDocument": {"semanticTokens": names}});
    let legend = json!({"tokenTypes": ["type"], "tokenModifiers": ["defaultLibrary"]});
    assert_eq!(offered(capabilities.clone())["semanticTokensProvider"]["legend"], legend);
    let tokens = editing(capabilities, "struct S { half x; };").ask_at("semanticTokens/full", A, "");
    assert_eq!(tokens["data"], json!([0, 7, 1, 0, 0, 0, 4, 4, 0, 1]));
}

#[test]
fn values_from_a_later_protocol_do_no_harm() {
    let capabilities = json!({
        "general": {"positionEncodings": ["utf-7"]},
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
        "textDocument": {
            "hover": {"contentFormat": ["asciidoc", "markdown"]},
            "foldingRange": {"foldingRangeKind": {"valueSet": ["string"]}},
            "publishDiagnostics": {"tagSupport": {"valueSet": [99, "new"]}},
        },
    });
    let mut client = Client::spawn(&[]);
    client.ask("initialize", json!({"capabilities": capabilities, "trace": "compact", "rootUri": ""}));
    client.open(A, SHADER);
    assert_eq!(client.ask_at("hover", A, "|mix")["contents"]["kind"], "markdown");
    let shown = json!({"signatures": [{"label": "f", "documentation": {"kind": "asciidoc", "value": ""}}]});
    let context = json!({"context": {"triggerKind": 9, "isRetrigger": true, "activeSignatureHelp": shown}});
    let help = client.ask("textDocument/signatureHelp", client.at(A, "gain, |", context));
    assert_eq!(help["activeParameter"], 1);
}

#[test]
fn watching_is_asked_for_once() {
    let mut client =
        Client::with(&[], json!({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}));
    client.notify("initialized", json!({}));
    client.diagnostics(A);
    assert_eq!(client.heard.len(), 1);
}
