//! Calls of undefined functions, recursion, and the depth of calls.

use sksl_syntax::{Code, Diagnostic, Diagnostics};
use smallvec::{SmallVec, smallvec};

use crate::{Function, FunctionId, Program};

/// Skia's limit on a chain of calls.
const MAX_DEPTH: usize = 50;

pub(super) fn check_defined(program: &Program, diagnostics: &mut Diagnostics) {
    let calls = program.bodies.iter().flatten().flat_map(|function| &function.facts.calls);
    for &(callee, span) in calls.filter(|(callee, _)| program.bodies[callee.id.index()].is_none()) {
        if diagnostics.is_full() {
            break;
        }
        let error =
            Diagnostic::error(Code::UndefinedFunction, format!("`{callee}` is called but never defined"));
        diagnostics.error(
            error
                .primary(span, "called here")
                .secondary(callee.span, "declared here, without a body")
                .help("define it, with exactly these parameter types"),
        );
    }
}

/// The defined functions, each after all that it calls.
///
/// The walk is Skia's: it starts from each definition in turn and skips what it has finished, so a
/// chain whose callees come first never reaches the limit on depth.
pub(super) fn order(program: &Program, diagnostics: &mut Diagnostics) -> Vec<FunctionId> {
    let mut walk = Walk {
        program,
        finished: smallvec![false; program.bodies.len()],
        chain: SmallVec::new(),
        order: Vec::with_capacity(program.bodies.len()),
    };
    let mut definitions: SmallVec<[_; 8]> = program.bodies.iter().flatten().collect();
    definitions.sort_by_key(|function| (!function.decl.is_builtin, function.span.start));
    for function in definitions {
        if let Err(error) = walk.visit(function) {
            diagnostics.error(*error);
            walk.chain.drain(..).for_each(|function| walk.finished[function.decl.id.index()] = true);
        }
    }
    walk.order
}

struct Walk<'a, 'p> {
    program: &'p Program<'a>,
    finished: SmallVec<[bool; 32]>,
    chain: SmallVec<[&'p Function<'a>; 8]>,
    order: Vec<FunctionId>,
}

impl<'a, 'p> Walk<'a, 'p> {
    fn visit(&mut self, function: &'p Function<'a>) -> Result<(), Box<Diagnostic>> {
        let (id, name) = (function.decl.id, function.decl.name);
        if self.finished[id.index()] {
            return Ok(());
        }
        if let Some(first) = self.chain.iter().position(|caller| caller.decl.id == id) {
            let cycle: Vec<_> = self.chain[first..]
                .iter()
                .map(|caller| caller.decl.name)
                .chain([name])
                .map(sksl_syntax::clipped)
                .collect();
            let error = Diagnostic::error(Code::Recursion, format!("`{name}` calls itself"))
                .primary(function.span, "recursion is not allowed")
                .note(format!("the cycle is {}", cycle.join(" -> ")))
                .help("write it as a loop");
            let back = self
                .chain
                .last()
                .and_then(|caller| caller.facts.calls.iter().find(|(callee, _)| callee.id == id));
            let error =
                back.into_iter().fold(error, |error, &(_, call)| error.secondary(call, "called again here"));
            return Err(error.into());
        }
        if self.chain.len() == MAX_DEPTH {
            let error = Diagnostic::error(Code::Limit, format!("calls nest more than {MAX_DEPTH} deep"))
                .primary(
                    function.span,
                    format!("reached through {MAX_DEPTH} functions, from `{}`", self.chain[0].decl.name),
                )
                .help("define each function before the ones that call it");
            return Err(error.into());
        }
        self.chain.push(function);
        for (callee, _) in &function.facts.calls {
            if let Some(callee) = &self.program.bodies[callee.id.index()] {
                self.visit(callee)?;
            }
        }
        self.chain.pop();
        self.finished[id.index()] = true;
        self.order.push(id);
        Ok(())
    }
}
