//! The server's life, and messages that break the rules.

use std::process::{Child, Command, Stdio};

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
        .for_each(|feature| assert_ne!(offered[format!("{feature}Provider")], Value::Null, "{feature}"));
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
    assert!(matches!(&client.heard[..], [message] if message["method"] == "window/logMessage"));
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

#[test]
fn a_response_is_never_answered_and_another_charset_is_refused() {
    let mut client = Client::start(&[]);
    client.send(r#"{"jsonrpc": "2.0", "id": null, "error": {"code": -32700, "message": "unreadable"}}"#);
    assert_eq!(client.request("$/nothing", Value::Null)["error"]["code"], -32601);
    let body = r#"{"id": 9, "method": "no/such"}"#;
    for (charset, code) in [("latin1", -32700), ("utf8", -32601), ("UTF-8", -32601)] {
        let header = format!("Content-Type: application/vscode-jsonrpc; charset={charset}");
        client.send_raw(format!("Content-Length: {}\r\n{header}\r\n\r\n{body}", body.len()));
        assert_eq!(client.reply()["error"]["code"], code, "{charset}");
    }
}

/// A process that runs until it is told to end.
fn editor_process() -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skslc"));
    command.arg("lsp").stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn it_leaves_when_the_editors_process_has_ended() {
    let mut editor = editor_process();
    let (id, joined) = (editor.id().to_string(), format!("--clientProcessId={}", editor.id()));
    let ways: [(&[&str], Value); 3] = [
        (&["--clientProcessId", &id], Value::Null),
        (&["--stdio", &joined], Value::Null),
        (&[], json!(editor.id())),
    ];
    let clients = ways.map(|(flags, process)| {
        let mut client = Client::spawn_with(flags, &[]);
        client.ask("initialize", json!({"processId": process, "capabilities": {}}));
        client
    });
    editor.kill().and_then(|()| editor.wait()).unwrap();
    for mut client in clients {
        // `wait` would close it.
        let _open_input = client.server.stdin.take();
        assert_eq!(client.server.wait().unwrap().code(), Some(1));
    }
}
