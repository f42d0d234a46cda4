//! Whether a file is worth parsing, by the words in its text.
//!
//! Invariant: parsing and running a file costs time but misses nothing, so only a word that is plainly English
//! does not count.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

/// How far before a word the start of its line is looked for, and after it the end of its declaration.
const MAX_LOOK: usize = 200;

/// What a word is evidence of, which says where it has to stand.
#[derive(Clone, Copy)]
enum Role {
    /// It is rare enough to count anywhere.
    Anywhere,
    /// A type that is also English, and counts before a name that it declares.
    Type,
    /// A modifier that is also English, and counts before a type and its names.
    Modifier,
    /// The key of a `// kind=` comment.
    Kind,
}

const WORDS: [(&str, Role); 26] = [
    ("half4", Role::Anywhere),
    ("half3", Role::Anywhere),
    ("half ", Role::Type),
    ("float2", Role::Anywhere),
    ("float3", Role::Anywhere),
    ("float4", Role::Anywhere),
    ("vec2", Role::Anywhere),
    ("vec3", Role::Anywhere),
    ("vec4", Role::Anywhere),
    ("uniform ", Role::Modifier),
    ("uniform(", Role::Anywhere),
    ("Uniform(", Role::Anywhere),
    ("Uniforms[", Role::Anywhere),
    ("uniforms=", Role::Anywhere),
    ("<Shader", Role::Anywhere),
    ("RuntimeShader", Role::Anywhere),
    ("RuntimeEffect", Role::Anywhere),
    ("RuntimeColorFilter", Role::Anywhere),
    ("RuntimeXfermode", Role::Anywhere),
    ("sksl", Role::Anywhere),
    ("SKSL", Role::Anywhere),
    ("SkSL", Role::Anywhere),
    ("agsl", Role::Anywhere),
    ("AGSL", Role::Anywhere),
    ("kind=", Role::Kind),
    ("setInput", Role::Anywhere),
];

/// Whether a file with this text may hold a shader, a piece of one or a setter.
pub fn is_telling(text: &str) -> bool {
    static FINDER: LazyLock<Option<AhoCorasick>> =
        LazyLock::new(|| AhoCorasick::new(WORDS.map(|(word, _)| word)).ok());
    let Some(finder) = &*FINDER else { return true };
    finder.find_iter(text).any(|found| {
        let (_, role) = WORDS[found.pattern().as_usize()];
        role.fits(&text.as_bytes()[..found.start()], &text.as_bytes()[found.end()..])
    })
}

impl Role {
    fn fits(self, before: &[u8], after: &[u8]) -> bool {
        let near = &before[before.len().saturating_sub(MAX_LOOK)..];
        let line = near.rsplit(|byte| b"\n\r".contains(byte)).next().unwrap_or_default();
        let after = &after[..after.len().min(MAX_LOOK)];
        let is_comment = line.trim_ascii_start().starts_with(b"//");
        match self {
            Self::Anywhere => true,
            Self::Type => {
                let name = after.trim_ascii_start();
                let rest = skip(name, is_in_word);
                let is_named = rest.len() < name.len();
                !is_comment && leads_to(rest, if is_named { b";=()[,/" } else { b"" })
            }
            Self::Modifier => {
                let is_in_list = |byte: &u8| is_in_word(byte) || byte.is_ascii_whitespace() || *byte == b',';
                !is_comment && leads_to(skip(after, is_in_list), b";=[:/")
            }
            Self::Kind => after.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic),
        }
    }
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

fn skip(text: &[u8], is_skipped: impl Fn(&u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|byte| is_skipped(byte)).count()..]
}

/// Whether one of `symbols` comes next, or a hole, an escape or the end of a literal, which may stand for it.
fn leads_to(text: &[u8], symbols: &[u8]) -> bool {
    text.trim_ascii_start().first().is_none_or(|next| symbols.contains(next) || b"${%@\\\"'`".contains(next))
}
