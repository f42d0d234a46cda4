//! Applying many fixes to one text at once.
//!
//! Invariant: a fix is taken whole or not at all, no two edits that are taken touch the same byte, and
//! the brackets that fixes put around older text nest as those texts do.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use sksl_driver::Fix;

/// The text after one fix.
///
/// # Panics
///
/// May panic if `source` is not the text that the fix was reported for.
pub fn apply(source: &str, fix: Fix<'_>) -> String {
    let mut round = Round::default();
    round.take(edits_of(fix));
    round.apply(source)
}

/// The bytes to replace, and the new text.
pub(crate) type Edit<'a> = (Range<usize>, &'a str);

pub(crate) fn edits_of(fix: Fix<'_>) -> impl Iterator<Item = Edit<'_>> {
    fix.edits().map(|edit| (edit.range(), edit.text()))
}

/// The edits that have been taken for one text.
#[derive(Default)]
pub(crate) struct Round {
    /// By their start.
    replacements: BTreeMap<usize, Piece>,
    /// By their offset, in the order of their fixes.
    insertions: BTreeMap<usize, Vec<Piece>>,
}

/// An edit, and its part in its fix. A bracket equals another only if their partners are equal too:
/// `float(a + float(b))` needs both `)`.
#[derive(PartialEq)]
struct Piece {
    range: Range<usize>,
    text: String,
    role: Role,
}

#[derive(PartialEq)]
enum Role {
    /// Closes a bracket that an edit opens, at this offset and with this text.
    Closes(usize, String),
    Plain,
    /// Opens a bracket that an edit closes, at this offset and with this text.
    Opens(usize, String),
}

impl Round {
    /// Takes a fix, given its edits in source order, unless it must wait for another round. Returns whether
    /// it was taken and does anything that the earlier ones do not.
    pub fn take<'a>(&mut self, edits: impl IntoIterator<Item = Edit<'a>>) -> bool {
        let mut pieces = pieces(edits);
        pieces.retain(|piece| !self.holds(piece));
        if pieces.is_empty() || pieces.iter().any(|piece| self.conflicts_with(piece)) {
            return false;
        }
        for piece in pieces {
            if piece.range.is_empty() {
                self.insertions.entry(piece.range.start).or_default().push(piece);
            } else {
                self.replacements.insert(piece.range.start, piece);
            }
        }
        true
    }

    fn insertions_at(&self, offset: usize) -> &[Piece] {
        self.insertions.get(&offset).map_or(&[], Vec::as_slice)
    }

    fn holds(&self, piece: &Piece) -> bool {
        if piece.range.is_empty() {
            return self.insertions_at(piece.range.start).contains(piece);
        }
        let taken = self.replacements.get(&piece.range.start);
        taken.is_some_and(|taken| (&taken.range, &taken.text) == (&piece.range, &piece.text))
    }

    fn conflicts_with(&self, piece: &Piece) -> bool {
        let Range { start, end } = piece.range;
        if self.replacements.range(..end).next_back().is_some_and(|(_, before)| before.range.end > start) {
            return true;
        }
        if start < end {
            return self.insertions.range(start + 1..end).next().is_some();
        }
        // Only the next round's diagnostics can tell `f(a.x)` from `f(a).x`.
        let competes = |a: &Piece, b: &Piece| matches!(a.role, Role::Closes(..)) && b.extends_an_operand();
        self.insertions_at(start).iter().any(|taken| competes(taken, piece) || competes(piece, taken))
    }

    pub fn apply(self, source: &str) -> String {
        let insertions = self.insertions.into_values().flat_map(in_nesting_order);
        let mut pieces: Vec<_> = insertions.chain(self.replacements.into_values()).collect();
        pieces.sort_by_key(|piece| (piece.range.start, piece.range.end));
        let (mut result, mut done) = (String::with_capacity(source.len()), 0);
        for piece in &pieces {
            result.extend([&source[done..piece.range.start], &piece.text]);
            done = piece.range.end;
        }
        result + &source[done..]
    }
}

impl Piece {
    fn extends_an_operand(&self) -> bool {
        self.role == Role::Plain && self.text.starts_with(|c: char| c.is_alphanumeric() || "._[".contains(c))
    }
}

/// The insertions at one offset: first the wraps that end here, from the inside out; then plain text, in
/// the order of its fixes; then the wraps that start here, from the outside in.
fn in_nesting_order(pieces: Vec<Piece>) -> impl Iterator<Item = Piece> {
    let mut numbered: Vec<_> = pieces.into_iter().enumerate().collect();
    numbered.sort_by_key(|(number, piece)| match piece.role {
        Role::Closes(start, _) => (0, Reverse(start), Reverse(*number)),
        Role::Plain => (1, Reverse(0), Reverse(0)),
        Role::Opens(end, _) => (2, Reverse(end), Reverse(0)),
    });
    numbered.into_iter().map(|(_, piece)| piece)
}

/// The edits of one fix, with their brackets paired.
fn pieces<'a>(edits: impl IntoIterator<Item = Edit<'a>>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (range, text) in edits {
        match pieces.last_mut().filter(|last| range.is_empty() && last.range == range) {
            // As one piece, these cannot be reordered.
            Some(last) if [unmatched(text), unmatched(&last.text)] != [(0, 0); 2] => last.text += text,
            _ => pieces.push(Piece { range, text: text.to_owned(), role: Role::Plain }),
        }
    }
    let mut open: Vec<usize> = Vec::new();
    for index in 0..pieces.len() {
        let (closing, opening) = unmatched(&pieces[index].text);
        for partner in open.split_off(open.len().saturating_sub(closing)).into_iter().rev() {
            pieces[index].role = Role::Closes(pieces[partner].range.start, pieces[partner].text.clone());
            if !matches!(pieces[partner].role, Role::Closes(..)) {
                pieces[partner].role = Role::Opens(pieces[index].range.start, pieces[index].text.clone());
            }
        }
        open.extend(std::iter::repeat_n(index, opening));
    }
    pieces
}

