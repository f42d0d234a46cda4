//! Chooses among the breaks of a layout by the width of a line, and writes the text.
//!
//! Invariant: a `//` comment has no width, so aligning it moves no code. Time is linear in the text.

use super::layout::{Break, Gap, Layout};
use super::tokens::{Comment, Tokens};

const WIDTH: usize = 100;
const INDENT: usize = 4;
/// Between code and the comment after it.
const MARGIN: usize = 2;

#[derive(Default)]
struct Line {
    indent: usize,
    code: String,
    /// The column after the code.
    width: usize,
    /// The comments after the code.
    trailing_comment: String,
}

/// How wide stretches of tokens are on one line.
struct Ruler {
    /// The width of all before each token's gap.
    before: Vec<usize>,
    /// From each token on, the first with a gap that must break, and the first with one that may.
    next_forced: Vec<usize>,
    next_break: Vec<usize>,
}

fn width(text: &str) -> usize {
    text.chars().count()
}

impl Ruler {
    fn new(tokens: &Tokens, layout: &Layout) -> Self {
        let (count, mut before) = (tokens.all.len(), vec![0]);
        let mut is_forced = Vec::from_iter(layout.gaps.iter().map(|gap| gap.breaks == Break::Always));
        for (at, gap) in layout.gaps.iter().enumerate() {
            let (above, beside) = tokens.split_comments(at);
            is_forced[at] |= !above.is_empty();
            is_forced[at] |= gap.breaks == Break::WithGroup
                && gap.group.is_some_and(|group| layout.groups[group].is_forced);
            let comments: usize = beside.iter().map(|comment| width(comment.text) + 1).sum();
            before.push(before[at] + usize::from(gap.is_spaced) + comments + width(tokens.text(at)));
        }
        let (mut next_forced, mut next_break) = (vec![count; count + 1], vec![count; count + 1]);
        for at in (0..count).rev() {
            next_forced[at] = if is_forced[at] { at } else { next_forced[at + 1] };
            let may_break = is_forced[at] || layout.gaps[at].breaks != Break::Never;
            next_break[at] = if may_break { at } else { next_break[at + 1] };
        }
        Self { before, next_forced, next_break }
    }

    /// The width after the token `first` up to `end`, and on to where the line could break.
    fn rest(&self, first: usize, end: usize) -> usize {
        self.before[self.next_break[end.max(first + 1)]] - self.before[first + 1]
    }

    fn is_forced(&self, first: usize, end: usize) -> bool {
        self.next_forced[first + 1] < end
    }
}

struct Printer<'t> {
    tokens: &'t Tokens<'t>,
    layout: &'t Layout<'t>,
    ruler: Ruler,
    lines: Vec<Line>,
    line: Line,
    /// For each group that has started, the indentation that it counts from and whether it breaks.
    groups: Vec<(usize, bool)>,
}

pub(super) fn print(tokens: &Tokens, layout: &Layout, ending: &str) -> String {
    let (ruler, groups) = (Ruler::new(tokens, layout), vec![(0, false); layout.groups.len()]);
    let mut printer = Printer { tokens, layout, ruler, lines: Vec::new(), line: Line::default(), groups };
    let mut order = Vec::from_iter(layout.groups.iter().enumerate());
    order.sort_by_key(|(_, group)| group.tokens.start);
    let mut order = order.into_iter().peekable();
    for at in 0..tokens.all.len() {
        let starts_line = printer.gap(at);
        printer.write(tokens.text(at));
        while let Some((number, group)) = order.next_if(|(_, group)| group.tokens.start <= at) {
            let (Printer { line, ruler, .. }, end) = (&printer, group.tokens.end);
            let breaks = ruler.is_forced(at, end) || line.width + ruler.rest(at, end) > WIDTH;
            let back = if group.hangs && starts_line { INDENT } else { 0 };
            printer.groups[number] = (line.indent.saturating_sub(back), breaks);
        }
    }
    join(&printer.lines, ending)
}

