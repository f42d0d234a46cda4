//! `skslc lsp`: the life of a language server, and which method goes where.
//!
//! Invariant: every request gets one reply, whatever came before it, and by then the diagnostics of all
//! earlier edits are out. Only `exit` or the end of the input stops the server.

mod capabilities;
mod checks;
mod cursor;
mod document;
mod findings;
mod names;
mod text;
mod transport;
mod unit;
mod whole_file;
mod workspace;

use std::io::{self, BufReader, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::request;
use lsp_types::{LogMessageParams, MessageType};
use serde_json::Value;

use capabilities::Client;
use checks::Checks;
use workspace::Workspace;

/// Why a request has no result.
struct Refusal(ErrorCode, String);
type Answer<T> = Result<T, Refusal>;

impl Refusal {
    /// For a request that is well formed, but must not be done.
    fn because(reason: String) -> Self {
        Self(ErrorCode::RequestFailed, reason)
    }
}

#[derive(Default, PartialEq)]
enum Phase {
    #[default]
    New,
    Running,
    ShutDown,
}

#[derive(Default)]
struct Server {
    phase: Phase,
    client: Client,
    workspace: Workspace,
    checks: Checks,
    outbox: Vec<Message>,
}

/// Serves one editor on standard input and output.
///
/// # Errors
///
/// If the editor leaves without a `shutdown`, or a stream fails.
pub fn serve() -> Result<(), String> {
    let (mut input, mut server) = (BufReader::with_capacity(64 << 10, io::stdin().lock()), Server::default());
    let broken =
        |error: io::Error| format!("lost the editor: {}", sksl_project::files::describe(&error, None));
    while let Some(message) = transport::read(&mut input).map_err(broken)? {
        let mut bytes = Vec::new();
        match message {
            Ok(Message::Notification(it)) if it.method == note::Exit::METHOD => break,
            Ok(message) => server.receive(message),
            Err(malformed) => malformed.write(&mut bytes).map_err(broken)?,
        }
        // Edits that have piled up are checked once.
        if input.buffer().is_empty() {
            server.publish();
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut bytes)).map_err(broken)?;
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush()).map_err(broken)?;
    }
    if server.phase == Phase::ShutDown {
        Ok(())
    } else {
        Err("the editor left without `shutdown`".to_owned())
    }
}

fn malformed(error: serde_json::Error) -> Refusal {
    Refusal(ErrorCode::InvalidParams, format!("malformed parameters: {error}"))
}

/// Runs the handler of a request of type `R`.
fn answer<R: request::Request>(
    params: Value,
    handle: impl FnOnce(R::Params) -> Answer<R::Result>,
) -> Answer<Value> {
    serde_json::to_value(handle(serde_json::from_value(params).map_err(malformed)?)?).map_err(malformed)
}

fn parse<N: note::Notification>(params: Value) -> Answer<N::Params> {
    serde_json::from_value(params).map_err(malformed)
}

