//! The place that a request is about, and help there: hover, completion and signatures.

use std::ops::Range;
use std::sync::Arc;

use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionList, MarkupKind, ParameterInformation,
    ParameterLabel, SignatureHelp, SignatureInformation, TextEdit,
};
use serde_json::{Value, json};
use sksl_ide::query::{self, At, Class};

use crate::client::{Client, documentation, kind_or};
use crate::document::Document;
use crate::refusal::{Answer, document_uri, parameter};
use crate::unit::{Program, Unit};
use crate::workspace::Workspace;

/// A place in a file, and the unit that gives it its meaning.
pub(crate) struct Cursor {
    pub document: Arc<Document>,
    pub offset: usize,
    pub unit: Unit,
}

impl Cursor {
    pub fn new(workspace: &mut Workspace, params: &Value) -> Answer<Self> {
        let document = workspace.buffers.document(&document_uri(params)?)?;
        let offset = document.text.offset(parameter(params, "/position")?);
        Ok(Self { offset, unit: workspace.context(&document), document })
    }

    pub fn ask<T>(&self, ask: impl Fn(&Program, At) -> Option<T>) -> Option<T> {
        let ask_here = |program: &Program| ask(program, program.at(self.offset));
        self.unit.ask(&self.document, Some(self.offset), ask_here).into_iter().flatten().next()
    }

    /// Some bytes of an answer about the cursor's file.
    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        self.document.text.range(bytes)
    }

    pub fn hover(&self, client: &Client) -> Option<Value> {
        self.ask(|program, at| {
            let query::Hover { range, code, docs } = program.queries.hover(at)?;
            let contents = match &client.hover_format {
                Some(kind) => {
                    let code = if *kind == MarkupKind::Markdown { format!("```sksl\n{code}\n```") } else { code };
                    json!({ "kind": kind, "value": Vec::from_iter([code].into_iter().chain(docs)).join("\n\n") })
                }
                None => {
                    let code = json!({ "language": "sksl", "value": code });
                    [code].into_iter().chain(docs.map(Value::from)).collect()
                }
            };
            Some(json!({ "contents": contents, "range": self.range(range) }))
        })
    }

    pub fn completion(&self, client: &Client) -> Option<CompletionList> {
        let (range, all) = self.ask(|program, at| {
            let (typed, all) = program.queries.completions(at)?;
            Some((self.range(typed), all))
        })?;
        // Longer swizzles are offered as the letters come.
        let is_incomplete = all.iter().any(|completion| completion.class == Class::Field);
        let item = |(number, completion): (usize, query::Completion)| CompletionItem {
            kind: Some(match completion.class {
                Class::Variable | Class::Uniform | Class::Parameter => Kind::VARIABLE,
                Class::Constant | Class::Number => {
                    kind_or(&client.completion_kinds, Kind::CONSTANT, Kind::VALUE)
                }
                Class::Field => Kind::FIELD,
                Class::Function => Kind::FUNCTION,
                Class::Method => Kind::METHOD,
                Class::Struct => kind_or(&client.completion_kinds, Kind::STRUCT, Kind::CLASS),
                Class::Type => Kind::CLASS,
                Class::Keyword | Class::Comment => Kind::KEYWORD,
            }),
            detail: Some(completion.detail).filter(|detail| !detail.is_empty()),
            documentation: documentation(&client.completion_format, completion.docs),
            sort_text: Some(format!("{number:05}")),
            text_edit: Some(TextEdit::new(range, completion.label.clone()).into()),
            label: completion.label,
            ..CompletionItem::default()
        };
        Some(CompletionList { is_incomplete, items: all.into_iter().enumerate().map(item).collect() })
    }

    pub fn signature_help(&self, client: &Client) -> Option<SignatureHelp> {
        let signature = |query::Signature { label, parameters, docs }| {
            let units = |offset: usize| label[..offset].encode_utf16().count() as u32;
            let parameter = |bytes: Range<usize>| ParameterInformation {
                label: if client.takes_label_offsets {
                    ParameterLabel::LabelOffsets([bytes.start, bytes.end].map(units))
                } else {
                    ParameterLabel::Simple(label[bytes].to_owned())
                },
                documentation: None,
            };
            SignatureInformation {
                parameters: Some(parameters.into_iter().map(parameter).collect()),
                documentation: documentation(&client.signature_format, docs),
                active_parameter: None,
                label,
            }
        };
        self.ask(|program, at| program.queries.signature_help(at)).map(|help| SignatureHelp {
            signatures: help.signatures.into_iter().map(signature).collect(),
            active_signature: Some(help.active as u32),
            active_parameter: Some(help.argument as u32),
        })
    }
}
