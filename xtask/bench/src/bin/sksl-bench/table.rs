//! One measure of every contender on every shader, displayed as a Markdown table.
//!
//! Invariant: ours is the first contender, and less is better.

use std::fmt;

use sksl_bench::Case;

#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Bytes,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        const KIB: f64 = 1024.0;
        let (number, unit) = match self {
            Self::Seconds if value < 1e-3 => (value * 1e6, "µs"),
            Self::Seconds => (value * 1e3, "ms"),
            Self::Bytes if value < KIB * KIB => (value / KIB, "KiB"),
            Self::Bytes => (value / (KIB * KIB), "MiB"),
        };
        // Three significant digits.
        let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
        format!("{number:.decimals$} {unit}")
    }
}

pub struct Table {
    pub title: &'static str,
    pub unit: Unit,
    pub contenders: Vec<&'static str>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub shader: &'static str,
    pub lines: usize,
    pub values: Vec<f64>,
}

impl Table {
    pub fn new(title: &'static str, unit: Unit, contenders: &[&'static str]) -> Self {
        Self { title, unit, contenders: contenders.to_vec(), rows: Vec::new() }
    }

    /// Adds a shader's row, with a value for each contender.
    pub fn push(&mut self, case: &Case, values: Vec<f64>) {
        assert_eq!(values.len(), self.contenders.len());
        self.rows.push(Row { shader: case.name, lines: case.sksl.lines().count(), values });
    }

    /// A phrase for each rival that did at least as well as ours on some shader.
    pub fn losses(&self) -> Vec<String> {
        let losses_to = |(column, rival): (usize, &&str)| {
            let lost = self.rows.iter().filter(|row| row.values[column] <= row.values[0]);
            let shaders: Vec<&str> = lost.map(|row| row.shader).collect();
            (!shaders.is_empty()).then(|| format!("{rival} won on {}", shaders.join(", ")))
        };
        self.contenders.iter().enumerate().skip(1).filter_map(losses_to).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (ours, rivals) = (self.contenders[0], &self.contenders[1..]);
        write!(f, "### {}\n\n| Shader | Lines | {ours} |", self.title)?;
        for rival in rivals {
            write!(f, " {rival} | {rival} / {ours} |")?;
        }
        writeln!(f, "\n|---|{}", "---:|".repeat(2 + 2 * rivals.len()))?;

        for Row { shader, lines, values } in &self.rows {
            write!(f, "| `{shader}` | {lines} | {} |", self.unit.show(values[0]))?;
            for &value in &values[1..] {
                write!(f, " {} | {:.2}× |", self.unit.show(value), value / values[0])?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table() -> Table {
        let mut table = Table::new("Time", Unit::Seconds, &["ours", "theirs"]);
        table.rows.push(Row { shader: "a.rts", lines: 10, values: vec![25e-6, 1e-3] });
        table.rows.push(Row { shader: "b.rts", lines: 300, values: vec![0.2, 0.1] });
        table
    }

    #[test]
    fn shows_values_and_ratios() {
        let expected = "### Time\n\n\
            | Shader | Lines | ours | theirs | theirs / ours |\n\
            |---|---:|---:|---:|---:|\n\
            | `a.rts` | 10 | 25.0 µs | 1.00 ms | 40.00× |\n\
            | `b.rts` | 300 | 200 ms | 100 ms | 0.50× |\n";
        assert_eq!(table().to_string(), expected);
    }

    #[test]
    fn reports_a_single_loss() {
        assert_eq!(table().losses(), ["theirs won on b.rts"]);
    }
}
