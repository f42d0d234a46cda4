//! Any loop as a strict `for`: constant bounds in the header, and the real condition as a `break`.
//!
//! Invariant: the clauses run in their old order, and as often. A limit that is not proved is a named constant,
//! and is reported.

use sksl_syntax::ast::{ExprKind, For, Jump, Stmt, StmtKind};
use sksl_syntax::{BinaryOp, Flags, Span};

use super::counters::{Index, MAX_ROUNDS, Proof, chain, comparisons, proved_rounds};
use crate::glsl::model::{Node, Program, Type, any_part, statements_of};
use crate::glsl::rewriter::{INDENT, Rewriter};

/// Follows a limit that is proved, for whoever changes the values that the proof rests on.
const PROVED: &str = " /* at most */";

pub(super) fn bound<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &stmt in &program.stmts {
        let (test, step, body) = match stmt.kind {
            StmtKind::For(header) => (header.test, header.step, &header.body),
            StmtKind::While(test, body) | StmtKind::Do(body, test) => (Some(test), None, body),
            _ => continue,
        };
        let looped = Loop { program, stmt, test, step, body };
        if !matches!(stmt.kind, StmtKind::For(header) if looped.keep_index(out, header).is_some()) {
            looped.count_rounds(out);
        }
    }
}

/// Collects the `break` or `continue` statements in `stmt` that leave it.
pub(super) fn jumps<'a>(stmt: &'a Stmt<'a>, wanted: Jump, found: &mut Vec<&'a Stmt<'a>>) {
    match stmt.kind {
        StmtKind::Jump(jump) if jump == wanted => found.push(stmt),
        StmtKind::Block(all) => all.iter().for_each(|it| jumps(it, wanted, found)),
        StmtKind::If(_, then, otherwise) => {
            [then].into_iter().chain(otherwise).for_each(|it| jumps(it, wanted, found))
        }
        StmtKind::Switch(_, cases) if wanted == Jump::Continue => {
            cases.iter().flat_map(|case| case.body).for_each(|it| jumps(it, wanted, found));
        }
        _ => {}
    }
}

struct Loop<'a> {
    program: &'a Program<'a>,
    stmt: &'a Stmt<'a>,
    test: Option<Node<'a>>,
    step: Option<Node<'a>>,
    body: &'a Stmt<'a>,
}

impl<'a> Loop<'a> {
    /// Ports a `for` whose index can stay one, and so can still select elements.
    fn keep_index(&self, out: &mut Rewriter, header: &For<'a>) -> Option<()> {
        let program = self.program;
        let index = Index::of(program, header)?;
        let (variable, step) = (&program.variables[index.id], header.step?);
        let (name, ty) = (variable.name, variable.ty);
        if self.test.is_some_and(|test| program.facts(test).has_effects) {
            return None;
        }
        let mut conditions = self.test.map_or(Vec::new(), |test| chain(test, BinaryOp::And));
        let counted = self
            .test
            .iter()
            .flat_map(|test| comparisons(program, test))
            .find(|it| index.rounds(program, it).is_some());
        let is_mirrored = counted.as_ref().is_some_and(|it| it.side.span.start > it.bound.span.start);
        let new_test = match counted {
            Some(test) => {
                conditions.retain(|condition| condition.span != test.whole.span);
                format!("{name} {} {}", test.op.text(), out.text(test.bound.span))
            }
            None if index.first.fract() != 0.0 || index.step.fract() != 0.0 => return None,
            None => {
                let op = if index.step > 0.0 { "<" } else { ">" };
                let bound = match self.proved(0.0) {
                    Some(proof) => ty.literal(&[index.first + proof.rounds * index.step]) + PROVED,
                    None if ty == Type::INT && (index.first, index.step) == (0.0, 1.0) => {
                        self.chosen_limit(out)
                    }
                    None => return None,
                };
                format!("{name} {op} {bound}")
            }
        };
        let first = ty.literal(&[index.first]);
        match variable.initializer {
            Some(value) if program.number(value).is_some() => {}
            Some(value) => out.replace(value.span, first),
            None => out.insert(variable.span.end, format!(" = {first}")),
        }
        if let ExprKind::Assign(None, _, sum) = step.kind
            && let ExprKind::Binary(op, _, amount) = sum.kind
        {
            out.replace(step.span, format!("{name} {}= {}", op.text(), out.text(amount.span)));
        }
        if conditions.is_empty() && !is_mirrored && self.test.is_some() {
            return Some(());
        }
        let exit = Vec::from_iter(self.exit(out, &conditions, ""));
        match self.test {
            Some(test) => out.replace(test.span, new_test),
            None => out.insert(header.init.span.end, format!(" {new_test}")),
        }
        let body = self.body_with(out, &exit, &[]);
        out.overwrite(Span { start: header.header.end, ..self.stmt.span }, body);
        Some(())
    }

