//! Long lines, long names, and files of nothing but mistakes.

use super::family::{Family, body, each, family, program};

pub(super) const FAMILIES: &[Family] = &[
    family("one_line", |n| body("x = x * u + 1; ".repeat(n)).replace('\n', " ")),
    family("errors_after_a_long_comment", |n| {
        body(format!("/* {} */ {}", "é".repeat(n * 50), "y; ".repeat(n)))
    }),
    family("blank_lines_in_a_label", |n| body(format!("bool b = (x{}+ u);", "\n".repeat(n)))),
    family("long_name", |n| {
        program(&format!("uniform float {};", "n".repeat(n)), &format!("x = {};", "n".repeat(n)))
    }),
    family("long_names_in_errors", |n| {
        program(
            &format!("struct {0} {{ int {0}; }} s; void f({0} a);", "N".repeat(n * 20)),
            &"x = s; s.y; f(); f(s);".repeat(n),
        )
    }),
    family("long_number", |n| body(format!("x = 0.{}1; i = {}1;", "0".repeat(n), "0".repeat(n)))),
    family("comments", |n| body("/**/// \r.\n/***/".repeat(n))),
    family("narrowing_warnings", |n| body("half h;".to_owned() + &"h = x;".repeat(n))),
    family("failed_returns", |n| body("if (false) return x;".repeat(n))),
    family("empty_statements", |n| body(";".repeat(n))),
    family("unknown_names", |n| body(each(n, |at| format!("y{at} = z{at};\n")))),
    family("errors_in_one_call", |n| body(format!("f({}blend_hue(0, 0));", "y,".repeat(n)))),
    family("invalid_characters", |n| "\u{1b}[2J @ \" ".repeat(n)),
    family("directives", |n| "#version 300 x\n#extension a\n".repeat(n)),
    family("directives_that_open_a_struct", |n| "#extension a : enable struct S {\n".repeat(n)),
    family("functions_in_functions", |n| "void f() { void g() { int a = {} } }\n".repeat(n)),
    family("macros_in_a_function", |n| {
        body("x += u;".repeat(n * 10) + &each(n, |at| format!("\n#define M{at} {at}.0\n")))
    }),
    family("conditions", |n| "#if 0\n#else\n".repeat(n) + &"#else\nx\n#endif\n".repeat(n)),
    family("collisions", |n| program("float step;", &"{ float half = step; x += half; }".repeat(n))),
    family("foreign_calls", |n| {
        program("sampler2D s;", &"x += texture(s, gl_FragCoord.xy).x * i;".repeat(n))
    }),
    family("stray_tokens", |n| "} if else ) ; ".repeat(n)),
    family("unfinished_functions", |n| body("a b() ".repeat(n))),
];
