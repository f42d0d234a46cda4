//! Children as older runtime effects declared and sampled them.

use sksl_syntax::ast::{self, Ident};
use sksl_syntax::edits::removal;
use sksl_syntax::{Code, Construct, Diagnostic, Flags, Reported, Span, scan};

use crate::generator::{IrGenerator, Node};
use crate::{Opaque, Shape, playground};

impl<'a> IrGenerator<'a, '_> {
    /// Reports a global of an effect that is declared in an older form, if it is one.
    #[inline]
    pub(in crate::generator) fn refuse_old_global(&mut self, syntax: &ast::Variables) -> Option<Reported> {
        let ty = self.text(syntax.ty.name);
        let may_be_old =
            syntax.modifiers.flags.contains(Flags::IN) || matches!(ty, "fragmentProcessor" | "sampler2D");
        if may_be_old && self.kind().is_effect() && syntax.broken.is_none() {
            self.old_global(syntax, ty).map(|error| self.report(error))
        } else {
            None
        }
    }

    #[cold]
    fn old_global(&mut self, syntax: &ast::Variables, ty: &str) -> Option<Diagnostic> {
        let modifiers = syntax.modifiers;
        let type_name = syntax.ty.name;
        let is_plain = (Flags::IN | Flags::UNIFORM).contains(modifiers.flags);
        let as_uniform = |error: Diagnostic, ty: &str, is_safe| {
            let edit = (modifiers.span.to(type_name.span), format!("uniform {ty}"));
            Some(error.fix(format!("write `uniform {ty}`"), is_safe, [edit]))
        };
        match ty {
            "fragmentProcessor" if self.binding(type_name.name).symbol.is_none() => {
                let error = Diagnostic::error(Code::UnknownType, "unknown type `fragmentProcessor`");
                as_uniform(
                    error.primary(type_name.span, "an older Skia's name for a child"),
                    "shader",
                    is_plain,
                )
            }
            "shader" | "colorFilter" | "blender" if is_plain => {
                let message = format!("a child `{ty}` must be declared `uniform`");
                let error = Diagnostic::error(Code::InvalidModifier, message);
                as_uniform(error.primary(modifiers.span, "only an older Skia takes `in`"), ty, true)
            }
            "sampler2D" => {
                let message = format!("{} has no `sampler2D`", self.kind().describe());
                let error = Diagnostic::error(Code::WrongKind, message)
                    .primary(type_name.span, "not available here")
                    .help("an effect reads an image through a child, as `name.eval(p)` with p in pixels");
                let mut names = syntax.declarators.iter().map(|declarator| self.text(declarator.name));
                let are_channels = names.all(|name| playground::channel(name).is_some());
                as_uniform(error.kind_dependent(), "shader", is_plain && are_channels)
            }
            _ if modifiers.flags.contains(Flags::IN | Flags::UNIFORM) => {
                let source = self.unit.source;
                let keyword = scan(source, modifiers.span.start as usize).find(|word| word.text == "in")?;
                let error = Diagnostic::error(Code::InvalidModifier, "a uniform cannot also be `in`")
                    .primary(keyword.span, "only an older Skia takes this");
                Some(error.safe_fix("remove `in`", [removal(source, keyword.span)]))
            }
            _ => None,
        }
    }

    /// `sample(child, ...)` became `child.eval(...)`. Without coordinates, it took those of `main`.
    pub(super) fn sample_of_child(
        &self,
        error: Diagnostic,
        callee: Ident,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Diagnostic {
        let child = arguments[0];
        let sizes = Vec::from_iter(arguments[1..].iter().map(|argument| argument.ty.slots));
        let call = format!("{}.eval(", self.source(child.span));
        let error = error.note("children were sampled so in older versions of Skia");
        let is_matrix = arguments.iter().filter_map(|argument| argument.ty.shape()).any(Shape::is_matrix);
        match (child.ty.as_opaque(), &sizes[..]) {
            (Some(Opaque::Shader), [2])
            | (Some(Opaque::ColorFilter), [4])
            | (Some(Opaque::Blender), [4, 4])
                if !is_matrix =>
            {
                let head = Span { start: callee.span.start, end: arguments[1].span.start };
                let comma = scan(self.unit.source, child.span.end as usize).find(|piece| piece.text == ",");
                let gap = self.source(Span { start: comma.map_or(head.end, |comma| comma.span.end), ..head });
                let gap = if gap.contains('\n') { gap } else { gap.trim_start() };
                error.safe_fix(format!("call `{call}...)`"), [(head, format!("{call}{gap}"))])
            }
            (Some(Opaque::Shader), []) => {
                let advice = format!("call `{call}p)` with the coordinates that `main` is given");
                error
                    .portable(Construct::SampleWithoutCoords { call: span, child: child.span }, Some(&advice))
            }
            (Some(Opaque::Shader), [9]) => {
                error.help(format!("transform the coordinates yourself: `{call}(m * float3(p, 1)).xy)`"))
            }
            _ => error.help(format!(
                "call `{call}...)`: a shader takes coordinates, a colour filter a colour, and a blender two"
            )),
        }
    }
}