    /// Ports any loop, with a new index that counts its rounds.
    fn count_rounds(&self, out: &mut Rewriter) {
        let program = self.program;
        let tests_last = matches!(self.stmt.kind, StmtKind::Do(..));
        // The last test, which fails, must run too if it does something.
        let extra = tests_last || self.test.is_some_and(|test| program.facts(test).has_effects);
        let is_once = tests_last && self.test.is_some_and(|test| program.number(test) == Some(0.0));
        let proved =
            if is_once { Some(Proof { rounds: 1.0, bound: None }) } else { self.proved(extra.into()) };
        let limit = match proved {
            Some(proof) => self.named_limit(&proof).unwrap_or_else(|| proof.rounds.to_string()) + PROVED,
            None => self.chosen_limit(out),
        };
        let depth = program
            .around(self.stmt)
            .filter(|it| matches!(it.kind, StmtKind::For(_) | StmtKind::While(..) | StmtKind::Do(..)))
            .count();
        let round = out.port.name(&if depth == 0 { "turn".to_owned() } else { format!("turn{}", depth + 1) });

        let conditions = Vec::from_iter(self.test.filter(|_| !is_once));
        let step = self.step.map(|step| format!("{};", out.text(step.span)));
        let (mut first, mut last) = (Vec::new(), Vec::new());
        let can_end_body = self.can_end_body(if tests_last { self.test } else { self.step });
        match (tests_last, can_end_body) {
            (true, true) => last.extend(self.exit(out, &conditions, "")),
            (true, false) => first.extend(self.exit(out, &conditions, &format!("{round} > 0 && "))),
            (false, true) => last.extend(step),
            (false, false) => first.extend(step.map(|step| format!("if ({round} > 0) {step}"))),
        }
        if !tests_last {
            first.extend(self.exit(out, &conditions, ""));
        }
        let body = self.body_with(out, &first, &last);
        let looped = format!("for (int {round} = 0; {round} < {limit}; {round}++){body}");
        let init = if let StmtKind::For(header) = self.stmt.kind { Some(&header.init) } else { None };
        let Some(init) = init.filter(|init| !matches!(init.kind, StmtKind::Empty)) else {
            return out.replace(self.stmt.span, looped);
        };
        let statements = [out.text(init.span), looped];
        if self.needs_scope(init) {
            out.replace_with_block(self.stmt, &statements);
        } else {
            out.replace_statement(self.stmt, &statements);
        }
    }

