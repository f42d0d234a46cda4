//! Declares names and looks them up, built-ins included.
//!
//! Invariant: a built-in enters the symbol table when its name is first met, at global depth.

use sksl_syntax::ast::{Ident, Layout};
use sksl_syntax::{Code, Diagnostic, Flags, Name, Reported, Span};

use super::{IrGenerator, Unit};
use crate::builtins::{self, WORKGROUP_SIZE, catalogue, library};
use crate::overloads::Overloads;
use crate::symbols::{Binding, Symbol};
use crate::{
    BuiltinVariable, Checked, Feature, Field, Profile, Record, Scalar, Storage, Ty, Usage, Variable,
    VariableId,
};

impl<'a> IrGenerator<'a, '_> {
    /// What `name` means here, without lowering a built-in's body.
    #[inline]
    pub(super) fn binding(&mut self, name: Name) -> Binding<'a> {
        self.unit.symbols.get(name).unwrap_or_else(|| self.first_binding(name))
    }

    #[inline(never)]
    fn first_binding(&mut self, name: Name) -> Binding<'a> {
        let symbol = self.builtin(self.unit.names.text(name));
        self.unit.symbols.set_builtin(name, symbol)
    }

    /// What `name` means here, if anything.
    #[inline(always)]
    pub(super) fn lookup(&mut self, name: Name) -> Option<Symbol<'a>> {
        match self.binding(name).symbol {
            Some(Symbol::Library(text)) => {
                let overloads = self.lower_library(self.unit.names.text(name), text);
                self.unit.symbols.set_builtin(name, Some(Symbol::Function(overloads))).symbol
            }
            None => self.unit.names.poisoned_by(name).map(Symbol::Poison),
            symbol => symbol,
        }
    }

    pub(super) fn builtin(&mut self, name: &'a str) -> Option<Symbol<'a>> {
        let profile = self.unit.profile;
        if let Some(ty) = builtins::named_type(name, profile) {
            return Some(Symbol::Type(ty));
        }
        if let Some(intrinsic) = catalogue::intrinsic(name, profile) {
            return Some(Symbol::Function(Overloads { intrinsic: Some(intrinsic), ..Overloads::default() }));
        }
        if let Some(ty) = builtins::glsl_type(name) {
            return Some(if profile.allows(Feature::FreeGlslTypeNames) {
                Symbol::Alias(ty)
            } else {
                Symbol::Type(ty)
            });
        }
        if let Some(builtin) = BuiltinVariable::named(name).find(|builtin| builtin.is_visible(profile)) {
            return Some(Symbol::Variable(self.builtin_variable(builtin, None)));
        }
        match name {
            "sk_Caps" => Some(Symbol::Capabilities),
            WORKGROUP_SIZE if profile.allows(Feature::VulkanComputeBuiltins) => {
                Some(Symbol::Variable(self.workgroup_size()))
            }
            "IndirectDispatchArgs" if profile.allows(Feature::ComputeBuiltins) => {
                let field = |name| Field::implied(name, Ty::scalar(Scalar::Int));
                let fields = self.nodes.alloc(["x", "y", "z"].map(field));
                Some(Symbol::Type(self.types.record(Record { name, fields, is_block: false })))
            }
            _ => library::find(name, profile, self.unit.is_builtin).map(Symbol::Library),
        }
    }

    /// The variable of `builtin`. An array of distances has this `length`.
    pub(super) fn builtin_variable(
        &mut self,
        builtin: BuiltinVariable,
        length: Option<u32>,
    ) -> &'a Variable<'a> {
        let ty = builtin.distance_array().map_or(builtin.ty(), |_| self.types.array(builtin.ty(), length));
        let variable = self.new_variable(builtin.name(), Span::default(), ty, Storage::Builtin(builtin));
        variable.flags = builtin.direction();
        variable
    }

    /// Lowers the overloads of a built-in that has a body, out of reach of the user's names.
    #[cold]
    fn lower_library(&mut self, name: &'a str, text: &'a str) -> Overloads<'a> {
        if let Some(&overloads) = self.library.get(name) {
            return overloads;
        }
        // The user's errors must not make the parser give up.
        let ast = sksl_syntax::parse(text, &self.arenas.nodes, &mut self.diagnostics.fresh());
        let own_name = ast.names.find(name).expect("a section defines its name");
        let unit = Unit::new(ast, true, Profile::widest(self.kind()));
        let outer = std::mem::replace(&mut self.unit, unit);
        self.unit.symbols.set_builtin(own_name, None);
        self.convert_items();
        let Some(Symbol::Function(overloads)) = self.lookup(own_name) else {
            unreachable!("a section holds functions")
        };
        self.unit = outer;
        self.library.insert(name, overloads);
        overloads
    }

    /// A variable without modifiers, to be completed by the caller.
    pub(super) fn new_variable(
        &mut self,
        name: &'a str,
        span: Span,
        ty: Ty<'a>,
        storage: Storage,
    ) -> &'a mut Variable<'a> {
        let id = VariableId(self.program.usage.len() as u32);
        self.program.usage.push(Usage::default());
        let (flags, layout) = (Flags::empty(), Layout::default());
        self.arenas.variables.alloc(Variable { id, name, span, ty, flags, layout, storage, known: None })
    }

    /// Refuses the name of a built-in type, which nothing may take. The declaration takes effect anyway.
    pub(super) fn check_not_builtin_type(&mut self, ident: Ident) {
        let symbol = match self.binding(ident.name) {
            Binding { symbol, declared: None, .. } => symbol,
            _ => self.hidden_builtin(ident.name),
        };
        if let Some(Symbol::Type(_)) = symbol {
            let name = self.text(ident);
            let mut error =
                Diagnostic::error(Code::Redeclared, format!("`{name}` is the name of a built-in type"))
                    .primary(ident.span, "cannot be declared");
            error.depends_on_kind = builtins::glsl_type(name).is_some();
            self.refuse_taken_name(ident, error);
        }
    }

    /// Binds a name in the current scope. If the program has taken it there, it keeps its first meaning.
    pub(super) fn declare(&mut self, ident: Ident, symbol: Symbol<'a>) {
        self.check_not_builtin_type(ident);
        let old = self.binding(ident.name);
        let is_free = matches!(old.symbol, None | Some(Symbol::Alias(_) | Symbol::Poison(_)));
        if !is_free && self.unit.symbols.is_in_current_scope(old) && self.redeclared(ident, old).is_err() {
            return;
        }
        self.unit.symbols.bind(ident.name, symbol, Some(ident.span));
        self.record(|index| index.bind(ident.span, symbol));
    }

    /// Binds the name of a declaration that could not be read, unless it is a type or already taken here.
    pub(super) fn declare_poison(&mut self, ident: Ident, reported: Reported) {
        let old = self.binding(ident.name);
        let is_taken = old.symbol.is_some() && self.unit.symbols.is_in_current_scope(old);
        if !is_taken && !matches!(old.symbol, Some(Symbol::Type(_))) {
            self.unit.symbols.bind(ident.name, Symbol::Poison(reported), Some(ident.span));
            self.record(|index| index.bind(ident.span, Symbol::Poison(reported)));
        }
    }

    /// Reports a name that is taken. One that only a built-in had can still be declared, which is `Ok`.
    #[cold]
    pub(super) fn redeclared(&mut self, ident: Ident, old: Binding) -> Checked<()> {
        let name = self.text(ident);
        let Some(first) = old.declared else {
            let error = Diagnostic::error(Code::Redeclared, format!("`{name}` is the name of a built-in"));
            self.refuse_taken_name(ident, error.primary(ident.span, "a global cannot take it"));
            return Ok(());
        };
        let error = Diagnostic::error(Code::Redeclared, format!("`{name}` is declared twice in one scope"))
            .primary(ident.span, "declared again here")
            .secondary(first, "first declared here");
        Err(self.report(error.help("give one of them another name, or assign to the first")))
    }
}

#[cfg(test)]
mod tests {
    use sksl_syntax::Diagnostics;

    use super::*;
    use crate::{Arenas, Kind};

    #[test]
    fn every_library_function_is_found_and_lowers_without_a_diagnostic() {
        for name in library::names().filter(|name| !name.starts_with('$')) {
            let kind = if name.ends_with("Srgb") { Kind::Shader } else { Kind::Fragment };
            let (source, arenas) = (format!("void {name}();"), Arenas::default());
            let mut diagnostics = Diagnostics::default();
            let ast = sksl_syntax::parse(&source, &arenas.nodes, &mut diagnostics);
            let program = IrGenerator::run(ast, kind, &arenas, &mut diagnostics);
            sksl_syntax::parse(
                library::find(name, program.profile, false).unwrap(),
                &arenas.nodes,
                &mut diagnostics,
            );
            assert!(diagnostics.is_empty(), "{name}: {diagnostics:?}");
            assert!(
                program.bodies.iter().flatten().any(|body| body.decl.name == name && body.decl.is_builtin),
                "{name}"
            );
        }
    }
}
