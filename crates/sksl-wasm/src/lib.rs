//! The compiler as WebAssembly. `packages/npm` gives it types, and documents each call.
//!
//! It is built twice. Without the feature `full` it has only what an editor needs at each keystroke.
//!
//! Invariant: a call depends on its arguments alone, so the package can replace an instance that has trapped.

#[cfg(feature = "full")]
mod compile;
#[cfg(feature = "full")]
mod draw;
mod editor;
mod reply;
mod request;
#[cfg(feature = "full")]
mod stage;

use wasm_bindgen::prelude::wasm_bindgen;

pub use reply::Reply;
use reply::{Answer, Refusal};
use request::{Call, Request};

/// Runs the function `name` on `source`. `options` is JSON, and may name ranges of `files`.
#[wasm_bindgen]
pub fn call(name: &str, source: &str, options: &str, files: &[u8]) -> Reply {
    let answer = || {
        let request: Request = serde_json::from_str(options).map_err(Refusal::bad_option)?;
        dispatch(name, &Call { source, options: request.options()?, request, files })
    };
    answer().unwrap_or_else(Reply::from)
}

fn dispatch(name: &str, call: &Call) -> Answer {
    match name {
        "check" => Ok(editor::check(call)),
        "format" => editor::format(call),
        "tokens" => Ok(editor::tokens(call)),
        "hover" => Ok(editor::hover(call)),
        "complete" => Ok(editor::complete(call)),
        "signatures" => Ok(editor::signatures(call)),
        #[cfg(feature = "full")]
        "compile" => compile::compile(call),
        #[cfg(feature = "full")]
        "reflect" => compile::reflect(call),
        #[cfg(feature = "full")]
        "upgrade" => Ok(compile::upgrade(call)),
        #[cfg(feature = "full")]
        "render" => draw::render(call),
        #[cfg(feature = "full")]
        "probe" => draw::probe(call),
        #[cfg(feature = "full")]
        "sanitize" => draw::sanitize(call),
        #[cfg(feature = "full")]
        "stage" => stage::stage(call),
        _ => Err(format!("this module has no function `{name}`").into()),
    }
}
