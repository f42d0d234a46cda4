//! The text that is being generated.

/// Rust text, indented by its braces.
#[derive(Default)]
pub(super) struct Code {
    pub text: String,
    pub depth: usize,
}

impl Code {
    /// Adds lines. One that ends with an opening bracket indents those up to the one that closes it.
    pub fn add(&mut self, lines: impl AsRef<str>) {
        for line in lines.as_ref().lines().map(str::trim_start) {
            self.depth -= usize::from(line.starts_with(['}', ']']));
            self.text.extend(std::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
            self.depth += usize::from(line.ends_with(['{', '[']));
        }
    }

    /// Starts an item with its documentation, which is one line.
    pub fn item(&mut self, doc: &str, lines: impl AsRef<str>) {
        if !self.text.ends_with("{\n") {
            self.text.push('\n');
        }
        self.add(format!("/// {doc}"));
        self.add(lines);
    }
}
