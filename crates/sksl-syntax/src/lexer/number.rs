//! Integer and floating-point literals.

use super::characters::{is_word, word_end};
use super::token::Value;
use crate::{Code, Diagnostic, Diagnostics, Span};

fn skip(bytes: &[u8], mut at: usize, accept: impl Fn(&u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(&accept) {
        at += 1;
    }
    at
}

/// Where the literal at `start` ends, and whether it is floating.
fn literal_end(bytes: &[u8], start: usize) -> (usize, bool) {
    let with_suffix = |end: usize| end + usize::from(matches!(bytes.get(end), Some(b'u' | b'U')));
    if let [b'0', b'x' | b'X', digit, ..] = bytes[start..]
        && digit.is_ascii_hexdigit()
    {
        return (with_suffix(skip(bytes, start + 2, u8::is_ascii_hexdigit)), false);
    }
    let whole = skip(bytes, start, u8::is_ascii_digit);
    let mut end =
        if bytes.get(whole) == Some(&b'.') { skip(bytes, whole + 1, u8::is_ascii_digit) } else { whole };
    match bytes[end..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            end = skip(bytes, end + 2, u8::is_ascii_digit);
        }
        _ => {}
    }
    if end == whole { (with_suffix(end), false) } else { (end, true) }
}

/// Whether this byte after a digit is part of its token. Most numbers are one digit, which needs no [`read`].
pub(super) fn goes_on(next: u8) -> bool {
    next == b'.' || is_word(next)
}

/// Where the token at `start` ends. A name that touches a number is part of its token.
pub(super) fn token_end(bytes: &[u8], start: usize) -> usize {
    word_end(bytes, literal_end(bytes, start).0)
}

/// Reads the number at `start`, and says where its token ends. If the language `is_extended`, a suffix means what
/// it does in GLSL.
pub(crate) fn read(
    source: &str,
    start: usize,
    is_extended: bool,
    diagnostics: &mut Diagnostics,
) -> (Value, usize) {
    let (end, is_float) = literal_end(source.as_bytes(), start);
    let token_end = word_end(source.as_bytes(), end);
    let (text, span) = (&source[start..end], Span::new(start, end));
    let value = match &source[end..token_end] {
        "" if is_float => float(text, span),
        "" if is_extended && text.ends_with(['u', 'U']) => integer(text, span).map(Value::Uint),
        "" => integer(text, span).map(Value::Int),
        "f" | "F" if is_extended && is_float => float(text, span),
        "lf" | "LF" if is_extended && is_float => Err(double(Span::new(end, token_end))),
        // The meaning is plain, so the rest of the expression is worth checking.
        suffix @ ("f" | "F" | "h" | "lf" | "LF") if !text.contains(['x', 'X', 'u', 'U']) => {
            diagnostics.error(float_suffix(text, suffix, is_float, Span::new(end, token_end)));
            float(text, span)
        }
        suffix => Err(invalid_suffix(text, suffix, Span::new(end, token_end))),
    };
    (value.unwrap_or_else(|error| Value::Invalid(diagnostics.error(*error))), token_end)
}

fn float(text: &str, span: Span) -> Result<Value, Box<Diagnostic>> {
    match text.parse::<f32>() {
        Ok(value) if value.is_finite() => Ok(Value::Float(value)),
        _ => Err(too_large(span, "the largest `float` is about 3.4e38")),
    }
}

fn integer(text: &str, span: Span) -> Result<u32, Box<Diagnostic>> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        digits @ [b'0', ..] => (digits, 8),
        digits => (digits, 10),
    };
    let mut value = 0u32;
    for digit in digits.iter().map_while(|&digit| char::from(digit).to_digit(16)) {
        if digit >= radix {
            return Err(bad_octal(text, span));
        }
        let next = value.checked_mul(radix).and_then(|value| value.checked_add(digit));
        value =
            next.ok_or_else(|| too_large(span, "the largest integer is 4294967295; for a float, add `.0`"))?;
    }
    Ok(value)
}

#[cold]
fn double(suffix: Span) -> Box<Diagnostic> {
    Diagnostic::error(Code::InvalidNumber, "skslc has no `double`")
        .primary(suffix, "this suffix makes one")
        .suggest("write a `float`", [(suffix, String::new())])
        .into()
}

#[cold]
fn too_large(span: Span, limit: &str) -> Box<Diagnostic> {
    Diagnostic::error(Code::InvalidNumber, "this number is too large").primary(span, limit).into()
}

#[cold]
fn bad_octal(text: &str, span: Span) -> Box<Diagnostic> {
    Diagnostic::error(Code::InvalidNumber, format!("`{text}` is not an octal number"))
        .primary(span, "a leading 0 makes a number octal, with the digits 0 to 7")
        .suggest("remove the leading zero", [(span, text.trim_start_matches('0').to_owned())])
        .into()
}

#[cold]
fn invalid_suffix(number: &str, suffix: &str, span: Span) -> Box<Diagnostic> {
    if matches!((number, suffix), (_, "e" | "E") | ("0", "x" | "X")) {
        let error =
            Diagnostic::error(Code::InvalidNumber, format!("the number `{number}{suffix}` is incomplete"));
        return error.primary(span, "digits must follow this").into();
    }
    Diagnostic::error(Code::InvalidNumber, format!("invalid suffix `{suffix}` on the number `{number}`"))
        .primary(span, "only integers take a suffix, `u`")
        .help(format!("remove it, or write `{number} * {suffix}` for a product"))
        .into()
}

#[cold]
fn float_suffix(number: &str, suffix: &str, has_point: bool, span: Span) -> Diagnostic {
    let fraction = if has_point { "" } else { ".0" };
    Diagnostic::error(Code::InvalidNumber, format!("a number takes no `{suffix}` suffix in SkSL"))
        .primary(span, "SkSL has no suffix for floats")
        .safe_fix(format!("write `{number}{fraction}`"), [(span, fraction.to_owned())])
}