    fn proved(&self, extra: f64) -> Option<Proof<'a>> {
        let proof = proved_rounds(self.program, self.stmt, (self.test, self.step, self.body))?;
        let rounds = proof.rounds + extra;
        (rounds <= MAX_ROUNDS).then_some(Proof { rounds: rounds.max(1.0), ..proof })
    }

    /// The rounds in terms of the constant that the loop counts up to, so that changing it changes the limit.
    fn named_limit(&self, proof: &Proof<'a>) -> Option<String> {
        let program = self.program;
        let bound = proof.bound.filter(|bound| matches!(bound.kind, ExprKind::Name(_)))?;
        let constant = program.variable(bound).filter(|it| it.flags.contains(Flags::CONST))?;
        // Any other value may yet become a variable.
        let value: u32 = program.at(constant.initializer?.span).parse().ok()?;
        match (constant.ty == Type::INT).then_some(proof.rounds - f64::from(value))? {
            0.0 => Some(constant.name.to_owned()),
            1.0 => Some(format!("{} + 1", constant.name)),
            _ => None,
        }
    }

    /// Declares a constant for the rounds of this loop, and gives its name.
    fn chosen_limit(&self, out: &mut Rewriter) -> String {
        let function =
            self.program.function_at(self.stmt.span).map_or("", |it| self.program.at(it.name.span));
        let (name, limit) = (out.port.unique_name(&format!("MAX_TURNS_{function}")), out.port.loop_limit);
        out.insert_above(self.stmt.span, &format!("const int {name} = {limit};\n\n"));
        let message = format!("a loop in `{function}` now ends after at most {limit} rounds");
        let help = "raise the limit if the picture needs more rounds; lower it to make the program smaller";
        out.port.assume(&name, message, "no limit could be proved, so this one was chosen", help);
        name
    }

    /// The statement that leaves the loop unless all `conditions` hold. A `guard` goes before them.
    fn exit(&self, out: &Rewriter, conditions: &[Node<'a>], guard: &str) -> Option<String> {
        let open = conditions.iter().filter(|it| self.program.number(it) != Some(1.0));
        let failures = Vec::from_iter(open.map(|it| self.negated(out, it)));
        (!failures.is_empty()).then(|| format!("if ({guard}{}) break;", failures.join(" || ")))
    }

    /// Floats keep their `!`, since a NaN fails every comparison.
    fn negated(&self, out: &Rewriter, test: Node<'a>) -> String {
        use BinaryOp::*;
        let opposites = [(Less, GreaterEqual), (Greater, LessEqual), (Equal, NotEqual)];
        if let ExprKind::Binary(op, left, right) = test.kind
            && [left, right].iter().all(|side| self.program.ty(side) == Type::INT)
            && let Some(opposite) =
                opposites.iter().find_map(|&(a, b)| if a == op { Some(b) } else { (b == op).then_some(a) })
        {
            return format!("{} {} {}", out.text(left.span), opposite.text(), out.text(right.span));
        }
        format!("!{}", out.operand(test))
    }

    /// Whether `clause` can go last in the body: no `continue` would skip it, and no local would hide its names.
    fn can_end_body(&self, clause: Option<Node<'a>>) -> bool {
        let mut continues = Vec::new();
        jumps(self.body, Jump::Continue, &mut continues);
        let statements = statements_of(self.body);
        let is_hidden = |part: Node| {
            let ExprKind::Name(name) = part.kind else { return false };
            statements.iter().any(|it| matches!(it.kind, StmtKind::Variables(all) if all.declares(name)))
        };
        continues.is_empty() && !clause.is_some_and(|clause| any_part(clause, is_hidden))
    }

    /// Whether a variable that `init` declares could meet another use of its name beside the loop.
    fn needs_scope(&self, init: &Stmt) -> bool {
        let StmtKind::Variables(all) = init.kind else { return false };
        let program = self.program;
        let function = program.extents[program.item_at(self.stmt.span)];
        let around = program.owner(self.stmt.span).filter(|it| matches!(it.kind, StmtKind::Block(_)));
        // A loop's body shares the scope of its header.
        let around = around.map_or(function, |block| program.owner(block.span).unwrap_or(block).span);
        let mut places = all.declarators.iter().flat_map(|it| program.words().find(program.at(it.name.span)));
        places.any(|word| around.contains(word.span) && !self.stmt.span.contains(word.span))
    }

    /// The text that follows the header: the body, with statements put `first` and `last`.
    fn body_with(&self, out: &mut Rewriter, first: &[String], last: &[String]) -> String {
        let (program, span) = (self.program, self.body.span);
        let gap = out.separator(span.start);
        if let StmtKind::Block(all) = self.body.kind {
            out.start_block_with(Span { end: span.start + 1, ..span }, all, first);
            out.end_block_with(Span { start: span.end - 1, ..span }, all, last);
            return format!("{}{gap}{}", self.comments_before_body(), out.text(span));
        }
        let has_lines = program.at(self.stmt.span).contains('\n');
        let own = (!matches!(self.body.kind, StmtKind::Empty)).then(|| {
            let comment = self.comment_after_body().filter(|_| has_lines && !out.is_bare_body(self.stmt));
            comment.into_iter().for_each(|comment| out.overwrite(comment, String::new()));
            out.text(span) + comment.map_or("", |comment| program.at(comment))
        });
        let statements = Vec::from_iter(first.iter().chain(&own).chain(last).map(String::as_str));
        let comments = self.comments_before_body();
        if has_lines {
            let outer = format!("\n{}", out.indent_at(self.stmt.span.start));
            let inner = if gap.len() > outer.len() { gap } else { format!("{outer}{INDENT}") };
            format!(" {{{comments}{inner}{}{outer}}}", statements.join(&inner))
        } else {
            format!(" {{{comments} {} }}", statements.join(" "))
        }
    }

    /// The rest of the body's last line, if that is a `//` comment. It belongs inside the braces that are added.
    fn comment_after_body(&self) -> Option<Span> {
        let start = self.body.span.end as usize;
        let rest = self.program.text[start..].lines().next()?;
        rest.trim_start().starts_with("//").then(|| Span::new(start, start + rest.len()))
    }

    fn comments_before_body(&self) -> String {
        let StmtKind::For(header) = self.stmt.kind else { return String::new() };
        let comments = self.program.comments_in(Span { start: header.header.end, end: self.body.span.start });
        comments.iter().flat_map(|&comment| [" ", self.program.at(comment)]).collect()
    }
}
