//! Calls of functions, constructors and `eval`.

use sksl_syntax::ast::{self, ExprKind as Syntax};
use sksl_syntax::{Code, Diagnostic, Flags, Span};
use smallvec::SmallVec;

use super::overload::Callee;
use crate::generator::{IrGenerator, Node};
use crate::symbols::{Overloads, Symbol};
use crate::{Checked, ExprKind, FunctionDecl, Intrinsic, Ty, fold};

type Arguments<'a> = SmallVec<[Node<'a>; 8]>;

/// What stands before the parentheses.
enum Target<'a> {
    Type(Ty<'a>),
    Function(&'a str, Overloads<'a>),
    Child(Node<'a>),
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_call(
        &mut self,
        callee: &'a ast::Expr<'a>,
        written: &[&'a ast::Expr<'a>],
        span: Span,
    ) -> Checked<Node<'a>> {
        let (mut target, mut arguments) = (self.convert_target(callee), Arguments::new());
        for argument in written {
            match self.convert_expr(argument) {
                Ok(argument) => arguments.push(argument),
                Err(reported) => target = Err(reported),
            }
        }
        let (name, overloads) = match target? {
            Target::Type(ty) => return self.convert_constructor(ty, &mut arguments, span),
            Target::Function(name, overloads) => (name, overloads),
            Target::Child(child) => {
                arguments.push(child);
                ("eval", Overloads { intrinsic: Some(Intrinsic::Eval), ..Overloads::default() })
            }
        };
        match self.resolve(name, overloads, &arguments, span)? {
            Callee::Function(function) => self.convert_function_call(function, &mut arguments, span),
            Callee::Intrinsic(intrinsic, instance) => {
                if let (true, Some(target), Some(&ty)) =
                    (intrinsic.has_out_parameter(), arguments.last(), instance.parameters.last())
                {
                    self.check_out_argument(target, ty)?;
                }
                self.coerce_all(&mut arguments, instance.parameters.iter().copied())?;
                Ok(self.make_intrinsic(intrinsic, &arguments, instance.returns, span))
            }
        }
    }

    fn convert_target(&mut self, callee: &'a ast::Expr<'a>) -> Checked<Target<'a>> {
        if let Some(ty) = self.as_type(callee) {
            return Ok(Target::Type(ty?));
        }
        let value = match callee.kind {
            Syntax::Name(name) => match self.lookup(name) {
                Some(Symbol::Function(overloads)) => {
                    return Ok(Target::Function(self.unit.names.text(name), overloads));
                }
                _ => self.convert_expr(callee)?,
            },
            Syntax::Member(base, member) if self.text(member) == "eval" => {
                let base = self.convert_expr(base)?;
                if base.ty.as_opaque().is_some_and(|opaque| opaque.is_child()) {
                    return Ok(Target::Child(base));
                }
                self.select_member(base, member, callee.span)?
            }
            _ => self.convert_expr(callee)?,
        };
        let mut error = Diagnostic::error(Code::NotCallable, format!("{:#} cannot be called", value.ty))
            .primary(callee.span, "not a function or a type");
        if let ExprKind::Variable(variable) = value.kind
            && !matches!(variable.storage, crate::Storage::Builtin(_))
        {
            error = error.secondary(variable.span, format!("`{}` is this variable", variable.name));
        }
        Err(self.report(error))
    }

    fn convert_function_call(
        &mut self,
        function: &'a FunctionDecl<'a>,
        arguments: &mut [Node<'a>],
        span: Span,
    ) -> Checked<Node<'a>> {
        for (parameter, argument) in function.parameters.iter().zip(&*arguments) {
            if parameter.flags.contains(Flags::OUT) {
                self.check_out_argument(argument, parameter.ty)?;
            }
        }
        self.coerce_all(arguments, function.parameters.iter().map(|parameter| parameter.ty))?;
        if function.name == "main" {
            return Err(self.error(
                Code::InvalidMain,
                "`main` cannot be called",
                span,
                "only the host calls it",
            ));
        }
        if function.is_builtin && self.kind().is_mesh() && function.name.ends_with("LinearSrgb") {
            return Err(self.not_in_this_kind(&format!("`{}`", function.name), span));
        }
        self.program.mentioned.push(function.id);
        self.unit.body.calls += u32::from(!function.is_builtin);
        let arguments = self.arenas.nodes.alloc_slice_copy(arguments);
        self.usable(self.node(ExprKind::Call(function, arguments), function.returns, span))
    }

    fn check_out_argument(&mut self, argument: Node<'a>, ty: Ty<'a>) -> Checked<()> {
        self.check_assignable(argument, argument.span)?;
        if argument.ty == ty {
            return Ok(());
        }
        let message = format!("expected {ty:#} to write to, found `{}`", argument.ty);
        Err(self.error(
            Code::TypeMismatch,
            message,
            argument.span,
            "an `out` argument must have exactly its parameter's type",
        ))
    }

    /// Coerces each argument in place, and reports each that fails.
    pub(super) fn coerce_all(
        &mut self,
        arguments: &mut [Node<'a>],
        types: impl Iterator<Item = Ty<'a>>,
    ) -> Checked<()> {
        let mut outcome = Ok(());
        for (argument, ty) in arguments.iter_mut().zip(types) {
            match self.coerce(argument, ty) {
                Ok(coerced) => *argument = coerced,
                Err(reported) => outcome = Err(reported),
            }
        }
        outcome
    }

    fn make_intrinsic(
        &self,
        intrinsic: Intrinsic,
        arguments: &[Node<'a>],
        ty: Ty<'a>,
        span: Span,
    ) -> Node<'a> {
        let shape = ty.shape().filter(|_| arguments.iter().all(|argument| argument.known().is_some()));
        match shape.and_then(|shape| fold::intrinsic(intrinsic, arguments, shape)) {
            Some(values) => self.constant(&values, ty, span),
            None => self.node(
                ExprKind::Intrinsic(intrinsic, self.arenas.nodes.alloc_slice_copy(arguments)),
                ty,
                span,
            ),
        }
    }
}
