//! A temporary folder to run `skslc` in, and shaders that many tests share.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub const GOOD: &str = "uniform half4 tint;\nhalf4 main(float2 p) {\n    return tint * half(p.x);\n}\n";
/// Has one error, E0201.
pub const BAD: &str = "half4 main(float2 p) {\n    return tint;\n}\n";
/// Has one warning, `narrowing`.
pub const NARROWING: &str = "void main() { sk_FragColor = sk_FragCoord; }\n";

/// Has two errors with safe fixes, which make it `UPGRADED`.
pub const OLD: &str = "// café\nhalf4 main(float2 p) {\n\treturn half4(0.5f, 0, 0, 1.0f); // red\n}\n";
pub const UPGRADED: &str = "// café\nhalf4 main(float2 p) {\n\treturn half4(0.5, 0, 0, 1.0); // red\n}\n";

/// What the library makes of `source`.
pub fn module(source: &str) -> Vec<u8> {
    sksl::compile(source, &sksl::Options::new()).unwrap().to_bytes()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in a subfolder, sorted, hidden ones included.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `skslc` in this folder, with the words of `arguments`.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skslc"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace()).env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Another program in this folder, which finds `skslc` on its path.
    pub fn tool(&self, program: &str) -> Command {
        let own = PathBuf::from(env!("CARGO_BIN_EXE_skslc")).with_file_name("");
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([own].into_iter().chain(std::env::split_paths(&others))).unwrap();
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", path).env_remove("NO_COLOR");
        command
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        Run::of(self.command(arguments).stdin(file))
    }
}

pub struct Run {
    command: String,
    status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let name = format!("{command:?}");
        let output = command.output().unwrap_or_else(|error| panic!("cannot start {name}: {error}"));
        let stderr = String::from_utf8(output.stderr).unwrap();
        Self { command: name, status: output.status.code(), stdout: output.stdout, stderr }
    }

    /// Asserts success without a message, and returns standard output.
    #[track_caller]
    pub fn succeeds(self) -> Vec<u8> {
        assert_eq!((self.status, &*self.stderr), (Some(0), ""), "{}", self.command);
        self.stdout
    }

    /// Asserts a status, and returns standard output and the messages.
    #[track_caller]
    pub fn prints(self, status: i32) -> (String, String) {
        assert_eq!(self.status, Some(status), "{}\n{}", self.command, self.stderr);
        (String::from_utf8(self.stdout).unwrap(), self.stderr)
    }

    /// Asserts a status and an empty standard output, and returns the messages.
    #[track_caller]
    pub fn exits(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}\n{}", self.command, self.stderr);
        assert!(self.stdout.is_empty(), "{} wrote to standard output", self.command);
        self.stderr
    }

    /// Asserts a status and a message of one line that holds `text`.
    #[track_caller]
    pub fn fails(self, status: i32, text: &str) {
        let message = self.exits(status);
        assert!(
            message.lines().count() == 1 && message.contains(text),
            "expected one line with {text:?}: {message}"
        );
    }

    /// Asserts the status, and that the messages hold `text`.
    #[track_caller]
    pub fn shows(self, status: i32, text: &str) {
        let messages = self.exits(status);
        assert!(messages.contains(text), "expected {text:?} in {messages}");
    }
}
