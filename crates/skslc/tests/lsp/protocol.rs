//! The server's life, and messages that break the rules.

use serde_json::{Value, json};

use crate::client::Client;

fn status(mut client: Client) -> Option<i32> {
    drop(client.server.stdin.take());
    client.server.wait().unwrap().code()
}

#[test]
fn it_lives_from_initialize_to_exit() {
    let mut client = Client::spawn(&[]);
    assert_eq!(client.request("shutdown", Value::Null)["error"]["code"], -32002);
    let offered = client.ask("initialize", json!({"capabilities": {}}))["capabilities"].clone();
    let features = "hover completion signatureHelp definition references documentHighlight rename documentSymbol \
        semanticTokens documentFormatting color codeAction";
    features
        .split_whitespace()
        .for_each(|it| assert_ne!(offered[format!("{it}Provider")], Value::Null, "{it}"));
    assert_eq!(client.request("initialize", json!({"capabilities": {}}))["error"]["code"], -32600);
    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(client.request("textDocument/hover", Value::Null)["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(status(client), Some(0));
}

#[test]
fn leaving_without_a_shutdown_is_status_1() {
    let mut client = Client::start(&[]);
    client.send_raw("Content-Length: 100\r\n\r\n{");
    assert_eq!(status(client), Some(1));
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_lives_on() {
    let mut client = Client::editing("a.sksl", "half4 main(float2 p) { return lost; }");
    let deep = "[".repeat(100_000);
    let bodies: [(&[u8], Value, i32); 8] = [
        (b"{\"id\": 1, ", Value::Null, -32700),
        (b"", Value::Null, -32700),
        (b"\"\xff\"", Value::Null, -32700),
        (deep.as_bytes(), Value::Null, -32700),
        (b"[\"exit\"]", Value::Null, -32600),
        (br#"{"id": "x", "method": 7}"#, json!("x"), -32600),
        (br#"{"id": 7, "method": "no/such"}"#, json!(7), -32601),
        (br#"{"id": 8, "method": "textDocument/hover", "params": 1}"#, json!(8), -32602),
    ];
    for (body, id, code) in bodies {
        client.send(body);
        let reply = client.reply();
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (Some(&id), &json!(code)), "{reply}");
    }
    for bytes in
        ["hello\r\n\r\n", "Content-Length: 99999999999999\r\n\r\n{}", "Content-Length: 3\r\n\r\n{\"a\": 1}"]
    {
        client.send_raw(bytes);
        assert_eq!(client.reply()["error"]["code"], -32700, "{bytes}");
    }
    client.notify("no/such", Value::Null);
    client.notify("textDocument/didChange", json!({"textDocument": 1}));
    assert_eq!(client.marks("a.sksl"), ["E0201 lost"]);
    assert!(matches!(&client.heard[..], [it] if it["method"] == "window/logMessage"));
}

#[test]
fn places_that_do_not_exist_do_no_harm() {
    let mut client = Client::editing("a.sksl", "// 😀\nhalf4 main(float2 p) { return half4(1); }");
    for (line, character) in [(0, 4), (0, 99), (u32::MAX, u32::MAX)] {
        let mut params = client.at("a.sksl", "", json!({}));
        params["position"] = json!({"line": line, "character": character});
        assert_eq!(client.ask("textDocument/definition", params), Value::Null);
    }
    let mut params = client.at("a.sksl", "", json!({}));
    params["textDocument"]["uri"] = json!(client.uri("none.sksl"));
    assert_eq!(client.request("textDocument/hover", params)["error"]["code"], -32602);
}
