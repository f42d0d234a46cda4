//! Keywords and reserved words.

use super::scan::{PieceKind, Words, scan};
use super::token::Value;
use crate::ast::Jump;
use crate::edits::removal;
use crate::grammar::class;
use crate::{Code, Construct, Diagnostic, Flags, Span};

pub(super) const NO_PRECISION: &str =
    "SkSL has no default precision: `float` is high precision and `half` is medium";
const NO_DOUBLES: &str = "skslc has no doubles: the widest type is the 32-bit `float`";

/// The keywords that a statement or declaration can start with.
pub const LEADING_KEYWORDS: [&str; 14] = [
    "return", "uniform", "const", "struct", "while", "switch", "break", "continue", "discard", "else", "for",
    "layout", "inout", "default",
];

#[inline]
pub(super) fn keyword(word: &str) -> Option<(u8, Value)> {
    Some(match word {
        "if" => (class::IF, Value::None),
        "else" => (class::ELSE, Value::None),
        "for" => (class::FOR, Value::None),
        "while" => (class::WHILE, Value::None),
        "do" => (class::DO, Value::None),
        "switch" => (class::SWITCH, Value::None),
        "case" => (class::CASE, Value::None),
        "default" => (class::DEFAULT, Value::None),
        "return" => (class::RETURN, Value::None),
        "struct" => (class::STRUCT, Value::None),
        "layout" => (class::LAYOUT, Value::None),
        "break" => (class::JUMP, Value::Jump(Jump::Break)),
        "continue" => (class::JUMP, Value::Jump(Jump::Continue)),
        "discard" => (class::JUMP, Value::Jump(Jump::Discard)),
        "true" => (class::LITERAL, Value::Bool(true)),
        "false" => (class::LITERAL, Value::Bool(false)),
        _ => (class::MODIFIER, Value::Modifier(Flags::from_keyword(word)?)),
    })
}

/// The modifier of the Vulkan extension at `span`, and its end. It is one only before another word, so that
/// `sample` and `smooth` can still be names. `invariant sk_Position` counts as one modifier.
pub(super) fn vulkan_modifier(source: &str, span: Span) -> Option<(Flags, usize)> {
    let flag = Flags::from_vulkan_keyword(&source[span.range()])?;
    let next = scan(source, span.end as usize).find(|piece| piece.kind != PieceKind::Comment)?;
    let last = if flag == Flags::INVARIANT && next.text == "sk_Position" { next.span } else { span };
    (next.kind == PieceKind::Word).then_some((flag, last.end as usize))
}

/// Whether the reserved `word` is a type of the Vulkan extension. Vulkan has no rectangle textures.
pub(super) fn is_vulkan_type(word: &str) -> bool {
    word.contains("subpassInput") || is_reserved_resource(word) && !word.contains("Rect")
}

/// Whether `word` is a keyword or is reserved.
pub fn is_keyword(word: &str) -> bool {
    keyword(word).is_some() || is_reserved(word)
}

