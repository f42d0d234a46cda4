//! An editor in a temporary folder.
//!
//! Invariant: nothing waits for time to pass. The server publishes before it replies, so a request shows that
//! the diagnostics have come.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_types::Url;
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Client {
    pub server: Child,
    output: BufReader<ChildStdout>,
    folder: TempDir,
    /// The last that was published for each file.
    pub published: BTreeMap<String, Value>,
    /// The URI of each publication, in order.
    pub published_uris: Vec<String>,
    /// How this editor writes a URI.
    pub spell: fn(Url) -> String,
    /// The server's other notifications and requests.
    pub heard: Vec<Value>,
    /// The open files.
    texts: BTreeMap<String, String>,
    next: u32,
}

/// The position of the byte `offset`.
pub fn position(text: &str, offset: usize) -> Value {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    let line = before.rsplit('\n').next().unwrap();
    json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, wanted: &Value) -> usize {
    (0..=text.len()).find(|&at| text.is_char_boundary(at) && position(text, at) == *wanted).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("no list: {value}"))
}

/// The capabilities of an editor that takes every form.
pub fn modern() -> Value {
    let formats = ["markdown", "plaintext"];
    let kinds = json!({"valueSet": Vec::from_iter(1..=25)});
    json!({"textDocument": {
        "hover": {"contentFormat": formats},
        "completion": {"completionItem": {"documentationFormat": formats}, "completionItemKind": kinds},
        "signatureHelp": {"signatureInformation":
            {"documentationFormat": formats, "parameterInformation": {"labelOffsetSupport": true}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds},
        "publishDiagnostics": {"relatedInformation": true, "versionSupport": true, "tagSupport": {"valueSet": [1]}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
            "isPreferredSupport": true},
        "rename": {"prepareSupport": true},
    }})
}

impl Client {
    /// A server that has not been initialized.
    pub fn spawn(files: &[(&str, &str)]) -> Self {
        Self::spawn_with(&[], files)
    }

    pub fn spawn_with(flags: &[&str], files: &[(&str, &str)]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skslc"));
        let mut server =
            command.arg("lsp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, folder) = (BufReader::new(server.stdout.take().unwrap()), TempDir::new().unwrap());
        let (published, published_uris, heard, texts) = Default::default();
        let this = Self {
            server,
            output,
            folder,
            published,
            published_uris,
            heard,
            texts,
            spell: String::from,
            next: 0,
        };
        files.iter().for_each(|(name, text)| this.save(name, text));
        this
    }

    pub fn with(files: &[(&str, &str)], capabilities: Value) -> Self {
        let mut this = Self::spawn(files);
        this.ask("initialize", json!({"capabilities": capabilities, "rootUri": this.uri("")}));
        this.notify("initialized", json!({}));
        this
    }

    pub fn start(files: &[(&str, &str)]) -> Self {
        Self::with(files, modern())
    }

    /// A server with one open file, which is not on disk.
    pub fn editing(name: &str, text: &str) -> Self {
        let mut this = Self::start(&[]);
        this.open(name, text);
        this
    }

    pub fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    pub fn save(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }

    pub fn uri(&self, name: &str) -> String {
        let url = || Url::from_file_path(self.folder.path().canonicalize().unwrap().join(name)).unwrap();
        if name.contains(':') { name.to_owned() } else { (self.spell)(url()) }
    }

    pub fn name(&self, uri: &str) -> String {
        let Ok(path) = Url::parse(uri).unwrap().to_file_path() else { return uri.to_owned() };
        let relative = path.strip_prefix(self.folder.path().canonicalize().unwrap()).unwrap();
        relative.to_str().unwrap().replace('\\', "/")
    }

    pub fn text(&self, name: &str) -> String {
        self.texts
            .get(name)
            .cloned()
            .unwrap_or_else(|| fs::read_to_string(self.folder.path().join(name)).unwrap())
    }

    pub fn send_raw(&mut self, bytes: impl AsRef<[u8]>) {
        self.server.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn send(&mut self, body: impl AsRef<[u8]>) {
        self.send_raw(
            [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat(),
        );
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    fn receive(&mut self) -> Vec<u8> {
        let mut header = String::new();
        (0..2)
            .for_each(|_| assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended"));
        let mut body = vec![0; header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        body
    }

    /// Asserts that a request has a result, and saves the time of reading that.
    pub fn probe(&mut self, method: &str, params: &Value) {
        self.send(format!(r#"{{"jsonrpc":"2.0","id":0,"method":"{method}","params":{params}}}"#));
        loop {
            let text = String::from_utf8(self.receive()).unwrap();
            if text.starts_with(r#"{"jsonrpc":"2.0","id":0,"result":"#) {
                return;
            }
            assert!(text.contains(r#""method":"textDocument/publishDiagnostics""#), "{params}: {text}");
        }
    }

    /// The next reply.
    pub fn reply(&mut self) -> Value {
        loop {
            let message: Value = serde_json::from_slice(&self.receive()).unwrap();
            match message["method"].as_str() {
                None => return message,
                Some("textDocument/publishDiagnostics") => {
                    let params = &message["params"];
                    self.published_uris.extend(params["uri"].as_str().map(str::to_owned));
                    self.published.insert(self.name(params["uri"].as_str().unwrap()), params.clone());
                }
                Some(_) => self.heard.push(message),
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.next += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.next, "method": method, "params": params}).to_string());
        let reply = self.reply();
        assert_eq!(reply["id"], self.next);
        reply
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let reply = self.request(method, params);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    /// `extra`, with a file and the position in it of the `|` in `around`.
    pub fn at(&self, name: &str, around: &str, mut extra: Value) -> Value {
        let text = self.text(name);
        let start = text.find(&around.replacen('|', "", 1)).unwrap_or_else(|| panic!("no `{around}`"));
        extra["textDocument"] = json!({"uri": self.uri(name)});
        extra["position"] = position(&text, start + around.find('|').unwrap_or(0));
        extra
    }

    #[track_caller]
    pub fn ask_at(&mut self, feature: &str, name: &str, around: &str) -> Value {
        let extra = json!({"context": {"includeDeclaration": true, "triggerKind": 1, "isRetrigger": false},
            "options": {"tabSize": 2, "insertSpaces": false}});
        self.ask(&format!("textDocument/{feature}"), self.at(name, around, extra))
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.texts.insert(name.to_owned(), text.to_owned());
        let document = json!({"uri": self.uri(name), "languageId": "", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn close(&mut self, name: &str) {
        self.texts.remove(name);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// Replaces some bytes of an open file, and returns its new version.
    pub fn splice(&mut self, name: &str, bytes: std::ops::Range<usize>, new: &str) -> u32 {
        let text = self.texts.get_mut(name).unwrap();
        let range = json!({"start": position(text, bytes.start), "end": position(text, bytes.end)});
        text.replace_range(bytes, new);
        self.next += 1;
        let document = json!({"uri": self.uri(name), "version": self.next});
        let params = json!({"textDocument": document, "contentChanges": [{"range": range, "text": new}]});
        self.notify("textDocument/didChange", params);
        self.next
    }

    pub fn replace(&mut self, name: &str, old: &str, new: &str) -> u32 {
        let start = self.texts[name].find(old).unwrap();
        self.splice(name, start..start + old.len(), new)
    }

    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.request("$/nothing", Value::Null);
        self.published.get(name).map_or(Vec::new(), |params| list(&params["diagnostics"]).to_vec())
    }

    /// Each diagnostic as its code and the text that it marks.
    pub fn marks(&mut self, name: &str) -> Vec<String> {
        let mark = |this: &Self, diagnostic: &Value| {
            format!("{} {}", diagnostic["code"].as_str().unwrap(), this.slice(name, &diagnostic["range"]))
        };
        self.diagnostics(name).iter().map(|diagnostic| mark(self, diagnostic)).collect()
    }

    pub fn slice(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].to_owned()
    }

    /// A location as `file:line text`.
    pub fn place(&self, location: &Value) -> String {
        let (name, range) = (self.name(location["uri"].as_str().unwrap()), &location["range"]);
        format!("{name}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, self.slice(&name, range))
    }

    /// The text that a file would have after `edits`.
    pub fn edited(&self, name: &str, edits: &Value) -> String {
        let (old, mut text) = (self.text(name), self.text(name));
        for edit in list(edits).iter().rev() {
            let [start, end] = ["start", "end"].map(|side| offset(&old, &edit["range"][side]));
            text.replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        text
    }

    /// The same for a workspace edit, by file.
    pub fn changed(&self, edit: &Value) -> BTreeMap<String, String> {
        let changes = edit["changes"].as_object().unwrap().iter();
        changes.map(|(uri, edits)| (self.name(uri), self.edited(&self.name(uri), edits))).collect()
    }

    /// The reply to a rename.
    pub fn rename(&mut self, name: &str, around: &str, new: &str) -> Value {
        self.request("textDocument/rename", self.at(name, around, json!({"newName": new})))
    }

    /// The quick fixes at a place.
    pub fn fixes(&mut self, name: &str, around: &str) -> Value {
        let mut params = self.at(name, around, json!({"context": {"diagnostics": []}}));
        params["range"] = json!({"start": params["position"], "end": params["position"]});
        self.ask("textDocument/codeAction", params)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
