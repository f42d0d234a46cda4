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
            let indent = if line.is_empty() { 0 } else { self.depth };
            self.text.extend(std::iter::repeat_n("    ", indent).chain([line, "\n"]));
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

    /// Adds a constant that is an array or a slice, with an element on each line.
    pub fn list(&mut self, doc: &str, name: &str, ty: &str, elements: impl IntoIterator<Item = String>) {
        let borrow = if ty.starts_with('&') { "&" } else { "" };
        let elements = String::from_iter(elements.into_iter().map(|element| format!("\n{element},")));
        let end = if elements.is_empty() { "" } else { "\n" };
        self.item(doc, format!("pub const {name}: {ty} = {borrow}[{elements}{end}];"));
    }
}
