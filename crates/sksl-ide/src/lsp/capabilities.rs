//! What the server offers, and what it needs to know about the editor.

use lsp_server::Request;
use lsp_types::notification::{DidChangeWatchedFiles, Notification};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::*;
use serde_json::json;

use super::whole_file::{TOKEN_MODIFIERS, TOKEN_TYPES};

const WATCHED: [&str; 2] =
    ["**/*.{sksl,agsl,rts,rtcf,rtb,frag,vert,compute,comp,mvert,mfrag,glsl,inc}", "**/skslc.toml"];

#[derive(Default)]
pub(super) struct Client {
    reads_markdown: bool,
    pub nests_symbols: bool,
    watches_files: bool,
}

impl Client {
    pub fn new(params: &InitializeParams) -> Self {
        let (text, workspace) =
            (params.capabilities.text_document.as_ref(), params.capabilities.workspace.as_ref());
        let formats = text.and_then(|it| it.hover.as_ref()?.content_format.as_ref());
        Self {
            reads_markdown: formats.is_none_or(|all| all.contains(&MarkupKind::Markdown)),
            nests_symbols: text
                .and_then(|it| it.document_symbol.as_ref()?.hierarchical_document_symbol_support)
                == Some(true),
            watches_files: workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration)
                == Some(true),
        }
    }

    /// Some code and its documentation, of which at least one is there.
    pub fn markup(&self, code: Option<&str>, docs: Option<String>) -> MarkupContent {
        let (kind, code) = match self.reads_markdown {
            true => (MarkupKind::Markdown, code.map(|code| format!("```sksl\n{code}\n```"))),
            false => (MarkupKind::PlainText, code.map(str::to_owned)),
        };
        MarkupContent { kind, value: Vec::from_iter(code.into_iter().chain(docs)).join("\n\n") }
    }

    /// Asks to hear of includes and settings that change on disk.
    pub fn request_to_watch(&self) -> Option<Request> {
        let registration = Registration {
            id: "files".to_owned(),
            method: DidChangeWatchedFiles::METHOD.to_owned(),
            register_options: Some(json!({ "watchers": WATCHED.map(|it| json!({ "globPattern": it })) })),
        };
        let params = RegistrationParams { registrations: vec![registration] };
        self.watches_files.then(|| Request::new(0.into(), RegisterCapability::METHOD.to_owned(), params))
    }
}

/// The folders that the editor has open.
pub(super) fn roots(params: &InitializeParams) -> Vec<Url> {
    #[expect(deprecated, reason = "older editors send nothing else")]
    let root = params.root_uri.clone();
    params.workspace_folders.iter().flatten().map(|it| it.uri.clone()).chain(root).collect()
}

pub(super) fn of_server() -> InitializeResult {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let legend =
        SemanticTokensLegend { token_types: TOKEN_TYPES.into(), token_modifiers: TOKEN_MODIFIERS.into() };
    let tokens = SemanticTokensOptions {
        legend,
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let fixes =
        CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]), ..Default::default() };
    let rename =
        RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(fixes.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters(".#"),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("(,"),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        document_symbol_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        color_provider: Some(true.into()),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    };
    let info = ServerInfo { name: "skslc".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(info) }
}
