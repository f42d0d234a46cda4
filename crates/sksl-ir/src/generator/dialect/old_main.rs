//! The signatures that `main` had in older runtime effects.
//!
//! A shader was once given the paint's colour. Today it has none, so its port is safe only if it never looks
//! at the red, green or blue that it was given. Skia still applies the paint's alpha, afterwards.

use sksl_syntax::ast::{self, ExprKind as Syntax, Jump, StmtKind};
use sksl_syntax::edits::{indent_before, insertion_before, line_ending};
use sksl_syntax::{Flags, Name, Names, Span};

use crate::Kind;
use crate::generator::IrGenerator;

/// Sets of a colour's components.
const ALPHA: u8 = 0b1000;
const WHOLE: u8 = 0b1111;

impl<'a> IrGenerator<'a, '_> {
    /// Adds a fix to the error about this `main`, if it has an older signature.
    #[cold]
    pub(in crate::generator) fn port_main(&mut self, main: &ast::Function) -> Option<()> {
        let ((body, end), source) = (main.body?, self.unit.source);
        let is_color = |ty: &ast::TypeName| matches!(self.text(ty.name), "half4" | "float4" | "vec4");
        let (coords, color) = match main.parameters.split_last() {
            Some((last, others)) if is_color(&last.ty) => (others, Some((last, last.name?))),
            _ => (main.parameters, None),
        };
        let is_in_place = color.is_some_and(|(it, _)| it.modifiers.flags.contains(Flags::OUT));
        if if is_in_place { self.text(main.returns.name) != "void" } else { !is_color(&main.returns) } {
            return None;
        }
        let typed = |it: &ast::Parameter| Some((self.text(it.ty.name), self.text(it.name?)));
        let declared = color.and_then(|(it, _)| typed(it));
        let mut setup = Vec::new();
        let parameter =
            match (self.kind(), &coords.iter().map(typed).collect::<Option<Vec<_>>>()?[..], declared) {
                (Kind::ColorFilter, [], Some((ty, name))) => format!("{ty} {name}"),
                (Kind::Shader, [(ty @ ("float2" | "vec2"), name)], Some(_)) => format!("{ty} {name}"),
                (Kind::Shader, [], _) if declared.is_none() || is_in_place => {
                    format!("float2 {}", self.words().invent("coords"))
                }
                (Kind::Shader, &[("float", x), ("float", y)], _) => {
                    let name = self.words().invent("coords");
                    setup.push(format!("float {x} = {name}.x, {y} = {name}.y;"));
                    format!("float2 {name}")
                }
                _ => return None,
            };
        let mut flow = color.map(|(_, it)| Flow {
            names: &self.unit.names,
            color: it.name,
            is_in_place,
            at_break: WHOLE,
            needs_input: false,
            is_unclear: false,
        });
        flow.iter_mut().for_each(|flow| flow.function(body));
        let (needs_input, is_unclear) =
            flow.map_or((false, false), |it| (it.needs_input && self.kind() == Kind::Shader, it.is_unclear));
        if let Some((ty, name)) = declared.filter(|_| self.kind() == Kind::Shader) {
            setup.push(format!("{ty} {name} = {ty}(0, 0, 0, 1);"));
        }
        let returns = if is_in_place { declared?.0 } else { self.text(main.returns.name) };
        let header = format!("{returns} main({parameter})");
        let mut edits = vec![(main.header, header.clone())];
        edits.extend(
            setup.iter().map(|it| insertion_before(source, body.first().map_or(end, |it| it.span).start, it)),
        );
        if let Some((_, name)) = declared.filter(|_| is_in_place) {
            edits.extend(returning(source, body, end, name));
        }
        let is_safe = !(needs_input || is_unclear || self.words().has("define"));
        self.diagnostics.amend(main.header, |error| {
            let error = error.note("this is the signature of an older Skia").fix(
                format!("write `{header}`"),
                is_safe,
                edits,
            );
            match needs_input {
                true => error.help(
                    "a shader is no longer given the paint's colour, \
                     which this one uses; pass it as a uniform",
                ),
                false => error,
            }
        });
        Some(())
    }
}