impl Printer<'_> {
    /// Writes what stands before the token `at`, and says whether that ends the line before.
    fn gap(&mut self, at: usize) -> bool {
        let (gap, token) = (self.layout.gaps[at], &self.tokens.all[at]);
        let (mut above, beside) = self.tokens.split_comments(at);
        let indent = gap.group.map_or(0, |group| self.groups[group].0) + gap.levels * INDENT;
        let breaks = !above.is_empty() || self.breaks(at, gap, indent);
        let mut column = None;
        while let Some((comment, rest)) = above.split_first() {
            let own = Some(self.tokens.column(comment.start)).filter(|_| comment.text.starts_with("//"));
            if comment.breaks == 1 && own.is_some() && own == column {
                // It goes on from the comment above it.
                let Line { indent, width, .. } = self.line;
                self.new_line(indent, false);
                self.write(&" ".repeat(width.saturating_sub(indent).max(1)));
            } else if comment.breaks > 0 || at == 0 {
                break;
            }
            self.end_line_with(comment);
            (above, column) = (rest, own);
        }

        let is_closer = matches!(token.text, "}" | ")" | "]");
        let keeps_blanks = gap.breaks == Break::Always;
        let mut is_first = self.tokens.text(at.wrapping_sub(1)) == "{";
        for (number, comment) in above.iter().enumerate() {
            // `// Falls through.` belongs to the case above it.
            let is_inside = is_closer
                || matches!(token.text, "case" | "default")
                    && !is_first
                    && self.tokens.column(comment.start) > self.tokens.column(token.start);
            if comment.breaks > 0 || number == 0 {
                let indent = indent + if is_inside { INDENT } else { 0 };
                self.new_line(indent, keeps_blanks && comment.breaks > 1 && !is_first);
            }
            self.comment(comment);
            is_first = false;
        }
        if breaks {
            let blank = beside.first().map_or(token.breaks, |comment| comment.breaks) > 1;
            self.new_line(indent, keeps_blanks && blank && !is_first && !matches!(token.text, "}" | ""));
        }
        let is_tight = matches!(self.tokens.text(at.wrapping_sub(1)), "(" | "[");
        if !breaks && (gap.is_spaced || !beside.is_empty() && !is_tight) {
            self.write(" ");
        }
        for (number, comment) in beside.iter().enumerate() {
            self.write(if number > 0 { " " } else { "" });
            self.lines_of(comment);
        }
        self.write(if beside.is_empty() || is_closer || matches!(token.text, "," | ";") { "" } else { " " });
        breaks
    }

    fn breaks(&self, at: usize, gap: Gap, indent: usize) -> bool {
        let (Break::Fill(end) | Break::Wrap(end)) = gap.breaks else {
            return gap.breaks == Break::Always
                || gap.breaks == Break::WithGroup && gap.group.is_some_and(|group| self.groups[group].1);
        };
        let Self { ruler, line, .. } = self;
        let own = ruler.before[at + 1] - ruler.before[at];
        let is_whole = !ruler.is_forced(at, end);
        let (head, all) =
            (own + ruler.rest(at, at), own + ruler.rest(at, end.min(ruler.next_forced[at + 1])));
        let fits_below = is_whole && indent + all - usize::from(gap.is_spaced) <= WIDTH;
        let gains = fits_below || line.width + head > WIDTH || matches!(gap.breaks, Break::Wrap(_));
        line.width + all > WIDTH && gains && line.width > indent
    }

    fn new_line(&mut self, indent: usize, leaves_blank: bool) {
        let line = std::mem::replace(&mut self.line, Line { indent, width: indent, ..Line::default() });
        if !line.code.is_empty() {
            self.lines.push(line);
            self.lines.extend(leaves_blank.then(Line::default));
        }
    }

    fn write(&mut self, text: &str) {
        self.line.code += text;
        self.line.width += width(text);
    }

    /// A comment that ends a line of code.
    fn end_line_with(&mut self, comment: &Comment) {
        if comment.text.starts_with("//") {
            self.line.trailing_comment = comment.text.to_owned();
        } else {
            self.comment(comment);
        }
    }

    fn comment(&mut self, comment: &Comment) {
        self.write(if self.line.code.is_empty() { "" } else { " " });
        self.lines_of(comment);
    }

    /// Later lines that all start with `*` move with the first. Any others stay as they are.
    fn lines_of(&mut self, comment: &Comment) {
        const BLANK: [char; 3] = [' ', '\t', '\r'];
        let mut lines = comment.text.split('\n').map(|line| line.trim_end_matches(BLANK));
        self.write(lines.next().unwrap_or_default());
        let is_starred = lines.clone().all(|line| line.trim_start_matches(BLANK).starts_with('*'));
        for line in lines {
            let margin = if is_starred { self.line.indent + 1 } else { 0 };
            self.line.code += "\n";
            self.line.width = 0;
            self.write(&" ".repeat(margin));
            self.write(if is_starred { line.trim_start_matches(BLANK) } else { line });
        }
    }
}

/// The text, in which the comments at the ends of neighbouring lines start in one column if all
/// then fit.
fn join(lines: &[Line], ending: &str) -> String {
    let mut text = String::new();
    let are_alike = |a: &Line, b: &Line| {
        !a.trailing_comment.is_empty() && !b.trailing_comment.is_empty() && a.indent == b.indent
    };
    for run in lines.chunk_by(are_alike) {
        let widest = run.iter().map(|line| line.width).max().unwrap_or(0);
        let column = if run.iter().all(|line| widest + MARGIN + width(&line.trailing_comment) <= WIDTH) {
            widest
        } else {
            0
        };
        for Line { indent, code, width, trailing_comment } in run {
            let padding =
                if trailing_comment.is_empty() { 0 } else { column.saturating_sub(*width) + MARGIN };
            let (indent, padding) = (" ".repeat(*indent), " ".repeat(padding));
            text.extend([&*indent, &code.replace('\n', ending), &padding, trailing_comment, ending]);
        }
    }
    text
}
