//! Help at the cursor: hover, completion and signatures.

use lsp_types::*;

use super::Answer;
use super::capabilities::Client;
use super::unit::Cursor;
use super::workspace::Workspace;
use crate::query::{self, Class};

fn documentation(client: &Client, docs: Option<String>) -> Option<Documentation> {
    docs.map(|docs| Documentation::MarkupContent(client.markup(None, Some(docs))))
}

pub(super) fn hover(
    workspace: &mut Workspace,
    client: &Client,
    params: HoverParams,
) -> Answer<Option<Hover>> {
    let cursor = Cursor::new(workspace, &params.text_document_position_params)?;
    Ok(cursor.ask(|queries, at| queries.hover(at)).map(|query::Hover { range, code, docs }| Hover {
        contents: HoverContents::Markup(client.markup(Some(&code), docs)),
        range: Some(cursor.document.text.range(range)),
    }))
}

pub(super) fn completion(
    workspace: &mut Workspace,
    client: &Client,
    params: CompletionParams,
) -> Answer<Option<CompletionResponse>> {
    let cursor = Cursor::new(workspace, &params.text_document_position)?;
    let Some((typed, all)) = cursor.ask(|queries, at| queries.completions(at)) else { return Ok(None) };
    let range = cursor.document.text.range(typed);
    // Longer swizzles are offered as the letters come.
    let is_incomplete = all.iter().any(|it| it.class == Class::Field);
    let item = |(number, it): (usize, query::Completion)| CompletionItem {
        kind: Some(match it.class {
            Class::Variable | Class::Uniform | Class::Parameter => CompletionItemKind::VARIABLE,
            Class::Constant | Class::Number => CompletionItemKind::CONSTANT,
            Class::Field => CompletionItemKind::FIELD,
            Class::Function => CompletionItemKind::FUNCTION,
            Class::Method => CompletionItemKind::METHOD,
            Class::Struct => CompletionItemKind::STRUCT,
            Class::Type => CompletionItemKind::CLASS,
            Class::Keyword | Class::Comment => CompletionItemKind::KEYWORD,
        }),
        detail: Some(it.detail).filter(|it| !it.is_empty()),
        documentation: documentation(client, it.docs),
        sort_text: Some(format!("{number:05}")),
        text_edit: Some(TextEdit::new(range, it.label.clone()).into()),
        label: it.label,
        ..CompletionItem::default()
    };
    Ok(Some(CompletionList { is_incomplete, items: all.into_iter().enumerate().map(item).collect() }.into()))
}

pub(super) fn signature_help(
    workspace: &mut Workspace,
    client: &Client,
    params: SignatureHelpParams,
) -> Answer<Option<SignatureHelp>> {
    let cursor = Cursor::new(workspace, &params.text_document_position_params)?;
    let signature = |query::Signature { label, parameters, docs }| {
        let units = |offset: usize| label[..offset].encode_utf16().count() as u32;
        let parameter = |bytes: std::ops::Range<usize>| ParameterInformation {
            label: ParameterLabel::LabelOffsets([bytes.start, bytes.end].map(units)),
            documentation: None,
        };
        SignatureInformation {
            parameters: Some(parameters.into_iter().map(parameter).collect()),
            documentation: documentation(client, docs),
            active_parameter: None,
            label,
        }
    };
    Ok(cursor.ask(|queries, at| queries.signature_help(at)).map(|help| SignatureHelp {
        signatures: help.signatures.into_iter().map(signature).collect(),
        active_signature: Some(help.active as u32),
        active_parameter: Some(help.argument as u32),
    }))
}
