//! What the text of a literal says about itself: whether it is code, an effect, or a template for one.
//!
//! Invariant: nothing here parses, so a shader with mistakes has the shape that it would have without.

use sksl_driver::{Kind, kind_in_comment};
use sksl_syntax::{Piece, PieceKind, scan};

/// What may open a comment in any of the host languages.
pub const COMMENT_MARKS: [char; 5] = ['/', '*', '#', ' ', '\t'];

pub struct Shape {
    /// The effect whose signature `main` has.
    pub effect: Option<Kind>,
    /// What a `// kind=` comment says.
    pub named: Option<Kind>,
    /// Whether a `// language=sksl` comment is in it.
    pub is_marked: bool,
    /// Whether it is code from its start, and no prose or other language that quotes some.
    pub is_code: bool,
    /// Whether it waits for the values of placeholders, or for the structs that Skia gives a mesh.
    pub is_template: bool,
    /// Whether it closes as many braces as it opens.
    pub is_balanced: bool,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let (mut code, mut comments, mut directive_end) = (Vec::new(), Vec::new(), 0);
        for piece in scan(text, 0) {
            let (start, end) = (piece.span.start as usize, piece.span.end as usize);
            if piece.kind == PieceKind::Comment {
                comments.push(piece.text);
            } else if start < directive_end || piece.text == "|" && code.is_empty() {
                // A margin that was not trimmed is a mistake, and no sign of prose.
                continue;
            } else if piece.text == "#" && text[end..].starts_with(|letter: char| letter.is_ascii_lowercase())
            {
                directive_end = text[end..].find('\n').map_or(text.len(), |length| end + length);
            } else {
                code.push(piece);
            }
        }
        let words = Vec::from_iter(code.iter().map(|piece| piece.text));
        let count = |symbol| words.iter().filter(|&&word| word == symbol).count();
        let lacks_structs =
            words.contains(&"Varyings") && !words.windows(2).any(|pair| pair == ["struct", "Varyings"]);
        Self {
            effect: (1..words.len())
                .filter(|&at| words[at] == "main")
                .find_map(|at| effect(&words[at - 1..])),
            named: comments.iter().find_map(|comment| named_kind(comment.strip_prefix("//")?)),
            is_marked: comments.iter().any(|comment| names_language(comment)),
            is_code: is_code(&code),
            is_template: lacks_structs || (0..words.len()).any(|at| is_placeholder(&code, &words, at)),
            is_balanced: count("{") == count("}"),
        }
    }
}

/// Whether `text` may be a shader or a piece of one, by a word that little else has.
pub fn may_be_code(text: &str) -> bool {
    text.contains([';', '('])
        && ["half", "float", "vec2", "vec3", "vec4", "uniform "].iter().any(|word| text.contains(word))
}

/// The words of `text` that stand outside all brackets, among which are the names that it declares.
pub fn outer_words(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    scan(text, 0).filter_map(move |piece| {
        match piece.text {
            "{" | "(" => depth += 1,
            "}" | ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        (depth == 0 && piece.kind == PieceKind::Word).then_some(piece.text)
    })
}

pub fn is_language(name: &str) -> bool {
    name.eq_ignore_ascii_case("sksl") || name.eq_ignore_ascii_case("agsl")
}

/// The value in a comment such as `// key=value`.
fn setting<'a>(comment: &'a str, key: &str) -> Option<&'a str> {
    let value = comment.trim_start_matches(COMMENT_MARKS).strip_prefix(key)?;
    let value = value.trim_start().strip_prefix(['=', ':'])?.split_whitespace().next()?;
    Some(value.trim_end_matches("*/"))
}

pub fn names_language(comment: &str) -> bool {
    setting(comment, "language").or_else(|| setting(comment, "lang")).is_some_and(is_language)
}

pub fn named_kind(comment: &str) -> Option<Kind> {
    kind_in_comment(comment.trim_start_matches(COMMENT_MARKS).trim_end_matches("*/"))
}

/// The effect whose `main` is defined by `words`, which start at its return type.
fn effect(words: &[&str]) -> Option<Kind> {
    let is_color = |word: &str| matches!(word, "half4" | "float4" | "vec4");
    let is_point = |word: &str| matches!(word, "float2" | "vec2" | "half2");
    let [returns, _, "(", rest @ ..] = words else { return None };
    let end = rest.iter().take(16).position(|&word| word == ")")?;
    // A colon is HLSL's, before a semantic.
    if !is_color(returns) || rest[..end].contains(&":") || matches!(rest.get(end + 1), Some(&(":" | ";"))) {
        return None;
    }
    let type_of = |parameter: &[&str]| {
        parameter.iter().find_map(|word| (is_color(word) || is_point(word)).then_some(is_color(word)))
    };
    match *rest[..end].split(|&word| word == ",").map(type_of).collect::<Option<Vec<_>>>()? {
        [false] | [false, true] => Some(Kind::Shader),
        [true] => Some(Kind::ColorFilter),
        [true, true] => Some(Kind::Blender),
        _ => None,
    }
}

fn starts_declaration(word: &str) -> bool {
    let scalar = word.trim_end_matches(['2', '3', '4', 'x']);
    matches!(word, "uniform" | "const" | "layout" | "struct" | "inline" | "noinline" | "void" | "precision")
        || matches!(scalar, "float" | "half" | "int" | "bool" | "vec" | "mat" | "ivec" | "bvec")
}

fn is_code(code: &[Piece]) -> bool {
    let words = code.iter().take_while(|piece| piece.kind == PieceKind::Word).count();
    let starts_well = code.first().is_some_and(|first| starts_declaration(first.text))
        || matches!(words, 2 | 3)
            && code.get(words).is_some_and(|next| match next.text {
                "(" => code[words - 1].text != "main",
                symbol => matches!(symbol, ";" | "=" | "[" | "{"),
            });
    let (mut depth, mut run) = (0_usize, 0);
    // Between declarations, code has no quotes, no punctuation of sentences, and no long rows of words.
    starts_well
        && code.iter().all(|piece| {
            run = if piece.kind == PieceKind::Word && !starts_declaration(piece.text) { run + 1 } else { 0 };
            match piece.text {
                "{" | "(" => depth += 1,
                "}" | ")" => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > 0 || run < 5 && !matches!(piece.text, "`" | "\"" | "'")
        })
}

/// Whether a placeholder starts here: `%s`, `{0}`, `{{name}}`, `${name}`, `@NAME@`, or a doubled brace.
fn is_placeholder(code: &[Piece], words: &[&str], at: usize) -> bool {
    let touches = |at: usize| code.get(at + 1).is_some_and(|next| next.span.start == code[at].span.end);
    let before = at.checked_sub(1).map(|at| code[at]);
    let is_after_operand = before.is_some_and(|before| {
        matches!(before.text, ")" | "]") || before.kind != PieceKind::Symbol && before.text != "return"
    });
    match words[at..] {
        ["%", ..] => !is_after_operand && touches(at),
        ["$", "{", ..] | ["@", _, "@", ..] | ["{", "{", _, "}", "}", ..] => touches(at),
        [")", "{", "{", ..] => touches(at + 1),
        ["{", "}", ..] => {
            touches(at) && before.is_some_and(|before| matches!(before.text, "=" | "(" | "," | "*"))
        }
        ["{", name, "}", ..] => {
            name != ";" && touches(at) && touches(at + 1) && before.is_none_or(|before| before.text != ")")
        }
        _ => false,
    }
}
