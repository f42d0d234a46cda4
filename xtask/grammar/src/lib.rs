//! Generates the parser from `sksl.pest`, as `pest_derive` would.
//!
//! The result is committed, because building that macro takes longer than building the compiler, and every
//! build script that uses `sksl-build` would wait for it.

const HEADER: &str = "// @generated from sksl.pest by `cargo xtask bless`. Edit the grammar, not this.\n\n";

/// The Rust code that implements `pest::Parser` for a type `Grammar`.
pub fn parser(grammar: &str) -> String {
    let declaration = quote::quote! { #[grammar_inline = #grammar] pub struct Grammar; };
    let code = syn::parse2(pest_generator::derive_parser(declaration, false)).expect("pest generates Rust");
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
        let (code, path) = (
            super::parser(&fs::read_to_string(folder.join("sksl.pest")).unwrap()),
            folder.join("parser/generated.rs"),
        );
        if std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1")
            && !fs::read_to_string(&path).is_ok_and(|it| it == code)
        {
            fs::write(&path, &code).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap() == code,
            "the parser is out of date; run `cargo xtask bless`"
        );
    }
}
