//! The style, by example.

use sksl_ide::format::format;

/// Has no comment, and no line break that the formatter reads, but for blank lines.
const CODE: &str = include_str!("code.txt");
const COMMENTS: &str = include_str!("comments.txt");

#[track_caller]
fn gives(old: &str, new: &str) {
    assert_eq!(format("a", old).unwrap(), new);
    assert_eq!(format("a", new).unwrap(), new);
}

#[test]
fn the_layout_follows_from_the_tokens() {
    let (directives, rest) = CODE.split_once("\n\n").unwrap();
    let paragraphs =
        rest.split("\n\n").map(|paragraph| Vec::from_iter(paragraph.split_whitespace()).join("\t "));
    gives(&format!("\n\n{directives}\n\n\n{}", Vec::from_iter(paragraphs).join("\n\n\n")), CODE);
}

#[test]
fn comments_stay_with_their_code() {
    let (globals, function) = COMMENTS.split_at(COMMENTS.find("void").unwrap());
    gives(
        &(globals.replace("   //", "//") + &function.replace("  //", " //").replace("\n    ", "\n")),
        COMMENTS,
    );
}

#[test]
fn line_endings_and_marks_are_kept() {
    gives(&COMMENTS.replace('\n', "\r\n"), &COMMENTS.replace('\n', "\r\n"));
    gives("int a;\rint b;int c;", "int a;\rint b;\rint c;\r");
    gives("\u{feff}int a ;\r\n\n\nint b;", "\u{feff}int a;\r\n\r\nint b;\r\n");
    gives(" \n", "");
    gives("int a; /* never closed\n", "int a; /* never closed\n");
}

#[test]
fn a_matrix_on_several_lines_gets_one_for_each_column() {
    gives("mat2 m = mat2(1,0,0,1);", "mat2 m = mat2(1, 0, 0, 1);\n");
    gives("float2x3 m = float2x3(1,\n2,3,4,5,6);", "float2x3 m = float2x3(\n    1, 2, 3,\n    4, 5, 6\n);\n");
}

#[test]
fn a_line_that_allows_a_lint_stays_one_line() {
    let line = format!("half a = 1, {} = 2; half c = 3;", "b".repeat(100));
    for body in [
        format!("{line}  // skslc: allow(unused-variable)"),
        format!("// skslc: allow(warnings)\n    {line}"),
    ] {
        gives(
            &format!("void f(){{\n{body}\nf();f();}}"),
            &format!("void f() {{\n    {body}\n    f();\n    f();\n}}\n"),
        );
    }
}

#[test]
fn syntax_errors_are_refused_and_other_errors_are_not() {
    gives("int a=lost;", "int a = lost;\n");
    for broken in
        ["int a", "void f() {", "#define A 1\n", "void f() {\n#include \"a\"\n}", "#include <a>\n", "int é;"]
    {
        assert!(format("a", broken).is_err(), "{broken}");
    }
}
