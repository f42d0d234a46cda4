//! The cases that run the command.

use std::fs::{self, File};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use sksl_scaling::PATIENCE;

use crate::case::{Case, Timing, Trial};

type Shader = fn(&Trial) -> String;

pub fn cases() -> Vec<Case> {
    let shaders: [(&str, usize, Shader); 3] =
        [("statements", 50_000, statements), ("arrays", 40_000, compared_arrays), ("loops", 5_000, loops)];
    let mut cases = vec![Case::new("check literals", 4_000, check_literals)];
    cases.extend(cfg!(unix).then(|| Case::new("check pipes", 2_000, check_pipes)));
    for (name, size, shader) in shaders {
        for format in ["wgsl", "metal", "hlsl", "glsl"] {
            cases
                .push(Case::new(&format!("{format} {name}"), size, move |trial| emit(trial, shader, format)));
        }
    }
    cases
}

fn fragment(body: &str) -> String {
    format!("void main() {{\nfloat x = sk_FragCoord.x;\n{body}sk_FragColor = half4(half(x));\n}}\n")
}

fn statements(trial: &Trial) -> String {
    fragment(&trial.repeat(|number| format!("x = x * x + {number};\n")))
}

fn compared_arrays(trial: &Trial) -> String {
    let size = trial.size;
    fragment(&format!("float left[{size}], right[{size}];\nleft[int(x)] = x;\nx = float(left == right);\n"))
}

fn loops(trial: &Trial) -> String {
    fragment(&trial.repeat(|number| format!("for (int i = 0; i < int(x); i++) x -= {number}.5;\n")))
}

fn emit(trial: &Trial, shader: Shader, format: &str) -> Result<Timing> {
    trial.write("input.frag", &shader(trial))?;
    let (time, errors) = run(trial, &["input.frag", "--emit", format, "-o", "output"])?;
    ensure!(!errors.is_empty() || trial.folder.join("output").exists(), "there is no output");
    Ok(Timing { time, refusal: errors.into_iter().next() })
}

fn check_literals(trial: &Trial) -> Result<Timing> {
    trial.write_library()?;
    trial.write("Host.kt", &trial.host())?;
    let (time, errors) = run(trial, &["check", "Host.kt"])?;
    ensure!(errors.len() == trial.size.div_ceil(10), "there are {} errors", errors.len());
    Ok(Timing { time, refusal: None })
}

fn check_pipes(trial: &Trial) -> Result<Timing> {
    trial.write_library()?;
    trial.write_users()?;
    trial.write("wrong.sksl", "half4 main(float2 p) { return lost; }")?;
    if !trial.folder.join("pipe.sksl").exists() {
        let made =
            Command::new("mkfifo").args(["pipe.sksl", "Pipe.kt"]).current_dir(trial.folder).status()?;
        ensure!(made.success(), "`mkfifo` has failed");
    }
    let (time, errors) = run(trial, &["check", "."])?;
    ensure!(errors == ["E0201"], "the errors are {errors:?}");
    Ok(Timing { time, refusal: None })
}

/// The time of a command, and the codes of its errors.
fn run(trial: &Trial, arguments: &[&str]) -> Result<(Duration, Vec<String>)> {
    let messages = trial.folder.join("messages");
    let mut command = Command::new(trial.skslc);
    command.args(arguments).args(["--message-format", "json"]).current_dir(trial.folder);
    command.stderr(File::create(&messages)?);
    let start = Instant::now();
    let mut process = command.spawn().with_context(|| format!("starting {command:?}"))?;
    let status = loop {
        if let Some(status) = process.try_wait()? {
            break status;
        }
        if start.elapsed() > PATIENCE {
            process.kill().and_then(|()| process.wait())?;
            bail!("no end after {PATIENCE:?}");
        }
        thread::sleep(Duration::from_micros(200));
    };
    let time = start.elapsed();
    let text = fs::read_to_string(messages)?;
    ensure!(matches!(status.code(), Some(0 | 1)), "{status}: {text}");
    let all: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let errors = all.iter().filter(|message| message["severity"] == "error");
    Ok((time, errors.filter_map(|error| error["code"].as_str()).map(str::to_owned).collect()))
}
