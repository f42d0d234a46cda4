//! What the editor has said that it takes.
//!
//! Invariant: what it has not declared counts as absent, and so does a declaration that is not understood. Any
//! form that is newer than version 2 of the protocol is sent only after asking here.

use lsp_types::{CompletionItemKind, DiagnosticTag, Documentation, MarkupContent, MarkupKind, SymbolKind};
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Default)]
pub(crate) struct Client {
    pub hover_format: Option<MarkupKind>,
    pub completion_format: Option<MarkupKind>,
    pub completion_kinds: Vec<CompletionItemKind>,
    pub signature_format: Option<MarkupKind>,
    pub takes_label_offsets: bool,
    pub symbol_kinds: Vec<SymbolKind>,
    pub nests_symbols: bool,
    pub takes_related_places: bool,
    pub takes_versions: bool,
    pub diagnostic_tags: Vec<DiagnosticTag>,
    pub fix_form: FixForm,
    pub takes_preferred_fixes: bool,
    pub prepares_renames: bool,
    /// These two are `None` if it is silent on them, which leaves the legend to the server.
    pub token_types: Option<Vec<String>>,
    pub token_modifiers: Option<Vec<String>>,
    pub watches_files: bool,
}

/// How a quick fix can reach the editor.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum FixForm {
    Action,
    /// A command, on which the server asks the editor to make the edit.
    Command,
    #[default]
    None,
}

/// The values in a list that are understood, in its order, which is that of preference.
fn known<T: DeserializeOwned>(list: &Value) -> Vec<T> {
    list.as_array().into_iter().flatten().filter_map(|value| T::deserialize(value).ok()).collect()
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let text = &capabilities["textDocument"];
        let workspace = &capabilities["workspace"];
        let signature = &text["signatureHelp"]["signatureInformation"];
        let diagnostics = &text["publishDiagnostics"];
        let tokens = &text["semanticTokens"];
        let preferred = |formats: &Value| known(formats).into_iter().next();
        Self {
            hover_format: preferred(&text["hover"]["contentFormat"]),
            completion_format: preferred(&text["completion"]["completionItem"]["documentationFormat"]),
            completion_kinds: known(&text["completion"]["completionItemKind"]["valueSet"]),
            signature_format: preferred(&signature["documentationFormat"]),
            takes_label_offsets: signature["parameterInformation"]["labelOffsetSupport"] == true,
            symbol_kinds: known(&text["documentSymbol"]["symbolKind"]["valueSet"]),
            nests_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_related_places: diagnostics["relatedInformation"] == true,
            takes_versions: diagnostics["versionSupport"] == true,
            diagnostic_tags: known(&diagnostics["tagSupport"]["valueSet"]),
            fix_form: if text["codeAction"]["codeActionLiteralSupport"].is_object() {
                FixForm::Action
            } else if workspace["applyEdit"] == true {
                FixForm::Command
            } else {
                FixForm::None
            },
            takes_preferred_fixes: text["codeAction"]["isPreferredSupport"] == true,
            prepares_renames: text["rename"]["prepareSupport"] == true,
            token_types: tokens.get("tokenTypes").map(known),
            token_modifiers: tokens.get("tokenModifiers").map(known),
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
        }
    }
}

/// Documentation in the format that the editor has named for its place, or else as a bare string.
pub(crate) fn documentation(format: &Option<MarkupKind>, docs: Option<String>) -> Option<Documentation> {
    Some(match format.clone() {
        Some(kind) => Documentation::MarkupContent(MarkupContent { kind, value: docs? }),
        None => Documentation::String(docs?),
    })
}

/// `newer` if the editor lists it, or else `basic`, a kind that every editor knows.
pub(crate) fn kind_or<Kind: PartialEq>(listed: &[Kind], newer: Kind, basic: Kind) -> Kind {
    if listed.contains(&newer) { newer } else { basic }
}
