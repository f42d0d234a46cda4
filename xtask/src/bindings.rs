//! `cargo xtask bindings`: builds a small app in each language by the manual's recipe, and runs it.
//!
//! Invariant: a recipe is read from its page, so what runs here is what users copy. Each must also stop the build
//! on a faulty shader, and say where that is.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::checkout::{debug_program, shell, target_dir};
use crate::{npm, packages};

/// The shaders, the stand-ins for libraries, and the programs.
const FIXTURES: &str = "xtask/bindings";
/// What no file of the repository should hold, but a user's may.
const ESCAPES: &str = "\u{1b}[0m \u{85} \u{2028} \u{202e} \u{feff} \t.";
const FAULTY: &str = "half4 main(float2 p) { return tint; }";

pub fn run(languages: &[&str]) -> Result<()> {
    let sh = shell()?;
    let tools = [debug_program("skslc")?.with_file_name("")]
        .into_iter()
        .chain(env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect::<Vec<_>>());
    sh.set_var("PATH", env::join_paths(tools)?);
    for &language in if languages.is_empty() { &["typescript", "kotlin", "csharp"] } else { languages } {
        match language {
            "typescript" => typescript(&sh)?,
            "kotlin" => kotlin(&sh)?,
            "csharp" => csharp(&sh)?,
            _ => bail!("`{language}` is none of typescript, kotlin and csharp"),
        }
        println!("{language}: the recipe and the bindings work");
    }
    Ok(())
}

fn typescript(sh: &Shell) -> Result<()> {
    // The app lies where Node.js finds CanvasKit.
    let app = App::new(sh, npm::install(npm::CANVASKIT)?.current_dir().join("app"))?;
    app.add_shaders("shaders", "sksl")?;
    app.copy(&["draw.mts", "tsconfig.json"])?;
    let (sh, npm) = (&app.sh, packages::NPM);
    sh.write_file("package.json", app.recipe("react-native.md", "json")?)?;
    let build = || cmd!(sh, "{npm} run shaders");
    build().run()?;
    cmd!(sh, "node ../node_modules/typescript/bin/tsc").run()?;
    cmd!(sh, "node out/app/draw.mjs").run()?;
    sh.write_file("src/Faulty.tsx", format!("Skia.RuntimeEffect.Make(`{FAULTY}`);"))?;
    must_fail(build(), "Faulty.tsx:1:56")
}

fn kotlin(sh: &Shell) -> Result<()> {
    let app = App::new(sh, target_dir()?.join("bindings/android"))?;
    app.add_shaders("src/main/agsl", "agsl")?;
    app.copy(&["Android.kt", "Main.kt"])?;
    let sh = &app.sh;
    sh.write_file("settings.gradle.kts", "")?;
    // This task stands in for Android's plugin.
    sh.write_file(
        "build.gradle.kts",
        format!("tasks.register(\"preBuild\")\n{}", app.recipe("android.md", "kotlin")?),
    )?;
    let build =
        || cmd!(sh, "gradle --offline --no-daemon --configuration-cache --warning-mode fail preBuild");
    build().run()?;
    cmd!(sh, "kotlinc -Werror Android.kt Main.kt build/generated/shaders -include-runtime -d app.jar")
        .run()?;
    cmd!(sh, "java -jar app.jar").run()?;
    sh.write_file("src/main/kotlin/Faulty.kt", format!("val faulty = RuntimeShader(\"{FAULTY}\")"))?;
    must_fail(build(), "Faulty.kt:1:59")
}

fn csharp(sh: &Shell) -> Result<()> {
    let app = App::new(sh, target_dir()?.join("bindings/dotnet app"))?;
    app.add_shaders("Shaders", "sksl")?;
    app.copy(&["App.csproj", "Program.cs", "SkiaSharp.cs"])?;
    let sh = &app.sh;
    sh.set_var("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    sh.set_var("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true");
    let version = cmd!(sh, "dotnet --version").read()?;
    let project =
        sh.read_file("App.csproj")?.replace("{{VERSION}}", version.split('.').next().unwrap_or_default());
    sh.write_file("App.csproj", project.replace("{{RECIPE}}", &app.recipe("dotnet.md", "xml")?))?;
    sh.write_file(
        "nuget.config",
        "<configuration><packageSources><clear/></packageSources></configuration>",
    )?;
    let build = || cmd!(sh, "dotnet build --disable-build-servers --output out");
    build().run()?;
    // The second build generates nothing, and must still compile the bindings.
    sh.write_file("Edit.cs", "")?;
    build().run()?;
    cmd!(sh, "dotnet out/App.dll").run()?;
    sh.write_file("Faulty.cs", format!("class Faulty {{ const string Text = \"{FAULTY}\"; }}"))?;
    // Only a line that MSBuild has taken for an error passes this filter.
    must_fail(
        build().arg("-consoleLoggerParameters:ErrorsOnly"),
        "Faulty.cs(1,67): error E0201: unknown name `tint`",
    )
}

fn must_fail(build: Cmd, expected: &str) -> Result<()> {
    let output = build.ignore_status().output()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(
        !output.status.success() && printed.contains(expected),
        "expected a failure with `{expected}`:\n{printed}"
    );
    Ok(())
}

/// A fresh project.
struct App {
    /// In its folder.
    sh: Shell,
    checkout: PathBuf,
}

impl App {
    fn new(in_checkout: &Shell, folder: PathBuf) -> Result<Self> {
        let sh = in_checkout.clone();
        sh.remove_path(&folder)?;
        sh.change_dir(sh.create_dir(folder)?);
        Ok(Self { sh, checkout: in_checkout.current_dir() })
    }

    fn copy(&self, fixtures: &[&str]) -> Result<()> {
        let copy = |name| self.sh.copy_file(self.checkout.join(FIXTURES).join(name), name);
        Ok(fixtures.iter().try_for_each(copy)?)
    }

    fn add_shaders(&self, folder: &str, suffix: &str) -> Result<()> {
        let write = |name: &Path, text: String| {
            self.sh.write_file(Path::new(folder).join(name).with_extension(suffix), text)
        };
        for path in self.sh.read_dir(self.checkout.join(FIXTURES).join("shaders"))? {
            let text = self.sh.read_file(&path)?.replace("{{ESCAPES}}", ESCAPES);
            write(path.file_name().unwrap_or_default().as_ref(), text)?;
        }
        // One constant of a class file holds at most 65,535 bytes.
        let comments = "// A line of a long text, 長い.\n".repeat(5000);
        Ok(write("large".as_ref(), comments + "half4 main(float2 p) { return p.xy01; }")?)
    }

    /// The first block of code in `language` on a page of the manual.
    fn recipe(&self, page: &str, language: &str) -> Result<String> {
        let text = self.sh.read_file(self.checkout.join("docs").join(page))?;
        let block = text.split_once(&format!("```{language}\n")).and_then(|(_, rest)| rest.split_once("```"));
        Ok(block.with_context(|| format!("{page} has no {language}"))?.0.to_owned())
    }
}
