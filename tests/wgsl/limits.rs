//! Each limit of WGSL, from both sides.

use sksl::Options;
use sksl_tests::compile::translate;
use sksl_translate::Language;

use crate::{assert_accepted, assert_refused};

const FILE: &str = "limits.compute";

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "layout(local_size_x = 1) in; layout(binding = 0) buffer Data {{ int n; float x; }};
         {declarations} void main() {{ {body} }}"
    )
}

#[test]
fn loops_nest_as_deeply_as_skia_lets_them() {
    for (opening, closing) in
        [("for (int i = 0; i < n; i++) ", ""), ("while (x < 9) ", ""), ("do ", " while (x < 9);")]
    {
        assert_accepted(FILE, &shader("", &format!("{}x++;{}", opening.repeat(46), closing.repeat(46))));
    }
}

#[test]
fn nesting_of_statements() {
    let nested =
        |inner: &str| shader("", &format!("{}{inner}{}", "switch (n) { case 1: ".repeat(41), "}".repeat(41)));
    assert_accepted(FILE, &nested("if (x > 0) x++;"));
    assert_refused(FILE, &nested("switch (n) { case 2: x++; }"), "main");
}

#[test]
fn bytes_of_a_variable() {
    let local = |length: u32| shader("", &format!("float big[{length}]; big[n] = 1; x = big[3];"));
    assert_accepted(FILE, &local(16_384));
    assert_refused(FILE, &local(16_385), "big");
    assert_refused(FILE, &local(90_000), "big");
    let global = |length: u32| {
        shader(
            &format!("float4 big[{length}]; noinline void set() {{ big[n].x = 1; }}"),
            "set(); x = big[3].x;",
        )
    };
    assert_accepted(FILE, &global(4096));
    assert_refused(FILE, &global(4097), "big");
}

#[test]
fn bytes_of_a_value() {
    let buffer =
        |length: u32| format!("layout(binding = 1) buffer Pair {{ float4x4 a[{length}], b[{length}]; }};");
    assert_accepted(FILE, &shader(&buffer(1024), "a = b;"));
    assert_refused(FILE, &shader(&buffer(1025), "a = b;"), "main");
    assert_accepted(FILE, &shader("layout(binding = 1) buffer Long { int a[90000]; };", "a[n] = 1;"));
}

#[test]
fn elements_of_an_array() {
    let uniforms = |length: u32| format!("layout(binding = 1) uniform Long {{ float a[{length}]; }};");
    assert_accepted(FILE, &shader(&uniforms(65_535), "x = a[n];"));
    assert_refused(FILE, &shader(&uniforms(65_536), "x = a[n];"), "Long");
    assert_refused(FILE, &shader("workgroup float tile[65536];", "x = tile[n];"), "tile");
}

#[test]
fn elements_of_a_constructor() {
    let table = |length: u32| {
        let elements: Vec<_> = (0..length).map(|element| element.to_string()).collect();
        shader(
            &format!("const int TABLE[{length}] = int[{length}]({});", elements.join(", ")),
            "n = TABLE[n];",
        )
    };
    assert_accepted(FILE, &table(2047));
    assert_refused(FILE, &table(2048), "main");
}

#[test]
fn parameters_count_the_globals_that_are_passed() {
    let calling = |count: u32| {
        let names: Vec<_> = (0..count).map(|at| format!("g{at}")).collect();
        let each = |form: &str| names.iter().map(|name| form.replace('#', name)).collect::<String>();
        let declarations = format!("{} noinline void bump() {{ {} }}", each("int #;"), each("#++;"));
        shader(&declarations, "bump(); if (g0 > 0) workgroupBarrier();")
    };
    assert_accepted(FILE, &calling(255));
    assert_refused(FILE, &calling(256), "bump");
}

#[test]
fn invocations_of_a_workgroup() {
    let source = "layout(local_size_x = 2048, local_size_y = 2048, local_size_z = 1024) in; void main() {}";
    assert_refused(FILE, source, "local_size_x");
}

#[test]
fn functions_alone_and_times_constants() {
    for (count, body) in [(5000, "n++;"), (2000, "x += #.5;")] {
        let each = |form: &str| (0..count).map(|at| form.replace('#', &at.to_string())).collect::<String>();
        let functions = each(&format!("noinline void f#() {{ {body} }}"));
        assert_refused(FILE, &shader(&functions, &each("f#();")), "main");
    }
}

#[test]
fn types_of_structs() {
    let each = |form: &str| (0..5000).map(|at| form.replace('#', &at.to_string())).collect::<String>();
    let uses = each("S# s#; s#.y = x; x += s#.y;");
    assert_refused(FILE, &shader(&each("struct S# { float y; };"), &uses), "main");
}

#[test]
fn a_text_too_long_to_read_back_has_its_names() {
    let source = shader("struct main_ { float y; };", &"x = main_(x * x).y + 1;".repeat(500));
    let options = Options::new().file_name(FILE).opt_level(sksl::OptLevel::O0);
    let translation = translate(&source, &options, Language::Wgsl).unwrap();
    assert!(translation.text().len() > 32 << 10);
    let module = naga::front::wgsl::parse_str(translation.text()).unwrap();
    let (_, buffer) = module.global_variables.iter().next().unwrap();
    assert_eq!(translation.entry_point(), module.entry_points[0].name);
    assert_eq!(translation.resource("Data").map(|slot| &slot.name), buffer.name.as_ref());
}
