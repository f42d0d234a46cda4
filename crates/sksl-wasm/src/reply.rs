//! What a call gives back.
//!
//! Invariant: its JSON has either `value`, or `message` and `diagnostics`.

use serde_json::{Value, json};
use sksl::Diagnostic;
use wasm_bindgen::prelude::wasm_bindgen;

pub type Answer = Result<Reply, Refusal>;

/// JSON, and the bytes that would be too costly in it.
#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    /// The result or the refusal.
    #[wasm_bindgen(readonly)]
    pub json: String,
    /// A module, a picture or pixels.
    #[wasm_bindgen(readonly)]
    pub bytes: Vec<u8>,
}

impl Reply {
    pub(crate) fn new(value: Value, bytes: Vec<u8>) -> Self {
        Self { json: format!("{{\"value\":{value}}}"), bytes }
    }
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::new(value, Vec::new())
    }
}

/// Why a call has no result.
pub enum Refusal {
    Shader(sksl::Error),
    /// The options do not fit each other, or the shader.
    Request(String),
}

impl Refusal {
    pub fn bad_option(error: serde_json::Error) -> Self {
        // The place is one in JSON that the caller has never seen.
        let place = format!(" at line {} column {}", error.line(), error.column());
        Self::Request(format!("cannot take these options: {}", error.to_string().trim_end_matches(&place)))
    }
}

impl From<sksl::Error> for Refusal {
    fn from(error: sksl::Error) -> Self {
        Self::Shader(error)
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::Request(message)
    }
}

impl From<sksl::UnknownName> for Refusal {
    fn from(error: sksl::UnknownName) -> Self {
        Self::Request(error.to_string())
    }
}

#[cfg(feature = "full")]
impl From<sksl_render::Error> for Refusal {
    fn from(error: sksl_render::Error) -> Self {
        Self::Request(error.to_string())
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        let (message, found) = match &refusal {
            Refusal::Shader(error) => (error.to_string(), error.diagnostics()),
            Refusal::Request(message) => (message.clone(), &[][..]),
        };
        Self {
            json: json!({"message": message, "diagnostics": diagnostics(found)}).to_string(),
            bytes: Vec::new(),
        }
    }
}

pub fn diagnostics(all: &[Diagnostic]) -> Value {
    all.iter().map(sksl_driver::json_of).collect()
}
