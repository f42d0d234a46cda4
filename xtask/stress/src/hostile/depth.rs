//! Deep nesting and long chains: far beyond the limits, and many times just within them.

use super::family::{Family, body, call_chain, each, family, nested, program};

pub(super) const FAMILIES: &[Family] = &[
    family("nested_parentheses", |n| body(format!("x = {};", nested("(", "x", ")", n)))),
    family("nested_braced_values", |n| body(format!("x = x{};", "({1}".repeat(n)))),
    family("nested_calls", |n| body(format!("x = {};", nested("sin(", "x", ")", n)))),
    family("nested_indices", |n| body(format!("int4 v; i = {};", nested("v[", "i", "]", n)))),
    family("nested_prefixes", |n| body(format!("x = {}x;", "- ".repeat(n)))),
    family("nested_ternaries", |n| body(format!("x = {};", nested("i > 0 ? ", "x", " : u", n)))),
    family("nested_blocks", |n| body(nested("{", "x++;", "}", n))),
    family("nested_ifs", |n| body(nested("if (i > 0) ", "x++;", "", n))),
    family("nested_loops", |n| body(nested("for (;;) do ", "x++;", " while (i > 0);", n))),
    family("nested_switches", |n| body(nested("switch (i) { case 1: ", "x++;", "}", n))),
    family("nested_structs", |n| {
        "struct S0 { int a; };".to_owned() + &each(n, |at| format!("struct S{} {{ S{at} a; }};", at + 1))
    }),
    family("unclosed_brackets", |n| body("f([{".repeat(n))),
    family("operator_chain", |n| body(format!("x = x{};", " + u".repeat(n)))),
    family("assignment_chain", |n| body(format!("{}u;", "x = ".repeat(n)))),
    family("ternary_chain", |n| body(format!("x = {}u;", "i > 0 ? x : ".repeat(n)))),
    family("swizzle_chain", |n| body(format!("x = x{};", ".x".repeat(n)))),
    family("else_if_chain", |n| body("if (i > 0) x++; else ".repeat(n) + ";")),
    family("deepest_expressions", |n| {
        body(format!("x = {};\n", nested("(", "x", &(" + u".repeat(24) + ")"), 10)).repeat(n))
    }),
    family("deepest_calls", |n| body(format!("x = {};\n", nested("sin(", "x", ")", 23)).repeat(n))),
    family("deepest_statements", |n| body(nested("if (i++ > 0) ", "x++;\n", "", 44).repeat(n))),
    family("deepest_known_branches", |n| body(nested("if (true) {", &"i++;".repeat(n), "}", 14))),
    family("deepest_known_switches", |n| {
        body(nested("switch (1) { case 1: int j = 1;", &"i++;".repeat(n), "}", 44))
    }),
    family("deepest_inlining", |n| {
        program(
            &call_chain(n, "float F(float v)", "return v;", "return sin(F(v) + u);"),
            &format!("x = f{n}(x);"),
        )
    }),
];
