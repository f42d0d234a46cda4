//! Includes, preludes and `skslc.toml`, saved and unsaved.

use serde_json::json;

use crate::client::{Client, list, modern};

const SETTINGS: &str = "include-dirs = ['lib']\nprelude = 'kit.sksl'\n";
const KIT: &str = "uniform float time;\n";
/// Needs the prelude, and the kind of its users.
const WAVE: &str = "// 😀\r\nhalf wave(float x) { return half(sin(x + time)); }\r\n";
const ONE: &str = "#include \"wave.sksl\"\nhalf4 main(float2 p) { return half4(wave(p.x)); }\n";
const TWO: &str =
    "#include \"wave.sksl\"\nconst half tide = 1;\nhalf4 main(half4 c) { return c * wave(tide); }\n";

fn project() -> Client {
    let host = format!("const s = `\n{ONE}`;");
    Client::start(&[
        ("skslc.toml", SETTINGS),
        ("kit.sksl", KIT),
        ("lib/wave.sksl", WAVE),
        ("fx/one.sksl", ONE),
        ("fx/two.sksl", TWO),
        ("app.ts", &host),
    ])
}

#[test]
fn an_unsaved_include_counts_until_it_is_closed() {
    let mut client = project();
    client.open("fx/one.sksl", ONE);
    client.open("lib/wave.sksl", WAVE);
    assert_eq!([client.marks("fx/one.sksl"), client.marks("lib/wave.sksl")], [[""; 0]; 2]);
    client.replace("lib/wave.sksl", "wave", "swell");
    assert_eq!(client.marks("fx/one.sksl"), ["E0201 wave"]);
    client.close("lib/wave.sksl");
    assert_eq!(client.marks("fx/one.sksl"), [""; 0]);
}

#[test]
fn a_library_is_checked_as_a_part_of_its_users() {
    let mut client = project();
    client.open("lib/wave.sksl", &WAVE.replace("x + time", "x + float(5 % int(x))"));
    assert_eq!(client.marks("lib/wave.sksl"), ["E0601 5 % int(x)"]);
    let completions = client.ask_at("completion", "lib/wave.sksl", "return |half");
    assert!(list(&completions["items"]).iter().any(|item| item["label"] == "time"));
}

#[test]
fn an_error_in_a_closed_include_shows_there_and_at_the_directive() {
    let mut watches = modern();
    watches["workspace"] = json!({"didChangeWatchedFiles": {"dynamicRegistration": true}});
    let files =
        [("skslc.toml", SETTINGS), ("kit.sksl", KIT), ("lib/wave.sksl", &WAVE.replace("time", "tiem"))];
    let mut client = Client::with(&files, watches);
    client.open("one.sksl", ONE);
    assert_eq!(client.marks("lib/wave.sksl"), ["E0201 tiem"]);
    assert_eq!(client.marks("one.sksl"), ["E0201 #include \"wave.sksl\""]);
    let echo = client.diagnostics("one.sksl").remove(0);
    assert_eq!(client.place(&echo["relatedInformation"][0]["location"]), "lib/wave.sksl:2 tiem");

    assert_eq!(client.heard[0]["method"], "client/registerCapability");
    client.send(json!({"id": client.heard[0]["id"], "result": null}).to_string());
    client.save("lib/wave.sksl", WAVE);
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!([client.marks("one.sksl"), client.marks("lib/wave.sksl")], [[""; 0]; 2]);
}

#[test]
fn unsaved_settings_count() {
    let mut client = project();
    client.open("fx/two.sksl", TWO);
    client.open("skslc.toml", &format!("{SETTINGS}defines = {{ tide = 0.5 }}"));
    assert!(client.ask_at("hover", "fx/two.sksl", "(|tide").to_string().contains("tide = 0.5"));
    client.replace("skslc.toml", "prelude", "preludes");
    assert_eq!(client.marks("skslc.toml"), ["E0903 preludes"]);
    assert_eq!(client.diagnostics("fx/two.sksl")[0]["message"], "in `skslc.toml`: unknown key `preludes`");
}

#[test]
fn names_are_followed_into_every_user_of_a_library() {
    let mut client = project();
    client.open("fx/one.sksl", ONE);
    let definition = client.ask_at("definition", "fx/one.sksl", "(|wave");
    assert_eq!(client.place(&definition), "lib/wave.sksl:2 wave");
    let references = client.ask_at("references", "fx/one.sksl", "(|wave");
    let places = Vec::from_iter(list(&references).iter().map(|location| client.place(location)));
    assert_eq!(places, ["app.ts:3 wave", "fx/one.sksl:2 wave", "fx/two.sksl:3 wave", "lib/wave.sksl:2 wave"]);

    let reply = client.rename("fx/one.sksl", "(|wave", "swell");
    let changed = client.changed(&reply["result"]);
    assert_eq!(changed.len(), 4);
    changed.iter().for_each(|(name, text)| assert_eq!(*text, client.text(name).replace("wave(", "swell(")));
    let refusal = &client.rename("fx/one.sksl", "(|wave", "tide")["error"]["message"];
    assert_eq!(refusal, "in `two.sksl`, `tide` would collide with another `tide`");

    let reply = client.rename("kit.sksl", "|time", "clock");
    assert_eq!(Vec::from_iter(client.changed(&reply["result"]).into_keys()), ["kit.sksl", "lib/wave.sksl"]);
}

