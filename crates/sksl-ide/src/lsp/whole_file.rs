//! Answers about a whole file: symbols, semantic tokens, colours and formatting.
//!
//! Invariant: in a file of another language, only the shaders in its strings are spoken of.

use std::sync::Arc;

use lsp_types::*;

use super::Answer;
use super::capabilities::Client;
use super::document::{Document, Role};
use super::workspace::Workspace;
use crate::query::{self, Class, Queries};

pub(super) const TOKEN_TYPES: [SemanticTokenType; 10] = [
    SemanticTokenType::VARIABLE,
    SemanticTokenType::PARAMETER,
    SemanticTokenType::PROPERTY,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::METHOD,
    SemanticTokenType::STRUCT,
    SemanticTokenType::TYPE,
    SemanticTokenType::KEYWORD,
    SemanticTokenType::NUMBER,
    SemanticTokenType::COMMENT,
];
pub(super) const TOKEN_MODIFIERS: [SemanticTokenModifier; 4] = [
    SemanticTokenModifier::DECLARATION,
    SemanticTokenModifier::DEFAULT_LIBRARY,
    SemanticTokenModifier::READONLY,
    SemanticTokenModifier::STATIC,
];

/// A file, and what `ask` finds in it.
fn gather<T>(
    workspace: &mut Workspace,
    id: &TextDocumentIdentifier,
    ask: impl Fn(&Queries, &str) -> Vec<T>,
) -> Answer<(Arc<Document>, Vec<T>)> {
    let document = workspace.document(&id.uri)?;
    let context = workspace.contexts(&document).swap_remove(0);
    let answers = workspace.unit(&context).ask(&document, None, ask).into_iter();
    // Each literal of a host has a part of the host to itself, but all of a library.
    let found = answers.take(if context.key == document.key { usize::MAX } else { 1 }).flatten().collect();
    Ok((document, found))
}

#[expect(deprecated, reason = "the protocol's types cannot be made without that field")]
pub(super) fn symbols(
    workspace: &mut Workspace,
    client: &Client,
    params: DocumentSymbolParams,
) -> Answer<Option<DocumentSymbolResponse>> {
    fn nested(document: &Document, it: query::Symbol) -> DocumentSymbol {
        DocumentSymbol {
            name: it.name,
            detail: Some(it.detail).filter(|it| !it.is_empty()),
            kind: match it.class {
                Class::Function => SymbolKind::FUNCTION,
                Class::Struct => SymbolKind::STRUCT,
                Class::Field => SymbolKind::FIELD,
                Class::Constant => SymbolKind::CONSTANT,
                _ => SymbolKind::VARIABLE,
            },
            range: document.text.range(it.whole),
            selection_range: document.text.range(it.range),
            children: Some(it.children.into_iter().map(|it| nested(document, it)).collect()),
            tags: None,
            deprecated: None,
        }
    }
    let (document, all) = gather(workspace, &params.text_document, |queries, file| queries.symbols(file))?;
    let all = Vec::from_iter(all.into_iter().map(|it| nested(&document, it)));
    if client.nests_symbols {
        return Ok(Some(all.into()));
    }
    let flat = |it: &DocumentSymbol, parent: Option<&DocumentSymbol>| SymbolInformation {
        name: it.name.clone(),
        kind: it.kind,
        location: Location::new(document.url.clone(), it.range),
        container_name: parent.map(|it| it.name.clone()),
        tags: None,
        deprecated: None,
    };
    let family = all.iter().flat_map(|it| {
        [flat(it, None)].into_iter().chain(it.children.iter().flatten().map(|field| flat(field, Some(it))))
    });
    Ok(Some(Vec::from_iter(family).into()))
}

pub(super) fn tokens(
    workspace: &mut Workspace,
    params: SemanticTokensParams,
) -> Answer<Option<SemanticTokensResult>> {
    let (document, all) = gather(workspace, &params.text_document, |queries, file| queries.tokens(file))?;
    let (text, mut data, mut last) = (&document.text, Vec::new(), Position::default());
    for query::Token { range, class, is_declaration, is_builtin } in all {
        let ty = match class {
            Class::Variable | Class::Constant | Class::Uniform => SemanticTokenType::VARIABLE,
            Class::Parameter => SemanticTokenType::PARAMETER,
            Class::Field => SemanticTokenType::PROPERTY,
            Class::Function => SemanticTokenType::FUNCTION,
            Class::Method => SemanticTokenType::METHOD,
            Class::Struct => SemanticTokenType::STRUCT,
            Class::Type => SemanticTokenType::TYPE,
            Class::Keyword => SemanticTokenType::KEYWORD,
            Class::Number => SemanticTokenType::NUMBER,
            Class::Comment => SemanticTokenType::COMMENT,
        };
        let token_type = TOKEN_TYPES.iter().take_while(|it| **it != ty).count() as u32;
        let modifiers = [
            is_declaration,
            is_builtin,
            matches!(class, Class::Constant | Class::Uniform),
            class == Class::Uniform,
        ];
        let token_modifiers_bitset =
            modifiers.iter().rev().fold(0, |bits, &is_set| bits << 1 | u32::from(is_set));
        // Few editors take a token of several lines.
        for line in text.position(range.start).line..=text.position(range.end).line {
            let whole = text.line(line as usize);
            let Range { start, end } = text.range(range.start.max(whole.start)..range.end.min(whole.end));
            if start < end && start >= last {
                data.push(SemanticToken {
                    delta_line: line - last.line,
                    delta_start: start.character - if line == last.line { last.character } else { 0 },
                    length: end.character - start.character,
                    token_type,
                    token_modifiers_bitset,
                });
                last = start;
            }
        }
    }
    Ok(Some(SemanticTokens { result_id: None, data }.into()))
}

pub(super) fn colors(
    workspace: &mut Workspace,
    params: DocumentColorParams,
) -> Answer<Vec<ColorInformation>> {
    let (document, all) = gather(workspace, &params.text_document, |queries, file| queries.colors(file))?;
    let information = |query::Swatch { range, rgba: [red, green, blue, alpha] }| ColorInformation {
        range: document.text.range(range),
        color: Color { red, green, blue, alpha },
    };
    Ok(all.into_iter().map(information).collect())
}

pub(super) fn color_texts(
    workspace: &Workspace,
    params: ColorPresentationParams,
) -> Answer<Vec<ColorPresentation>> {
    let (document, Color { red, green, blue, alpha }) =
        (workspace.document(&params.text_document.uri)?, params.color);
    let old = &document.text.as_str()[document.text.bytes(params.range)];
    let label = query::color_text(old, [red, green, blue, alpha]);
    let text_edit = Some(TextEdit::new(params.range, label.clone()));
    Ok(vec![ColorPresentation { label, text_edit, additional_text_edits: None }])
}

/// Nothing for a file with syntax errors, which its diagnostics show.
pub(super) fn formatting(
    workspace: &Workspace,
    params: DocumentFormattingParams,
) -> Answer<Option<Vec<TextEdit>>> {
    let document = workspace.document(&params.text_document.uri)?;
    let old = document.text.as_str();
    let new = (document.role == Role::Shader).then(|| crate::format::format("", old).ok()).flatten();
    let edit = |new: String| (new != old).then(|| TextEdit::new(document.text.range(0..old.len()), new));
    Ok(new.map(|new| Vec::from_iter(edit(new))))
}
