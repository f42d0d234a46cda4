//! Prototypes and definitions.
//!
//! Invariant: all declarations with one name and one list of parameter types are one `FunctionDecl`.
//! Calls point at it from the first, and the definition fills `bodies` whenever it arrives.

use sksl_syntax::ast::{self, Ident};
use sksl_syntax::{Code, Diagnostic, Flags, Lint, Qualifier, Reported, Span};
use smallvec::SmallVec;

use super::declared::Header;
use crate::generator::{Body, IrGenerator};
use crate::overloads::{MAX_SIMILAR, Overloads};
use crate::symbols::Symbol;
use crate::{
    Checked, Feature, Function, FunctionDecl, FunctionId, Opaque, Parameter, Storage, Traits, Ty, analysis,
};

impl<'a> IrGenerator<'a, '_> {
    pub(in crate::generator) fn convert_function(&mut self, syntax: &ast::Function) {
        if let Some(reported) = syntax.broken {
            return self.poison_function(syntax.name, reported);
        }
        let header = self.convert_header(syntax);
        let decl = self.declare_function(&header, syntax.body.is_some());
        self.record(|index| index.function(syntax.name.span, decl.ok()));
        if let Err(reported) = decl {
            self.poison_function(syntax.name, reported);
        }
        if let Some(body) = syntax.body {
            self.convert_definition(&header, decl, body);
        } else if decl.is_ok_and(|decl| self.program.bodies[decl.id.index()].is_some()) {
            self.note_late_prototype(syntax);
        }
    }

    fn convert_header(&mut self, syntax: &ast::Function) -> Header<'a> {
        let mut modifiers = self.kept(syntax.modifiers);
        let returns = self.convert_type(&syntax.returns, &mut modifiers);
        let returns = returns.and_then(|ty| self.check_return_type(ty, syntax.returns.name.span));
        let flags = self.permit_flags(&modifiers, Flags::INLINE | Flags::NOINLINE, "a function");
        if flags == Flags::INLINE | Flags::NOINLINE {
            self.advise(
                Code::InvalidModifier,
                "a function cannot be `inline noinline`",
                modifiers.span,
                "these exclude each other",
                "remove one",
            );
        }
        self.refuse_qualifiers(&modifiers, |_| Some("a function takes no layout"));
        let parameters =
            syntax.parameters.iter().map(|parameter| self.convert_parameter(parameter)).collect();
        let returns = returns.unwrap_or_else(|reported| self.types.poison(reported));
        Header { name: syntax.name, span: syntax.header, returns, parameters, flags }
    }

    fn check_return_type(&mut self, ty: Ty<'a>, span: Span) -> Checked<Ty<'a>> {
        let may_be_array = self.allows(Feature::GlslArrays) && ty.is_copyable();
        if ty.is_array() && !may_be_array || ty.as_opaque().is_some() {
            return Err(self.advise(
                Code::InvalidType,
                format!("a function cannot return {ty:#}"),
                span,
                "an array or an opaque type",
                if ty.is_array() {
                    "fill an `out` parameter instead"
                } else {
                    "use the global where it is needed"
                },
            ));
        }
        if ty.has(Traits::ARRAY) {
            self.require(
                Feature::ArrayValues,
                "returning a struct with an array",
                span,
                "use an `out` parameter",
            )?;
        }
        Ok(ty)
    }

    fn convert_parameter(&mut self, syntax: &ast::Parameter) -> Parameter<'a> {
        let (mut modifiers, span) = (self.kept(syntax.modifiers), syntax.span);
        let ty = self
            .convert_type(&syntax.ty, &mut modifiers)
            .and_then(|ty| self.with_dimensions(ty, syntax.dimensions));
        let ty = ty.and_then(|ty| match ty.as_opaque() {
            Some(child) if child.is_child() && !self.allows(Feature::ChildParameters) => Err(self
                .not_in_this_kind(
                    &format!("{ty:#} parameter"),
                    span,
                    "name the child itself in the function; every function can see it",
                )),
            _ if ty.has(Traits::UNSIZED) && !self.allows(Feature::UnsizedArrays) => {
                Err(self.not_in_this_kind("an unsized array", span, "give the array a size"))
            }
            _ => Ok(ty),
        });
        let is_texture = ty.map_or(true, |ty| ty.as_handle().is_some_and(Opaque::is_storage_texture));
        let ty = ty.unwrap_or_else(|reported| self.types.poison(reported));
        let mut flags = match ty.as_handle().or(ty.as_opaque()) {
            Some(_) if is_texture => {
                self.permit_flags(&modifiers, Flags::CONST | Flags::IN | Flags::MEMORY, "an opaque parameter")
            }
            Some(_) => self.permit_flags(&modifiers, Flags::CONST | Flags::IN, "an opaque parameter"),
            None => self.permit_flags(&modifiers, Flags::CONST | Flags::IN | Flags::OUT, "a parameter"),
        };
        if !flags.contains(Flags::OUT) {
            flags -= Flags::IN;
        }
        self.check_pixel_format(ty, modifiers.layout, true, span);
        let is_format = |qualifier: Qualifier| is_texture && qualifier.as_format().is_some();
        self.refuse_qualifiers(&modifiers, |qualifier| {
            (!is_format(qualifier)).then_some("a parameter takes only a texture's pixel format")
        });
        if let Some(name) = syntax.name {
            self.check_not_builtin_type(name);
        }
        Parameter { name: syntax.name, ty, flags, layout: modifiers.layout, span }
    }

    /// Notes that a function of this name could not be declared, so that calls of it stay silent.
    fn poison_function(&mut self, name: Ident, reported: Reported) {
        match self.lookup(name.name) {
            Some(Symbol::Function(overloads)) => {
                let declared = self.binding(name.name).declared;
                self.unit.symbols.bind(
                    name.name,
                    Symbol::Function(Overloads { incomplete: Some(reported), ..overloads }),
                    declared,
                );
            }
            _ => self.declare_poison(name, reported),
        }
    }

    /// The function that `header` declares: an earlier one, or a new one.
    fn declare_function(
        &mut self,
        header: &Header<'a>,
        is_definition: bool,
    ) -> Checked<&'a FunctionDecl<'a>> {
        self.check_not_builtin_type(header.name);
        header.types().chain([header.returns]).try_for_each(|ty| ty.checked().map(drop))?;
        let name = self.text(header.name);
        if name == "main" {
            self.check_main(header)?;
        }
        let overloads = match self.lookup(header.name.name) {
            Some(Symbol::Function(overloads)) => overloads,
            Some(Symbol::Poison(reported)) => {
                Overloads { incomplete: Some(reported), ..Overloads::default() }
            }
            None | Some(Symbol::Alias(_)) => Overloads::default(),
            Some(_) => {
                let old = self.binding(header.name.name);
                self.redeclared(header.name, old)?;
                Overloads::default()
            }
        };
        let similar = self.overloads.candidates(&overloads, header.types());
        let earlier = similar.iter().copied().find(|other| other.parameter_types().eq(header.types()));
        if earlier.is_none() && similar.len() >= MAX_SIMILAR {
            let label = format!("more than {MAX_SIMILAR} differ only in their component types");
            return Err(self.advise(
                Code::Limit,
                format!("`{name}` has too many overloads"),
                header.span,
                label,
                "give some of them another name",
            ));
        }
        if earlier.is_some_and(|earlier| earlier.is_builtin) || self.repeats_intrinsic(overloads, header) {
            let message = format!("`{name}` is already a built-in function with these parameters");
            let error = Diagnostic::error(Code::ConflictingFunction, message)
                .primary(header.span, "declared again here");
            self.refuse_taken_name(header.name, error);
            return Ok(self.new_function(header, Overloads::default()));
        }
        match earlier.or(overloads.latest.filter(|_| name == "main")) {
            Some(earlier) => self.check_redeclaration(earlier, header, is_definition).map(|()| earlier),
            None => Ok(self.new_function(header, overloads)),
        }
    }

    fn repeats_intrinsic(&self, overloads: Overloads<'a>, header: &Header<'a>) -> bool {
        overloads.intrinsic.is_some_and(|intrinsic| {
            let types: Vec<_> = header.types().collect();
            intrinsic
                .signatures(self.unit.profile)
                .flat_map(|signature| signature.instances(&types))
                .any(|instance| *instance.parameters == *types)
        })
    }

    fn new_function(&mut self, header: &Header<'a>, overloads: Overloads<'a>) -> &'a FunctionDecl<'a> {
        let id = FunctionId(self.program.bodies.len() as u32);
        let decl = &*self.arenas.functions.alloc(FunctionDecl {
            id,
            name: self.unit.names.text(header.name.name),
            span: header.span,
            returns: header.returns,
            parameters: header.parameters.clone(),
            flags: header.flags,
            is_builtin: self.unit.is_builtin,
            previous: overloads.latest,
            family: overloads.latest.map_or(id, |latest| latest.family),
        });
        self.program.bodies.push(None);
        self.overloads.add(decl);
        let declared = self.binding(header.name.name).declared.or(Some(header.name.span));
        self.unit.symbols.bind(
            header.name.name,
            Symbol::Function(Overloads { latest: Some(decl), ..overloads }),
            declared,
        );
        decl
    }

    fn check_redeclaration(
        &mut self,
        earlier: &FunctionDecl<'a>,
        header: &Header<'a>,
        is_definition: bool,
    ) -> Checked<()> {
        let defined = self.program.bodies[earlier.id.index()]
            .as_ref()
            .filter(|_| is_definition)
            .map(|definition| definition.span);
        let differs =
            |(a, b): (&Parameter, &Parameter)| a.flags != b.flags || a.layout.format() != b.layout.format();
        let (problem, other, advice) = match defined {
            _ if !earlier.parameter_types().eq(header.types()) => {
                ("cannot be overloaded", earlier.span, "give this one another name")
            }
            _ if earlier.returns != header.returns => (
                "is declared again with another return type",
                earlier.span,
                "make the return types agree; overloads must differ in their parameters' types",
            ),
            _ if earlier.flags != header.flags
                || earlier.parameters.iter().zip(&header.parameters).any(differs) =>
            {
                (
                    "is declared again with other modifiers",
                    earlier.span,
                    "write the same modifiers in both places",
                )
            }
            Some(first) => ("is defined twice", first, "remove one definition, or give it another name"),
            None => return Ok(()),
        };
        // Calls of the earlier declaration may now find no body, which is no error of their own.
        let error = Diagnostic::error(Code::ConflictingFunction, format!("`{}` {problem}", earlier.name));
        let reported = self.report(
            error
                .primary(header.span, "declared again here")
                .secondary(other, "first declared here")
                .help(advice),
        );
        self.unit.incomplete = Some(reported);
        Err(reported)
    }

    fn convert_definition(
        &mut self,
        header: &Header<'a>,
        decl: Checked<&'a FunctionDecl<'a>>,
        body: (&[ast::Stmt], Span),
    ) {
        self.unit.body =
            Body { returns: Some((header.returns, header.span)), damaged: decl.err(), ..Body::default() };
        let first = decl.map_or(&header.parameters, |decl| &decl.parameters);
        let (parameters, statements) = self.in_scope(header.span.after().to(body.1), |this| {
            let pairs = first.iter().zip(&header.parameters);
            let parameters: SmallVec<[_; 8]> =
                pairs.map(|(first, own)| this.declare_parameter(first, own)).collect();
            let parameters = this.nodes.copy(&parameters);
            (parameters, this.in_body(body.1, |this| this.collect(|this| this.convert_all(body.0))))
        });
        let Ok(decl) = decl else { return };
        let mut function =
            Function { decl, span: header.span, parameters, body: statements, facts: Default::default() };
        let Body { deferred, damaged, .. } = std::mem::take(&mut self.unit.body);
        let rules = analysis::BodyRules { profile: self.unit.profile, deferred, damaged, end: body.1 };
        analysis::check_function(&mut function, rules, &mut self.program, self.diagnostics);
        self.program.bodies[decl.id.index()] = Some(function);
        if decl.name == "main" {
            self.program.main = Some(decl.id);
        }
    }

    /// Declares a parameter under the name that the function's first declaration gave it, as Skia does.
    fn declare_parameter(&mut self, first: &Parameter<'a>, own: &Parameter<'a>) -> &'a crate::Variable<'a> {
        let name = first.name.map_or("", |name| self.text(name));
        if let Some(own_name) = own.name.filter(|own| first.name.is_none_or(|first| first.name != own.name)) {
            let text = self.text(own_name);
            let edit = first
                .name
                .map_or((first.span.after(), format!(" {text}")), |ident| (ident.span, text.to_owned()));
            self.diagnostics.lint(Lint::RenamedParameter, |lint| {
                lint.message(format!("the body cannot use this parameter as `{text}`"))
                    .primary(own_name.span, "this name is ignored")
                    .secondary(first.span, "Skia takes the names from the first declaration")
                    .safe_fix(format!("call it `{text}` there too"), [edit])
            });
        }
        let span = own.name.map_or(own.span, |name| name.span);
        let variable = self.new_variable(name, span, own.ty, Storage::Parameter);
        (variable.flags, variable.layout) = (own.flags, own.layout);
        if let Some(name) = first.name {
            self.declare(Ident { span, ..name }, Symbol::Variable(variable));
        }
        variable
    }
}
