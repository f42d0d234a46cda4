//! How a case tells what it has computed.
//!
//! `expect(actual, known)` takes two scalars or vectors of one type, and at most one call stands on a line. Each
//! invocation appends a record of each to the buffer at binding 0, unless it is discarded.
//!
//! Invariant: a check passes only if every call was made, as often and with the same values as in glslang's module.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use sksl_tests::compile::Source;

const CALL: &str = "expect(";
/// The words of a record: its line and whether it has floats, the actual value, and the known one.
const RECORD: usize = 12;
const MAX_RECORDS: usize = 200;

/// A driver compiles each store to a buffer into a loop, so the calls only take notes, and `main` reports them.
const PRELUDE: &str = "
    layout(binding = 0) buffer Report { uint reported; uvec4 records[]; };
    uvec4 notes[3 * CALLS];
    void note(int call, uvec4 head, uvec4 a, uvec4 b) { notes[3 * call] = head; notes[3 * call + 1] = a; notes[3 * call + 2] = b; }";
const MAIN: &str = "
    void main() {
        for (int call = 0; call < CALLS; call++) notes[3 * call] = uvec4(0);
        run();
        for (int call = 0; call < CALLS; call++) {
            if (notes[3 * call].x == 0u) continue;
            int at = 3 * int(atomicAdd(reported, 1u));
            for (int i = 0; i < 3; i++) records[at + i] = notes[3 * call + i];
        }
    }";

/// `text` with the functions that it calls. Every line keeps its number.
pub fn with_prelude(text: &str) -> Result<String> {
    let calls = text.matches(CALL).count().to_string();
    if calls == "0" {
        return Ok(text.to_owned());
    }
    let mut prelude = PRELUDE.replace('\n', "").replace("CALLS", &calls);
    let scalars = [("int", "ivec"), ("uint", "uvec"), ("bool", "bvec"), ("float", "vec")];
    for ((scalar, vector), size) in scalars.into_iter().flat_map(|ty| (1..5).map(move |size| (ty, size))) {
        let ty = if size == 1 { scalar.to_owned() } else { format!("{vector}{size}") };
        let (has_floats, bits) = if scalar == "float" { (1, "floatBitsToUint") } else { (0, "uvec4") };
        let zeros = format!(", {scalar}(0)").repeat(4 - size);
        let [a, b] = ["a", "b"].map(|name| format!("{bits}({vector}4({name}{zeros}))"));
        let body = format!("note(call, uvec4(line, {has_floats}, 0, 0), {a}, {b});");
        write!(prelude, " void expect(int call, int line, {ty} a, {ty} b) {{ {body} }}")?;
    }
    let mut lines = Vec::from_iter(text.lines().map(|line| line.replace("void main()", "void run()")));
    for ((line, number), call) in lines.iter_mut().zip(1..).filter(|(line, _)| line.contains(CALL)).zip(0..) {
        *line = line.replace(CALL, &format!("{CALL}{call}, {number}, "));
    }
    *lines.iter_mut().find(|line| line.is_empty()).context("a blank line follows the top of a case")? =
        prelude;
    Ok(lines.join("\n") + &MAIN.replace("CALLS", &calls))
}

/// The buffer before any call.
pub fn empty() -> Vec<u32> {
    vec![0; 4 + RECORD * MAX_RECORDS]
}

/// Whether a line of a case, after [`with_prelude`], makes a call.
pub fn is_call(line: &str) -> bool {
    line.contains(CALL) && !line.contains("void expect(")
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Record {
    line: u32,
    known: Vec<u32>,
    actual: Vec<u32>,
    has_floats: bool,
}

impl Record {
    fn all(words: &[u32], line: u32) -> Vec<Self> {
        let record = |words: &[u32]| Self {
            line: words[0],
            has_floats: words[1] == 1,
            actual: words[4..8].to_vec(),
            known: words[8..].to_vec(),
        };
        let mut records = Vec::from_iter(words[4..].chunks(RECORD).take(words[0] as usize).map(record));
        records.retain(|record| record.line == line);
        records.sort();
        records
    }

    fn numbers(&self, words: &[u32]) -> Vec<f64> {
        words
            .iter()
            .map(|&word| if self.has_floats { f32::from_bits(word).into() } else { word.into() })
            .collect()
    }

    /// Compares within 1/1000, which covers filtering and interpolation.
    fn differs(&self, other: &[f64]) -> bool {
        !self.numbers(&self.actual).iter().zip(other).all(|(a, b)| (a - b).abs() <= 1e-3)
    }
}

/// Checks each call in `source` against its known value, and against the `reference`.
pub fn check(source: &Source, report: &[u32], reference: &[u32]) -> Result<()> {
    let mut faults = String::new();
    for (text, line) in source.text.lines().zip(1..).filter(|(text, _)| is_call(text)) {
        let (ours, theirs) = (Record::all(report, line), Record::all(reference, line));
        let place = format!("{}:{line}: {}", source.name, text.trim());
        if ours.is_empty() || ours.len() != theirs.len() {
            writeln!(faults, "{place} is called {} times, and with glslang {}", ours.len(), theirs.len())?;
        }
        for (ours, theirs) in ours.iter().zip(&theirs) {
            let (known, glslang) = (ours.numbers(&ours.known), theirs.numbers(&theirs.actual));
            if ours.differs(&known) || ours.differs(&glslang) {
                let actual = ours.numbers(&ours.actual);
                writeln!(faults, "{place} gives {actual:?}, not {known:?}; glslang's gives {glslang:?}")?;
                break;
            }
        }
    }
    ensure!(faults.is_empty(), "\n{faults}");
    Ok(())
}
