//! How soon the language server answers an edit, and whether its memory grows.
//!
//! Invariant: every edit makes a text that the server has not seen, and its verdict is checked.

use std::cell::{Cell, RefCell};
use std::fs;
use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use sksl_scaling::Client;
use sysinfo::{Pid, ProcessesToUpdate, System};

use crate::table::Unit;
use sksl_bench::sampling::median_times;

const FILE: &str = "edited.rts";

/// The numbers of edits after which memory is read.
const READINGS: [usize; 2] = [100, 10_000];

fn open(skslc: &Path, path: &Path, text: &str) -> Result<Client> {
    let mut client = Client::start(skslc, path.parent().context("the shader is in no folder")?)?;
    ensure!(client.open(path, text)? == 0, "the server refuses the benchmark's shader");
    Ok(client)
}

/// Returns the number of errors afterwards.
fn set_line(client: &mut Client, line: usize, text: &str) -> Result<usize> {
    let range =
        json!({ "start": { "line": line, "character": 0 }, "end": { "line": line + 1, "character": 0 } });
    client.change(json!([{ "range": range, "text": format!("{text}\n") }]))
}

/// The server's resident memory, in bytes.
fn memory(client: &Client) -> Result<f64> {
    let (id, mut system) = (Pid::from_u32(client.server_id()), System::new());
    system.refresh_processes(ProcessesToUpdate::Some(&[id]), true);
    Ok(system.process(id).context("the server is gone")?.memory() as f64)
}

pub fn report(skslc: &Path, folder: &Path) -> Result<()> {
    let text = sksl_bench::thousand_lines();
    let path = folder.join(FILE);
    fs::write(&path, &text)?;
    let lines = text.lines().count();
    let mut second_half = text.lines().enumerate().skip(lines / 2);
    let (line, _) =
        second_half.find(|(_, line)| line.contains("float angle =")).context("nothing to edit")?;

    let client = RefCell::new(open(skslc, &path, &text)?);
    let edits = Cell::new(0);
    let edit = || {
        edits.set(edits.get() + 1);
        let errors = set_line(
            &mut client.borrow_mut(),
            line,
            &format!("    float angle = time + {}.5;", edits.get()),
        )?;
        ensure!(errors == 0, "the server refuses a correct edit");
        Ok(())
    };
    let options = sksl::Options::new().file_name(FILE);
    let compile = || {
        black_box(sksl::compile(black_box(&text), &options).map_err(|error| anyhow!("{error}"))?);
        Ok(())
    };
    let contenders: [&dyn Fn() -> Result<()>; 2] = [&edit, &compile];
    let times = median_times(&contenders, |run| run())?;
    let (answer, bound) = (times[0], 2.0 * times[1] + 1e-3);

    println!("### Language server\n\n| On a shader of {lines} lines | |\n|---|---:|");
    println!("| From an edit to its diagnostics, median | {} |", Unit::Seconds.show(answer));
    println!("| Compiling it in process, median | {} |", Unit::Seconds.show(times[1]));
    // A new server, so that the edits are counted from its start. Every other one has a new mistake.
    let mut client = open(skslc, &path, &text)?;
    for count in 1..=READINGS[1] {
        let is_wrong = count % 2 == 1;
        let value = if is_wrong { format!("unknown{count}") } else { format!("{count}.5") };
        let errors = set_line(&mut client, line, &format!("    float angle = time + {value};"))?;
        ensure!((errors > 0) == is_wrong, "the server gave edit {count} the wrong verdict");
        if READINGS.contains(&count) {
            println!("| Resident memory after {count} edits | {} |", Unit::Bytes.show(memory(&client)?));
        }
    }
    let verdict = if answer <= bound { "within" } else { "NOT within" };
    println!(
        "\nAn edit is answered {verdict} twice the compile plus 1 ms ({}).\n",
        Unit::Seconds.show(bound)
    );
    Ok(())
}
