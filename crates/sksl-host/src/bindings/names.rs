//! The names of the class and its setters.
//!
//! Invariant: each is ASCII and starts with a capital or follows `set`, so none is a keyword, and none hides a
//! name that the generated code uses.

use rustc_hash::FxHashSet;

/// The types and members that the generated code of any language names, or that its class inherits.
const TAKEN: &str = "Any Array Blender ColorFilter Companion Dispose Effect Equals Error Float \
    Float32Array FloatArray GetHashCode GetType IDisposable Infinity Int IntArray \
    InvalidOperationException Long NaN Object RangeError RuntimeColorFilter RuntimeShader RuntimeXfermode \
    Shader SkiaSharp Source SOURCE String System ToBlender ToColorFilter ToShader ToString Unit";

/// The endings that setters have been given.
#[derive(Default)]
pub(super) struct Names(FxHashSet<String>);

impl Names {
    /// `name` with a capital: `iTime` gives `ITime`. The second of two that differ only there gets a `_`.
    pub fn claim(&mut self, name: &str) -> String {
        let mut ending = capitalised(name);
        while !self.0.insert(ending.clone()) {
            ending.push('_');
        }
        ending
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_ascii_uppercase() + &word[1..]
}

/// The class in the file called `file_name`: `frosted_card.g.cs` has `FrostedCard`.
pub(super) fn class_name(file_name: &str, setters: &Names) -> String {
    let stem = file_name.split('.').next().unwrap_or_default();
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = String::from_iter(words.map(capitalised));
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert_str(0, "Shader");
    }
    // In C#, no member may have the name of its class.
    let is_setter = |name: &str| name.strip_prefix("Set").is_some_and(|ending| setters.0.contains(ending));
    while TAKEN.split_whitespace().any(|taken| taken == name)
        || name.starts_with("SK") && !name.ends_with("Bindings")
        || is_setter(&name)
    {
        name += "Bindings";
    }
    name
}
