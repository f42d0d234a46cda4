//! The language server.

/// Serves one client on standard input and output. An error says why the server ended early.
pub fn serve() -> Result<(), String> {
    Err("not written yet".to_owned())
}
