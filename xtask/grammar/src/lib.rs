//! Derives the compiler's parser from `sksl.pest`.
//!
//! pest reads the grammar, and its runtime does the parsing. In between, this crate takes the place of
//! `pest_derive`, with whose code making a tree takes 2.6 times the instructions. A test in `sksl-syntax`
//! holds the two to the same pairs. The result is committed, so that no user's build has to generate it.

mod emit;
mod grammar;
mod optimise;

const HEADER: &str = "// @generated from sksl.pest by `cargo xtask bless`. Edit the grammar, not this.\n\n";

/// The Rust module that parses by `grammar`.
pub fn parser(grammar: &str) -> String {
    let code = syn::parse2(grammar::Grammar::read(grammar).emit()).expect("the emitter writes Rust");
    // Closures nest so deep that indenting by spaces would make the file several times as large.
    HEADER.to_owned() + &prettyplease::unparse(&code).replace("    ", "\t")
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    #[test]
    fn the_committed_parser_is_up_to_date() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/sksl-syntax/src");
        let code = super::parser(&fs::read_to_string(folder.join("sksl.pest")).unwrap());
        let path = folder.join("grammar/generated.rs");
        let is_current = || fs::read_to_string(&path).is_ok_and(|committed| committed == code);
        if std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1") && !is_current() {
            fs::write(&path, &code).unwrap();
        }
        assert!(is_current(), "the parser is out of date; run `cargo xtask bless`");
    }

    #[test]
    #[should_panic(expected = "a token needs a name")]
    fn a_rule_cannot_spell_a_byte() {
        super::parser(r#"NAME = _{ "a" } call = { NAME ~ "(" }"#);
    }
}
