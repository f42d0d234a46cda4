//! Why a request has no result, and reading its parameters.
//!
//! Invariant: only the parameters that the server uses are read, so no other can make a request fail, whatever
//! a later protocol puts there.

use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) struct Refusal(pub ErrorCode, pub String);
pub(crate) type Answer<T> = Result<T, Refusal>;

impl Refusal {
    /// For a request that is well formed, but must not be done.
    pub fn because(reason: String) -> Self {
        Self(ErrorCode::RequestFailed, reason)
    }
}

/// The part of `params` at a JSON pointer. One that is absent counts as null.
pub(crate) fn parameter<T: DeserializeOwned>(params: &Value, pointer: &str) -> Answer<T> {
    T::deserialize(params.pointer(pointer).unwrap_or(&Value::Null))
        .map_err(|error| Refusal(ErrorCode::InvalidParams, format!("malformed `{pointer}`: {error}")))
}

/// The URI of the file that a message is about.
pub(crate) fn document_uri(params: &Value) -> Answer<String> {
    parameter(params, "/textDocument/uri")
}
