//! `unreachable-code`
//!
//! Invariant: this reads the syntax tree and evaluates no condition, so code that a constant switches off
//! is not reported. Nothing inside a dead run is reported again.

use sksl_syntax::ast::{Case, Item, Jump, Stmt, StmtKind};
use sksl_syntax::{Diagnostic, Diagnostics, Lint, Span};

use super::syntax::Syntax;
use crate::Program;

pub(super) const EXPLANATION: &str = "
Every path to this statement has already left, by `return`, `break`, `continue`
or `discard`, so it never runs.

Move it above the jump, put the jump under a condition, or remove it.

This warns:

```glsl
half4 main(half4 color) {
    return color;
    color.rgb *= 0.5;
}
```

This works:

```glsl
half4 main(half4 color) {
    color.rgb *= 0.5;
    return color;
}
```
";

bitflags::bitflags! {
    /// The ways in which a statement can end.
    #[derive(Clone, Copy, PartialEq)]
    struct Ends: u8 {
        const NEXT = 1;
        const BREAK = 1 << 1;
        const CONTINUE = 1 << 2;
        const RETURN = 1 << 3;
        /// By `discard`, or never. Skia's rule that every path must return knows neither.
        const UNSEEN = 1 << 4;
    }
}

pub(super) fn check(_: &Program, syntax: &Syntax, diagnostics: &mut Diagnostics) {
    for function in syntax.items.iter().filter_map(Item::as_function) {
        if let Some((body, _)) = function.body {
            let has_out_parameter =
                function.parameters.iter().any(|parameter| parameter.modifiers.flags.is_out_only());
            Walk { diagnostics, has_out_parameter, is_in_switch: false }.list(body, false);
        }
    }
}

struct Walk<'d> {
    diagnostics: &'d mut Diagnostics,
    has_out_parameter: bool,
    /// Whether a `break` here would leave a `switch`.
    is_in_switch: bool,
}

