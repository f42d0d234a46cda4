//! Very many of one thing, and things that multiply.

use super::family::{Family, body, call_chain, each, family, program};

/// Structs that grow fourfold from one to the next, with two equal constants `a7` and `b7` of the last.
fn growing_constants() -> String {
    let level = |at: usize| {
        let (ty, inner) = (format!("S{}", at + 1), format!("S{at}"));
        let constant = |name: char| {
            let part = format!("{name}{at}");
            format!("const {ty} {name}{} = {ty}({part}, {part}, {part}, {part});", at + 1)
        };
        format!("struct {ty} {{ {inner} p, q, r, s; }}; {} {}\n", constant('a'), constant('b'))
    };
    "struct S0 { float4 v; }; const S0 a0 = S0(float4(1)), b0 = S0(float4(1));\n".to_owned() + &each(7, level)
}

pub(super) const FAMILIES: &[Family] = &[
    family("functions", |n| {
        program(
            &each(n, |at| format!("float f{at}(float v) {{ return v * {at} + u; }}\n")),
            &each(n, |at| format!("x = f{at}(x);\n")),
        )
    }),
    family("prototypes", |n| program(&"float f(float v);".repeat(n), "")),
    family("overloads", |n| {
        program(
            &each(n, |at| format!("struct S{at} {{ float v; }}; float f(S{at} s) {{ return s.v + u; }}\n")),
            &each(n, |at| format!("x = f(S{at}(x));\n")),
        )
    }),
    family("similar_overloads", |n| {
        each(n, |at| {
            format!("void f({}int z) {{}}\n", each(18, |bit| ["half, ", "float, "][at >> bit & 1].to_owned()))
        })
    }),
    family("parameters", |n| {
        program(
            &format!("float f({}float v) {{ return v; }}", each(n, |at| format!("int p{at}, "))),
            &format!("x = f({}x);", "i, ".repeat(n)),
        )
    }),
    family("locals", |n| {
        body(each(n, |at| format!("float v{at} = x; if (i > {at}) v{at} += u; x *= v{at};\n")))
    }),
    family("locals_and_breaks", |n| {
        body(format!(
            "{} while (i > 0) {{ {} }} {}",
            each(n, |at| format!("float v{at};")),
            each(n, |at| format!("v{at} += u; if (i++ == {at}) break;\n")),
            each(n, |at| format!("x += v{at};"))
        ))
    }),
    family("globals_and_loops", |n| {
        program(
            &format!(
                "{} void f() {{ {} }} void g() {{}}",
                each(n, |at| format!("float g{at};")),
                each(n, |at| format!("g{at} += u;"))
            ),
            &format!("f(); {}", "while (i++ < k) g();\n".repeat(n)),
        )
    }),
    family("idle_loops", |n| body("while (u > 0) { if (false) i++; x++; }\n".repeat(n))),
    family("empty_function_called_often", |n| {
        program(&format!("void f() {{ {} }}", each(n, |at| format!("int v{at};"))), &"f();".repeat(n))
    }),
    family("cases", |n| {
        body(format!(
            "switch (i) {{ {} }}",
            each(n, |at| format!("case {at}: x += {at}; if (x > u) break;\n"))
        ))
    }),
    family("uniforms", |n| {
        program(&each(n, |at| format!("uniform float u{at};\n")), &each(n, |at| format!("x += u{at};\n")))
    }),
    family("fields", |n| {
        program(
            &format!("struct S {{ {} }} s;", each(n, |at| format!("float f{at};"))),
            &each(n, |at| format!("s.f{at} = x; x += s.f{};\n", at / 2)),
        )
    }),
    family("resources", |n| {
        program(
            &each(n, |at| {
                format!("sampler2D s{at}; layout(binding = {}) buffer B{at} {{ int b{at}; }};\n", 2 * at)
            }),
            "",
        )
    }),
    family("varyings", |n| {
        program(&(growing_constants() + &each(n, |at| format!("layout(location = {at}) in S7 v{at};\n"))), "")
    }),
    family("push_constants", |n| {
        program(
            &each(n, |at| {
                format!("layout(vulkan, push_constant) uniform P{at} {{ layout(offset = 1) int p{at}; }};\n")
            }),
            "",
        )
    }),
    family("array_literal", |n| {
        program(
            &format!("const float table[{0}] = float[{0}]({1}0);", n + 1, each(n, |at| format!("{at}.5, "))),
            "x = table[i];",
        )
    }),
    family("arrays_compared", |n| {
        program("uniform float a[40000], b[40000];", &"if (a == b) x++;\n".repeat(n))
    }),
    family("arrays_copied", |n| {
        program("uniform float a[40000]; buffer B { float b[40000]; };", &"b = a;\n".repeat(n))
    }),
    family("atomic_arrays", |n| {
        program("buffer B { atomicUint a[2000000000]; };", &"if (a == a) x++;".repeat(n))
    }),
    family("growing_constants_compared", |n| {
        program(&growing_constants(), &"if (a7 == b7) x++;\n".repeat(n))
    }),
    family("growing_constants_chosen", |n| {
        program(&growing_constants(), &"x += (i > 0 ? a7 : b7).p.p.p.p.p.p.p.v.x;\n".repeat(n))
    }),
    family("constants_converted", |n| {
        program(
            &format!(
                "const half h[{0}] = half[{0}]({1}0); void f(float v[{0}]) {{}}",
                n.min(50_000) + 1,
                "1, ".repeat(n.min(50_000))
            ),
            &"f(h);\n".repeat(n),
        )
    }),
    family("doubling_unknown_constants", |n| {
        program(
            &("const int c0 = int(sk_Caps.floatIs32Bits);".to_owned()
                + &each(n, |at| format!("const int c{} = c{at} + c{at};\n", at + 1))),
            &format!("i = c{n};"),
        )
    }),
    family("doubling_calls", |n| {
        program(
            &call_chain(n, "inline float F(float v)", "return v * u;", "return F(F(v));"),
            &format!("x = f{n}(x);"),
        )
    }),
    family("doubling_sampler_choices", |n| {
        let (names, header) = (
            each(11, |at| format!("s{at}, ")),
            format!("void F({}sampler2D z)", each(11, |at| format!("sampler2D s{at}, "))),
        );
        let calls = format!("F(z, {}); F(s1, s0, {}z);", names.trim_end_matches(", "), &names[8..]);
        program(
            &(format!("sampler2D {names}z;")
                + &call_chain(n, &header, "sk_FragColor += sample(z, float2(u));", &calls)),
            &format!("f{n}({names}z);"),
        )
    }),
    family("recursion", |n| each(n, |at| format!("void f{at}() {{ f{at}(); }}\n"))),
];
