//! `--watch`. The test waits for messages, not for time to pass.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::Png;
use crate::support::Folder;

struct Watcher(Child, Receiver<String>);

impl Watcher {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut child = folder.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        let (messages, (sender, receiver)) = (BufReader::new(child.stderr.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            messages.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self(child, receiver)
    }

    /// Passes over messages up to one that holds `text`. The limit only keeps a failure from hanging.
    #[track_caller]
    fn says(&self, text: &str) {
        let mut lines = std::iter::from_fn(|| self.1.recv_timeout(Duration::from_secs(120)).ok());
        assert!(lines.any(|line| line.contains(text)), "no message with {text:?}");
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn it_follows_every_file_and_survives_errors() {
    let source = "#include \"red.sksl\"\nconst half GREEN = 0; uniform shader image;
        half4 main(float2 p) { return half4(RED, GREEN, image.eval(p).b, 1); }";
    let folder = Folder::with(&[("a.sksl", source), ("lib/red.sksl", "const half RED = 0;")]);
    // As editors do: by renaming a new file.
    let save = |name: &str, bytes: &[u8]| {
        folder.write("spare/new", bytes);
        fs::rename(folder.path("spare/new"), folder.path(name)).unwrap();
    };
    let image = |blue| {
        let source = format!("half4 main(float2 p) {{ return half4(0, 0, {blue}, 1); }}");
        folder.pipe(&source, "render - -o - --size 1").succeeds()
    };
    save("in.png", &image(0));
    let watcher = Watcher::start(&folder, "render a.sksl -I lib --image image=in.png -o a.png --watch");
    let drawn = || {
        watcher.says("drew `a.png`");
        Png::decode(&folder.read("a.png")).frames[0][0]
    };
    assert_eq!(drawn(), [0, 0, 0, 255]);
    save("lib/red.sksl", b"const half RED = 1;");
    assert_eq!(drawn(), [255, 0, 0, 255]);
    save("in.png", &image(1));
    assert_eq!(drawn(), [255, 0, 255, 255]);

    folder.write("a.sksl", source.replace("red.sksl", "later.sksl"));
    watcher.says("left `a.png` as it was");
    assert_eq!(Png::decode(&folder.read("a.png")).frames, [[[255, 0, 255, 255]]]);
    save("lib/later.sksl", b"const half RED = 0.2;");
    assert_eq!(drawn(), [51, 0, 255, 255]);

    for (green, expected) in [("0.4", 102), ("0.6", 153)] {
        save("skslc.toml", format!("[defines]\nGREEN = \"{green}\"\n").as_bytes());
        assert_eq!(drawn(), [51, expected, 255, 255]);
    }
}

#[test]
fn it_sees_new_settings_above_and_a_file_that_hides_an_include() {
    let source = "#include \"red.sksl\"\nhalf4 main(float2 p) { return half4(RED, 0, 0, 1); }";
    let folder = Folder::with(&[("fx/a.sksl", source), ("lib/red.sksl", "const half RED = 0;")]);
    let watcher = Watcher::start(&folder, "render fx/a.sksl -o a.png --watch");
    watcher.says("left `a.png` as it was");
    for (name, text, red) in
        [("skslc.toml", "include-dirs = 'lib'", 0), ("fx/red.sksl", "const half RED = 1;", 255)]
    {
        folder.write("new", text);
        fs::rename(folder.path("new"), folder.path(name)).unwrap();
        watcher.says("drew `a.png`");
        assert_eq!(Png::decode(&folder.read("a.png")).frames[0][0], [red, 0, 0, 255]);
    }
}
