//! Types every example, one character at a time, with hover and completion at the cursor.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use serde_json::json;

use crate::client::{Client, position};

/// The characters that one server gets, so that a long example is shared among the cores.
const STRETCH: usize = 2000;

fn type_in(name: &str, text: &str, first: usize) {
    let start = text.char_indices().nth(first).unwrap().0;
    let mut client = Client::editing(name, &text[..start]);
    let document = json!({"uri": client.uri(name)});
    for (at, character) in text.char_indices().skip(first).take(STRETCH) {
        let end = at + character.len_utf8();
        client.splice(name, at..at, &text[at..end]);
        let params = json!({"textDocument": document, "position": position(text, end)});
        client.probe("textDocument/hover", &params);
        client.probe("textDocument/completion", &params);
    }
    let typed = client.text(name).len();
    client.splice(name, typed..typed, &text[typed..]);
    assert_eq!(client.marks(name), [""; 0], "{name}");
    assert!(client.published.contains_key(name));
}

#[test]
fn no_prefix_of_an_example_troubles_the_server() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders");
    let mut stretches = Vec::new();
    for path in sksl_project::walk::shaders_in(&folder).into_iter().map(Result::unwrap) {
        let (name, text) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        stretches.extend(
            (0..text.chars().count()).step_by(STRETCH).map(|first| (name.to_owned(), text.clone(), first)),
        );
    }
    assert!(stretches.len() > 10);
    let stretches = Mutex::new(stretches);
    let next = || stretches.lock().unwrap().pop();
    let work = || std::iter::from_fn(next).for_each(|(name, text, first)| type_in(&name, &text, first));
    thread::scope(|scope| {
        (0..thread::available_parallelism().unwrap().get()).for_each(|_| _ = scope.spawn(work))
    });
}