/// Whether `word` is one of those that SkSL keeps back from GLSL. Names that start with `gl_` are too, but
/// the advice for those depends on the kind of program, so the checker reports them.
pub fn is_reserved(word: &str) -> bool {
    match word {
        "asm" | "atomic" | "attribute" | "cast" | "class" | "double" | "enum" | "extern" | "external"
        | "fixed" | "goto" | "input" | "interface" | "invariant" | "long" | "namespace" | "output"
        | "packed" | "precision" | "public" | "sizeof" | "static" | "superp" | "template" | "this"
        | "typedef" | "union" | "unsigned" | "using" | "varying" | "volatile" | "sampler3DRect"
        | "isubpassInput" | "isubpassInputMS" | "usubpassInput" | "usubpassInputMS" => true,
        _ => match word.as_bytes() {
            [b'd' | b'f' | b'h', b'v', b'e', b'c', b'2'..=b'4']
            | [b'd', b'm', b'a', b't', b'2'..=b'4']
            | [b'd', b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'] => true,
            [b'i' | b'u' | b's' | b't', _, _, _, _, _, _, ..] => is_reserved_resource(word),
            _ => false,
        },
    }
}

/// All of the `precision mediump float;` at `start`, if there is one.
pub(super) fn precision_statement(source: &str, start: usize) -> Option<Span> {
    let mut pieces = scan(source, start);
    let keyword = pieces.next().filter(|piece| piece.text == "precision")?;
    pieces.next().filter(|piece| matches!(piece.text, "highp" | "mediump" | "lowp"))?;
    let ty = pieces.next().filter(|piece| piece.kind == PieceKind::Word)?;
    Some(keyword.span.to(pieces.next().filter(|piece| piece.text == ";").unwrap_or(ty).span))
}

fn is_reserved_resource(word: &str) -> bool {
    if let Some(shape) = word.strip_prefix("sampler").and_then(|rest| rest.strip_suffix("Shadow")) {
        return matches!(shape, "" | "1D" | "1DArray" | "2D" | "2DArray" | "2DRect" | "Cube" | "CubeArray");
    }
    let Some(at) = word.find(|c: char| !c.is_ascii_lowercase()) else { return false };
    let (stem, shape) = word.split_at(at);
    let is_stem = matches!(
        stem,
        "image"
            | "iimage"
            | "uimage"
            | "sampler"
            | "isampler"
            | "usampler"
            | "texture"
            | "itexture"
            | "utexture"
    );
    is_stem
        && match shape {
            "2D" | "2DRect" => !matches!(stem, "sampler" | "texture"),
            "1D" | "1DArray" | "2DArray" | "2DMS" | "2DMSArray" | "3D" | "Buffer" | "Cube" | "CubeArray" => {
                true
            }
            _ => false,
        }
}

#[cold]
pub(super) fn default_precision(source: &str, statement: Span) -> Diagnostic {
    let keyword = Span { end: statement.start + "precision".len() as u32, ..statement };
    Diagnostic::error(Code::ReservedWord, "SkSL has no `precision` statement")
        .primary(keyword, "this is GLSL")
        .note(NO_PRECISION)
        .safe_fix("remove the statement", [removal(source, statement)])
}

#[cold]
pub(super) fn reserved_name(word: &str, span: Span) -> Diagnostic {
    Diagnostic::error(Code::ReservedWord, format!("`{word}` is a reserved word"))
        .primary(span, "it cannot be a name")
        .portable(Construct::ReservedName, Some("choose another name"))
}

#[cold]
pub(super) fn reserved_word(source: &str, span: Span, words: &Words) -> Diagnostic {
    let word = &source[span.range()];
    let error = Diagnostic::error(Code::ReservedWord, format!("`{word}` is a reserved word"))
        .primary(span, "not available in SkSL");
    let replace = |error: Diagnostic, new: &str, is_safe| {
        error.fix(format!("write `{new}`"), is_safe, [(span, new.to_owned())])
    };
    match word {
        "attribute" => replace(error, "in", true),
        "varying" if words.has("gl_Position") || words.has("sk_Position") => replace(error, "out", true),
        "varying" => replace(error, "in", true),
        "double" => replace(error.note(NO_DOUBLES), "float", false),
        "static" | "invariant" | "volatile" | "extern" => error.suggest("remove it", [removal(source, span)]),
        "precision" => error.help(NO_PRECISION),
        "unsigned" | "long" => error.help("the integer types are `int`, `uint`, `short` and `ushort`"),
        "enum" => error.help("declare a `const int` for each value"),
        "class" => replace(error, "struct", false),
        _ if word.starts_with("dvec") => {
            replace(error.note(NO_DOUBLES), &word.replace("dvec", "float"), false)
        }
        _ if word.starts_with("dmat") => replace(error.note(NO_DOUBLES), &word[1..], false),
        _ if word.contains("Rect") => {
            error.help("Vulkan has no rectangle textures; use a two-dimensional one")
        }
        _ if is_reserved_resource(word) => {
            error.help("SkSL has only plain two-dimensional textures, such as `sampler2D`")
        }
        _ => error.help("if it is a name of your own, choose another"),
    }
}
