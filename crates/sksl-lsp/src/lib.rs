//! `skslc lsp`: a language server on standard input and output.
//!
//! This crate is internal to the `sksl` compiler and has no stable interface; use `skslc`.
//!
//! Invariant: it knows the protocol, and no rule of the language. Only `exit`, the end of the input or the
//! end of the editor's process stops it.

mod buffers;
mod capabilities;
mod checks;
mod client;
mod cursor;
mod document;
mod findings;
mod names;
mod preview;
mod refusal;
mod relation;
mod server;
mod text;
mod tokens;
mod transport;
mod unit;
mod uri;
mod whole_file;
mod workspace;

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use server::{Phase, Server};
use transport::Incoming;

/// How long the editor may be silent before the server looks whether it still runs.
const PATIENCE: Duration = Duration::from_secs(1);

/// Serves one editor, whose process may be named.
///
/// # Errors
///
/// If the editor leaves without a `shutdown`, or a stream fails.
pub fn serve(editor: Option<u32>) -> Result<(), String> {
    match converse(editor) {
        Ok(Phase::ShutDown) => Ok(()),
        Ok(Phase::New | Phase::Running) => Err("the editor left without `shutdown`".to_owned()),
        Err(error) => Err(format!("lost the editor: {}", sksl_project::files::describe(&error, None))),
    }
}

/// Returns the phase in which the editor left.
fn converse(mut editor: Option<u32>) -> io::Result<Phase> {
    let (sender, inbox) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| transport::read(&mut input).transpose())
            .try_for_each(|read| sender.send(read).ok())
    })?;
    let mut server = Server::default();
    let mut is_idle = true;
    loop {
        let mut bytes = Vec::new();
        let received = inbox.recv_timeout(if is_idle { PATIENCE } else { Duration::ZERO });
        let was_idle = std::mem::replace(&mut is_idle, received.is_err());
        match received {
            Ok(read) => match read? {
                Ok(Incoming::Notification(notification)) if notification.method == "exit" => break,
                Ok(Incoming::Notification(notification)) => server.take_note(notification),
                Ok(Incoming::Request(request)) => {
                    if request.method == "initialize" {
                        // An editor that has just spoken but cannot be seen is outside our container or machine.
                        let named = request.params["processId"].as_u64().and_then(|id| id.try_into().ok());
                        editor = editor.or(named.filter(|&id| is_running(id)));
                    }
                    server.answer(request);
                }
                Ok(Incoming::Response) => {}
                Err(malformed) => malformed.write(&mut bytes)?,
            },
            Err(RecvTimeoutError::Timeout) if was_idle && editor.is_some_and(|id| !is_running(id)) => break,
            // Edits that have piled up are checked once.
            Err(RecvTimeoutError::Timeout) => server.publish(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut bytes))?;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()?;
    }
    Ok(server.phase)
}

fn is_running(process: u32) -> bool {
    let (id, mut system) = (Pid::from_u32(process), System::new());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), true, ProcessRefreshKind::nothing());
    system.process(id).is_some_and(|process| process.status() != ProcessStatus::Zombie)
}
