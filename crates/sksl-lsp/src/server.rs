//! The life of a language server, and which method goes where.
//!
//! Invariant: every request gets one reply, whatever came before it, and by then the diagnostics of all
//! earlier edits are out. Nothing else is sent before `initialize` is answered, or after `shutdown` is.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::MessageType;
use serde_json::{Value, json};

use crate::checks::Checks;
use crate::client::{Client, FixForm};
use crate::cursor::Cursor;
use crate::document::{Document, Role};
use crate::findings::APPLY_FIX;
use crate::refusal::{Answer, Refusal, document_uri, parameter};
use crate::workspace::Workspace;
use crate::{capabilities, names, preview, tokens, uri, whole_file};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    New,
    Running,
    ShutDown,
}

#[derive(Default)]
pub(crate) struct Server {
    pub phase: Phase,
    pub outbox: Vec<Message>,
    client: Client,
    workspace: Workspace,
    checks: Checks,
    /// How many requests the server has made.
    requests: i32,
}

impl Server {
    pub fn answer(&mut self, Request { id, method, params }: Request) {
        self.publish();
        let refuse = |code, message: &str| Err(Refusal(code, message.to_owned()));
        let answer = self.guarded(|this| match (this.phase, &*method) {
            (Phase::New, "initialize") => this.initialize(&params),
            (Phase::New, _) => refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            (Phase::Running, "initialize") => {
                refuse(ErrorCode::InvalidRequest, "the server is initialized already")
            }
            (Phase::Running, _) => this.request(&method, &params),
            (Phase::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
        });
        self.outbox.push(Message::Response(match answer {
            Ok(result) => Response { id, result: Some(result), error: None },
            Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    pub fn take_note(&mut self, Notification { method, params }: Notification) {
        if self.phase == Phase::Running {
            self.logged(&method, |this| this.notification(&method, &params));
        }
    }

    /// Sends the diagnostics that are due.
    pub fn publish(&mut self) {
        self.logged("diagnostics", |this| {
            for params in this.checks.refresh(&mut this.workspace, &this.client) {
                this.notify("textDocument/publishDiagnostics", params);
            }
            Ok(())
        });
    }

    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Answer<T>) -> Answer<T> {
        let fault = |_| Err(Refusal(ErrorCode::InternalError, "this is a fault of skslc".to_owned()));
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(fault)
    }

    /// For work that has no reply in which to fail.
    fn logged(&mut self, what: &str, work: impl FnOnce(&mut Self) -> Answer<()>) {
        if let Err(Refusal(_, reason)) = self.guarded(work) {
            let message = format!("{what}: {reason}");
            self.notify("window/logMessage", json!({ "type": MessageType::ERROR, "message": message }));
        }
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.outbox.push(Notification { method: method.to_owned(), params }.into());
    }

    fn ask_editor(&mut self, method: &str, params: Value) {
        self.requests += 1;
        self.outbox.push(Request { id: self.requests.into(), method: method.to_owned(), params }.into());
    }

    fn initialize(&mut self, params: &Value) -> Answer<Value> {
        self.client = Client::new(&Value::Object(parameter(params, "/capabilities")?));
        self.phase = Phase::Running;
        // Older editors send only `rootUri`, and the oldest only `rootPath`.
        self.add_roots(
            params["rootUri"].as_str().into_iter().chain(folder_uris(&params["workspaceFolders"])),
        );
        if self.workspace.buffers.roots.is_empty() {
            self.workspace.buffers_mut().roots.extend(params["rootPath"].as_str().map(PathBuf::from));
        }
        Ok(capabilities::offered_to(&self.client))
    }

    fn add_roots<'a>(&mut self, uris: impl Iterator<Item = &'a str>) {
        for uri in uris {
            self.workspace.buffers_mut().spellings.learn(uri);
            self.workspace.buffers_mut().roots.extend(uri::path_of(uri));
        }
    }

    fn request(&mut self, method: &str, params: &Value) -> Answer<Value> {
        let Self { client, workspace, checks, .. } = self;
        let file = |workspace: &Workspace| workspace.buffers.document(&document_uri(params)?);
        Ok(match method {
            "shutdown" => {
                self.phase = Phase::ShutDown;
                Value::Null
            }
            "textDocument/codeAction" => checks.fixes(workspace, client, params)?,
            "workspace/executeCommand" if client.fix_form == FixForm::Command => self.apply_fix(params)?,
            "textDocument/hover" => json!(Cursor::new(workspace, params)?.hover(client)),
            "textDocument/completion" => json!(Cursor::new(workspace, params)?.completion(client)),
            "textDocument/signatureHelp" => json!(Cursor::new(workspace, params)?.signature_help(client)),
            "textDocument/definition" => json!(names::definition(&Cursor::new(workspace, params)?)),
            "textDocument/documentHighlight" => json!(names::highlights(&Cursor::new(workspace, params)?)),
            "textDocument/prepareRename" => json!(names::prepare_rename(&Cursor::new(workspace, params)?)?),
            "textDocument/references" => json!(names::references(workspace, params)?),
            "textDocument/rename" => json!(names::rename(workspace, params)?),
            "textDocument/documentSymbol" => {
                let file = file(workspace)?;
                whole_file::symbols(&workspace.context(&file), &file, client).into()
            }
            "textDocument/semanticTokens/full" => {
                let file = file(workspace)?;
                json!(tokens::tokens(&workspace.context(&file), &file, client))
            }
            "textDocument/documentColor" => {
                let file = file(workspace)?;
                json!(whole_file::colors(&workspace.context(&file), &file))
            }
            "textDocument/colorPresentation" => whole_file::color_texts(&*file(workspace)?, params)?,
            "textDocument/formatting" => json!(whole_file::formatting(&*file(workspace)?)),
            "skslc/shaderAt" => preview::shader_at(workspace, params)?,
            _ => return Err(Refusal(ErrorCode::MethodNotFound, format!("unknown method `{method}`"))),
        })
    }

    fn apply_fix(&mut self, params: &Value) -> Answer<Value> {
        if params["command"] != APPLY_FIX {
            return Err(Refusal(ErrorCode::InvalidParams, format!("unknown command {}", params["command"])));
        }
        let (title, edit): (String, Value) = parameter(params, "/arguments")?;
        self.ask_editor("workspace/applyEdit", json!({ "label": title, "edit": edit }));
        Ok(Value::Null)
    }

    fn notification(&mut self, method: &str, params: &Value) -> Answer<()> {
        match method {
            "initialized" if std::mem::take(&mut self.client.watches_files) => {
                self.ask_editor("client/registerCapability", capabilities::watch_registration());
            }
            "textDocument/didOpen" => self.open(params)?,
            "textDocument/didChange" => self.change(params)?,
            "textDocument/didClose" => {
                self.checks.invalidate(&*self.workspace.buffers_mut().close(&document_uri(params)?)?);
                self.workspace.forget_disk();
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.forget_disk(),
            "workspace/didChangeWorkspaceFolders" => {
                let removed =
                    Vec::from_iter(folder_uris(&params["event"]["removed"]).filter_map(uri::path_of));
                self.workspace.buffers_mut().roots.retain(|root| !removed.contains(root));
                self.add_roots(folder_uris(&params["event"]["added"]));
                self.forget_disk();
            }
            // The protocol has no reply to a notification, and says to ignore those that are unknown.
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: &Value) -> Answer<()> {
        let uri = document_uri(params)?;
        let language: String = parameter(params, "/textDocument/languageId")?;
        let version = parameter(params, "/textDocument/version")?;
        let text = parameter(params, "/textDocument/text")?;
        if self.workspace.buffers_mut().spellings.learn(&uri) {
            self.checks.invalidate_all();
        }
        let document = Document::new(uri.clone(), uri::path_of(&uri), &language, Some(version), text);
        self.checks.invalidate(&document);
        self.workspace.buffers_mut().open(Arc::new(document));
        Ok(())
    }

    fn change(&mut self, params: &Value) -> Answer<()> {
        let version = parameter(params, "/textDocument/version")?;
        let changes = parameter(params, "/contentChanges")?;
        let mut document = self.workspace.buffers_mut().close(&document_uri(params)?)?;
        Arc::make_mut(&mut document).edit(version, changes);
        if document.role == Role::Settings {
            self.workspace.forget_disk();
        }
        self.checks.invalidate(&document);
        self.workspace.buffers_mut().open(document);
        Ok(())
    }

    fn forget_disk(&mut self) {
        self.workspace.forget_disk();
        self.checks.invalidate_all();
    }
}

fn folder_uris(folders: &Value) -> impl Iterator<Item = &str> {
    folders.as_array().into_iter().flatten().filter_map(|folder| folder["uri"].as_str())
}
