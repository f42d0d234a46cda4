//! The spaces and breaks within a statement. A declaration is laid out as an expression is.
//!
//! Invariant: a line breaks first at the operator that binds least.

use std::ops::Range;

use sksl_ir::catalogue::basic_type;
use sksl_syntax::{BinaryOp, Piece, PieceKind, Span};

use super::layout::{Break, Layout};

/// What stands between operands, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Joint {
    Semicolon,
    Comma,
    Assignment,
    Choice,
    Binary(u8),
}

/// The most characters that an item of a list may have, if several are to share each line.
const SHORT_ITEM: usize = 12;

impl Layout<'_> {
    /// Lays out the gaps inside `range`, which lies in `outer`.
    pub fn expression(&mut self, range: Range<usize>, outer: usize) {
        let Some((joint, places)) = self.loosest_joints(range.clone()) else {
            return self.operand(range, outer);
        };
        let tokens = self.tokens;
        let group = self.group(range.clone());
        let is_enclosed = matches!(tokens.text(range.start.wrapping_sub(1)), "(" | "[");
        self.groups[group].hangs = is_enclosed && joint != Joint::Choice && self.is_all_inside(&range);
        let is_list = matches!(joint, Joint::Semicolon | Joint::Comma);
        let is_filled = joint == Joint::Comma && self.has_short_items(range.clone(), &places);
        let per_line = self.matrix_rows(range.clone(), &places).filter(|_| joint == Joint::Comma);
        self.groups[group].is_forced =
            per_line.is_some() && places.iter().any(|&comma| !tokens.is_on_same_line(comma + 1));

        self.expression(range.start..places[0], group);
        for (number, &at) in places.iter().enumerate() {
            let end = places.get(number + 1).copied().unwrap_or(range.end);
            let breaks = match joint {
                _ if at + 1 == end => Break::Never,
                Joint::Comma if per_line.is_some_and(|rows| (number + 1) % rows != 0) => Break::Fill(end),
                Joint::Comma if is_filled && per_line.is_none() => Break::Wrap(end),
                Joint::Choice if places.len() > 2 && tokens.text(at) == "?" => Break::Fill(end),
                Joint::Assignment => Break::Fill(end),
                Joint::Binary(precedence) if precedence > BinaryOp::And.precedence() => Break::Fill(end),
                Joint::Semicolon | Joint::Comma | Joint::Choice | Joint::Binary(_) => Break::WithGroup,
            };
            // An operator starts the next line, unless a comment after it ends this one.
            let ends_line =
                is_list || joint == Joint::Assignment || !tokens.split_comments(at + 1).0.is_empty();
            if at > range.start {
                self.gaps[at].is_spaced |= !is_list;
                self.allow_break(at, if ends_line { Break::Never } else { breaks }, group, 1);
            }
            if at + 1 < end {
                self.gaps[at + 1].is_spaced = true;
                self.allow_break(at + 1, if ends_line { breaks } else { Break::Never }, group, 1);
            }
            self.expression(at + 1..end, group);
        }
    }

    fn is_all_inside(&self, range: &Range<usize>) -> bool {
        self.tokens.partner(range.start - 1) == range.end
    }

    /// The kind of joint that binds least in `range`, and the places of all of that kind.
    fn loosest_joints(&self, range: Range<usize>) -> Option<(Joint, Vec<usize>)> {
        let mut follows_operand = false;
        let mut loosest: Option<(Joint, Vec<usize>)> = None;
        for at in self.tokens.outermost(range) {
            let token = &self.tokens.all[at];
            let operator = Piece { kind: token.kind, text: token.text, span: Span::default() }.binary_op();
            let joint = match (token.text, operator) {
                (";", _) => Some(Joint::Semicolon),
                (",", _) => Some(Joint::Comma),
                ("?" | ":", _) => Some(Joint::Choice),
                (_, Some(op)) => follows_operand.then(|| Joint::Binary(op.precedence())),
                (text, None) => text.ends_with('=').then_some(Joint::Assignment),
            };
            if !matches!(token.text, "++" | "--") {
                follows_operand = token.kind != PieceKind::Symbol || matches!(token.text, "(" | "[");
            }
            match (joint, &mut loosest) {
                (None, _) => {}
                (Some(joint), Some((known, places))) if joint == *known => places.push(at),
                (Some(joint), Some((known, _))) if joint > *known => {}
                (Some(joint), _) => loosest = Some((joint, vec![at])),
            }
        }
        loosest
    }

    /// Whether a list is of many short and plain items, as a table of numbers is.
    fn has_short_items(&self, range: Range<usize>, commas: &[usize]) -> bool {
        let starts = [range.start].into_iter().chain(commas.iter().map(|comma| comma + 1));
        let mut items = starts.zip(commas.iter().copied().chain([range.end]));
        let is_short = |(start, end): (usize, usize)| {
            end - start <= 3
                && (start..end).map(|at| self.tokens.text(at).len()).sum::<usize>() <= SHORT_ITEM
                && self.tokens.all[start..end].iter().filter(|token| token.kind == PieceKind::Word).count()
                    <= 1
        };
        commas.len() > 3 && items.all(is_short)
    }

    /// The length of a column, if `range` is the arguments of a matrix, one for each component.
    fn matrix_rows(&self, range: Range<usize>, commas: &[usize]) -> Option<usize> {
        let callee = range.start.checked_sub(2).filter(|_| self.is_all_inside(&range))?;
        let shape = basic_type(self.tokens.text(callee))?.shape()?;
        (shape.is_matrix() && shape.slots() == commas.len() + 1).then_some(usize::from(shape.rows))
    }

    /// Words, prefixes and suffixes, with no joint between them.
    fn operand(&mut self, range: Range<usize>, outer: usize) {
        let tokens = self.tokens;
        for at in tokens.outermost(range.clone()) {
            if at > range.start {
                let (before, token) = (&tokens.all[at - 1], &tokens.all[at]);
                self.gaps[at].is_spaced = token.kind == PieceKind::Word
                    && (before.kind == PieceKind::Word || matches!(before.text, ")" | "]"));
                self.allow_break(at, Break::Never, outer, 1);
            }
            if tokens.partner(at) > at {
                self.brackets(at);
            }
        }
    }

    /// The brackets that open at `open`. If they break, what they hold gets lines of its own.
    pub fn brackets(&mut self, open: usize) {
        let (first, close) = (open + 1, self.tokens.partner(open));
        let group = self.group(open..close + 1);
        let is_worth_breaking = close > first + 1 || !self.tokens.split_comments(first).0.is_empty();
        let breaks = if is_worth_breaking { Break::WithGroup } else { Break::Never };
        self.allow_break(first, breaks, group, 1);
        self.allow_break(close, breaks, group, 0);
        self.expression(first..close, group);
    }
}
