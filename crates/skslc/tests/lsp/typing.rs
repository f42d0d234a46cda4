//! Types every example, one character at a time, with hover and completion at the cursor.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use serde_json::json;

use crate::client::{Client, position};

fn type_in(path: &Path) {
    let (name, text) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(path).unwrap());
    let mut client = Client::editing(name, "");
    let document = json!({"uri": client.uri(name)});
    for (at, character) in text.char_indices() {
        let end = at + character.len_utf8();
        client.splice(name, at..at, &text[at..end]);
        let params = json!({"textDocument": document, "position": position(&text, end)});
        client.probe("textDocument/hover", &params);
        client.probe("textDocument/completion", &params);
    }
    client.notify("textDocument/didSave", json!({"textDocument": document}));
    assert_eq!(client.marks(name), [""; 0], "{name}");
    assert!(client.published.contains_key(name));
}

#[test]
fn no_prefix_of_an_example_troubles_the_server() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders");
    let mut examples =
        Vec::from_iter(sksl_project::files::shaders_in(&folder).into_iter().map(Result::unwrap));
    assert!(examples.len() > 10);
    examples.sort_by_key(|it| it.metadata().unwrap().len());
    let examples = Mutex::new(examples);
    let work = || std::iter::from_fn(|| examples.lock().unwrap().pop()).for_each(|it| type_in(&it));
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(work)));
}
