//! Children as older runtime effects declared and sampled them.

use sksl_syntax::ast::{self, ExprKind as Syntax, Ident, Item, StmtKind};
use sksl_syntax::edits::{insertion_before, removal};
use sksl_syntax::{Code, Diagnostic, Flags, Reported, Span, scan};

use super::{Edits, playground};
use crate::generator::{IrGenerator, Node};
use crate::{Kind, Opaque};

/// How code reaches the coordinates that `main` was called with.
#[derive(Clone)]
pub(super) struct MainCoords {
    /// The parameter and the body of `main`, if the parameter keeps its value there.
    parameter: Option<(String, Span)>,
    /// A new global, and the edits that declare and set it.
    copy: (String, Edits),
}

impl<'a, 'd> IrGenerator<'a, 'd> {
    /// Reports a global of an effect that is declared in an older form, if it is one.
    #[inline]
    pub(in crate::generator) fn refuse_old_global(&mut self, syntax: &ast::Variables) -> Option<Reported> {
        let (flags, ty) = (syntax.modifiers.flags, self.text(syntax.ty.name));
        let is_suspect = flags.contains(Flags::IN) || matches!(ty, "fragmentProcessor" | "sampler2D");
        if is_suspect && self.kind().is_effect() && syntax.broken.is_none() {
            self.old_global(syntax, ty)
        } else {
            None
        }
    }

    #[cold]
    fn old_global(&mut self, syntax: &ast::Variables, ty: &str) -> Option<Reported> {
        let (modifiers, source) = (syntax.modifiers, self.unit.source);
        let head = modifiers.span.to(syntax.ty.name.span);
        let is_plain = (Flags::IN | Flags::UNIFORM).contains(modifiers.flags);
        let declare = |ty: &str| (format!("write `uniform {ty}`"), [(head, format!("uniform {ty}"))]);
        let (error, is_safe, (message, edits)) = match ty {
            "fragmentProcessor" if self.binding(syntax.ty.name.name).symbol.is_none() => {
                let error = Diagnostic::error(Code::UnknownType, "unknown type `fragmentProcessor`");
                (
                    error.primary(syntax.ty.name.span, "an older Skia's name for a child"),
                    is_plain,
                    declare("shader"),
                )
            }
            "shader" | "colorFilter" | "blender" if is_plain => {
                let error = Diagnostic::error(
                    Code::InvalidModifier,
                    format!("a child `{ty}` must be declared `uniform`"),
                );
                (error.primary(modifiers.span, "only an older Skia takes `in`"), true, declare(ty))
            }
            "sampler2D" => {
                let error = Diagnostic::error(
                    Code::WrongKind,
                    format!("{} has no `sampler2D`", self.kind().describe()),
                )
                .primary(syntax.ty.name.span, "not available here")
                .help("an effect reads an image through a child, as `name.eval(p)` with p in pixels");
                let are_channels =
                    syntax.declarators.iter().all(|it| playground::channel(self.text(it.name)).is_some());
                (error.kind_dependent(), is_plain && are_channels, declare("shader"))
            }
            _ if modifiers.flags.contains(Flags::IN | Flags::UNIFORM) => {
                let keyword = scan(source, modifiers.span.start as usize).find(|it| it.text == "in")?;
                let error = Diagnostic::error(Code::InvalidModifier, "a uniform cannot also be `in`");
                let fix = ("remove `in`".to_owned(), [removal(source, keyword.span)]);
                (error.primary(keyword.span, "only an older Skia takes this"), true, fix)
            }
            _ => return None,
        };
        Some(self.report(error.fix(message, is_safe, edits)))
    }

