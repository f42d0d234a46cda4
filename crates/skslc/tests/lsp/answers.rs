//! Each feature in one file, whole and half typed.

use serde_json::{Value, json};

use crate::client::{Client, list};

const A: &str = "a.rts";
const SHADER: &str = "\
uniform shader image;
/// Twice around.
const float TURNS = 2 * 3.5;
struct Light { half3 color; float reach; };
half weigh(half x) { return x; }
half2 weigh(half2 x) { return x; }
half4 main(float2 p) {
    /* 😀
       é */ Light light = Light(half3(1, 0.5, 0), TURNS);
    light.reach += mix(p.x, p.y, 0.5);
    return image.eval(p) * weigh(light.color.xy).x * weigh(half(light.reach));
}
";

/// The same shader with each line ending, and with its end not yet typed.
fn clients() -> impl Iterator<Item = Client> {
    let half_typed = SHADER.replace("));\n}\n", ")) + (");
    [SHADER.to_owned(), SHADER.replace('\n', "\r\n"), half_typed]
        .into_iter()
        .map(|text| Client::editing(A, &text))
}

fn labels(completions: &Value) -> Vec<&str> {
    list(&completions["items"]).iter().map(|item| item["label"].as_str().unwrap()).collect()
}

#[test]
fn hover_shows_values_overloads_and_documentation() {
    for mut client in clients() {
        for (around, word, texts) in [
            (", TU|RNS", "TURNS", &["const float TURNS = 7.0", "Twice around."][..]),
            ("* |weigh(light", "weigh", &["half2 weigh(half2 x)"]),
            ("m|ix", "mix", &["float mix(float", "```\n\n"]),
            ("light.|color", "color", &["half3 color"]),
        ] {
            let hover = client.ask_at("hover", A, around);
            let value = hover["contents"]["value"].as_str().unwrap();
            assert!(texts.iter().all(|text| value.contains(text)), "{value}");
            assert_eq!(client.slice(A, &hover["range"]), word);
        }
    }
}

