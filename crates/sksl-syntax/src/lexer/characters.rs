//! The characters of words, and those that start no token.

use crate::{Code, Diagnostic, Span};

const IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

pub(super) fn is_word(byte: u8) -> bool {
    IS_WORD[usize::from(byte)]
}

/// The end of the letters, digits and `_` from `at` on.
pub(super) fn word_end(bytes: &[u8], mut at: usize) -> usize {
    while at < bytes.len() && is_word(bytes[at]) {
        at += 1;
    }
    at
}

/// The error for the run of characters that start no token, or the quoted string, at `start`.
#[cold]
pub(super) fn invalid(source: &str, start: usize) -> (Diagnostic, Span) {
    let rest = &source[start..];
    let first = rest.chars().next().unwrap_or('\0');
    let is_valid = |c: char| c.is_ascii_graphic() && !"\"'`@\\".contains(c) || " \t\r\n".contains(c);
    let closing_quote = || rest[1..].find([first, '\n']).filter(|&at| rest[1 + at..].starts_with(first));
    let length = match (first == '"' || first == '\'').then(closing_quote).flatten() {
        Some(inside) => inside + 2,
        None => rest.find(is_valid).unwrap_or(rest.len()),
    };
    let shown = match first {
        '`' => "a backtick".to_owned(),
        _ if first.is_ascii_graphic() => format!("`{first}`"),
        _ => format!("the character U+{:04X}", u32::from(first)),
    };
    let (run, after, span) = (&rest[..length], &rest[length..], Span::new(start, start + length));
    let error = Diagnostic::error(Code::InvalidCharacter, format!("{shown} can stand only in a comment"))
        .primary(span, "not part of SkSL");
    let replaced = |text: &str| [(span, text.to_owned())];
    let is_invisible =
        |c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}');
    let error = match run {
        "@" if after.starts_with("if") || after.starts_with("switch") => {
            error.safe_fix("remove `@`: a branch on a known value is always resolved early", replaced(""))
        }
        "\\" if after.starts_with(['\r', '\n']) => {
            error.suggest("remove it: a statement may go on in the next line", replaced(""))
        }
        "\u{2212}" | "\u{2013}" => error.suggest("write `-`", replaced("-")),
        "\u{d7}" => error.suggest("write `*`", replaced("*")),
        _ if run.chars().all(is_invisible) => error.safe_fix("use a plain space", replaced(" ")),
        _ if first == '"' || first == '\'' => {
            error.note("SkSL has no strings").help("remove the quoted text")
        }
        _ if first == '\u{fffd}' => {
            error.help("this may be text in another encoding; save the file as UTF-8")
        }
        _ if first.is_alphabetic() => error.help("names are made of ASCII letters, digits and `_`"),
        _ => error.help("remove it"),
    };
    (error, span)
}
