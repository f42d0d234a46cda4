//! A file has one URI, which is the editor's own.

use std::collections::BTreeSet;

use lsp_types::Url;
use serde_json::json;

use crate::client::{Client, modern};

const SETTINGS: &str = "@scope (c++)/é/skslc.toml";
const LIBRARY: &str = "@scope (c++)/é/lib.sksl";
const SHADER: &str = "@scope (c++)/é/main.sksl";
const FILES: [(&str, &str); 3] = [
    (SETTINGS, "include-dirs = ['.']"),
    (LIBRARY, "half wave() { return lost; }"),
    (SHADER, "#include \"lib.sksl\"\nhalf4 main(float2 p) { return half4(wave()); }"),
];

fn escaping_all(url: Url) -> String {
    let escapes = [("@", "%40"), ("(", "%28"), (")", "%29"), ("+", "%2B")];
    escapes.iter().fold(url.into(), |uri: String, (old, new)| uri.replace(old, new))
}

/// As editors write URIs: everything escaped, in lower case, hardly anything, and without an authority.
const SPELLINGS: [fn(Url) -> String; 4] = [
    escaping_all,
    |url| url.as_str().replace("%C3%A9", "%c3%a9").replace('+', "%2b"),
    |url| url.as_str().replace("%C3%A9", "é").replace("%20", " "),
    |url| url.as_str().replace("file:///", "file:/"),
];

#[test]
fn a_file_is_spelled_as_the_editor_spells_its_folder() {
    for spell in SPELLINGS {
        let mut client = Client::spawn(&FILES);
        client.spell = spell;
        client.ask("initialize", json!({"capabilities": modern(), "rootUri": client.uri("")}));
        let both = [LIBRARY, SHADER].map(|name| client.uri(name));
        client.open(SHADER, FILES[2].1);
        assert_eq!(client.ask_at("definition", SHADER, "|wave")["uri"], both[0]);
        assert_eq!(client.diagnostics(SHADER)[0]["relatedInformation"][0]["location"]["uri"], both[0]);
        let renamed = client.rename(SHADER, "|wave", "swell");
        assert!(renamed["result"]["changes"].as_object().unwrap().keys().eq(&both), "{renamed}");
        client.open(LIBRARY, FILES[1].1);
        assert_eq!(client.marks(LIBRARY), ["E0201 lost"]);
        client.close(LIBRARY);
        assert_eq!(client.marks(LIBRARY), ["E0201 lost"]);
        assert_eq!(BTreeSet::from_iter(client.published_uris.clone()), both.into());
    }
}

#[test]
fn a_new_spelling_neither_erases_errors_nor_leaves_old_ones() {
    let mut client = Client::start(&FILES);
    let old = client.uri(LIBRARY);
    client.open(SHADER, FILES[2].1);
    assert_eq!(client.marks(LIBRARY), ["E0201 lost"]);
    client.published_uris.clear();
    client.spell = escaping_all;
    client.open(LIBRARY, FILES[1].1);
    assert_eq!(client.marks(LIBRARY), ["E0201 lost"]);
    assert_eq!(client.published_uris[0], old);
}

#[test]
fn a_request_finds_the_buffer_under_any_spelling() {
    let mut client = Client::editing(SHADER, "half4 main(float2 p) { return half4(1); }");
    client.spell = escaping_all;
    client.replace(SHADER, "1", "lost");
    assert_eq!(client.marks(SHADER), ["E0201 lost"]);
}

#[cfg(unix)]
#[test]
fn a_library_that_is_reached_through_a_link_is_renamed_once() {
    let user = |path: &str| format!("#include \"{path}\"\nhalf4 main(float2 p) {{ return half4(wave()); }}");
    let mut client = Client::start(&[
        ("skslc.toml", "include-dirs = ['.']"),
        ("lib/wave.sksl", "half wave() { return 1; }"),
        ("one.sksl", &user("lib/wave.sksl")),
        ("two.sksl", &user("link/wave.sksl")),
    ]);
    std::os::unix::fs::symlink("lib", client.folder().join("link")).unwrap();
    let reply = client.rename("one.sksl", "|wave()", "swell");
    assert!(client.changed(&reply["result"]).keys().eq(["lib/wave.sksl", "one.sksl", "two.sksl"]), "{reply}");
}
