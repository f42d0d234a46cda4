//! The cases that ask the language server.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sksl_scaling::Client;

use crate::case::{Case, LIBRARY, Timing, Trial, USER, timed};

pub fn cases() -> Vec<Case> {
    vec![
        Case::new("server rename", 5_000, rename_in_files),
        Case::new("server open files", 5_000, open_files),
        Case::new("server edits", 20_000, |trial| edits(trial, '\n')),
        Case::new("server edits in a line", 20_000, |trial| edits(trial, ' ')),
        Case::new("server literals", 4_000, literals),
    ]
}

fn start_in_library(trial: &Trial) -> Result<Client> {
    let library = trial.write_library()?;
    let mut client = Client::start(trial.skslc, trial.folder)?;
    client.open(&library, LIBRARY)?;
    Ok(client)
}

fn position(line: usize, character: usize) -> Value {
    json!({ "line": line, "character": character })
}

/// Renames `wave`, which is at this place and is used as often as the size says.
fn rename(trial: &Trial, client: &mut Client, at: Value) -> Result<()> {
    let edit = client.ask("textDocument/rename", json!({ "position": at, "newName": "swell" }))?;
    let files = edit["changes"].as_object().context("the rename has no changes")?;
    let count: usize = files.values().filter_map(Value::as_array).map(Vec::len).sum();
    ensure!(count == trial.size + 1, "the rename has {count} edits");
    Ok(())
}

fn rename_in_files(trial: &Trial) -> Result<Timing> {
    trial.write_users()?;
    let mut client = start_in_library(trial)?;
    timed(|| rename(trial, &mut client, position(0, "half ".len())))
}

/// What an editor does to carry out such a rename.
fn open_files(trial: &Trial) -> Result<Timing> {
    let users = trial.write_users()?;
    let mut client = start_in_library(trial)?;
    timed(|| {
        for path in &users {
            ensure!(client.open(path, USER)? == 0, "a correct file is refused");
            ensure!(
                client.change(json!([{ "text": USER.replace("wave", "swell") }]))? == 1,
                "an edit is missed"
            );
        }
        Ok(())
    })
}

/// Mends a mistake in each statement, in a scattered order.
fn edits(trial: &Trial, separator: char) -> Result<Timing> {
    let statement = format!("/*é*/ x += q;{separator}");
    let text =
        format!("void main() {{ half x = 0;\n{}sk_FragColor = half4(x); }}", statement.repeat(trial.size));
    let edit = |step: usize| {
        // The factor is prime, so each statement has one turn.
        let number = step * 7919 % trial.size;
        let (line, start) =
            if separator == '\n' { (number, 0) } else { (0, number * statement.chars().count()) };
        let column = start + "/*é*/ x += ".chars().count();
        json!({ "range": { "start": position(1 + line, column), "end": position(1 + line, column + 1) }, "text": "x" })
    };
    let all = (0..trial.size).map(edit).collect();
    let mut client = Client::start(trial.skslc, trial.folder)?;
    ensure!(client.open(&trial.folder.join("edited.frag"), &text)? > 0, "the mistakes are missed");
    timed(|| {
        ensure!(client.change(all)? == 0, "an edit is missed");
        Ok(())
    })
}

fn literals(trial: &Trial) -> Result<Timing> {
    trial.write_library()?;
    let text = trial.host();
    let path = trial.write("Host.kt", &text)?;
    let column = text.lines().nth(2).and_then(|line| line.find("wave")).context("nothing to rename")?;
    let mut client = Client::start(trial.skslc, trial.folder)?;
    timed(|| {
        ensure!(client.open(&path, &text)? == trial.size.div_ceil(10), "the errors are not all there");
        for (feature, list) in
            [("semanticTokens/full", "/data"), ("documentSymbol", ""), ("documentColor", "")]
        {
            let answer = client.ask(&format!("textDocument/{feature}"), json!({}))?;
            let count = answer.pointer(list).and_then(Value::as_array).map_or(0, Vec::len);
            ensure!(count >= trial.size, "`{feature}` has {count} entries");
        }
        rename(trial, &mut client, position(2, column))
    })
}