    /// `sample(child, ...)` became `child.eval(...)`. Without coordinates, it took those of `main`.
    pub(super) fn sample_of_child(
        &mut self,
        error: Diagnostic,
        callee: Ident,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Diagnostic {
        let (child, sizes) = (arguments[0], Vec::from_iter(arguments[1..].iter().map(|it| it.ty.slots)));
        let call = format!("{}.eval(", self.source(child.span));
        let error = error.note("children were sampled so in older versions of Skia");
        let is_matrix = arguments.iter().any(|it| it.ty.shape().is_some_and(|shape| shape.is_matrix()));
        match (child.ty.as_opaque(), &sizes[..]) {
            (Some(Opaque::Shader), [2])
            | (Some(Opaque::ColorFilter), [4])
            | (Some(Opaque::Blender), [4, 4])
                if !is_matrix =>
            {
                let head = Span { start: callee.span.start, end: arguments[1].span.start };
                let comma = scan(self.unit.source, child.span.end as usize).find(|it| it.text == ",");
                let gap = self.source(Span { start: comma.map_or(head.end, |it| it.span.end), ..head });
                let gap = if gap.contains('\n') { gap } else { gap.trim_start() };
                error.safe_fix(format!("call `{call}...)`"), [(head, format!("{call}{gap}"))])
            }
            (Some(Opaque::Shader), []) => {
                let Some(coords) = self.main_coords() else {
                    return error.help(format!("call `{call}p)` with the coordinates that `main` is given"));
                };
                let (name, mut edits) = match coords.parameter {
                    Some((name, body)) if body.to(span) == body => (name, Vec::new()),
                    _ => coords.copy,
                };
                let head = callee.span.to(child.span);
                edits.push((head, format!("{call}{name}")));
                error.safe_fix(
                    format!("call `{call}{name})`, at the coordinates that `main` was given"),
                    edits,
                )
            }
            (Some(Opaque::Shader), [9]) => {
                error.help(format!("transform the coordinates yourself: `{call}(m * float3(p, 1)).xy)`"))
            }
            _ => error.help(format!(
                "call `{call}...)`: a shader takes coordinates, a colour filter a colour, and a blender two"
            )),
        }
    }

    /// The definition of a shader's `main`, and its parameter for the coordinates.
    pub(super) fn main_with_coords(&self) -> Option<(&'d ast::Function<'d>, Ident)> {
        let main = self.definition("main").filter(|_| self.kind() == Kind::Shader)?;
        let coords =
            main.parameters.first().filter(|it| matches!(self.text(it.ty.name), "float2" | "vec2"))?;
        Some((main, coords.name?))
    }

    fn main_coords(&mut self) -> Option<MainCoords> {
        if self.unit.porting.coords.is_none() {
            self.unit.porting.coords = Some(self.find_main_coords());
        }
        self.unit.porting.coords.clone().flatten()
    }

    fn find_main_coords(&mut self) -> Option<MainCoords> {
        let (main, coords) = self.main_with_coords()?;
        let (body, end) = main.body?;
        let (parameter, copy) = (self.text(coords), self.words().invent("mainCoords"));
        let assignment = format!("{copy} = {parameter};");
        let edits = vec![
            self.insertion_of_globals(&format!("float2 {copy};\n"))?,
            insertion_before(self.unit.source, body.first().map_or(end, |it| it.span).start, &assignment),
        ];
        let is_steady = !self.may_change(body, coords) && !self.words().has("define");
        Some(MainCoords {
            parameter: is_steady.then(|| (parameter.to_owned(), main.header.to(end))),
            copy: (copy, edits),
        })
    }

    /// Whether `body` may write to `variable` or hide it. This reads the syntax, since errors hide writes.
    fn may_change(&self, body: &[ast::Stmt], variable: Ident) -> bool {
        let writers: rustc_hash::FxHashSet<_> = (self.unit.items.iter())
            .filter_map(|item| if let Item::Function(it) = item { Some(it) } else { None })
            .filter(|it| it.parameters.iter().any(|it| it.modifiers.flags.contains(Flags::OUT)))
            .map(|it| it.name.name)
            .chain(self.unit.names.find("modf"))
            .collect();
        let is_it =
            |expr: &ast::Expr| matches!(expr.root().kind, Syntax::Name(name) if name == variable.name);
        let mut changes = false;
        let mut in_stmt = |stmt: &ast::Stmt| {
            changes |= match stmt.kind {
                StmtKind::Variables(it) => it.declarators.iter().any(|it| it.name.name == variable.name),
                kind => matches!(kind, StmtKind::Error(_)),
            };
            stmt.for_each_expr(|expr| {
                expr.walk(&mut |expr| {
                    changes |= match expr.kind {
                        Syntax::Assign(_, target, _) => is_it(target),
                        Syntax::Unary(op, target) => op.step().is_some() && is_it(target),
                        Syntax::Call(&ast::Expr { kind: Syntax::Name(callee), .. }, all) => {
                            writers.contains(&callee) && all.iter().any(|it| is_it(it))
                        }
                        kind => matches!(kind, Syntax::Error(_)),
                    }
                })
            });
        };
        body.iter().for_each(|stmt| stmt.walk(&mut in_stmt));
        changes
    }
}
