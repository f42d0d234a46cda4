//! `sample(child)`, with which an older runtime effect read a child at the coordinates of `main`.
//! A colour filter had none, and gave the child its own input colour.
//!
//! Invariant: the parameter of `main` is used only where it surely keeps its value. Elsewhere a copy is.

use rustc_hash::FxHashSet;
use sksl_ir::Kind;
use sksl_syntax::ast::{Expr, ExprKind, Function, Stmt, StmtKind};
use sksl_syntax::edits::insertion_before;
use sksl_syntax::{Diagnostic, Flags, Name, Span};

use crate::source::{Edit, Source};

/// How code reaches the coordinates that `main` was called with.
pub(crate) struct MainCoords<'a> {
    parameter: &'a str,
    /// All of `main`, if the parameter keeps its value there.
    steady_in: Option<Span>,
    /// A new global, and the edits that declare and set it.
    copy: String,
    copying: [Edit; 2],
}

impl<'a> MainCoords<'a> {
    pub fn of(source: &Source<'a>) -> Option<Self> {
        let (main, coords) = source.main_with_input()?;
        let (body, end) = main.body?;
        let parameter = source.name(coords);
        let (ty, copy) =
            if source.kind == Kind::Shader { ("float2", "mainCoords") } else { ("half4", "mainColor") };
        let copy = source.invent(copy);
        let start = body.first().map_or(end, |first| first.span).start;
        let copying = [
            source.insertion_of_globals(&format!("{ty} {copy};\n"))?,
            insertion_before(source.text, start, &format!("{copy} = {parameter};")),
        ];
        let is_steady = !may_change(source, body, coords.name) && !source.words.has("define");
        Some(Self { parameter, steady_in: is_steady.then(|| main.header.to(end)), copy, copying })
    }

    /// Writes `eval` for the `call` whose only argument is `child`.
    pub fn port(&self, source: &Source, error: Diagnostic, call: Span, child: Span) -> Diagnostic {
        let is_steady = self.steady_in.is_some_and(|main| main.contains(call));
        let coords = if is_steady { self.parameter } else { &self.copy };
        let mut edits = if is_steady { Vec::new() } else { self.copying.to_vec() };
        let head = format!("{}.eval({coords}", source.at(child));
        let mut message = format!("call `{head})`, at the coordinates that `main` was given");
        if source.kind == Kind::ColorFilter {
            message = format!("make the child a `colorFilter`, and call `{head})`");
            let types = source.words.find(source.at(child)).filter_map(|word| word.before);
            edits
                .extend(types.filter(|ty| ty.text == "shader").map(|ty| (ty.span, "colorFilter".to_owned())));
        }
        edits.push((error.span().unwrap_or(call).to(child), head));
        error.safe_fix(message, edits)
    }
}

/// Whether `body` may write to `variable` or hide it. This reads the syntax, since errors hide writes.
fn may_change(source: &Source, body: &[Stmt], variable: Name) -> bool {
    let has_out = |function: &&Function| {
        function.parameters.iter().any(|parameter| parameter.modifiers.flags.contains(Flags::OUT))
    };
    let writers = source.functions().filter(has_out).map(|function| function.name.name);
    let writers: FxHashSet<_> = writers.chain(source.ast.names.find("modf")).collect();
    let is_variable = |expr: &Expr| matches!(expr.root().kind, ExprKind::Name(name) if name == variable);
    let may_write = |expr: &Expr| match expr.kind {
        ExprKind::Assign(_, target, _) => is_variable(target),
        ExprKind::Unary(op, target) => op.step().is_some() && is_variable(target),
        ExprKind::Call(callee, arguments) => {
            matches!(callee.kind, ExprKind::Name(name) if writers.contains(&name))
                && arguments.iter().copied().any(is_variable)
        }
        ExprKind::Error(_) => true,
        ExprKind::Int(_) | ExprKind::Uint(_) | ExprKind::Float(_) | ExprKind::Bool(_) | ExprKind::Name(_) => {
            false
        }
        ExprKind::Binary(..) | ExprKind::Ternary(_) | ExprKind::Index(..) | ExprKind::Member(..) => false,
    };
    let mut changes = false;
    for stmt in body {
        stmt.walk(&mut |stmt| {
            changes |= matches!(stmt.kind, StmtKind::Variables(locals) if locals.declares(variable));
            changes |= matches!(stmt.kind, StmtKind::Error(_));
            stmt.for_each_expr(|expr| expr.walk(&mut |expr| changes |= may_write(expr)));
        });
    }
    changes
}