impl Walk<'_> {
    fn list(&mut self, list: &[Stmt], is_case: bool) -> Ends {
        let mut all = Ends::NEXT;
        for (at, stmt) in list.iter().enumerate() {
            if matches!(stmt.kind, StmtKind::Expr(_) | StmtKind::Variables(_)) {
                continue;
            }
            let ends = self.stmt(stmt);
            all |= ends;
            if !ends.contains(Ends::NEXT) {
                if at + 1 < list.len() {
                    self.dead_run(stmt, ends, &list[at + 1..], is_case);
                }
                return all - Ends::NEXT;
            }
        }
        all
    }

    fn stmt(&mut self, stmt: &Stmt) -> Ends {
        match stmt.kind {
            StmtKind::Block(list) => self.list(list, false),
            StmtKind::If(_, then, otherwise) => {
                self.stmt(then) | otherwise.map_or(Ends::NEXT, |stmt| self.stmt(stmt))
            }
            StmtKind::For(looped) if looped.test.is_none() => self.repeat(&looped.body, |_| Ends::UNSEEN),
            StmtKind::For(looped) => self.repeat(&looped.body, |_| Ends::NEXT),
            StmtKind::While(_, body) => self.repeat(body, |_| Ends::NEXT),
            StmtKind::Do(body, _) => self.repeat(body, |round| {
                if round.intersects(Ends::NEXT | Ends::CONTINUE) { Ends::NEXT } else { Ends::empty() }
            }),
            StmtKind::Switch(_, cases) => self.switch(cases),
            StmtKind::Return(_) => Ends::RETURN,
            StmtKind::Jump(Jump::Break) => Ends::BREAK,
            StmtKind::Jump(Jump::Continue) => Ends::CONTINUE,
            StmtKind::Jump(Jump::Discard) => Ends::UNSEEN,
            StmtKind::Empty | StmtKind::Variables(_) | StmtKind::Expr(_) | StmtKind::Error(_) => Ends::NEXT,
        }
    }

    /// A loop. `by_test` says what its condition adds, given how a round can end.
    fn repeat(&mut self, body: &Stmt, by_test: fn(Ends) -> Ends) -> Ends {
        let outer = std::mem::replace(&mut self.is_in_switch, false);
        let round = self.stmt(body);
        self.is_in_switch = outer;
        after_break(round - Ends::NEXT - Ends::CONTINUE) | by_test(round)
    }

    fn switch(&mut self, cases: &[Case]) -> Ends {
        let outer = std::mem::replace(&mut self.is_in_switch, true);
        // Only the last case runs on into what follows the `switch`.
        let mut ends =
            cases.iter().fold(Ends::NEXT, |all, case| (all - Ends::NEXT) | self.list(case.body, true));
        self.is_in_switch = outer;
        if cases.iter().all(|case| case.value.is_some()) {
            ends |= Ends::NEXT;
        }
        after_break(ends)
    }

    /// Reports the statements after `exit`, less those that are there from habit or by Skia's demand.
    #[cold]
    fn dead_run(&mut self, exit: &Stmt, ends: Ends, rest: &[Stmt], is_case: bool) {
        let demanded = rest.iter().position(has_return).filter(|_| ends.contains(Ends::UNSEEN));
        let run = &rest[..demanded.unwrap_or(rest.len())];
        let is_in_switch = self.is_in_switch;
        let mut real = run.iter().filter(|stmt| match stmt.kind {
            StmtKind::Empty => false,
            StmtKind::Jump(Jump::Break) => !is_in_switch,
            _ => true,
        });
        let Some(first) = real.next() else { return };
        let text = first.span.to(real.next_back().unwrap_or(first).span);

        // Dead code still declares names, writes `out` parameters, and returns in a folded `switch`.
        let declares = run.iter().any(|stmt| matches!(stmt.kind, StmtKind::Variables(_)));
        let may_be_needed = self.has_out_parameter
            || declares && (is_case || demanded.is_some())
            || ends != Ends::RETURN && run.iter().any(has_return);
        self.diagnostics.lint_at(Lint::UnreachableCode, text, |lint| {
            let lint = unreachable(lint, exit, text);
            if may_be_needed {
                lint.help("remove it, or move it to where it can run")
            } else {
                lint.suggest("remove it", [(text, String::new())])
            }
        });
    }
}

/// How a loop or `switch` ends, given how its inside does.
fn after_break(ends: Ends) -> Ends {
    if ends.contains(Ends::BREAK) { (ends - Ends::BREAK) | Ends::NEXT } else { ends }
}

fn has_return(stmt: &Stmt) -> bool {
    let mut found = false;
    stmt.walk(&mut |stmt| found |= matches!(stmt.kind, StmtKind::Return(_)));
    found
}

fn unreachable(lint: Diagnostic, exit: &Stmt, text: Span) -> Diagnostic {
    let keyword = |word: &str| Span { end: exit.span.start + word.len() as u32, ..exit.span };
    let (word, label) = match exit.kind {
        StmtKind::Return(_) => ("return", "the function ends here"),
        StmtKind::Jump(Jump::Break) => ("break", "this jumps over it"),
        StmtKind::Jump(Jump::Continue) => ("continue", "this jumps over it"),
        StmtKind::Jump(Jump::Discard) => ("discard", "the program ends here"),
        StmtKind::If(..) => ("if", "neither branch goes on to what follows"),
        StmtKind::Switch(..) => ("switch", "no case goes on to what follows"),
        StmtKind::For(_) => ("for", "this loop has no condition and no `break`"),
        StmtKind::Do(..) => ("do", "its body never goes on to what follows"),
        _ => ("{", "no path reaches the end of this block"),
    };
    let what = if word == "{" { "block".to_owned() } else { format!("`{word}`") };
    lint.message(format!("the code after this {what} can never run"))
        .primary(text, "unreachable")
        .secondary(keyword(word), label)
}