#[test]
fn a_rename_is_refused_while_a_user_may_be_hidden() {
    for (name, text) in
        [("fx/two.sksl", format!("uniform float u\n{TWO}")), ("skslc.toml", format!("{SETTINGS}x"))]
    {
        let mut client = project();
        client.open(name, &text);
        let reply = client.rename("lib/wave.sksl", "|wave", "swell");
        assert!(
            reply["error"]["message"].as_str().is_some_and(|message| message.contains("may use `wave`")),
            "{reply}"
        );
    }
    let mut client = project();
    client.save("skslc.toml", &format!("{SETTINGS}defines = {{ tide = 1 }}"));
    assert_eq!(
        client.rename("fx/two.sksl", "(|tide", "t")["error"]["message"],
        "`skslc.toml` defines `tide` by that name"
    );
}

#[test]
fn a_literal_without_the_include_takes_no_part_in_a_rename() {
    let mut client = project();
    let other = "const t = `half4 main(float2 p) { half wave = 1; return half4(wave); }`;";
    client.save("app.ts", &format!("{}\n{other}", client.text("app.ts")));
    let reply = client.rename("lib/wave.sksl", "|wave", "swell");
    assert_eq!(
        client.changed(&reply["result"])["app.ts"],
        client.text("app.ts").replace("wave(p", "swell(p")
    );
}

#[test]
fn a_rename_in_one_literal_reaches_the_others_of_its_file() {
    let mut client = project();
    client.open("app.ts", &format!("const s = `\n{ONE}`;\nconst t = `\n{TWO}`;"));
    let reply = client.rename("app.ts", "|wave(p", "swell");
    assert_eq!(client.changed(&reply["result"])["app.ts"], client.text("app.ts").replace("wave(", "swell("));
}

#[test]
fn a_library_shows_its_own_unfinished_end() {
    let mut client = project();
    client.open("lib/wave.sksl", &format!("/* Call it from main() */ {WAVE}"));
    assert_eq!(client.marks("lib/wave.sksl"), [""; 0]);
    client.replace("lib/wave.sksl", "}", "} float g(");
    assert!(!client.diagnostics("lib/wave.sksl").is_empty());
}

#[test]
fn an_include_leads_to_its_file() {
    let mut client = project();
    let definition = client.ask_at("definition", "fx/one.sksl", "wave|.sksl");
    assert_eq!(client.place(&definition), "lib/wave.sksl:1 ");
}

#[test]
fn two_includes_whose_paths_end_alike_are_told_apart() {
    let mut client = Client::start(&[
        ("skslc.toml", "include-dirs = ['.']"),
        ("old/noise.sksl", "half older() { return 1; }"),
        ("noise.sksl", "half newer() { return lost; }"),
    ]);
    let shader = "#include \"old/noise.sksl\"\n#include \"noise.sksl\"\nhalf4 main(half4 c) { return c * older() * newer(); }";
    for (name, text) in
        [("a.sksl", shader.to_owned()), ("a.ts", format!("// #include\nconst s = `\n{shader}`;"))]
    {
        client.open(name, &text);
        let definition = client.ask_at("definition", name, "\"|noise");
        assert_eq!(client.place(&definition), "noise.sksl:1 ");
        assert_eq!(client.marks(name), ["E0201 #include \"noise.sksl\""]);
    }
}

/// A mesh whose programs start with these lines. Each uses the uniform `time` and the varying `color`.
fn mesh(vertex: &str, fragment: &str) -> Client {
    let vertex_main = "Varyings main(const Attributes a) { return Varyings(a.xy * time, a.xy); }";
    let fragment_main = "float2 main(const Varyings v) { return v.color * time * tint.x; }";
    Client::start(&[
        ("skslc.toml", "include-dirs = ['.']"),
        ("parts.sksl", MESH_PARTS),
        ("flag.mvert", &format!("{vertex}\nstruct Attributes {{ float2 xy; }}; {vertex_main}")),
        ("flag.mfrag", &format!("{fragment}\nlayout(color) uniform float4 tint; {fragment_main}")),
    ])
}

const MESH_PARTS: &str = "uniform float time; struct Varyings { float2 color; };";
const INCLUDE_PARTS: &str = "#include \"parts.sksl\"";

