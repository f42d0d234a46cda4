//! The editor's questions, put to sources in which `‸` marks the cursor.

use sksl::{Options, SourceFile};
use sksl_ide::query::{At, Class, Queries, color_text, inspect};

const LIBRARY: &str = "/// Scales *everything*.\nuniform half gain;\nhalf \
    twice(half x) { return 2 * x * gain; }\n";

fn ask<T>(file: &str, marked: &str, question: impl FnOnce(&Queries, At) -> T) -> T {
    let options =
        Options::new().file_name(file).resolver(|path: &str, _: &str| Ok(SourceFile::new(path, LIBRARY)));
    let at = At { file, offset: marked.find('‸').unwrap() };
    inspect(&marked.replace('‸', ""), &options, |queries| question(queries, at))
}

const GLOBALS: &str = "#include \"lib\"\nuniform shader image;\nconst int N = 2 * 3;
struct Light {\n    float3 direction; // towards it\n    half power;\n};
float wave(float x);\nfloat wave(float2 p, float scale) { return p.x * scale; }
// Rises and falls.\nfloat wave(float x) { return sin(x); }\n";

fn shader(body: &str) -> String {
    format!("{GLOBALS}half4 main(float2 p) {{\n    Light light, all[2];\n    {body}")
}

fn hover(body: &str) -> (String, String) {
    let found = ask("a.rts", &shader(body), |queries, at| queries.hover(at)).expect(body);
    (found.code, found.docs.unwrap_or_default())
}

#[test]
fn hover_has_types_values_overloads_and_documentation() {
    for (body, code, docs) in [
        ("‸N;", "const int N = 6", ""),
        ("gain‸ + ", "uniform half gain", "Scales \\*everything\\*."),
        ("all[1].dir‸ection", "float3 direction", "towards it"),
        ("float a = 1 2 light.dir‸ection", "float3 direction", "towards it"),
        ("wa‸ve(1.0);", "float wave(float x)", "Rises and falls."),
        ("wa‸ve(p, 1", "float wave(float2 p, float scale)", ""),
        ("m‸ix(half3(0), half3(1), 0.5);", "half3 mix(half3 x, half3 y, half a)", "Blends"),
        ("image.ev‸al(p);", "half4 eval(float2 at)", "Runs a child"),
        ("p.y‸xy", "float3", ""),
        ("float2(N, 1) ‸/ 4;", "float2 = float2(1.5, 0.25)", ""),
        ("ve‸c3", "vec3", "GLSL's name for `float3`"),
        ("for (int i = 0; ‸i <", "int i", ""),
        ("{ int p; } ‸p", "float2 p", ""),
    ] {
        let found = hover(body);
        assert!(found.0 == code && found.1.starts_with(docs), "{body}: {found:?}");
    }
}

fn labels(file: &str, source: &str) -> Vec<String> {
    ask(file, source, |queries, at| queries.completions(at))
        .into_iter()
        .flat_map(|(_, offered)| offered)
        .map(|completion| completion.label)
        .collect()
}

#[test]
fn members_are_completed_in_unfinished_code() {
    for (body, expected) in [
        ("light.‸", "direction power"),
        ("return half4(all[N - 5].po‸", "direction power"),
        ("light.‸\n    float next = 1;\n}", "direction power"),
        ("if (image.‸) {}", "eval"),
        ("for (int i = 0; i < p.‸", "x y xy r g rg"),
        ("(p + 1).y‸", "y yx yy x xy r g rg"),
        ("image.eval(p).rgb.rgb.rg.‸", "x y xy r g rg"),
        ("1.‸", ""),
        ("// light.‸", ""),
        ("float ‸", ""),
    ] {
        assert_eq!(labels("a.rts", &shader(body)).join(" "), expected, "{body}");
    }
}

#[test]
fn names_fit_the_scope_the_kind_and_the_version() {
    let has = |file: &str, source: &str, present: &str, absent: &str| {
        let all = labels(file, source);
        present
            .split(' ')
            .for_each(|name| assert!(all.iter().any(|label| label == name), "{source} lacks {name}"));
        absent
            .split(' ')
            .for_each(|name| assert!(all.iter().all(|label| label != name), "{source} has {name}"));
    };
    let body = shader("{ int gone; } for (int i = 0; i < 2; i++) { int own = ‸; int later; }");
    has(
        "a.rts",
        &body,
        "p i light gain twice wave Light mix toLinearSrgb half4 for",
        "gone later own x main round uint while discard sk_FragCoord sample",
    );
    has("a.rts", &format!("#version 300\n{body}"), "round uint while", "discard sample");
    has(
        "a.frag",
        "void main() { if (true) { }\n s‸",
        "sk_FragCoord sample discard fma",
        "sk_Position shader toLinearSrgb textureWrite uniform",
    );
    has("a.rts", "const int N = 1; struct S { int a; };\n‸", "uniform S shader", "N mix return sampler2D");
    has("a.rts", "layout(‸", "color", "binding float");
    has("a.compute", "layout(set = 1, lo‸) in;", "local_size_x binding", "color location");
}

#[test]
fn signature_help_follows_the_call() {
    for (body, expected) in [
        ("mix(p, p, 0.5‸);", "floatN mix(floatN x, floatN y, float a): float a"),
        ("smoothstep(0, (1 + ‸", "floatN smoothstep(floatN edge0, floatN edge1, floatN x): floatN edge1"),
        ("wave(float2(1, 2), ‸", "float wave(float2 p, float scale): float scale"),
        ("wave(1.0‸);", "float wave(float x): float x"),
        ("wave(image.eval(‸", "half4 eval(float2 at): float2 at"),
        ("Light(p.xyy, ‸", "Light(float3 direction, half power): half power"),
        ("half3(0, 1, ‸", "half3(half x, half y, half z): half z"),
    ] {
        let help = ask("a.rts", &shader(body), |queries, at| queries.signature_help(at)).expect(body);
        let it = &help.signatures[help.active];
        assert_eq!(format!("{}: {}", it.label, &it.label[it.parameters[help.argument].clone()]), expected);
    }
    assert_eq!(ask("a.rts", &shader("if (‸"), |queries, at| queries.signature_help(at)), None);
}

#[test]
fn references_cross_files_and_tell_overloads_apart() {
    let places = |body: &str| {
        let all = ask("a.rts", &shader(body), |queries, at| queries.references(at));
        Vec::from_iter(all.iter().map(|found| {
            format!(
                "{}{}{}",
                found.place.file,
                ["", " declares"][usize::from(found.is_declaration)],
                ["", " writes"][usize::from(found.is_write)]
            )
        }))
    };
    assert_eq!(places("ga‸in; { half gain; gain; }"), ["lib declares", "lib", "a.rts"]);
    assert_eq!(places("wave(p, 1); ‸wave(1);"), ["a.rts declares", "a.rts declares", "a.rts"]);
    assert_eq!(places("light.po‸wer += all[0].power;"), ["a.rts declares", "a.rts writes", "a.rts"]);
    assert_eq!(places("‸all[1].direction.x++; all[0];"), ["a.rts declares", "a.rts writes", "a.rts"]);
    assert_eq!(places("‸p = unknown;"), ["a.rts declares", "a.rts writes"]);
    let place = ask("a.rts", &shader("tw‸ice(1)"), |queries, at| queries.definition(at)).unwrap();
    assert_eq!((&*place.file, &LIBRARY[place.range]), ("lib", "twice"));
    let place = ask("a.rts", &shader("wa‸ve(1);"), |queries, at| queries.definition(at)).unwrap();
    assert_eq!(Some(place.range.start), GLOBALS.rfind("wave"));
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    let source = "uniform float a, b; struct S { int x, y; }; float f(float q);
        float f(float q) { float c = q; { float d = a; return c + d + sin(q); } } int g(S s) { return s.x; }";
    let rename = |marked: &str, new: &str| {
        let source = source.replacen(&marked.replace('‸', ""), marked, 1);
        ask("a.rts", &source, |queries, at| queries.rename(at, new)).map(|edits| edits.len())
    };
    for (marked, new, count) in
        [("‸a, b", "level", 2), ("c = ‸q", "t", 4), ("s.‸x", "a", 2), ("float ‸d", "b", 2), ("‸f(", "f", 2)]
    {
        assert_eq!(rename(marked, new), Ok(count), "{marked} to {new}");
    }
    for (marked, new) in [
        ("‸a, b", "b"),
        ("‸a, b", "c"),
        ("‸a, b", "step"),
        ("‸c = q", "a"),
        ("‸c = q", "d"),
        ("‸c = q", "q"),
        ("‸c = q", "sin"),
        ("s.‸x", "y"),
        ("‸g(", "f"),
        ("‸g(", "main"),
        ("‸c = q", "half"),
        ("‸c = q", "for"),
        ("‸c = q", "a b"),
        ("‸c = q", ""),
        ("‸sin", "mine"),
    ] {
        assert!(rename(marked, new).is_err(), "{marked} to {new}");
    }
}

#[test]
fn a_file_has_its_own_symbols_tokens_and_colours() {
    let source = shader(
        "float3 up = float3(0, 1, 0), tint = vec3(1, 0.5, 0); // c\n \
         return half4(0, 0, 1, 0.25) * gain + half4(2, 0, 0, 1); }‸",
    );
    ask("a.rts", &source, |queries, _| {
        let symbols = queries.symbols("a.rts");
        assert_eq!(
            Vec::from_iter(symbols.iter().map(|symbol| &*symbol.name)),
            ["image", "N", "Light", "wave", "wave", "wave", "main"]
        );
        assert_eq!(
            Vec::from_iter(symbols[2].children.iter().map(|field| &*field.detail)),
            ["float3 direction", "half power"]
        );
        let tokens = queries.tokens("a.rts");
        let class = |word: &str| {
            tokens.iter().rfind(|token| &source[token.range.clone()] == word).map(|token| token.class)
        };
        let expected = [
            Class::Uniform,
            Class::Constant,
            Class::Parameter,
            Class::Type,
            Class::Function,
            Class::Keyword,
            Class::Comment,
        ];
        assert_eq!(["gain", "N", "p", "vec3", "sin", "return", "// c"].map(class), expected.map(Some));
        let colors = queries.colors("a.rts");
        assert_eq!(
            Vec::from_iter(colors.iter().map(|swatch| swatch.rgba)),
            [[1.0, 0.5, 0.0, 1.0], [0.0, 0.0, 1.0, 0.25]]
        );
        assert_eq!(
            color_text(&source[colors[0].range.clone()], [0.2, 1.0 / 3.0, 1.0, 0.5]),
            "vec3(0.2, 0.333, 1.0)"
        );
    });
}

#[test]
fn an_error_hides_no_later_name() {
    let errors = "unknown;".repeat(1200);
    assert_eq!(hover(&format!("{errors} {{ half p; ‸p; }}")).0, "half p");
}

#[test]
fn a_body_is_offered_the_parameters_of_its_prototype() {
    let all = labels("a.rts", "float f(float first); float f(float ignored) { return ‸; }");
    assert_eq!(all[..2], ["first", "f"]);
}

/// Every question, at the end of every prefix and with one piece cut out of the middle.
#[test]
fn no_text_is_too_broken_to_ask_about() {
    let whole = shader(
        "for (int i = 0; i < N; i++) { switch (i) { case 1: all[i].power \
         = twice(p.01x.z); } } /* é */ return image.eval(p); }",
    );
    for (end, _) in whole.char_indices() {
        for rest in ["", whole[end..].split_once(' ').map_or("", |(_, rest)| rest)] {
            ask("a.rts", &format!("{}‸{rest}", &whole[..end]), |queries, at| {
                let ranges = queries
                    .hover(at)
                    .map(|hover| hover.range)
                    .into_iter()
                    .chain(queries.completions(at).map(|(range, _)| range));
                ranges.for_each(|range| assert!(range.start <= at.offset && at.offset <= range.end));
                let _ = (
                    queries.signature_help(at),
                    queries.definition(at),
                    queries.references(at),
                    queries.rename(at, "other"),
                    queries.colors(at.file),
                );
                assert!(
                    queries.symbols(at.file).iter().all(|symbol| symbol.whole.start <= symbol.range.start
                        && symbol.range.end <= symbol.whole.end)
                );
                assert!(queries.tokens(at.file).is_sorted_by_key(|token| token.range.start));
            });
        }
    }
}

#[test]
fn an_array_has_a_length_with_the_vulkan_extension() {
    let source = |rest| format!("#extension skslc_vulkan : enable\nvoid main() {{ int list[2]; list.{rest}");
    assert_eq!(labels("a.frag", &source("‸")), ["length"]);
    let found = ask("a.frag", &source("len‸gth(); }"), |queries, at| queries.hover(at));
    assert_eq!(found.unwrap().code, "int length()");
}
