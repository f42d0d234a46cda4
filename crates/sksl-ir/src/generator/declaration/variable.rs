//! Global and local variables.

use sksl_syntax::ast::{self, Declarator, Modifiers};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Span};

use super::declared::Declared;
use super::modifiers::GLOBAL;
use crate::generator::{IrGenerator, Node};
use crate::symbols::Symbol;
use crate::{Checked, Feature, Global, Opaque, Scalar, StmtKind, Storage, Traits, Ty, Variable};

impl<'a> IrGenerator<'a, '_> {
    pub(in crate::generator) fn convert_variables(&mut self, syntax: &ast::Variables, storage: Storage) {
        let mut modifiers = self.kept(syntax.modifiers);
        let old_form = (storage == Storage::Global).then(|| self.refuse_old_global(syntax)).flatten();
        let ty =
            syntax.broken.or(old_form).map_or_else(|| self.convert_type(&syntax.ty, &mut modifiers), Err);
        match ty {
            // It may be no declaration at all: `retrun x;`
            Err(reported)
                if syntax.broken.is_some()
                    || matches!(self.lookup(syntax.ty.name.name), Some(Symbol::Poison(_))) =>
            {
                if storage == Storage::Local {
                    self.push_poison(reported, syntax.ty.name.span);
                }
                for declarator in syntax.declarators {
                    let _ = declarator
                        .value
                        .filter(|_| syntax.broken.is_none())
                        .map(|value| self.convert_expr(value));
                    self.declare_poison(declarator.name, reported);
                }
            }
            _ => self.convert_declarators(syntax.declarators, ty, modifiers, storage),
        }
    }

    pub(super) fn convert_declarators(
        &mut self,
        all: &[Declarator],
        base: Checked<Ty<'a>>,
        modifiers: Modifiers<'a>,
        storage: Storage,
    ) {
        for declarator in all {
            let ty = base.and_then(|base| self.with_dimensions(base, declarator.dimensions));
            if let (Storage::Global, Ok(ty)) = (storage, ty)
                && let Some(builtin) = self.redeclarable(declarator)
            {
                self.redeclare(builtin, declarator, ty, modifiers);
                continue;
            }
            let (ty, converted) = match (ty, declarator.value) {
                (Ok(ty), Some(value)) if ty.is_array() && ty.has(Traits::UNSIZED) => {
                    let value = self.convert_expr(value);
                    (value.and_then(|value| self.with_inferred_size(ty, declarator, value)), Some(value))
                }
                _ => (ty, None),
            };
            let (name, span) = (self.text(declarator.name), declarator.name.span);
            let declared =
                ty.and_then(|ty| self.check_variable(Declared { name, span, ty, modifiers, storage }));
            let value = converted.or_else(|| declarator.value.map(|value| self.convert_expr(value)));
            let value = declared.and_then(|declared| self.check_initializer(declared, value.transpose()?));
            // A constant without a value would fail wherever a known value is needed.
            let is_const = declared.is_ok_and(|declared| declared.modifiers.flags.contains(Flags::CONST));
            let declared = if is_const { value.and(declared) } else { declared };
            match declared {
                Ok(declared) => {
                    let value = value.transpose().map(|value| self.or_poison(value, span));
                    let variable = self.add_variable(declared, value);
                    self.declare(declarator.name, Symbol::Variable(variable));
                }
                Err(reported) => {
                    self.unit.body.damaged = Some(reported);
                    self.declare(declarator.name, Symbol::Poison(reported));
                }
            }
        }
    }

    /// The unsized `ty` with the length of `value`. Only GLSL infers that.
    #[cold]
    fn with_inferred_size(
        &mut self,
        ty: Ty<'a>,
        declarator: &Declarator,
        value: Node<'a>,
    ) -> Checked<Ty<'a>> {
        let length = value.ty.fixed_length().filter(|_| value.ty.is_array());
        if length.is_some() && self.allows(Feature::GlslArrays) {
            return Ok(self.types.array(ty.part(0), length));
        }
        let error = Diagnostic::error(Code::InvalidArray, "this array needs a size")
            .primary(declarator.name.span, "sizes are never inferred");
        let before = self.unit.source[..declarator.name.span.start as usize].trim_end();
        let end = declarator
            .dimensions
            .first()
            .map(|dimension| dimension.span.end)
            .or(before.ends_with(']').then_some(before.len() as u32));
        Err(self.report(match length.zip(end) {
            Some((length, end)) => {
                error.safe_fix(format!("write `[{length}]`"), [(Span::at(end - 1), length.to_string())])
            }
            None => error.help("write the number of elements between the brackets"),
        }))
    }

    /// Makes the variable, and adds it to the globals or to the current body.
    pub(super) fn add_variable(
        &mut self,
        declared: Declared<'a>,
        value: Option<Node<'a>>,
    ) -> &'a Variable<'a> {
        let variable = self.new_variable(declared.name, declared.span, declared.ty, declared.storage);
        (variable.flags, variable.layout) = (declared.modifiers.flags, declared.modifiers.layout);
        let constant = value.filter(|_| variable.flags.contains(Flags::CONST));
        variable.known =
            constant.and_then(|value| value.known()).filter(|_| !variable.layout.has(Qualifier::ConstantId));
        let variable = &*variable;
        if let Some(value) =
            constant.filter(|_| variable.known.is_none() && self.allows(Feature::Specialization))
        {
            self.note_constant(variable, value);
        }
        match declared.storage {
            Storage::Global => self.program.globals.push(Global { variable, value }),
            Storage::Local | Storage::Parameter | Storage::Builtin(_) => {
                self.push(StmtKind::Declare(variable, value), declared.span)
            }
        }
        variable
    }

    /// Checks a variable's type and modifiers. It fails only if the variable is of no further use.
    pub(super) fn check_variable(&mut self, mut declared: Declared<'a>) -> Checked<Declared<'a>> {
        let (ty, span) = (declared.ty, declared.span);
        if ty.without_array() == Ty::unavailable() {
            return Err(self.not_in_this_kind(
                "a variable of a texture, sampler or atomic type",
                span,
                "read images through a child: `uniform shader name;`",
            ));
        }
        let may_say_uniform = |opaque: Opaque| {
            opaque.is_combined_sampler() || self.allows(Feature::VulkanDeclarations) && !opaque.is_child()
        };
        if declared.storage == Storage::Global && ty.as_handle().is_some_and(may_say_uniform) {
            declared.modifiers.flags -= Flags::UNIFORM;
        }
        if ty.has(Traits::LARGE) && !ty.is_block() {
            return Err(self.too_large(span));
        }
        if ty.has(Traits::UNSIZED) && !ty.is_block() {
            let label = "only parameters and the last field of a buffer can be unsized";
            return Err(self.advise(
                Code::InvalidArray,
                "this array needs a size",
                span,
                label,
                "write the number of elements between the brackets",
            ));
        }
        if declared.modifiers.flags.contains(Flags::UNIFORM)
            && ty.without_array().shape().is_some()
            && ty.has(Traits::BOOL)
            && !self.allows(Feature::BoolsInBlocks)
        {
            let (name, message) = (declared.name, format!("{ty:#} cannot be a uniform"));
            let (int, element) = (
                ty.to_string().replace("bool", "int"),
                if ty.is_array() {
                    "[i]"
                } else if ty.slots > 1 {
                    ".x"
                } else {
                    ""
                },
            );
            let advice = format!(
                "declare `uniform {int} {name};`, set it \
                 to 0 or 1, and test `{name}{element} != 0`"
            );
            return Err(self.advise(
                Code::InvalidType,
                message,
                span,
                "a `bool` has no layout that an app could fill",
                advice,
            ));
        }
        if let Some((message, label)) = self.type_problem(declared) {
            return Err(self.error(Code::InvalidType, message, span, label));
        }
        if ty.is_child() && !self.allows(Feature::Children) {
            return Err(self.not_in_this_kind(
                &format!("a child `{ty}`"),
                span,
                "only effects have children; a GPU program reads images through a `sampler2D`",
            ));
        }
        if declared.modifiers.span.start < declared.modifiers.span.end
            || ty.without_array().as_opaque().is_some()
        {
            declared.modifiers.flags = self.check_variable_flags(declared);
            self.check_variable_layout(declared);
        }
        if declared.storage == Storage::Global {
            self.check_rt_adjust(declared.name, ty, span);
        }
        Ok(declared)
    }

    pub(super) fn check_rt_adjust(&mut self, name: &str, ty: Ty<'a>, span: Span) {
        if name == "sk_RTAdjust" && ty != Ty::vector(Scalar::Float, 4) {
            self.error(
                Code::InvalidType,
                "`sk_RTAdjust` must be a `float4`",
                span,
                format!("declared as {ty:#}"),
            );
        }
    }

    /// Why a variable cannot have its type: a message and a label.
    fn type_problem(
        &self,
        Declared { ty, modifiers, storage, .. }: Declared<'a>,
    ) -> Option<(String, &'static str)> {
        let (flags, opaque) = (modifiers.flags, ty.as_handle());
        let is_uniform = flags.contains(Flags::UNIFORM);
        let is_writable_buffer = ty.is_block() && flags & (Flags::BUFFER | Flags::READONLY) == Flags::BUFFER;
        let uniform_problem = |label| Some((format!("{ty:#} cannot be a uniform"), label));
        match opaque {
            _ if ty.is_void() => {
                Some(("a variable cannot be `void`".to_owned(), "give it a type that has values"))
            }

            Some(_) if storage != Storage::Global => {
                Some((format!("{ty:#} must be a global"), "declare it outside any function"))
            }
            Some(child) if child.is_child() => {
                (!is_uniform).then(|| (format!("{ty:#} must be a uniform"), "declare it `uniform`"))
            }
            Some(_) if is_uniform => uniform_problem("remove `uniform`"),
            _ if ty.has(Traits::ATOMIC) && !flags.contains(Flags::WORKGROUP) && !is_writable_buffer => {
                Some((
                    "an atomic must be `workgroup` or lie in a writable `buffer`".to_owned(),
                    "this is or holds an atomic",
                ))
            }
            _ if !is_uniform => None,
            _ if !self.allows(Feature::AllUniformTypes) && !is_effect_uniform(ty) => uniform_problem(
                "an effect takes `int`, `float` and `half` scalars and \
                 vectors, square matrices, and arrays of those",
            ),
            _ if ty.has(Traits::ATOMIC) || ty.has(Traits::BOOL) && !self.allows(Feature::BoolsInBlocks) => {
                uniform_problem("use an `int` or a `half` for a `bool`")
            }
            _ => None,
        }
    }

    fn check_variable_flags(&mut self, Declared { ty, modifiers, storage, span, .. }: Declared<'a>) -> Flags {
        if storage != Storage::Global {
            return self.permit_flags(&modifiers, Flags::CONST, "a local variable");
        }
        let opaque = ty.as_handle().or(ty.as_opaque());
        let is_graphics = self.allows(Feature::StageVariables);
        let mut permitted = Flags::CONST | Flags::UNIFORM;
        permitted.set(Flags::IN | Flags::OUT, is_graphics && opaque.is_none());
        permitted.set(Flags::FLAT | Flags::NOPERSPECTIVE, is_graphics);
        permitted.set(Flags::BUFFER, ty.is_block());
        permitted.set(
            Flags::SMOOTH | Flags::SAMPLING | Flags::INVARIANT,
            is_graphics && modifiers.flags.intersects(Flags::IN | Flags::OUT),
        );
        permitted.set(
            Flags::MEMORY,
            ty.is_block() && modifiers.flags.contains(Flags::BUFFER)
                || opaque.is_some_and(Opaque::is_storage_texture),
        );
        permitted.set(
            Flags::WORKGROUP,
            self.allows(Feature::Workgroups) && opaque.is_none_or(|opaque| opaque == Opaque::Atomic),
        );
        permitted.set(
            Flags::PIXEL_LOCAL,
            self.allows(Feature::PixelLocal) && ty.as_record().is_some_and(|record| !record.is_block),
        );
        let flags = self.permit_flags(&modifiers, permitted, GLOBAL);

        if self.check_conflicts(flags, modifiers.span).is_ok()
            && flags.contains(Flags::IN)
            && !self.allows(Feature::MatrixInputs)
            && ty.without_array().shape().is_some_and(|shape| shape.is_matrix())
        {
            self.error(
                Code::InvalidType,
                "an `in` variable cannot be a matrix",
                span,
                "pass each column as a vector",
            );
        }
        flags
    }

    pub(super) fn check_initializer(
        &mut self,
        declared: Declared<'a>,
        value: Option<Node<'a>>,
    ) -> Checked<Option<Node<'a>>> {
        let Declared { name, span, ty, modifiers: Modifiers { flags, .. }, storage } = declared;
        let Some(value) = value else {
            if !flags.contains(Flags::CONST) {
                return Ok(None);
            }
            return Err(self.advise(
                Code::InvalidInitializer,
                format!("the constant `{name}` needs a value"),
                span,
                "no initializer",
                "add `= VALUE`, or remove `const`",
            ));
        };
        if flags.intersects(Flags::IN | Flags::UNIFORM) || ty.as_handle().is_some() || ty.has(Traits::ATOMIC)
        {
            let label = "inputs, uniforms, resources and atomics get no value from the shader";
            return Err(self.advise(
                Code::InvalidInitializer,
                format!("`{name}` cannot have an initializer"),
                value.span,
                label,
                "remove the value and let the app set it, or declare a `const`",
            ));
        }
        if ty.has(Traits::ARRAY) {
            self.require(
                Feature::ArrayValues,
                "initializing an array, or a struct with one,",
                value.span,
                "declare it, then assign each element",
            )?;
        }
        let value = self.coerce_for(value, ty, span, "the variable")?;
        let is_constant = flags.contains(Flags::CONST) && !self.allows(Feature::RunTimeConstants);
        if (is_constant || storage == Storage::Global) && !value.is_constant_expression() {
            let (what, advice) = match storage {
                Storage::Global if flags.contains(Flags::CONST) => {
                    ("constant", "declare it without `const` and without a value, and assign it in `main`")
                }
                Storage::Global => ("global", "declare it without a value, and assign it in `main`"),
                _ => ("constant", "remove `const`"),
            };
            let error = Diagnostic::error(
                Code::NotConstant,
                format!("the initializer of the {what} `{name}` must be constant"),
            )
            .primary(value.span, "not a constant expression")
            .help(advice);
            return Err(self.report(error));
        }
        Ok(Some(value))
    }
}

fn is_effect_uniform(ty: Ty) -> bool {
    ty.without_array().shape().is_some_and(|shape| {
        matches!(shape.scalar, Scalar::Int | Scalar::Float | Scalar::Half)
            && (!shape.is_matrix() || shape.columns == shape.rows)
    })
}
