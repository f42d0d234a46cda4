//! Semantic tokens.
//!
//! Invariant: no token spans lines or overlaps another, and none has a type or a modifier that the editor lacks.

use lsp_types::{Position, Range, SemanticToken, SemanticTokens, SemanticTokensLegend};
use sksl_ide::query::{Class, Token};

use crate::client::Client;
use crate::document::Document;
use crate::unit::Unit;
use crate::whole_file::gather;

const TYPES: [&str; 10] = [
    "variable",
    "parameter",
    "property",
    "function",
    "method",
    "struct",
    "type",
    "keyword",
    "number",
    "comment",
];
const MODIFIERS: [&str; 4] = ["declaration", "defaultLibrary", "readonly", "static"];

pub(crate) fn legend(client: &Client) -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: common_names(&TYPES, &client.token_types),
        token_modifiers: common_names(&MODIFIERS, &client.token_modifiers),
    }
}

fn common_names<Name: From<&'static str>>(ours: &[&'static str], theirs: &Option<Vec<String>>) -> Vec<Name> {
    let is_common = |name: &&str| theirs.as_ref().is_none_or(|all| all.iter().any(|listed| listed == name));
    ours.iter().copied().filter(is_common).map(Name::from).collect()
}

/// The number of the token's type, or of a more general one.
fn type_of(token: &Token, legend: &SemanticTokensLegend) -> Option<u32> {
    let names: &[&str] = match token.class {
        Class::Variable | Class::Constant | Class::Uniform => &["variable"],
        Class::Parameter => &["parameter", "variable"],
        Class::Field => &["property", "variable"],
        Class::Function => &["function"],
        Class::Method => &["method", "function"],
        Class::Struct => &["struct", "type"],
        Class::Type => &["type"],
        Class::Keyword => &["keyword"],
        Class::Number => &["number"],
        Class::Comment => &["comment"],
    };
    let number = |name: &&str| legend.token_types.iter().position(|listed| listed.as_str() == *name);
    names.iter().find_map(number).map(|number| number as u32)
}

fn modifiers_of(token: &Token, legend: &SemanticTokensLegend) -> u32 {
    let is_readonly = matches!(token.class, Class::Constant | Class::Uniform);
    let states = [token.is_declaration, token.is_builtin, is_readonly, token.class == Class::Uniform];
    let names = MODIFIERS.into_iter().zip(states).filter_map(|(name, is_set)| is_set.then_some(name));
    let bits =
        names.filter_map(|name| legend.token_modifiers.iter().position(|listed| listed.as_str() == name));
    bits.map(|bit| 1 << bit).sum()
}

pub(crate) fn tokens(unit: &Unit, file: &Document, client: &Client) -> SemanticTokens {
    let all = gather(unit, file, |program| program.queries.tokens(program.file));
    let (text, legend) = (&file.text, legend(client));
    let mut data = Vec::new();
    let mut last = Position::default();
    for token in all {
        let Some(token_type) = type_of(&token, &legend) else { continue };
        let whole = text.range(token.range.clone());
        for line in whole.start.line..=whole.end.line {
            let Range { start, end } = if whole.start.line == whole.end.line {
                whole
            } else {
                let bounds = text.range(text.line(line as usize));
                Range::new(whole.start.max(bounds.start), whole.end.min(bounds.end))
            };
            if start < end && start >= last {
                data.push(SemanticToken {
                    delta_line: line - last.line,
                    delta_start: start.character - if line == last.line { last.character } else { 0 },
                    length: end.character - start.character,
                    token_type,
                    token_modifiers_bitset: modifiers_of(&token, &legend),
                });
                last = start;
            }
        }
    }
    SemanticTokens { result_id: None, data }
}
