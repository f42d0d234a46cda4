//! Mends naga's HLSL for two built-in functions.
//!
//! Invariant: each then follows its definition in GLSL, in Microsoft's compilers and in glslang.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::text::{Spelling, pattern, respell_calls};

/// `unpackSnorm4x8` or `unpackSnorm2x16`. naga writes no other shift without parentheses of its own.
static SIGNED_UNPACKING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\(float[24]\(int[24]\([^()]*\) >> \d+\) / \d+\.0\)"));

pub(super) fn mend(text: &str) -> String {
    let mut mended = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // This is what `ldexp` means in HLSL. glslang makes invalid SPIR-V of the function itself, and
        // 0 of `exp2(int2(a, b))`.
        let product = || Spelling { open: "(", separator: " * exp2(1.0 * ", close: "))".to_owned() };
        let line = respell_calls(line, |callee| (callee == "ldexp").then(product));
        if line.contains(") >> ") {
            // The lowest integer lies just below -1.
            mended += &SIGNED_UNPACKING.replace_all(&line, "max($0, -1.0)");
        } else {
            mended += &line;
        }
    }
    mended
}