impl Server {
    fn receive(&mut self, message: Message) {
        match message {
            Message::Request(Request { id, method, params }) => {
                self.publish();
                let response = match self.guarded(|this| this.request(&method, params)) {
                    Ok(result) => Response { id, result: Some(result), error: None },
                    Err(Refusal(code, message)) => Response::new_err(id, code as i32, message),
                };
                self.outbox.push(response.into());
            }
            Message::Notification(Notification { method, params }) if self.phase == Phase::Running => {
                self.logged(&method, |this| this.notification(&method, params));
            }
            _ => {}
        }
    }

    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Answer<T>) -> Answer<T> {
        let fault = |_| Err(Refusal(ErrorCode::InternalError, "this is a fault of skslc".to_owned()));
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(fault)
    }

    /// For work that has no reply in which to fail.
    fn logged(&mut self, what: &str, work: impl FnOnce(&mut Self) -> Answer<()>) {
        if let Err(Refusal(_, reason)) = self.guarded(work) {
            let params = LogMessageParams { typ: MessageType::ERROR, message: format!("{what}: {reason}") };
            self.outbox.push(Notification::new(note::LogMessage::METHOD.to_owned(), params).into());
        }
    }

    fn publish(&mut self) {
        self.logged("diagnostics", |this| {
            for params in this.checks.refresh(&mut this.workspace) {
                this.outbox
                    .push(Notification::new(note::PublishDiagnostics::METHOD.to_owned(), params).into());
            }
            Ok(())
        });
    }

    fn request(&mut self, method: &str, params: Value) -> Answer<Value> {
        use request::*;
        let invalid = |code, message: &str| Err(Refusal(code, message.to_owned()));
        let Self { phase, client, workspace, checks, .. } = self;
        match method {
            Initialize::METHOD if *phase == Phase::New => answer::<Initialize>(params, |params| {
                (*phase, *client) = (Phase::Running, Client::new(&params));
                workspace.roots = capabilities::roots(&params);
                Ok(capabilities::of_server())
            }),
            _ if *phase == Phase::New => invalid(ErrorCode::ServerNotInitialized, "`initialize` comes first"),
            _ if *phase == Phase::ShutDown => invalid(ErrorCode::InvalidRequest, "the server is shut down"),
            Initialize::METHOD => invalid(ErrorCode::InvalidRequest, "the server is initialized already"),
            Shutdown::METHOD => {
                *phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            CodeActionRequest::METHOD => {
                answer::<CodeActionRequest>(params, |it| Ok(Some(checks.fixes(&it))))
            }
            HoverRequest::METHOD => answer::<HoverRequest>(params, |it| cursor::hover(workspace, client, it)),
            Completion::METHOD => {
                answer::<Completion>(params, |it| cursor::completion(workspace, client, it))
            }
            SignatureHelpRequest::METHOD => {
                answer::<SignatureHelpRequest>(params, |it| cursor::signature_help(workspace, client, it))
            }
            GotoDefinition::METHOD => answer::<GotoDefinition>(params, |it| names::definition(workspace, it)),
            References::METHOD => answer::<References>(params, |it| names::references(workspace, it)),
            DocumentHighlightRequest::METHOD => {
                answer::<DocumentHighlightRequest>(params, |it| names::highlights(workspace, it))
            }
            PrepareRenameRequest::METHOD => {
                answer::<PrepareRenameRequest>(params, |it| names::prepare_rename(workspace, it))
            }
            Rename::METHOD => answer::<Rename>(params, |it| names::rename(workspace, it)),
            DocumentSymbolRequest::METHOD => {
                answer::<DocumentSymbolRequest>(params, |it| whole_file::symbols(workspace, client, it))
            }
            SemanticTokensFullRequest::METHOD => {
                answer::<SemanticTokensFullRequest>(params, |it| whole_file::tokens(workspace, it))
            }
            Formatting::METHOD => answer::<Formatting>(params, |it| whole_file::formatting(workspace, it)),
            DocumentColor::METHOD => answer::<DocumentColor>(params, |it| whole_file::colors(workspace, it)),
            ColorPresentationRequest::METHOD => {
                answer::<ColorPresentationRequest>(params, |it| whole_file::color_texts(workspace, it))
            }
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("unknown method `{method}`"))),
        }
    }

    fn notification(&mut self, method: &str, params: Value) -> Answer<()> {
        use note::*;
        let Self { client, workspace, checks, outbox, .. } = self;
        match method {
            Initialized::METHOD => outbox.extend(client.request_to_watch().map(Message::from)),
            DidOpenTextDocument::METHOD => {
                let url = workspace.open(parse::<DidOpenTextDocument>(params)?.text_document);
                checks.edited(workspace, &url);
            }
            DidChangeTextDocument::METHOD => {
                let params = parse::<DidChangeTextDocument>(params)?;
                workspace.edit(&params.text_document, params.content_changes)?;
                checks.edited(workspace, &params.text_document.uri);
            }
            DidCloseTextDocument::METHOD => {
                let url = parse::<DidCloseTextDocument>(params)?.text_document.uri;
                checks.edited(workspace, &url);
                workspace.close(&url);
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                workspace.forget_disk();
                checks.doubt_all(workspace);
            }
            DidChangeWorkspaceFolders::METHOD => {
                let event = parse::<DidChangeWorkspaceFolders>(params)?.event;
                workspace.roots.retain(|root| !event.removed.iter().any(|it| it.uri == *root));
                workspace.roots.extend(event.added.into_iter().map(|it| it.uri));
                workspace.forget_disk();
                checks.doubt_all(workspace);
            }
            // The protocol has no reply to a notification, and says to ignore those that are unknown.
            _ => {}
        }
        Ok(())
    }
}
