//! What the server offers.

use serde_json::{Value, json};

use crate::client::{Client, FixForm};
use crate::findings::APPLY_FIX;
use crate::tokens;

const WATCHED: [&str; 2] =
    ["**/*.{sksl,agsl,rts,rtcf,rtb,frag,vert,compute,comp,mvert,mfrag,glsl,inc}", "**/skslc.toml"];

/// The result of `initialize`.
pub(crate) fn offered_to(client: &Client) -> Value {
    let mut capabilities = json!({
        // Every editor must take this one.
        "positionEncoding": lsp_types::PositionEncodingKind::UTF16,
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", "#"] },
        "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": if client.prepares_renames { json!({ "prepareProvider": true }) } else { json!(true) },
        "codeActionProvider": match client.fix_form {
            FixForm::Action => json!({ "codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX] }),
            FixForm::Command | FixForm::None => json!(true),
        },
        "documentSymbolProvider": true,
        "semanticTokensProvider": { "legend": tokens::legend(client), "full": true },
        "documentFormattingProvider": true,
        "colorProvider": true,
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        "experimental": { "shaderAt": true },
    });
    if client.fix_form == FixForm::Command {
        capabilities["executeCommandProvider"] = json!({ "commands": [APPLY_FIX] });
    }
    json!({ "capabilities": capabilities, "serverInfo": { "name": "skslc", "version": env!("CARGO_PKG_VERSION") } })
}

/// Asks to hear of includes and settings that change on disk.
pub(crate) fn watch_registration() -> Value {
    let watchers = WATCHED.map(|pattern| json!({ "globPattern": pattern }));
    let method = "workspace/didChangeWatchedFiles";
    json!({ "registrations": [{ "id": "files", "method": method, "registerOptions": { "watchers": watchers } }] })
}
