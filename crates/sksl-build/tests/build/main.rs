//! Tests of the build helper as its users meet it: in a process of its own, and through rustc.

mod bytes;
mod cargo;
mod mesh;
mod modules;
mod pipelines;
mod shaders;

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use sksl_build::Build;
use tempfile::TempDir;

const EFFECT: &str = "uniform half4 tint; half4 main(float2 p) { return tint; }";

/// A temporary folder of shaders, with the output in `target/out`.
struct Package(TempDir);

impl Package {
    fn new(files: &[(&str, &str)]) -> Self {
        let package = Self(TempDir::new().unwrap());
        fs::create_dir_all(package.path("target/out")).unwrap();
        files.iter().for_each(|(name, text)| package.write(name, text));
        package
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// A build of the folder `shaders`.
    fn build(&self) -> Build {
        Build::new().dir(self.path("shaders")).out_dir(self.path("target/out"))
    }

    fn output(&self) -> String {
        fs::read_to_string(self.path("target/out/shaders.rs")).unwrap()
    }

    fn generate(&self, build: Build) -> String {
        build.try_compile().unwrap();
        self.output()
    }

    /// The text of the error, with paths as a build script would have them.
    fn error(&self, build: Build) -> String {
        let root = self.0.path().to_str().unwrap().replace('\\', "/") + "/";
        build.try_compile().unwrap_err().to_string().replace('\\', "/").replace(&root, "")
    }

    /// Runs a compiler on `text`, which can include `shaders.rs`.
    fn compile(&self, compiler: &str, text: &str, args: &[&str]) {
        self.write("target/out/user.rs", text);
        let mut command = Command::new(compiler);
        succeed(
            command.arg(self.path("target/out/user.rs")).arg("--out-dir").arg(self.path("target")).args(args),
        );
    }

    /// Builds and runs a program whose `main` has this body.
    fn run(&self, body: &str) {
        let text = format!("mod shaders {{ include!(\"shaders.rs\"); }}\nfn main() {{\n{body}\n}}");
        self.compile("rustc", &text, &["--edition=2024", "-Dwarnings"]);
        succeed(&mut Command::new(self.path("target/user")));
    }
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}:\n{}", String::from_utf8_lossy(&output.stderr));
}

/// A build script, which is this program started again for one test.
struct Script(&'static str);

/// What Cargo would get from a script.
struct Run {
    status: Option<i32>,
    instructions: Vec<String>,
    stderr: String,
}

impl Script {
    /// Must come first in the test called `test`: in the second process, it runs `build` and exits.
    fn new(test: &'static str, build: Build) -> Self {
        if env::var_os("SKSL_TEST_AS_SCRIPT").is_some() {
            println!();
            build.compile();
            process::exit(0);
        }
        Self(test)
    }

    fn run(&self, package: &Package) -> Run {
        let output = Command::new(env::current_exe().unwrap())
            .args([self.0, "--exact", "--nocapture"])
            .current_dir(package.0.path())
            .env("SKSL_TEST_AS_SCRIPT", "1")
            .env("RUST_BACKTRACE", "1")
            .env("OUT_DIR", package.path("target/out"))
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap().replace('\\', "/"));
        assert!(stdout.contains("running 1 test"), "there is no test `{}`", self.0);
        let instructions = stdout.lines().filter_map(|line| line.strip_prefix("cargo:")).map(str::to_owned);
        Run { status: output.status.code(), instructions: instructions.collect(), stderr }
    }
}

impl Run {
    fn values(&self, key: &str) -> Vec<&str> {
        self.instructions.iter().filter_map(|line| line.strip_prefix(key)?.strip_prefix('=')).collect()
    }

    fn watched(&self) -> Vec<&str> {
        self.values("rerun-if-changed")
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}
