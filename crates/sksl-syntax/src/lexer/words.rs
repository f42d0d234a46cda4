//! Keywords and reserved words.

use super::token::{Value, class};
use crate::ast::Jump;
use crate::{Code, Diagnostic, Flags, Span};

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

/// Whether `word` is one of those that SkSL keeps back from GLSL.
pub(super) fn is_reserved(word: &str) -> bool {
    match word {
        "asm" | "atomic" | "attribute" | "cast" | "class" | "double" | "enum" | "extern" | "external"
        | "fixed" | "goto" | "input" | "interface" | "invariant" | "long" | "namespace" | "output"
        | "packed" | "precision" | "public" | "sizeof" | "static" | "superp" | "template" | "this"
        | "typedef" | "union" | "unsigned" | "using" | "varying" | "volatile" | "sampler3DRect"
        | "isubpassInput" | "isubpassInputMS" | "usubpassInput" | "usubpassInputMS" => true,
        _ => match word.as_bytes() {
            [b'g', b'l', b'_', ..]
            | [b'd' | b'f' | b'h', b'v', b'e', b'c', b'2'..=b'4']
            | [b'd', b'm', b'a', b't', b'2'..=b'4']
            | [b'd', b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4'] => true,
            [b'i' | b'u' | b's' | b't', _, _, _, _, _, _, ..] => is_reserved_resource(word),
            _ => false,
        },
    }
}

pub(super) fn is_precision_statement(text: &str) -> bool {
    let rest = text.strip_prefix("precision ").map(str::trim_start);
    rest.is_some_and(|rest| ["highp ", "mediump ", "lowp "].iter().any(|it| rest.starts_with(it)))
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
pub(super) fn reserved_word(word: &str, span: Span) -> Diagnostic {
    let error = Diagnostic::error(Code::ReservedWord, format!("`{word}` is a reserved word"))
        .primary(span, "not available in SkSL");
    match word {
        "gl_FragCoord" => error.help(
            "an effect gets its coordinates as the parameter of \
             `main`; a fragment program has `sk_FragCoord`",
        ),
        "gl_FragColor" => error.help(
            "an effect returns its colour from `main`; a \
             fragment program has `sk_FragColor`",
        ),
        "precision" => error.help(
            "SkSL has no default precision: `float` is high \
             precision and `half` is medium",
        ),
        "attribute" | "varying" => error.help("stage inputs and outputs are declared `in` and `out`"),
        _ if word.starts_with("gl_") => error.help("SkSL's built-in variables start with `sk_`"),
        _ => error.help("if it is a name of your own, choose another"),
    }
}
