//! Answers about a whole file: symbols, colours and formatting.
//!
//! Invariant: in a file of another language, only the shaders in its strings are spoken of.

use lsp_types::{Color, ColorInformation, SymbolKind, TextEdit};
use serde_json::{Value, json};
use sksl_ide::query::{self, Class};

use crate::client::{Client, kind_or};
use crate::document::{Document, Role};
use crate::refusal::{Answer, parameter};
use crate::unit::{Program, Unit};
use crate::uri::Location;

/// What `ask` finds in a file, which is a part of `unit`.
pub(crate) fn gather<T>(unit: &Unit, file: &Document, ask: impl Fn(&Program) -> Vec<T>) -> Vec<T> {
    // Each literal of a host has a part of the host to itself, but all of a library.
    let programs = if unit.document.key == file.key { usize::MAX } else { 1 };
    unit.ask(file, None, ask).into_iter().take(programs).flatten().collect()
}

pub(crate) fn symbols(unit: &Unit, file: &Document, client: &Client) -> Vec<Value> {
    gather(unit, file, |program| Outline { file, client }.of(&program.queries.symbols(program.file), None))
}

struct Outline<'a> {
    file: &'a Document,
    client: &'a Client,
}

impl Outline<'_> {
    /// A tree, or for an editor that takes none a list in which fields follow their `parent`.
    fn of(&self, symbols: &[query::Symbol], parent: Option<&str>) -> Vec<Value> {
        let mut list = Vec::new();
        // The protocol forbids an empty name.
        for symbol in symbols.iter().filter(|symbol| !symbol.name.is_empty()) {
            let [range, name_range] =
                [&symbol.whole, &symbol.range].map(|bytes| self.file.text.range(bytes.clone()));
            let fields = self.of(&symbol.children, Some(&symbol.name));
            let mut entry = json!({ "name": symbol.name, "kind": self.kind(symbol.class) });
            if self.client.nests_symbols {
                if !symbol.detail.is_empty() {
                    entry["detail"] = json!(symbol.detail);
                }
                entry["range"] = json!(range);
                entry["selectionRange"] = json!(name_range);
                entry["children"] = fields.into();
                list.push(entry);
            } else {
                if let Some(parent) = parent {
                    entry["containerName"] = json!(parent);
                }
                entry["location"] = json!(Location { uri: self.file.uri.clone(), range });
                list.extend([entry].into_iter().chain(fields));
            }
        }
        list
    }

    fn kind(&self, class: Class) -> SymbolKind {
        match class {
            Class::Function | Class::Method => SymbolKind::FUNCTION,
            Class::Struct | Class::Type => {
                kind_or(&self.client.symbol_kinds, SymbolKind::STRUCT, SymbolKind::CLASS)
            }
            Class::Field => SymbolKind::FIELD,
            Class::Constant | Class::Number => SymbolKind::CONSTANT,
            Class::Variable | Class::Uniform | Class::Parameter | Class::Keyword | Class::Comment => {
                SymbolKind::VARIABLE
            }
        }
    }
}

pub(crate) fn colors(unit: &Unit, file: &Document) -> Vec<ColorInformation> {
    gather(unit, file, |program| {
        let information = |query::Swatch { range, rgba: [red, green, blue, alpha] }| ColorInformation {
            range: file.text.range(range),
            color: Color { red, green, blue, alpha },
        };
        program.queries.colors(program.file).into_iter().map(information).collect()
    })
}

pub(crate) fn color_texts(file: &Document, params: &Value) -> Answer<Value> {
    let Color { red, green, blue, alpha } = parameter(params, "/color")?;
    let range = parameter(params, "/range")?;
    let label = query::color_text(&file.text.as_str()[file.text.bytes(range)], [red, green, blue, alpha]);
    Ok(json!([{ "label": label, "textEdit": TextEdit::new(range, label.clone()) }]))
}

/// Nothing for a file with syntax errors, which its diagnostics show.
pub(crate) fn formatting(file: &Document) -> Option<Vec<TextEdit>> {
    let old = file.text.as_str();
    let new = (file.role == Role::Shader).then(|| sksl_ide::format::format("", old).ok())??;
    Some(Vec::from_iter((new != old).then(|| TextEdit::new(file.text.range(0..old.len()), new))))
}
