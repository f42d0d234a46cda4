//! The language's limits: the largest program of each family passes, and the next gives one error.

use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use sksl::{Kind, Options};
use sksl_syntax::Code;

pub struct Limit {
    name: &'static str,
    largest: usize,
    pub code: Code,
    /// The program of a given size.
    source: fn(usize) -> String,
}

const fn limit(name: &'static str, largest: usize, code: Code, source: fn(usize) -> String) -> Limit {
    Limit { name, largest, code, source }
}

pub const ALL: &[Limit] = &[
    limit("source_length", 8_388_606, Code::SourceTooLong, |n| " ".repeat(n)),
    limit("chained_additions", 50, Code::TooDeep, |n| format!("float x = 1{};", " + 1".repeat(n))),
    limit("nested_calls", 25, Code::TooDeep, |n| format!("float x = {};", nest("abs(", "1.0", ")", n))),
    limit("parentheses", 50, Code::TooDeep, |n| format!("float x = {};", nest("(", "1", ")", n))),
    limit("prefix_operators", 50, Code::TooDeep, |n| format!("bool x = {}true;", "!".repeat(n))),
    limit("ternaries", 50, Code::TooDeep, |n| format!("int x = {}0;", "true ? 1 : ".repeat(n))),
    limit("swizzles", 49, Code::TooDeep, |n| format!("const int a = 1; int x = a{};", ".x".repeat(n))),
    limit("nested_blocks", 24, Code::TooDeep, |n| format!("void f() {{ {} }}", nest("{", "", "}", n))),
    limit("nested_ifs", 48, Code::TooDeep, |n| {
        format!("void f(bool b) {{ {}return; }}", "if (b) ".repeat(n))
    }),
    limit("array_slots", 100_000, Code::Limit, |n| format!("void f(float a[{n}]);")),
    limit("vector_array_slots", 25_000, Code::Limit, |n| format!("void f(float4 a[{n}]);")),
    limit("struct_slots", 99_999, Code::Limit, |n| format!("struct S {{ int a; int b[{}]; }};", n - 1)),
    limit("local_slots", 99_999, Code::Limit, |n| {
        format!("void f(int a) {{ {{ int b[9]; }} int c[{}]; }}", n - 10)
    }),
    limit("global_slots", 99_999, Code::Limit, |n| format!("uniform float4 a; float b[{}];", n - 4)),
    limit("struct_nesting", 8, Code::Limit, nested_structs),
    limit("trip_count", 99_999, Code::StrictLoop, |n| strict_loop(&format!("int i = 0; i < {n}; i++"))),
    limit("inclusive_trip_count", 99_999, Code::StrictLoop, |n| {
        strict_loop(&format!("int i = {n}; i >= 1; i--"))
    }),
    limit("stepped_trip_count", 299_997, Code::StrictLoop, |n| {
        strict_loop(&format!("int i = 0; i < {n}; i += 3"))
    }),
    limit("call_depth", 50, Code::Limit, callers_first),
    limit("tokens", 1_000_000, Code::SourceTooLong, |n| format!("void f() {{ {} }}", ";".repeat(n - 6))),
    limit("expression_height", 256, Code::TooDeep, |n| {
        format!(
            "int f(int x) {{ return {}{}; }}",
            nest("(", "x", &(" + x".repeat(32) + ")"), n / 32),
            " + x".repeat(n % 32)
        )
    }),
    limit("similar_overloads", 256, Code::Limit, |n| {
        let parameters =
            |at: usize| (0..9).map(|bit| ["half", "float"][at >> bit & 1]).collect::<Vec<_>>().join(", ");
        (0..n).map(|at| format!("void f({});\n", parameters(at))).collect()
    }),
    limit("folding", 300, Code::Limit, |n| {
        let comparisons: String = (0..n).map(|at| format!("const bool b{at} = a == a;\n")).collect();
        format!("#version 300\nconst int a[10000] = int[10000]({}0);\n{comparisons}", "1, ".repeat(9999))
    }),
];

pub fn trials() -> Vec<Trial> {
    let boundaries =
        ALL.iter().map(|limit| crate::trial(format!("limits::{}", limit.name), || limit.holds()));
    let quirk = crate::trial("limits::callees_first_have_no_depth".into(), || {
        let callers: String = (1..200).map(|i| format!("void f{i}() {{ f{}(); }}\n", i - 1)).collect();
        expect(&format!("void f0() {{}}\n{callers}"), &[])
    });
    let others = [
        crate::trial("limits::long_names_are_cut_in_messages".into(), long_names),
        crate::trial("limits::built_ins_survive_the_last_error".into(), || {
            let source =
                format!("half4 main(float2 p) {{ return half4({}unpremul(half4(1))); }}", "y, ".repeat(1500));
            expect(&source, &["E0201"; 1000])
        }),
        crate::trial("limits::size_does_not_make_the_verdict_depend_on_the_level".into(), || {
            // Only the optimiser drops the copy, which is too large for one instruction.
            let source = "buffer B { float x[70000]; }; void main() { float unused[70000] = x; }";
            ensure!(crate::fixture::compile(source, &Options::new().allow(sksl::Lint::WARNINGS))?.is_empty());
            Ok(())
        }),
    ];
    boundaries.chain([quirk]).chain(others).collect()
}

fn long_names() -> Result<()> {
    let name = "n".repeat(100_000);
    let diagnostics = sksl::check(
        &format!("struct {name} {{ int x; }} s; int a = s, b = {name}2;"),
        &Options::new().allow(sksl::Lint::WARNINGS),
    );
    let rendered = sksl::Diagnostic::render_all(&diagnostics, false);
    ensure!(diagnostics.len() == 2 && rendered.lines().all(|line| line.len() < 300), "{rendered}");
    Ok(())
}

impl Limit {
    fn holds(&self) -> Result<()> {
        expect(&(self.source)(self.largest), &[])?;
        expect(&(self.source)(self.largest + 1), &[self.code.name()])
    }
}

fn expect(source: &str, codes: &[&str]) -> Result<()> {
    let diagnostics = sksl::check(source, &Options::new().allow(sksl::Lint::WARNINGS).kind(Kind::Shader));
    ensure!(
        diagnostics.iter().map(|it| it.code()).eq(codes.iter().copied()),
        "expected {codes:?}, got {diagnostics:#?}"
    );
    Ok(())
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn strict_loop(header: &str) -> String {
    format!("void f() {{ for ({header}) {{}} }}")
}

fn nested_structs(depth: usize) -> String {
    let outer: String = (1..depth).map(|i| format!("struct S{i} {{ S{} inner; }};\n", i - 1)).collect();
    format!("struct S0 {{ int x; }};\n{outer}")
}

fn callers_first(depth: usize) -> String {
    let callers: String =
        (1..depth).map(|i| format!("void f{i}(); void f{}() {{ f{i}(); }}\n", i - 1)).collect();
    format!("{callers}void f{}() {{}}", depth - 1)
}
