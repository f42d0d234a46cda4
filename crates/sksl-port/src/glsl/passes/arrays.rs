//! Initializers and assignments of whole arrays, one element at a time.
//!
//! Invariant: all values are read before an element that they depend on is written.

use sksl_syntax::Span;
use sksl_syntax::ast::{Declarator, ExprKind, StmtKind};

use crate::glsl::model::{Node, Program, any_part, extent_of};
use crate::glsl::rewriter::Rewriter;

pub(super) fn port<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>) {
    for &stmt in &program.stmts {
        match stmt.kind {
            StmtKind::Variables(all) => {
                for (number, declarator) in all.declarators.iter().enumerate() {
                    let Some(value) = declarator.value else { continue };
                    if let Some(statements) =
                        assignments(program, out, program.at(declarator.name.span), value)
                    {
                        let bare = extent_of(&Declarator { value: None, ..*declarator });
                        out.overwrite(Span { start: bare.end, ..value.span }, String::new());
                        out.follow_declarator(all, number, &statements);
                    }
                }
            }
            StmtKind::Expr(expr) => {
                if let ExprKind::Assign(None, target, value) = expr.kind
                    && let Some(statements) = assignment(program, out, target, value)
                {
                    out.replace_statement(stmt, &statements);
                }
            }
            _ => {}
        }
    }
}

fn assignment<'a>(
    program: &Program<'a>,
    out: &mut Rewriter,
    target: Node<'a>,
    value: Node<'a>,
) -> Option<Vec<String>> {
    let (place, root) = (out.text(target.span), program.variable_id(target.root())?);
    if program.elements(value).is_none() || !any_part(value, |part| program.variable_id(part) == Some(root)) {
        return assignments(program, out, &place, value);
    }
    let (copy, ty) = (out.port.unique_name("values"), program.ty(value));
    let filling = assignments(program, out, &copy, value)?;
    Some(
        [vec![format!("{};", ty.declaring(&copy))], filling, vec![copying(out, &place, &copy, ty.length?)]]
            .concat(),
    )
}

/// The statements that store `value` in `place`, if it is an array that is listed or stored.
fn assignments<'a>(
    program: &Program<'a>,
    out: &mut Rewriter,
    place: &str,
    value: Node<'a>,
) -> Option<Vec<String>> {
    let length = program.ty(value).length?;
    let Some(elements) = program.elements(value) else {
        let from = out.text(value.span);
        return program.variable_id(value.root()).map(|_| vec![copying(out, place, &from, length)]);
    };
    // Elements that shared a line still do, with the comments that followed them.
    let mut lines: Vec<String> = Vec::new();
    let mut done = value.span.start;
    for (number, element) in elements.iter().map(Some).chain([None]).enumerate() {
        let gap = Span { start: done, end: element.map_or(value.span.end, |element| element.span.start) };
        let mut line = lines.pop().unwrap_or_default();
        for comment in program.comments_in(gap).iter().map(|&comment| program.at(comment)) {
            line += &comment
                .strip_prefix("//")
                .map_or(format!(" {comment}"), |it| format!(" /*{} */", it.replace("*/", "* /")));
        }
        if !line.is_empty() && (program.at(gap).contains('\n') || line.len() > 60) {
            lines.push(std::mem::take(&mut line));
        }
        line.extend(element.map(|element| format!(" {place}[{number}] = {};", out.argument(element))));
        lines.extend(Some(line).filter(|line| !line.is_empty()));
        done = element.map_or(done, |element| element.span.end);
    }
    Some(lines.iter().map(|line| line.trim_start().to_owned()).collect())
}

fn copying(out: &mut Rewriter, to: &str, from: &str, length: u32) -> String {
    let at = out.port.name("k");
    format!("for (int {at} = 0; {at} < {length}; {at}++) {{ {to}[{at}] = {from}[{at}]; }}")
}
