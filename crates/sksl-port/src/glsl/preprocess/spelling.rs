//! What GLSL and SkSL spell differently: literals, comments, precision, and the words that SkSL keeps.
//!
//! Invariant: it works on tokens, so that SkSL's parser can read the result.

use rustc_hash::FxHashSet;
use sksl_ir::catalogue;
use sksl_syntax::{Flags, is_keyword};
use typed_arena::Arena;

use super::tokens::{Kind, SOFT_BREAK, Token};
use crate::glsl::dialect::{Dialect, stage_variable};
use crate::glsl::port::Port;

/// The smallest `float` that every build of Skia takes as a literal, and the largest.
const FLOAT_RANGE: [&str; 2] = ["1.17549435e-38", "3.4028234e38"];

pub(super) fn respell<'a>(tokens: &mut [Token<'a>], texts: &'a Arena<String>, port: &mut Port) {
    if port.dialect == Dialect::Vulkan && tokens.iter().any(|token| matches!(token.text, "mediump" | "lowp"))
    {
        let note = "what was `mediump` or `lowp` now has full precision; write `half` where less will do";
        port.notes.push(note.to_owned());
    }
    if port.is_glsl {
        remove_precision(tokens);
    }
    let taken = taken_names(tokens);
    for token in tokens {
        let new = match token.kind {
            Kind::Number => number(token.text, port.dialect),
            Kind::Comment => comment(token.text, port.is_glsl),
            Kind::Space => token.text.contains(SOFT_BREAK).then(|| line_breaks(token.text)),
            _ if port.dialect == Dialect::Vulkan && token.text.starts_with("gl_") => {
                stage_variable(token.text).map(str::to_owned)
            }
            _ => taken.contains(token.text).then(|| port.name(&free_spelling(token.text))),
        };
        if let Some(new) = new {
            token.text = texts.alloc(new);
        }
    }
}

/// Whether SkSL refuses `word` as a name, although GLSL may not.
pub(crate) fn is_taken(word: &str) -> bool {
    is_keyword(word) || catalogue::is_type(word) || word.starts_with("sk_")
}

fn free_spelling(word: &str) -> String {
    format!("{}_", word.strip_prefix("sk_").unwrap_or(word))
}

/// The words that SkSL keeps, and that the code declares.
fn taken_names<'a>(tokens: &[Token<'a>]) -> FxHashSet<&'a str> {
    let code = Vec::from_iter(tokens.iter().filter(|token| token.is_code()));
    let declared = code.windows(3).filter_map(|three| {
        let [before, word, after] = [three[0], three[1], three[2]];
        let is_modifier = is_keyword(before.text) || Flags::from_vulkan_keyword(before.text).is_some();
        let follows_type = before.is_word() && (!is_modifier || before.text == "struct");
        let is_declared = match after.text {
            "=" | ";" => follows_type || before.text == ",",
            "," | ")" | "(" | "[" | "{" => follows_type,
            _ => false,
        };
        let is_syntax = sksl_syntax::LEADING_KEYWORDS.contains(&word.text) || word.text.starts_with("sk_F");
        (word.is_word() && is_declared && is_taken(word.text) && !is_syntax).then_some(word.text)
    });
    declared.filter(|word| !matches!(*word, "true" | "false" | "if" | "in" | "out")).collect()
}

/// A desktop computes every `float` at full precision, whatever it is qualified with.
fn remove_precision(tokens: &mut [Token]) {
    let is_qualifier =
        |token: &Token| Flags::from_keyword(token.text).is_some_and(|it| Flags::PRECISION.contains(it));
    for at in 0..tokens.len() {
        let mut code = (at + 1..tokens.len()).filter(|&next| tokens[next].is_code());
        let mut end = if is_qualifier(&tokens[at]) {
            at + 1
        } else if tokens[at].text == "precision"
            && code.next().is_some_and(|next| is_qualifier(&tokens[next]))
            && let Some(last) = code.nth(1).filter(|&last| tokens[last].text == ";")
        {
            last + 1
        } else {
            continue;
        };
        for blank in [Kind::Space, Kind::Newline] {
            let has_line = blank == Kind::Space || at == 0 || tokens[at - 1].kind == Kind::Newline;
            end += usize::from(has_line && tokens.get(end).is_some_and(|next| next.kind == blank));
        }
        for token in tokens[at..end].iter_mut().filter(|it| !it.text.is_empty() && it.kind != Kind::Comment) {
            *token = Token::mark(Kind::Space);
        }
    }
}

fn number(text: &str, dialect: Dialect) -> Option<String> {
    if text.contains(['x', 'X', 'u', 'U']) {
        return None;
    }
    let digits = text.trim_end_matches(['f', 'F']);
    if !digits.contains(['.', 'e', 'E']) {
        return (digits != text).then(|| format!("{digits}.0"));
    }
    let value: f32 = digits.parse().ok()?;
    let new = if value.is_subnormal() && dialect != Dialect::Vulkan {
        FLOAT_RANGE[0]
    } else if value.is_infinite() {
        FLOAT_RANGE[1]
    } else {
        digits
    };
    (new != text).then(|| new.to_owned())
}

fn comment(text: &str, is_glsl: bool) -> Option<String> {
    let new = if text.starts_with("//") {
        text.replace(SOFT_BREAK, if is_glsl { "\\\n//" } else { "\\\n" })
    } else {
        let text = text.replace(SOFT_BREAK, "\\\n");
        let text = if text[2..].ends_with("*/") { text } else { text + " */" };
        // Skia reads the stars of a comment in pairs, so an even run of them hides the end.
        let inner = text.get(2..).and_then(|rest| rest.strip_suffix('/')).unwrap_or_default();
        let stars = inner.len() - inner.trim_end_matches('*').len();
        if stars > 0 && stars % 2 == 0 { format!("{} */", &text[..text.len() - 2]) } else { text }
    };
    (new != text).then_some(new)
}

fn line_breaks(space: &str) -> String {
    space.rsplit(SOFT_BREAK).next().map_or_else(String::new, |indent| format!("\n{indent}"))
}