/// How many brackets `text` closes without opening them, and how many it leaves open.
fn unmatched(text: &str) -> (usize, usize) {
    text.bytes().fold((0, 0), |(closing, opening), byte| match byte {
        b'(' | b'[' | b'{' => (closing, opening + 1),
        b')' | b']' | b'}' if opening > 0 => (closing, opening - 1),
        b')' | b']' | b'}' => (closing + 1, 0),
        _ => (closing, opening),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers each fix in turn. Returns the text, and which were taken.
    fn round<const N: usize>(source: &str, fixes: [&[Edit]; N]) -> (String, [bool; N]) {
        let mut round = Round::default();
        let taken = fixes.map(|fix| round.take(fix.iter().cloned()));
        (round.apply(source), taken)
    }

    fn wrap<'a>(open: &'a str, range: Range<usize>, close: &'a str) -> [Edit<'a>; 2] {
        [(range.start..range.start, open), (range.end..range.end, close)]
    }

    #[test]
    fn a_fix_that_overlaps_waits_as_a_whole() {
        let fixes: [&[Edit]; 3] = [&[(1..3, "X")], &[(0..1, "Y"), (2..4, "Z")], &[(3..4, "W")]];
        assert_eq!(round("abcd", fixes), ("aXW".to_owned(), [true, false, true]));
        assert_eq!(round("abcd", [&[(1..2, "X")], &[(0..4, "Y")]]).0, "aXcd");
        assert_eq!(round("abcd", [&[(1..2, "X")], &[(1..2, "Y")]]).0, "aXcd");
    }

    #[test]
    fn an_insertion_conflicts_only_inside_a_replacement() {
        assert_eq!(round("abcd", [&[(1..3, "X")], &[(2..2, "-")]]).0, "aXd");
        assert_eq!(round("abcd", [&[(2..2, "-")], &[(1..3, "X")]]).0, "ab-cd");
        assert_eq!(round("abcd", [&[(1..3, "X")], &[(3..3, ">")], &[(1..1, "<")]]).0, "a<X>d");
        assert_eq!(round("abcd", [&[(3..3, ">")], &[(1..1, "<")], &[(1..3, "X")]]).0, "a<X>d");
    }

    #[test]
    fn equal_edits_are_shared() {
        let (first, second) = ([(0..0, "U;"), (1..2, "B")], [(0..0, "U;"), (1..2, "B"), (3..4, "D")]);
        assert_eq!(round("abcd", [&first, &second, &first]), ("U;aBcD".to_owned(), [true, true, false]));
        assert_eq!(round("a", [&wrap("f(", 0..1, ")"), &wrap("f(", 0..1, ")")]).0, "f(a)");
    }

    #[test]
    fn insertions_at_one_offset_keep_their_order() {
        assert_eq!(round("x", [&[(0..0, "b;")], &[(0..0, "a;")], &[(0..0, "c();")]]).0, "b;a;c();x");
        assert_eq!(round("1", [&[(0..0, "f("), (1..1, ".0"), (1..1, ")")]]).0, "f(1.0)");
    }

    #[test]
    fn wraps_nest_in_whichever_order_they_come() {
        for (outer, inner, expected) in [
            (wrap("f(", 0..3, ")"), wrap("f(", 2..3, ")"), "f(a+f(b))"),
            (wrap("f(", 0..3, ")"), wrap("f(", 0..1, ")"), "f(f(a)+b)"),
            (wrap("f(", 0..3, ", 1)"), wrap("g[", 2..3, "]"), "f(a+g[b], 1)"),
            (wrap("f(", 0..3, ").x"), wrap("g(", 0..1, ")"), "f(g(a)+b).x"),
            (wrap("f(", 0..1, ")"), wrap("g(", 1..3, ")"), "f(a)g(+b)"),
        ] {
            assert_eq!(round("a+b", [&outer, &inner]).0, expected);
            assert_eq!(round("a+b", [&inner, &outer]).0, expected);
        }
    }

    #[test]
    fn of_two_wraps_of_one_text_the_first_is_outside() {
        assert_eq!(round("a", [&wrap("f(", 0..1, ")"), &wrap("g(", 0..1, ")")]).0, "f(g(a))");
        assert_eq!(round("a", [&wrap("f(", 0..1, ", 1)"), &wrap("g(", 0..1, ", 2)")]).0, "f(g(a, 2), 1)");
    }

    #[test]
    fn a_replacement_can_open_a_wrap() {
        let call = [(0..2, "f("), (5..5, ")")];
        assert_eq!(round("@ a+b", [&call, &wrap("g(", 4..5, ")")]).0, "f(a+g(b))");
    }

    #[test]
    fn a_suffix_waits_where_a_wrap_ends() {
        assert_eq!(round("a+1", [&wrap("f(", 0..3, ")"), &[(3..3, ".0")]]).1, [true, false]);
        assert_eq!(round("a+1", [&[(3..3, ";")], &wrap("f(", 0..3, ")")]).0, "f(a+1);");
    }
}
