//! Initializers in braces, as calls of constructors.
//!
//! Invariant: each pair of braces gets the type of what it sets. The sizes of arrays are left to the model.

use rustc_hash::FxHashMap;
use sksl_syntax::Edit;

use super::code::Code;
use crate::glsl::model::Type;

/// The deepest braces that are rewritten. No valid type nests further.
const MAX_DEPTH: usize = 32;

/// A type: the name of its elements, and how many dimensions it has.
#[derive(Clone, Default)]
struct Written {
    name: String,
    dimensions: usize,
}

struct Lists<'a> {
    code: &'a Code<'a>,
    fields: FxHashMap<&'a str, Vec<Written>>,
    edits: Vec<Edit>,
}

pub(super) fn edits(code: &Code) -> Vec<Edit> {
    let mut lists = Lists { code, fields: FxHashMap::default(), edits: Vec::new() };
    // The type of the latest declaration, and the struct that is being defined with the token that follows it.
    let (mut declared, mut record) = (Written::default(), None);
    let mut at = 0;
    while at < code.pieces.len() {
        if let Some((name, _)) = record.take_if(|&mut (_, end)| at >= end) {
            declared = Written { name: String::from(name), dimensions: 0 };
        }
        let (mut next, mut dimensions) = (at + 1, 0);
        while code.is_word(at) && code.at(next) == "[" {
            (next, dimensions) = (code.after(next), dimensions + 1);
        }
        let own = || Written { dimensions: declared.dimensions + dimensions, ..declared.clone() };
        match (code.at(at), code.at(next), record) {
            _ if !code.is_word(at) => {}
            ("struct", name, _) if code.at(next + 1) == "{" => {
                lists.fields.insert(name, Vec::new());
                record = Some((name, code.after(next + 1)));
            }
            (name, ..) if code.is_word(next) => declared = Written { name: name.to_owned(), dimensions },
            (_, "," | ";", Some((name, _))) => lists.fields.entry(name).or_default().push(own()),
            (_, "=", _) if code.at(next + 1) == "{" => {
                lists.construct(next + 1, &own(), 0);
                next = code.after(next + 1);
            }
            _ => {}
        }
        at = next;
    }
    lists.edits
}

impl Lists<'_> {
    /// Writes the constructor of `ty` for the braces that open at `open`.
    fn construct(&mut self, open: usize, ty: &Written, depth: usize) {
        let code = self.code;
        let Some(values) = code.list(open).filter(|values| !values.is_empty() && depth < MAX_DEPTH) else {
            return;
        };
        let close = code.after(open) - 1;
        // The blanks inside braces on one line look wrong inside parentheses.
        let blank_before = |at: usize| {
            u32::from(
                &code.text[code.pieces[at - 1].span.end as usize..code.pieces[at].span.start as usize] == " ",
            )
        };
        let mut span = code.pieces[open].span;
        span.end += blank_before(open + 1);
        self.edits.push(Edit { span, text: format!("{}{}(", ty.name, "[]".repeat(ty.dimensions)) });
        for (number, value) in values.iter().enumerate().filter(|(_, value)| code.at(value.start) == "{") {
            if let Some(part) = self.part(ty, number) {
                self.construct(value.start, &part, depth + 1);
            }
        }
        if code.at(close - 1) == "," {
            self.edits.push(Edit { span: code.pieces[close - 1].span, text: String::new() });
        }
        let mut span = code.pieces[close].span;
        span.start -= blank_before(close);
        self.edits.push(Edit { span, text: ")".to_owned() });
    }

    /// The type of the element, field or column of this number.
    fn part(&self, whole: &Written, number: usize) -> Option<Written> {
        if let Some(dimensions) = whole.dimensions.checked_sub(1) {
            return Some(Written { dimensions, ..whole.clone() });
        }
        match self.fields.get(&*whole.name) {
            Some(fields) => fields.get(number).cloned(),
            None => Some(Written { name: Type::named(&whole.name)?.indexed()?.0.to_string(), dimensions: 0 }),
        }
    }
}
