//! What GLSL's `layout` takes and SkSL's does not: constant expressions, capitals, an entry that overrides
//! another, and defaults for later blocks.
//!
//! Invariant: a `layout` that SkSL can read as it is keeps its text.

use std::ops::Range;

use rustc_hash::FxHashMap;
use sksl_syntax::edits::removal;
use sksl_syntax::{Edit, Flags};

use super::code::Code;
use super::condition::value_of;

/// The entries of which a later one replaces an earlier.
const RIVALS: [&[&str]; 2] = [&["std140", "std430"], &["row_major", "column_major"]];

/// A name in lower case, and the text that follows it.
type Entry = (String, String);

struct Layouts<'a> {
    code: &'a Code<'a>,
    /// The global integers whose values are known.
    constants: FxHashMap<&'a str, i32>,
    /// What `layout(...) uniform;` and `layout(...) buffer;` have set.
    defaults: FxHashMap<&'a str, Vec<Entry>>,
}

pub(super) fn edits(code: &Code) -> Vec<Edit> {
    let mut layouts = Layouts { code, constants: FxHashMap::default(), defaults: FxHashMap::default() };
    let (mut edits, mut at) = (Vec::new(), 0);
    while at < code.pieces.len() {
        let start = at;
        while is_layout(code, at) || is_qualifier(code.at(at)) {
            at = if is_layout(code, at) { code.after(at + 1) } else { at + 1 };
        }
        if start < at {
            edits.extend(layouts.qualifiers(start..at));
        } else {
            // A function's body has no layouts, and its constants are its own.
            let is_body = code.at(at) == "{" && code.at(at.wrapping_sub(1)) == ")";
            at = if is_body { code.after(at) } else { at + 1 };
        }
    }
    edits
}

fn is_layout(code: &Code, at: usize) -> bool {
    code.at(at) == "layout" && code.at(at + 1) == "("
}

fn is_qualifier(word: &str) -> bool {
    Flags::from_keyword(word).or(Flags::from_vulkan_keyword(word)).is_some()
}

/// Adds `new` to `entries`, in place of the entry that it overrides.
fn set(entries: &mut Vec<Entry>, new: Entry) {
    let is_rival = |name: &str| RIVALS.iter().any(|group| group.contains(&name) && group.contains(&&*new.0));
    entries.retain(|(name, _)| *name != new.0 && !is_rival(name));
    entries.push(new);
}

impl<'a> Layouts<'a> {
    /// The edit for the qualifiers of one declaration, which are the tokens in `run`.
    fn qualifiers(&mut self, run: Range<usize>) -> Option<Edit> {
        let code = self.code;
        let (mut written, mut words, mut at) = (Vec::new(), Vec::new(), run.start);
        while at < run.end {
            if is_layout(code, at) {
                written.extend(code.list(at + 1)?);
                at = code.after(at + 1);
            } else {
                words.push(code.at(at));
                at += 1;
            }
        }
        if words == ["const"] && written.is_empty() {
            self.read_constants(run.end);
        }
        let storage = words.iter().copied().find(|word| matches!(*word, "uniform" | "buffer"));
        let is_default = storage.is_some() && code.at(run.end) == ";";
        let inherits = is_default || code.at(run.end + 1) == "{";
        let mut entries = storage
            .filter(|_| inherits)
            .and_then(|storage| self.defaults.get(storage))
            .cloned()
            .unwrap_or_default();
        written.iter().take(64).for_each(|entry| set(&mut entries, self.entry(entry.clone())));
        if let Some(storage) = storage.filter(|_| is_default) {
            self.defaults.insert(storage, entries);
            let (span, text) = removal(code.text, code.span(run.start..run.end + 1));
            return Some(Edit { span, text });
        }
        let list = Vec::from_iter(entries.iter().map(|(name, rest)| format!("{name}{rest}"))).join(", ");
        let old = written.iter().flat_map(|entry| entry.clone().map(|at| code.at(at)));
        let is_same =
            Code::new(&list).pieces.iter().map(|piece| piece.text).filter(|&text| text != ",").eq(old);
        let text = [format!("layout({list})")].into_iter().chain(words.into_iter().map(str::to_owned));
        (!is_same).then(|| Edit { span: code.span(run), text: Vec::from_iter(text).join(" ") })
    }

    fn entry(&self, tokens: Range<usize>) -> Entry {
        let code = self.code;
        let name = code.at(tokens.start).to_ascii_lowercase();
        let expression = tokens.start + 2..tokens.end;
        if expression.is_empty() || code.at(tokens.start + 1) != "=" {
            let rest = code.pieces[tokens.start].span.after().to(code.span(tokens).after());
            return (name, code.text[rest.range()].to_owned());
        }
        let written = &code.text[code.span(expression.clone()).range()];
        let is_plain = expression.len() == 1;
        let rest = match self.value(expression.clone()).filter(|_| !is_plain) {
            // Whoever changes the constant must find this place.
            Some(value)
                if expression.into_iter().any(|at| code.is_word(at)) && !written.contains(['\n', '/']) =>
            {
                format!(" = {value} /* {written} */")
            }
            Some(value) => format!(" = {value}"),
            None => format!(" = {written}"),
        };
        (name, rest)
    }

    /// Records the constants of the declaration whose type is the token at `start`.
    fn read_constants(&mut self, start: usize) {
        let code = self.code;
        let mut name = start + 1;
        while matches!(code.at(start), "int" | "uint") && code.at(name + 1) == "=" {
            let mut end = name + 2;
            while !matches!(code.at(end), "," | ";" | "const" | "") {
                end = code.after(end);
            }
            self.constants.extend(self.value(name + 2..end).map(|value| (code.at(name), value)));
            if code.at(end) != "," {
                break;
            }
            name = end + 1;
        }
    }

    fn value(&self, tokens: Range<usize>) -> Option<i32> {
        let word = |at: usize| match (self.code.at(at), self.constants.get(self.code.at(at))) {
            (_, Some(value)) => format!("({value})"),
            ("int" | "uint", _) => String::new(),
            (other, None) => other.to_owned(),
        };
        value_of(&Vec::from_iter(tokens.map(word)).join(" "))
    }
}
