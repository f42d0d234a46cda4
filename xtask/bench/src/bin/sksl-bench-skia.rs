//! Times skslc beside Skia's own `RuntimeEffect` on the effects in `shaders/`, and prints the results as Markdown.
//!
//! Run it with `cargo xtask bench --skia`, which gives it a Python that has Skia. Making an effect only checks it:
//! Skia generates code at the first draw. So that is what `sksl::check` does, and `sksl::compile` does more.

use std::cell::RefCell;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;
use sksl::{Kind, Lint, Options};
use sksl_bench::sampling::{medians, seconds};

fn main() -> Result<()> {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let mut python = Command::new(env::args().nth(1).context("name a Python that has skia-python")?);
    let mut skia =
        python.arg("xtask/bench/skia_times.py").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (requests, answers) = skia.stdin.take().zip(skia.stdout.take()).context("no pipe")?;
    let pipes = RefCell::new((requests, BufReader::new(answers).lines()));

    println!("| Effect | Skia | `check` | Skia / `check` | `compile` | Skia / `compile` |");
    println!("|---|---:|---:|---:|---:|---:|");
    let mut files = fs::read_dir("shaders")?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    for file in files {
        let (name, source) =
            (file.file_name().unwrap_or_default().to_string_lossy(), fs::read_to_string(&file)?);
        // Skia has no lints.
        let options = Options::new().file_name(&*name).allow(Lint::WARNINGS);
        let kind = sksl::compile(&source, &options)?.reflection().kind();
        if !matches!(kind, Kind::Shader | Kind::ColorFilter | Kind::Blender) {
            continue;
        }
        let in_skia = || {
            let (requests, answers) = &mut *pipes.borrow_mut();
            writeln!(requests, "{}", json!([kind.to_string(), source]))?;
            Ok(answers.next().with_context(|| format!("Skia refuses {name}"))??.parse()?)
        };
        let check = || seconds(|| Ok(_ = black_box(sksl::check(&source, &options))));
        let compile = || seconds(|| Ok(_ = black_box(sksl::compile(&source, &options)?)));
        let contenders: [&dyn Fn() -> Result<f64>; 3] = [&in_skia, &check, &compile];
        let times = medians(&contenders, |run| run())?;
        let [skia, check, compile] = [0, 1, 2].map(|at| times[at] * 1e6);
        println!(
            "| `{name}` | {skia:.0} µs | {check:.0} µs | {:.2}× | {compile:.0} µs | {:.2}× |",
            skia / check,
            skia / compile
        );
    }
    drop(pipes);
    Ok(skia.wait().map(drop)?)
}
