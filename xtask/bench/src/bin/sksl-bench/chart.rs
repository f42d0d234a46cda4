//! A table as a bar chart in SVG.
//!
//! Invariant: the chart brings its own background, so it reads the same on a light and a dark
//! page. Bars start at zero, and each shader has its own scale, which the chart says.

use std::fmt;

use crate::table::Table;

const COLOURS: [&str; 3] = ["#0969da", "#6e7781", "#afb8c1"];
const WIDTH: usize = 640;
const TOP: usize = 76;
const LEFT: usize = 150;
const LONGEST: f64 = 410.0;
const BAR: usize = 14;
const GAP: usize = 12;

pub struct Chart<'a>(pub &'a Table);

impl fmt::Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Table { title, unit, contenders, rows } = self.0;
        let pitch = contenders.len() * BAR + GAP;
        let height = TOP + rows.len() * pitch + GAP / 2;
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>{title}</title>
<rect width="100%" height="100%" rx="8" fill="#f6f8fa"/>
<text x="16" y="24" font-size="14" font-weight="bold">{title}</text>
<text x="16" y="42">Shorter is better. Each shader has its own scale.</text>"##
        )?;
        for (index, (name, colour)) in contenders.iter().zip(COLOURS).enumerate() {
            let x = LEFT + 110 * index;
            writeln!(f, r#"<rect x="{x}" y="53" width="12" height="12" fill="{colour}"/>"#)?;
            writeln!(f, r#"<text x="{}" y="63">{name}</text>"#, x + 17)?;
        }
        for (index, row) in rows.iter().enumerate() {
            let top = TOP + index * pitch;
            writeln!(f, r#"<text x="16" y="{}" font-weight="bold">{}</text>"#, top + 17, row.shader)?;
            writeln!(f, r#"<text x="16" y="{}">{} lines</text>"#, top + 32, row.lines)?;
            let most = row.values.iter().copied().fold(0.0, f64::max);
            for (index, (&value, colour)) in row.values.iter().zip(COLOURS).enumerate() {
                let (y, length) = (top + index * BAR, (LONGEST * value / most).round() as usize);
                writeln!(
                    f,
                    r#"<rect x="{LEFT}" y="{y}" width="{length}" height="{}" fill="{colour}"/>"#,
                    BAR - 2
                )?;
                writeln!(f, r#"<text x="{}" y="{}">{}</text>"#, LEFT + length + 6, y + 10, unit.show(value))?;
            }
        }
        writeln!(f, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Row, Unit};

    #[test]
    fn bars_are_in_proportion_and_labelled() {
        let mut table = Table::new("Time", Unit::Seconds, &["ours", "theirs"]);
        table.rows.push(Row { shader: "a.rts", lines: 10, values: vec![1e-3, 2e-3] });
        let svg = Chart(&table).to_string();
        for part in [r#"width="205""#, r#"width="410""#, ">1.00 ms<", ">2.00 ms<", ">theirs<"] {
            assert!(svg.contains(part), "no {part} in {svg}");
        }
    }
}