#[test]
fn a_file_that_one_program_of_a_mesh_includes_is_a_part_of_that_one() {
    for (vertex, fragment, user) in
        [(INCLUDE_PARTS, MESH_PARTS, "flag.mvert"), (MESH_PARTS, INCLUDE_PARTS, "flag.mfrag")]
    {
        let mut client = mesh(vertex, fragment);
        client.open("parts.sksl", MESH_PARTS);
        let references = client.ask_at("references", "parts.sksl", "|time");
        let places = Vec::from_iter(list(&references).iter().map(|location| client.place(location)));
        assert_eq!(places, [&format!("{user}:2 time"), "parts.sksl:1 time"]);
    }
}

#[test]
fn a_host_without_a_shader_is_no_user_of_a_prelude() {
    let skipped = "const s = `half4 main(float2 p) { return half4(time * ${speed}); }`;";
    let mut client = Client::start(&[("skslc.toml", SETTINGS), ("kit.sksl", KIT), ("app.ts", skipped)]);
    client.open("kit.sksl", KIT);
    assert!(client.ask_at("hover", "kit.sksl", "|time").to_string().contains("uniform float time"));
    client.save("fx/plain.sksl", "half4 main(float2 p) { return half4(time); }");
    let reply = client.rename("kit.sksl", "|time", "clock");
    assert_eq!(Vec::from_iter(client.changed(&reply["result"]).into_keys()), ["fx/plain.sksl", "kit.sksl"]);
}

#[test]
fn a_rename_in_an_include_keeps_a_mesh_paired() {
    for (vertex, fragment) in [(INCLUDE_PARTS, MESH_PARTS), (MESH_PARTS, INCLUDE_PARTS)] {
        let mut client = mesh(vertex, fragment);
        for file in ["parts.sksl", "flag.mvert", "flag.mfrag"] {
            assert!(client.rename(file, "|time", "clock")["error"].is_object(), "{file}");
        }
        assert!(client.rename("parts.sksl", "|color", "uv")["error"].is_object());
    }

    let mut client = mesh(&format!("#include \"own.sksl\"\n{INCLUDE_PARTS}"), INCLUDE_PARTS);
    client.save("own.sksl", "uniform float4 wind;");
    assert!(client.rename("own.sksl", "|wind", "tint")["error"].is_object());
    assert_eq!(client.rename("own.sksl", "|wind", "gust")["error"], json!(null));
    for (old, new, files) in [("|time", "clock", 3), ("|color", "uv", 2)] {
        let reply = client.rename("parts.sksl", old, new);
        assert_eq!(client.changed(&reply["result"]).len(), files, "{reply}");
    }
}

#[test]
fn the_oldest_skia_is_that_of_the_settings() {
    let mut client = Client::start(&[("skslc.toml", "skia = 'android-13'")]);
    client.open("a.sksl", "half4 main(float2 p) { p++; return p.xy01; }");
    assert_eq!(client.marks("a.sksl"), ["E0650 p++"]);
    client.open("skslc.toml", "skia = 'android-15'");
    assert_eq!(client.marks("a.sksl"), [""; 0]);
}

#[test]
fn an_effect_lacks_a_main_only_while_nothing_includes_it() {
    let mut client = Client::start(&[("skslc.toml", "include-dirs = ['.']")]);
    client.open("tap.sksl", "uniform shader image;\nhalf4 tap(float2 p) { return image.eval(p); }");
    assert_eq!(client.marks("tap.sksl"), ["missing-main tap"]);
    client.open("a.sksl", "#include \"tap.sksl\"\nhalf4 main(float2 p) { return tap(p); }");
    assert_eq!(client.marks("tap.sksl"), [""; 0]);
    client.replace("a.sksl", "#include \"tap.sksl\"", "");
    assert_eq!(client.marks("tap.sksl"), ["missing-main tap"]);
}

#[test]
fn a_fragment_program_follows_the_edits_of_its_vertex_program() {
    let (vertex, fragment) = ("out float a;\nout float b;\nvoid main() {}", "in float b;\nvoid main() {}");
    let mut client = Client::start(&[("lit.vert", vertex), ("lit.frag", fragment)]);
    client.open("lit.vert", vertex);
    assert_eq!(client.marks("lit.vert"), [""; 0]);
    assert_eq!(client.marks("lit.frag"), ["stage-mismatch b"]);

    client.open("lit.frag", fragment);
    let related = &client.diagnostics("lit.frag")[0]["relatedInformation"][0]["location"];
    assert_eq!(client.place(related), "lit.vert:2 b");
    let fixes = client.fixes("lit.frag", "float |b");
    assert!(client.changed(&fixes[0]["edit"])["lit.frag"].starts_with("layout(location = 1) in float b;"));

    client.replace("lit.vert", "out float a;\n", "");
    assert_eq!(client.marks("lit.frag"), [""; 0]);
}
