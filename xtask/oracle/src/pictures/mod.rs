//! Has Skia draw the text that `skslc --emit sksl` writes, and compares that with `skslc render`.
//!
//! Invariant: Skia must accept every effect in `shaders/`, minified and not, and each is either drawn or
//! listed with the reason why not.

mod cases;
mod image;
mod tree;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use walkdir::WalkDir;

use self::cases::{NOISY, Plan, SIZE};
use crate::effect::Kind;
use crate::verdict::{Skia, Verdict};

/// The percentage of the pixels that must match.
const REQUIRED: f64 = 98.0;
/// The same for an effect built on hash noise.
const REQUIRED_OF_NOISE: f64 = 90.0;

struct Studio<'a> {
    root: &'a Path,
    skslc: PathBuf,
    skia: Skia,
    /// Where the pictures go.
    folder: PathBuf,
}

/// Whether every effect passes. If not, the pictures are left for a look.
pub fn run(root: &Path, skia: Skia, skslc: Option<&Path>) -> Result<bool> {
    let mut cases: Vec<_> =
        cases::all().into_iter().map(|(file, plan)| (PathBuf::from(file), Some(plan))).collect();
    for entry in WalkDir::new(root.join("shaders")).sort_by_file_name() {
        let file = entry?.path().strip_prefix(root)?.to_owned();
        if kind_of(root, &file)?.is_some() && !cases.iter().any(|(listed, _)| *listed == file) {
            cases.push((file, None));
        }
    }
    let skslc = std::path::absolute(skslc.context("`--pictures` needs `--skslc`")?)?;
    let folder = tempfile::Builder::new().prefix("sksl-pictures-").tempdir()?;
    let mut studio = Studio { root, skslc, skia, folder: folder.path().to_owned() };

    println!("Pixels within {}/255 of `skslc render`, where {REQUIRED}% must be:", image::TOLERANCE);
    let mut failures = 0;
    let mut report = |file: &Path, outcome: Result<String>| {
        let outcome = outcome.unwrap_or_else(|error| {
            failures += 1;
            format!("FAILED: {error:#}")
        });
        println!("  {:<28}{outcome}", file.display());
    };
    cases.iter().for_each(|(file, plan)| report(file, studio.check(file, plan.as_ref())));
    report(Path::new("xtask/oracle/tree"), studio.check_tree());
    println!("{} effects and a tree, {failures} failed", cases.len());
    if failures > 0 {
        println!("The pictures are in {}", folder.keep().display());
    }
    Ok(failures == 0)
}

/// The kind of an effect, whether its suffix or its text decides that. Other files have none.
fn kind_of(root: &Path, file: &Path) -> Result<Option<Kind>> {
    if file.extension().is_none_or(|suffix| suffix != "sksl") {
        return Ok(Kind::of(file));
    }
    let reflection = sksl::reflect(&fs::read_to_string(root.join(file))?, &sksl::Options::new())?;
    Ok(Kind::ALL.into_iter().find(|&kind| sksl::Kind::from(kind) == reflection.kind()))
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

impl Studio<'_> {
    fn skslc(&self) -> Command {
        let mut command = Command::new(&self.skslc);
        command.current_dir(self.root);
        command
    }

    /// Returns the effect's line of the report.
    fn check(&mut self, file: &Path, plan: Option<&Plan>) -> Result<String> {
        let kind = kind_of(self.root, file)?.context("it is not an effect")?;
        let emit = |flags: &[&str]| {
            output_of(self.skslc().arg(file).args(["--emit", "sksl", "-o", "-"]).args(flags))
        };
        let (plain, minified) = (emit(&[])?, emit(&["--minify"])?);
        for (form, text) in [("plain", &plain), ("minified", &minified)] {
            let verdict = self.skia.judge_text(kind, text)?;
            ensure!(verdict == Verdict::Accepts, "on the {form} text, Skia {verdict}");
        }
        let (flags, uniforms) = match plan {
            Some(Plan::Draw(flags, uniforms)) => (flags, uniforms),
            Some(Plan::Exempt(reason)) => return Ok(format!("accepted, not drawn: {reason}")),
            None => bail!("give it values, or a reason to have none, in xtask/oracle/src/pictures/cases.rs"),
        };

        let (name, folder) = (file.file_name().unwrap_or_default().display(), self.folder.clone());
        let path = |label: &str| folder.join(format!("{name}.{label}.png"));
        let mut render = self.skslc();
        render.args(["render", "--device=gpu"]).arg(file).args(flags.split_whitespace());
        render.arg(format!("--size={}x{}", SIZE[0], SIZE[1])).arg("-o").arg(path("skslc"));
        let mut images = Vec::new();
        for (index, child) in (0..).zip(image_names(kind, &plain)?) {
            let image = path(&format!("child-{index}"));
            image::write_child(&image, index)?;
            render.arg(format!("--image={child}={}", image.display()));
            images.push((child, image));
        }
        output_of(&mut render)?;
        let ours = image::read(&path("skslc"))?;

        let mut share = |label: &str, text: &str, uniforms: &[u8]| -> Result<f64> {
            let output = path(label);
            let picture = json!({ "size": SIZE, "uniforms": uniforms, "images": images, "output": output });
            let verdict = self.skia.draw(kind, text, picture)?;
            ensure!(verdict == Verdict::Accepts, "when drawing, Skia {verdict}");
            Ok(image::matching(&ours, &image::read(&output)?))
        };
        let shares = [share("plain", &plain, uniforms)?, share("minified", &minified, uniforms)?];
        let (required, note) = match NOISY.iter().any(|noisy| file == Path::new(noisy)) {
            true => (REQUIRED_OF_NOISE, format!(" (hash noise: {REQUIRED_OF_NOISE}% is enough)")),
            false => (REQUIRED, String::new()),
        };
        let line = format!("{:6.2}% plain, {:6.2}% minified{note}", shares[0], shares[1]);
        ensure!(shares.iter().all(|&share| share >= required), "{line}");
        // A match says nothing about the bytes unless other bytes spoil it.
        let is_telling = uniforms.is_empty() || share("zeros", &plain, &vec![0; uniforms.len()])? < required;
        ensure!(is_telling, "it also matches with uniforms of zero; choose values that show");
        Ok(line)
    }
}

/// What takes an image: each child shader, and then the input of a colour filter.
fn image_names(kind: Kind, text: &str) -> Result<Vec<String>> {
    let reflection = sksl::reflect(text, &sksl::Options::new().kind(kind.into()))?;
    let names = reflection.bindings().iter().filter_map(|binding| binding.name().strip_suffix("_texture"));
    Ok(names.map(str::to_owned).collect())
}
