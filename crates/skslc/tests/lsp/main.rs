//! Drives `skslc lsp` over standard input and output, as an editor does.

mod answers;
mod capabilities;
mod client;
mod diagnostics;
mod preview;
mod project;
mod protocol;
mod typing;
mod uris;
