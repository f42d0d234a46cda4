//! An editor, as far as timing `skslc lsp` needs one. The scaling run and the benchmark share it.
//!
//! Invariant: one change is in flight at a time, so the server can neither skip nor merge any.

use std::io::{BufReader, BufWriter};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};

/// The longest wait for skslc.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A running server, and the file that was opened in it last.
pub struct Client {
    server: Child,
    input: BufWriter<ChildStdin>,
    output: Receiver<Message>,
    uri: String,
    version: u32,
}

fn uri_of(path: &Path) -> Result<String> {
    Ok(Url::from_file_path(path).map_err(|()| anyhow!("{} is not absolute", path.display()))?.into())
}

impl Client {
    /// Starts a server on a folder.
    pub fn start(skslc: &Path, folder: &Path) -> Result<Self> {
        let mut command = Command::new(skslc);
        command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().with_context(|| format!("starting {command:?}"))?;
        let input = BufWriter::new(server.stdin.take().context("no pipe to the server")?);
        let mut stdout = BufReader::new(server.stdout.take().context("no pipe from the server")?);
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stdout)
                && sender.send(message).is_ok()
            {}
        });
        let mut client = Self { server, input, output, uri: String::new(), version: 0 };
        let capabilities = json!({ "textDocument": { "publishDiagnostics": { "versionSupport": true } } });
        client.ask("initialize", json!({ "capabilities": capabilities, "rootUri": uri_of(folder)? }))?;
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    /// The server's process.
    pub fn server_id(&self) -> u32 {
        self.server.id()
    }

    /// Opens `text` as `path`, and returns the number of errors that the server then publishes.
    pub fn open(&mut self, path: &Path, text: &str) -> Result<usize> {
        self.uri = uri_of(path)?;
        self.version += 1;
        let document = json!({ "uri": self.uri, "languageId": "", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        self.await_errors()
    }

    /// The same for a list of edits to that file.
    pub fn change(&mut self, edits: Value) -> Result<usize> {
        self.version += 1;
        let mut params = json!({ "textDocument": { "uri": self.uri, "version": self.version } });
        params["contentChanges"] = edits;
        self.notify("textDocument/didChange", params)?;
        self.await_errors()
    }

    /// The result of a request about that file.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Result<Value> {
        params["textDocument"] = json!({ "uri": self.uri });
        Message::from(Request { id: 1.into(), method: method.into(), params }).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.receive()? {
                return response
                    .result
                    .with_context(|| format!("`{method}` has no result: {:?}", response.error));
            }
        }
    }

    fn notify(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification { method: method.into(), params }).write(&mut self.input)?)
    }

    fn receive(&self) -> Result<Message> {
        self.output.recv_timeout(PATIENCE).context("waiting for `skslc lsp`")
    }

    fn await_errors(&self) -> Result<usize> {
        loop {
            if let Message::Notification(Notification { method, params }) = self.receive()?
                && method == "textDocument/publishDiagnostics"
                && params["version"] == self.version
            {
                let diagnostics = params["diagnostics"].as_array().context("diagnostics are no list")?;
                return Ok(diagnostics.iter().filter(|diagnostic| diagnostic["severity"] == 1).count());
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // Either fails only if the server has ended already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
