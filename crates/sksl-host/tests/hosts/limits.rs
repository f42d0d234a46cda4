//! Code that is cyclic, huge or deep.

use crate::{find, options};

const MAIN: &str = "half4 main(float2 p) { return half4(1); }";

/// How many shaders are checked, and the message about the one that is skipped.
fn outcome(name: &str, text: &str) -> (usize, String) {
    let mut report = find(name, text).check(&options());
    report.diagnostics.retain(|diagnostic| diagnostic.code() == "skipped-shader");
    assert!(report.diagnostics.len() <= 1, "{:?}", report.diagnostics);
    (report.checked, report.diagnostics.iter().map(|skipped| skipped.message()).collect())
}

#[test]
fn a_cycle_is_unknown() {
    for text in [
        "val A: String = B + \"§\"\nval B: String = A",
        "fun f(n: Int): String = f(n + 1) + \"§\"\nval S = f(0)",
    ] {
        let (checked, message) = outcome("A.kt", &text.replace('§', MAIN));
        assert!(checked == 0 && message.contains("is not known"), "{text}: {message}");
    }
}

#[test]
fn a_text_that_explodes_is_refused_by_its_size() {
    let constants = String::from_iter((1..80).map(|n| format!("val A{n} = A{0} + A{0}\n", n - 1)));
    let functions = String::from_iter((1..80).map(|n| format!("fun a{n}() = a{0}() + a{0}()\n", n - 1)));
    assert!(
        outcome("A.kt", &format!("val A0 = \" \"\n{constants}val S = \"{MAIN}\" + A79")).1.contains("4 MiB")
    );
    assert_eq!(outcome("A.kt", &format!("fun a0() = \" \"\n{functions}val S = \"{MAIN}\" + a79()")).0, 0);
    let replaced = ".replace(\" \", \"                \")".repeat(20);
    assert_eq!(outcome("A.kt", &format!("val S = \"{MAIN}\"{replaced}")).0, 0);
}

#[test]
fn only_so_many_forms_of_a_shader_are_checked() {
    let choices =
        |count| String::from_iter((0..count).map(|n| format!("${{flags.f{n} ? '/* {n} */' : ''}}")));
    assert_eq!(outcome("a.js", &format!("f = (flags) => `{}{MAIN}`", choices(6))), (64, String::new()));
    let (checked, message) = outcome("a.js", &format!("f = (flags) => `{}{MAIN}`", choices(100)));
    assert!(checked == 64 && message.contains("too many forms"), "{message}");
}

#[test]
fn long_rows_are_followed() {
    let row = " + \"// line\\n\"".repeat(5000);
    assert_eq!(outcome("A.java", &format!("class A {{ String s = \"{MAIN}\"{row}; }}")), (1, String::new()));
    let appends = "b.Append(\"// line\\n\");".repeat(5000);
    let text = format!(
        "class A {{ string F() {{ var b = new StringBuilder(\"{MAIN}\"); {appends} return b.ToString(); }} }}"
    );
    assert_eq!(outcome("A.cs", &text), (1, String::new()));
}

#[test]
fn a_shader_in_code_that_nests_too_deeply_is_skipped() {
    for (open, close) in [("(", ")"), ("f(() => ", ")"), ("[", "]"), ("a ? b : (", ")")] {
        let (checked, message) =
            outcome("a.js", &format!("s = {}`{MAIN}`{}", open.repeat(3000), close.repeat(3000)));
        assert!(checked == 0 && message.contains("nests too deeply"), "{open}: {message}");
    }
}

#[test]
fn an_endless_loop_ends() {
    let text = format!("let s = `{MAIN}`; while (true) {{ for (;;) {{ while (1) s += ' '; }} }}");
    assert_eq!(outcome("a.js", &text).0, 0);
}
