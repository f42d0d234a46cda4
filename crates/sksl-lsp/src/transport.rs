//! Reads messages, and makes the reply to one that is malformed.
//!
//! lsp-server's own reader cannot tell a malformed message from a broken stream, loses its id, and trusts
//! its length.
//!
//! Invariant: after any bytes at all, the next header that names a length starts a message.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Notification, Request};
use serde_json::{Value, json};

const LENGTH: &str = "content-length:";
/// Above the largest source, even if JSON escapes every character of it.
const MAX_LENGTH: u64 = 128 << 20;

pub(crate) enum Incoming {
    Request(Request),
    Notification(Notification),
    /// The server waits for none, and none may be answered, however it is formed.
    Response,
}

pub(crate) struct Malformed {
    /// Null if it is unknown.
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Malformed {
    fn unreadable(reason: String) -> Self {
        Self { id: Value::Null, code: ErrorCode::ParseError, reason }
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        let text = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())
    }
}

/// `None` at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Incoming, Malformed>>> {
    let mut bytes = Vec::new();
    let mut length = None;
    let mut has_header = false;
    let mut is_utf8 = true;
    loop {
        bytes.clear();
        if input.by_ref().take(MAX_LENGTH).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        // What is left of a message that was longer than it said may stand before the name.
        match line.rsplit_once(LENGTH) {
            Some((_, value)) => {
                length = value.trim().parse().ok().filter(|&length: &u64| length <= MAX_LENGTH)
            }
            None if line.trim().is_empty() && has_header => break,
            None => {}
        }
        if let Some((_, charset)) = line.split_once("charset=") {
            is_utf8 = ["utf-8", "utf8"].iter().any(|name| charset.trim_start_matches('"').starts_with(name));
        }
        has_header |= !line.trim().is_empty();
    }
    let Some(length) = length else {
        return Ok(Some(Err(Malformed::unreadable("the header has no usable `Content-Length`".to_owned()))));
    };
    bytes.clear();
    let is_whole = input.take(length).read_to_end(&mut bytes)? as u64 == length;
    let other_charset = || Err(Malformed::unreadable("the only charset is `utf-8`".to_owned()));
    Ok(is_whole.then(|| if is_utf8 { decode(&bytes) } else { other_charset() }))
}

fn decode(bytes: &[u8]) -> Result<Incoming, Malformed> {
    let value: Value = serde_json::from_slice(bytes)
        .map_err(|error| Malformed::unreadable(format!("this is not JSON: {error}")))?;
    let id = value.get("id").cloned();
    let message = match id {
        _ if !value.is_object() => Err(serde_json::Error::io(io::Error::other("it is no object"))),
        _ if value.get("method").is_none() && value.get("result").or(value.get("error")).is_some() => {
            Ok(Incoming::Response)
        }
        None => serde_json::from_value(value).map(Incoming::Notification),
        Some(_) => serde_json::from_value(value).map(Incoming::Request),
    };
    message.map_err(|error| Malformed {
        id: id.filter(|id| id.is_number() || id.is_string()).unwrap_or_default(),
        code: ErrorCode::InvalidRequest,
        reason: format!("this is no message of JSON-RPC: {error}"),
    })
}
