//! A module as assembly text, through rspirv.

use rspirv::binary::Disassemble;
use rspirv::dr::Operand;

pub(crate) fn text(words: &[u32]) -> String {
    let module = rspirv::dr::load_words(words).expect("the back end gives valid modules");
    let mut text = String::new();
    for line in module.disassemble().lines() {
        // A selector is always signed, but rspirv prints its labels as unsigned.
        let signed =
            |word: &str| word.parse().map_or(word.to_owned(), |label: u32| (label as i32).to_string());
        text += &match line.starts_with("OpSwitch") {
            true => line.split(' ').map(signed).collect::<Vec<_>>().join(" "),
            // `spirv-as` has no word for infinity, but reads it as the power of two after the largest float.
            false if line.contains("= OpConstant ") => line.replace("inf", "0x1p+128"),
            false => line.to_owned(),
        };
        text.push('\n');
    }
    // rspirv escapes strings as Rust does, but to `spirv-as` a backslash only quotes the next character.
    for operand in module.debug_string_source.iter().flat_map(|instruction| &instruction.operands) {
        if let Operand::LiteralString(string) = operand {
            let quoted =
                format!("\"{}\"", sksl_driver::printable(string).replace('\\', "\\\\").replace('"', "\\\""));
            text = text.replacen(&operand.disassemble(), &quoted, 1);
        }
    }
    text
}