#[test]
fn a_plain_client_gets_plain_text_and_flat_symbols() {
    let mut client = Client::with(&[], json!({"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}));
    client.open(A, SHADER);
    let contents = json!({"kind": "plaintext", "value": "uniform shader image"});
    assert_eq!(client.ask_at("hover", A, "|image.eval")["contents"], contents);
    let symbols = client.ask_at("documentSymbol", A, "");
    assert_eq!([&symbols[3]["name"], &symbols[3]["containerName"]], ["color", "Light"]);
}

#[test]
fn completion_fits_the_place() {
    for mut client in clients() {
        assert_eq!(labels(&client.ask_at("completion", A, "light.|reach +=")), ["color", "reach"]);
        assert_eq!(labels(&client.ask_at("completion", A, "image.|eval")), ["eval"]);
        assert!(labels(&client.ask_at("completion", A, "p.|x")).contains(&"xy"));
        let names = client.ask_at("completion", A, "+= mi|x");
        assert_eq!(client.slice(A, &names["items"][0]["textEdit"]["range"]), "mi");
        let offered = ["light", "TURNS", "mix", "x", "sk_FragColor", "while"]
            .map(|word| labels(&names).contains(&word));
        assert_eq!(offered, [true, true, true, false, false, false]);
    }
}

#[test]
fn completion_fits_the_kind_and_version() {
    for (name, text, around, word, is_offered) in [
        ("a.rts", "layout(", "(|", "color", true),
        ("a.rts", "layout(", "(|", "binding", false),
        ("a.sksl", "layout(\nhalf4 main(float2 p) { return half4(1); }", "(|", "color", true),
        ("a.sksl", "uniform sh\nhalf4 main(float2 p) { return half4(1); }", "sh|", "shader", true),
        (
            "a.sksl",
            "float f(float x) { return \nhalf4 main(float2 p) { return half4(1); }",
            "n |",
            "sk_FragColor",
            false,
        ),
        ("a.compute", "layout(", "(|", "local_size_x", true),
        ("a.rts", "half4 main(float2 p) { tr", "tr|", "trunc", false),
        ("a.rts", "#version 300\nhalf4 main(float2 p) { tr", "tr|", "trunc", true),
    ] {
        let completions = Client::editing(name, text).ask_at("completion", name, around);
        assert_eq!(labels(&completions).contains(&word), is_offered, "{word} in {text}");
    }
}

#[test]
fn signature_help_marks_the_argument() {
    for mut client in clients() {
        let help = client.ask_at("signatureHelp", A, "0), |TURNS");
        let signature = &help["signatures"][help["activeSignature"].as_u64().unwrap() as usize];
        assert_eq!(signature["label"], "Light(half3 color, float reach)");
        assert_eq!(
            [&help["activeParameter"], &signature["parameters"][1]["label"]],
            [&json!(1), &json!([19, 30])]
        );
    }
}

#[test]
fn names_lead_to_their_places() {
    for mut client in clients() {
        let definition = client.ask_at("definition", A, "* |weigh(light");
        assert_eq!(client.place(&definition), "a.rts:6 weigh");
        let references = client.ask_at("references", A, "float |reach");
        let places = Vec::from_iter(list(&references).iter().map(|location| client.place(location)));
        assert_eq!(places, ["a.rts:4 reach", "a.rts:10 reach", "a.rts:11 reach"]);
        let highlights = client.ask_at("documentHighlight", A, "float |reach");
        assert_eq!(Vec::from_iter(list(&highlights).iter().map(|highlight| &highlight["kind"])), [3, 3, 2]);
    }
}

#[test]
fn rename_changes_one_meaning_or_is_refused() {
    for mut client in clients() {
        let range = client.ask_at("prepareRename", A, "Light li|ght");
        assert_eq!(client.slice(A, &range), "light");
        let reply = client.rename(A, "Light li|ght", "lamp");
        assert_eq!(client.changed(&reply["result"])[A], client.text(A).replace("light", "lamp"));
        for (around, new, reason) in [
            ("Light li|ght", "image", "collide"),
            ("Light li|ght", "p", "collide"),
            ("Light li|ght", "for", "reserved"),
            ("m|ix", "blend", "belongs to the language"),
        ] {
            let reply = client.rename(A, around, new);
            assert!(
                reply["error"]["message"].as_str().is_some_and(|message| message.contains(reason)),
                "{new}: {reply}"
            );
        }
    }
}

#[test]
fn symbols_nest_fields_in_structs() {
    for mut client in clients() {
        let symbols = client.ask_at("documentSymbol", A, "");
        let names =
            Vec::from_iter(list(&symbols).iter().map(|symbol| client.slice(A, &symbol["selectionRange"])));
        assert_eq!(names, ["image", "TURNS", "Light", "weigh", "weigh", "main"]);
        assert_eq!(symbols[2]["children"][1]["name"], "reach");
    }
}

#[test]
fn semantic_tokens_decode_to_the_words() {
    let capabilities =
        Client::spawn(&[]).ask("initialize", json!({"capabilities": {}}))["capabilities"].clone();
    let types = &capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    for mut client in clients() {
        let data = client.ask_at("semanticTokens/full", A, "")["data"].clone();
        let (mut line, mut column, mut tokens) = (0, 0, Vec::new());
        for token in serde_json::from_value::<Vec<usize>>(data).unwrap().chunks(5) {
            (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
            let [start, end] =
                [column, column + token[2]].map(|column| json!({"line": line, "character": column}));
            let text = client.slice(A, &json!({"start": start, "end": end}));
            tokens.push(format!("{} {} {}", text.trim(), types[token[3]].as_str().unwrap(), token[4]));
        }
        let expected = [
            "/* 😀 comment 0",
            "é */ comment 0",
            "Light struct 0",
            "light variable 1",
            "Light struct 0",
            "half3 type 2",
        ];
        assert!(tokens.windows(6).any(|run| run == expected), "{tokens:?}");
        assert!(
            ["TURNS variable 5", "p parameter 0", "eval method 2"]
                .iter()
                .all(|token| tokens.contains(&token.to_string()))
        );
    }
}

#[test]
fn a_swatch_reads_and_writes_a_colour() {
    for mut client in clients() {
        let colors = client.ask_at("documentColor", A, "");
        let [swatch] = list(&colors) else { panic!("{colors}") };
        assert_eq!(swatch["color"], json!({"red": 1.0, "green": 0.5, "blue": 0.0, "alpha": 1.0}));
        assert_eq!(client.slice(A, &swatch["range"]), "half3(1, 0.5, 0)");
        let color = json!({"red": 0.25, "green": 0, "blue": 1, "alpha": 1});
        let params = client.at(A, "", json!({"color": color, "range": swatch["range"]}));
        assert_eq!(client.ask("textDocument/colorPresentation", params)[0]["label"], "half3(0.25, 0.0, 1.0)");
    }
}

#[test]
fn formatting_rewrites_only_what_parses() {
    let mut client = Client::editing(A, "half4 main(float2 p){// 😀\r\nreturn half4(1);}");
    let edits = client.ask_at("formatting", A, "");
    assert_eq!(client.edited(A, &edits), "half4 main(float2 p) {  // 😀\r\n    return half4(1);\r\n}\r\n");
    client.replace(A, ";", "");
    assert_eq!(client.ask_at("formatting", A, ""), Value::Null);
}