/// The edits that make `body` return `color` wherever it ends.
fn returning(source: &str, body: &[ast::Stmt], end: Span, color: &str) -> Vec<(Span, String)> {
    let mut edits = Vec::new();
    let mut in_stmt = |stmt: &ast::Stmt| {
        let at = stmt.span.start + "return".len() as u32;
        edits.extend(
            matches!(stmt.kind, StmtKind::Return(None))
                .then(|| (Span { start: at, end: at }, format!(" {color}"))),
        );
    };
    body.iter().for_each(|stmt| stmt.walk(&mut in_stmt));
    if !body.last().is_some_and(|it| matches!(it.kind, StmtKind::Return(_))) {
        edits.push(match indent_before(source, end.start) {
            Some(outer) => {
                let inner = body.last().and_then(|it| indent_before(source, it.span.start)).unwrap_or("    ");
                let line = end.start - outer.len() as u32;
                let at = if body.is_empty() { end.start } else { line };
                (Span { start: at, end: at }, format!("{inner}return {color};{}", line_ending(source)))
            }
            None => (end.before(), format!("return {color}; ")),
        });
    }
    edits
}

/// Follows which components of the colour parameter have surely been assigned.
struct Flow<'a, 'n> {
    names: &'n Names<'a>,
    color: Name,
    is_in_place: bool,
    /// What is assigned at every `break` so far of the innermost `switch`.
    at_break: u8,
    needs_input: bool,
    /// Whether the name is declared again, or some code could not be read.
    is_unclear: bool,
}

impl<'a> Flow<'a, '_> {
    fn function(&mut self, body: &[ast::Stmt]) {
        let assigned = self.all(body, ALPHA);
        self.needs_input |= self.is_in_place && assigned != WHOLE;
    }

    /// The components that `expr` names, if it is the colour or a swizzle of it.
    fn components(&self, expr: &ast::Expr) -> Option<u8> {
        let lane = |letter: char| "rgbaxyzwstpqLTRB".find(letter).map_or(0, |at| 1 << (at % 4));
        match expr.kind {
            Syntax::Name(name) if name == self.color => Some(WHOLE),
            Syntax::Member(&ast::Expr { kind: Syntax::Name(name), .. }, mask) if name == self.color => {
                Some(self.names.text(mask.name).chars().fold(0, |set, letter| set | lane(letter)))
            }
            _ => None,
        }
    }

    fn read(&mut self, expr: &ast::Expr, assigned: u8) {
        self.is_unclear |= matches!(expr.kind, Syntax::Error(_));
        match self.components(expr) {
            Some(read) => self.needs_input |= read & !assigned != 0,
            None => expr.for_each_child(|child| self.read(child, assigned)),
        }
    }

    fn all(&mut self, statements: &[ast::Stmt], assigned: u8) -> u8 {
        statements.iter().fold(assigned, |assigned, stmt| self.stmt(stmt, assigned))
    }

    fn stmt(&mut self, stmt: &ast::Stmt, assigned: u8) -> u8 {
        if let StmtKind::Expr(&ast::Expr { kind: Syntax::Assign(None, target, value), .. }) = stmt.kind
            && let Some(written) = self.components(target)
        {
            self.read(value, assigned);
            return assigned | written;
        }
        stmt.for_each_expr(|expr| self.read(expr, assigned));
        match stmt.kind {
            StmtKind::Block(all) => return self.all(all, assigned),
            StmtKind::If(_, then, otherwise) => {
                return self.stmt(then, assigned) & otherwise.map_or(assigned, |it| self.stmt(it, assigned));
            }
            StmtKind::Return(_) => {
                self.needs_input |= self.is_in_place && assigned != WHOLE;
                return WHOLE;
            }
            StmtKind::For(it) => [&it.init, &it.body].into_iter().for_each(|it| _ = self.stmt(it, assigned)),
            StmtKind::While(_, body) | StmtKind::Do(body, _) => _ = self.stmt(body, assigned),
            StmtKind::Switch(_, cases) => {
                let has_default = cases.iter().any(|it| it.value.is_none());
                let outer = std::mem::replace(&mut self.at_break, if has_default { WHOLE } else { assigned });
                let at_end = cases.iter().fold(assigned, |_, case| self.all(case.body, assigned));
                return at_end & std::mem::replace(&mut self.at_break, outer);
            }
            StmtKind::Jump(Jump::Break) => self.at_break &= assigned,
            StmtKind::Variables(it) => {
                self.is_unclear |= it.declarators.iter().any(|it| it.name.name == self.color)
            }
            StmtKind::Error(_) => self.is_unclear = true,
            StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Jump(_) => {}
        }
        assigned
    }
}
