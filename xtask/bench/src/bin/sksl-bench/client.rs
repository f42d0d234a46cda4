//! An editor, as far as the benchmark needs one: it has one file open in `skslc lsp` and edits it.
//!
//! Invariant: one edit is in flight at a time, so the server can neither skip nor merge any.

use std::io::{BufReader, BufWriter};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use sysinfo::{Pid, ProcessesToUpdate, System};
use url::Url;

const PATIENCE: Duration = Duration::from_secs(30);

/// The protocol's number for a server that takes changed ranges, and not only whole texts.
const INCREMENTAL: u8 = 2;

pub struct Client {
    server: Child,
    input: BufWriter<ChildStdin>,
    output: Receiver<Message>,
    uri: String,
    lines: Vec<String>,
    version: u32,
    takes_ranges: bool,
}

impl Client {
    /// Starts a server, opens `text` in it as `path`, and waits for the first diagnostics.
    pub fn open(skslc: &Path, path: &Path, text: &str) -> Result<Self> {
        let uri = Url::from_file_path(path).map_err(|()| anyhow!("{} is not absolute", path.display()))?;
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
        let lines = text.lines().map(str::to_owned).collect();
        let mut client =
            Self { server, input, output, uri: uri.into(), lines, version: 0, takes_ranges: false };

        let params = json!({ "capabilities": { "textDocument": { "publishDiagnostics": { "versionSupport": true } } } });
        Message::from(Request::new(1.into(), "initialize".into(), params)).write(&mut client.input)?;
        let answer = loop {
            if let Message::Response(response) = client.receive()? {
                break response.result.context("the server refused `initialize`")?;
            }
        };
        let sync = &answer["capabilities"]["textDocumentSync"];
        client.takes_ranges = *sync == INCREMENTAL || sync["change"] == INCREMENTAL;
        client.notify("initialized", json!({}))?;
        let document = json!({ "uri": client.uri, "languageId": "sksl", "version": 0, "text": text });
        client.notify("textDocument/didOpen", json!({ "textDocument": document }))?;
        ensure!(client.await_errors()? == 0, "the server refuses the benchmark's shader");
        Ok(client)
    }

    /// Replaces a line of ASCII, and returns the number of errors that the server then publishes.
    pub fn edit(&mut self, line: usize, text: &str) -> Result<usize> {
        let old = std::mem::replace(&mut self.lines[line], text.to_owned());
        let change = if self.takes_ranges {
            let at = |character: usize| json!({ "line": line, "character": character });
            json!({ "range": { "start": at(0), "end": at(old.len()) }, "text": text })
        } else {
            json!({ "text": self.lines.join("\n") })
        };
        self.version += 1;
        let document = json!({ "uri": self.uri, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        )?;
        self.await_errors()
    }

    /// The server's resident memory, in bytes.
    pub fn memory(&self) -> Result<f64> {
        let (pid, mut system) = (Pid::from_u32(self.server.id()), System::new());
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), true);
        Ok(system.process(pid).context("the server is gone")?.memory() as f64)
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
