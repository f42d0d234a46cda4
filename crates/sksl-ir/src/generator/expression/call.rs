//! Calls of functions, constructors and `eval`.

use sksl_syntax::ast::{self, ExprKind as Syntax, Ident};
use sksl_syntax::{Code, Diagnostic, Flags, Span};
use smallvec::SmallVec;

use super::overload::Callee;
use crate::builtins::library;
use crate::generator::dialect::is_foreign_lookup;
use crate::generator::unknown::Role;
use crate::generator::{IrGenerator, Node};
use crate::overloads::Overloads;
use crate::symbols::Symbol;
use crate::{Builtin, Checked, ExprKind, Feature, FunctionDecl, Intrinsic, Ty, fold};

type Arguments<'a> = SmallVec<[Node<'a>; 8]>;

/// What stands before the parentheses.
enum Target<'a> {
    Type(Ty<'a>),
    Function(Ident, Overloads<'a>),
    /// A child, and its `eval`.
    Child(Node<'a>, Ident),
    /// The `length` of this.
    Length(Node<'a>),
    /// A function of another dialect that reads a texture or a child.
    Foreign(Ident),
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn convert_call(
        &mut self,
        callee: &ast::Expr,
        written: &[&ast::Expr],
        span: Span,
    ) -> Checked<Node<'a>> {
        let (mut target, mut arguments) = (self.convert_target(callee, written.len()), Arguments::new());
        let constructed = if let Ok(Target::Type(ty)) = target { Some(ty) } else { None };
        for argument in written {
            match self.convert_like(argument, constructed) {
                Ok(argument) => arguments.push(argument),
                Err(reported) => target = Err(reported),
            }
        }
        let (name, resolved) = match target? {
            Target::Type(ty) => return self.convert_constructor(ty, &mut arguments, span),
            Target::Length(base) => return self.convert_length(base, span),
            Target::Foreign(name) => return Err(self.foreign_lookup(name, &arguments, span)),
            Target::Function(name, overloads) => {
                (name, self.resolve_named(name, overloads, &arguments, span)?)
            }
            Target::Child(child, name) => {
                arguments.push(child);
                let overloads = Overloads { intrinsic: Some(Intrinsic::Eval), ..Overloads::default() };
                (name, self.resolve("eval", overloads, &arguments, span)?)
            }
        };
        self.record(|index| index.call(name.span, resolved.to_overload()));
        match resolved {
            Callee::Function(function) => self.convert_function_call(function, &mut arguments, span),
            Callee::Intrinsic(intrinsic, instance) => {
                let pairs = arguments.iter().zip(&instance.parameters);
                for (target, &ty) in pairs.skip(arguments.len() - intrinsic.out_parameters()) {
                    self.check_out_argument(target, ty)?;
                }
                self.coerce_all(&mut arguments, instance.parameters.iter().copied())?;
                if self.allows(Feature::VulkanBuiltins) {
                    self.check_resource_call(intrinsic, &arguments)?;
                }
                if arguments
                    .first()
                    .and_then(|first| first.ty.shape())
                    .is_some_and(|it| it.scalar.is_unsigned())
                {
                    self.note_unsigned_call(intrinsic, span);
                }
                Ok(self.make_intrinsic(intrinsic, &arguments, instance.returns, span))
            }
        }
    }

    fn convert_target(&mut self, callee: &ast::Expr, count: usize) -> Checked<Target<'a>> {
        let value = match callee.kind {
            Syntax::Name(name) => match self.named_target(self.name_at(name, callee.span))? {
                Some(target) => return Ok(target),
                None => self.convert_expr(callee)?,
            },
            Syntax::Index(element, None)
                if !self.allows(Feature::GlslArrays)
                    && self.as_type(element, None).transpose()?.is_some() =>
            {
                return Err(self.unsized_constructor(callee.span, count));
            }
            Syntax::Index(..) => match self.as_type(callee, Some(count)) {
                Some(ty) => return Ok(Target::Type(ty?)),
                None => self.convert_expr(callee)?,
            },
            Syntax::Member(base, member) if self.text(member) == "eval" => {
                let base = self.convert_expr(base)?;
                if base.ty.is_child() {
                    return Ok(Target::Child(base, member));
                }
                self.select_member(base, member, callee.span)?
            }
            Syntax::Member(base, member)
                if count == 0 && self.text(member) == "length" && self.allows(Feature::GlslArrays) =>
            {
                let base = self.convert_expr(base)?;
                if base.ty.indexed().is_some() {
                    self.record(|index| index.builtin(member.span, Builtin::Method));
                    return Ok(Target::Length(base));
                }
                self.select_member(base, member, callee.span)?
            }
            _ => self.convert_expr(callee)?,
        };
        let mut error = Diagnostic::error(Code::NotCallable, format!("{:#} cannot be called", value.ty))
            .primary(callee.span, "not a function or a type")
            .help(match value.ty.as_opaque() {
                Some(child) if child.is_child() => "call its method: `.eval(...)`",
                _ => "to multiply, write `*`; if a variable hides a function, rename the variable",
            });
        if let ExprKind::Variable(variable) = value.kind
            && !matches!(variable.storage, crate::Storage::Builtin(_))
        {
            error = error.secondary(variable.span, format!("`{}` is this variable", variable.name));
        }
        Err(self.report(error))
    }

    /// What `name` calls, unless it is a value.
    fn named_target(&mut self, name: Ident) -> Checked<Option<Target<'a>>> {
        let symbol = match self.lookup(name.name) {
            hiding @ Some(Symbol::Variable(_) | Symbol::BlockField(..) | Symbol::Poison(_)) => {
                self.hidden_builtin(name.name).or(hiding)
            }
            symbol => symbol,
        };
        Ok(Some(match symbol {
            Some(Symbol::Function(overloads)) => Target::Function(name, overloads),
            Some(Symbol::Type(ty)) if ty.shape().is_none() && self.text(name) == "texture2D" => {
                Target::Foreign(name)
            }
            Some(Symbol::Type(ty) | Symbol::Alias(ty)) => Target::Type(self.used_type(ty, name)?),
            None if is_foreign_lookup(self.text(name)) => Target::Foreign(name),
            None => return Err(self.unknown_name(name, Role::Callee)),
            Some(_) => return Ok(None),
        }))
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
        self.coerce_all(arguments, function.parameter_types())?;
        if self.allows(Feature::VulkanBuiltins) {
            self.check_resource_arguments(function, arguments)?;
        }
        if function.name == "main" {
            return Err(self.advise(
                Code::InvalidMain,
                "`main` cannot be called",
                span,
                "only the host calls it",
                "move its body into a function, and call that from both places",
            ));
        }
        if function.is_builtin && !library::is_callable(function.name, self.unit.profile) {
            return Err(self.not_in_this_kind(
                &format!("`{}`", function.name),
                span,
                "apply the transfer function yourself, with `pow`",
            ));
        }
        if function.is_builtin {
            self.note_builtin_call(function, arguments, span);
        }
        self.program.mentioned.push(function.id);
        self.unit.body.calls += u32::from(!function.is_builtin);
        let arguments = self.nodes.copy(arguments);
        let call = self.nodes.alloc((function, arguments));
        self.usable(self.node(ExprKind::Call(call), function.returns, span))
    }

    pub(super) fn check_out_argument(&mut self, argument: Node<'a>, ty: Ty<'a>) -> Checked<()> {
        self.check_assignable(argument, argument.span)?;
        if argument.ty == ty {
            return Ok(());
        }
        let message = format!("expected {ty:#} to write to, found `{}`", argument.ty);
        Err(self.advise(
            Code::TypeMismatch,
            message,
            argument.span,
            "an `out` argument must have exactly its parameter's type",
            format!("pass {ty:#} variable, and convert it afterwards"),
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
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[Node<'a>],
        ty: Ty<'a>,
        span: Span,
    ) -> Node<'a> {
        let shape = ty.shape().filter(|_| arguments.iter().all(|argument| argument.known().is_some()));
        match shape.and_then(|shape| fold::intrinsic(intrinsic, arguments, shape)) {
            Some(values) => self.constant(&values, ty, span),
            None => self.node(ExprKind::Intrinsic(intrinsic, self.nodes.copy(arguments)), ty, span),
        }
    }
}
