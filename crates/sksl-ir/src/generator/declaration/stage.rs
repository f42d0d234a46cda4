//! Declarations that are about the stage as a whole: `layout(...) in;`, and built-in variables that are declared again.

use sksl_syntax::ast::{Declarator, Modifiers};
use sksl_syntax::{Code, Flags, Qualifier};

use crate::builtins::WORKGROUP_SIZE;
use crate::generator::IrGenerator;
use crate::generator::expression::MAX_DISTANCES;
use crate::symbols::Symbol;
use crate::{BuiltinVariable, Feature, Kind, Ty};

impl<'a> IrGenerator<'a, '_> {
    /// Modifiers without a variable. In SkSL they mean something only with a workgroup size.
    pub(in crate::generator) fn convert_modifiers_only(&mut self, modifiers: Modifiers) {
        let modifiers = self.kept(modifiers);
        let mut sizes = Qualifier::LOCAL_SIZES.into_iter().chain(Qualifier::LOCAL_SIZE_IDS);
        let gives_size = sizes.any(|size| modifiers.layout.has(size));
        if !self.allows(Feature::LayoutQualifiers) {
            self.not_in_this_kind("a declaration of modifiers alone", modifiers.span, "remove it");
        } else if gives_size && !self.allows(Feature::Workgroups) {
            self.not_in_this_kind(
                "a workgroup size",
                modifiers.span,
                "remove it, or make this a compute program",
            );
        } else if gives_size && modifiers.flags != Flags::IN {
            let message = "a workgroup size is declared with `in` alone";
            self.error(Code::LocalSize, message, modifiers.span, "expected `layout(...) in;`");
        } else if gives_size && self.has_named_workgroup_size() {
            let message = format!("the workgroup size must be declared before `{WORKGROUP_SIZE}` is used");
            self.error(Code::LocalSize, message, modifiers.span, "move this up");
        }
        (0..3).for_each(|axis| self.declare_extent(&modifiers, axis));
        if self.allows(Feature::VulkanDeclarations) {
            self.declare_modes(&modifiers);
        }
    }

    fn has_named_workgroup_size(&self) -> bool {
        let binding = self.unit.names.find(WORKGROUP_SIZE).and_then(|name| self.unit.symbols.get(name));
        binding.is_some_and(|binding| binding.symbol.is_some() && binding.declared.is_none())
    }

    fn declare_extent(&mut self, modifiers: &Modifiers, axis: usize) {
        for (qualifier, is_id) in
            [(Qualifier::LOCAL_SIZES[axis], false), (Qualifier::LOCAL_SIZE_IDS[axis], true)]
        {
            let Some(entry) = modifiers.layout.entry(qualifier) else { continue };
            let given =
                if is_id { &mut self.program.stage.local_size_ids } else { &mut self.program.local_size };
            let name = qualifier.text();
            if given[axis].replace(entry.value).is_some() {
                self.error(
                    Code::LocalSize,
                    format!("`{name}` is given twice"),
                    entry.span,
                    "given again here; remove one",
                );
            } else if entry.value == 0 && !is_id {
                self.error(
                    Code::LocalSize,
                    format!("`{name}` cannot be 0"),
                    entry.span,
                    "must be at least 1",
                );
            }
        }
    }

    fn declare_modes(&mut self, modifiers: &Modifiers) {
        let (kind, flags) = (self.kind(), modifiers.flags);
        self.program.stage.is_position_invariant |= flags == Flags::INVARIANT;
        self.refuse_qualifiers(modifiers, |qualifier| match qualifier {
            Qualifier::EarlyFragmentTests if kind == Kind::Fragment && flags == Flags::IN => None,
            Qualifier::EarlyFragmentTests => {
                Some("only in `layout(early_fragment_tests) in;`, in a fragment program")
            }
            // These say what holds anyway.
            Qualifier::Std140 if flags == Flags::UNIFORM => None,
            Qualifier::Std430 if flags == Flags::BUFFER => None,
            Qualifier::ColumnMajor => None,
            _ if Qualifier::LOCAL_SIZE_IDS.contains(&qualifier) => None,
            _ => qualifier.needs_extension().then_some("write it on each declaration that it is for"),
        });
        self.add_depth_modes(modifiers, &[Qualifier::EarlyFragmentTests]);
    }

    fn add_depth_modes(&mut self, modifiers: &Modifiers, among: &[Qualifier]) {
        let modes = &mut self.program.stage.depth_modes;
        let given = among.iter().copied().find(|&mode| modifiers.layout.has(mode));
        modes.extend(given.filter(|mode| !modes.contains(mode)));
    }

    /// The built-in variable that a global `declarator` names, if GLSL lets it be declared again here: before any use.
    pub(super) fn redeclarable(&self, declarator: &Declarator) -> Option<BuiltinVariable> {
        let profile = self.unit.profile;
        if !profile.allows(Feature::VulkanDeclarations)
            || self.unit.symbols.get(declarator.name.name).is_some()
        {
            return None;
        }
        BuiltinVariable::named(self.text(declarator.name)).find(|builtin| builtin.is_visible(profile))
    }

    /// Declares `builtin` again, which can give it a length, `invariant`, or a promise about the depth.
    pub(super) fn redeclare(
        &mut self,
        builtin: BuiltinVariable,
        declarator: &Declarator,
        ty: Ty<'a>,
        modifiers: Modifiers<'a>,
    ) {
        let (name, distances) = (builtin.name(), builtin.distance_array());
        let length = ty.fixed_length().filter(|_| ty.is_array());
        let variable = self.builtin_variable(builtin, length);
        self.unit.symbols.set_builtin(declarator.name.name, Some(Symbol::Variable(variable)));
        let is_too_long = length.is_some_and(|length| length > MAX_DISTANCES);
        if ty != variable.ty
            || is_too_long
            || declarator.value.is_some()
            || !modifiers.flags.contains(builtin.direction())
        {
            let suffix = distances.map_or(String::new(), |_| format!("[N];`, with N up to {MAX_DISTANCES}"));
            let suffix = if suffix.is_empty() { ";`" } else { &suffix };
            let label = format!("expected `{} {} {name}{suffix}", builtin.direction().text(), builtin.ty());
            self.error(
                Code::Redeclared,
                format!("`{name}` is built in, and is declared otherwise"),
                declarator.name.span,
                label,
            );
        }
        let invariant = if builtin == BuiltinVariable::Position { Flags::INVARIANT } else { Flags::empty() };
        let flags = self.permit_flags(&modifiers, Flags::IN | Flags::OUT | invariant, "this built-in");
        self.program.stage.is_position_invariant |= flags.contains(Flags::INVARIANT);
        let depths = if builtin == BuiltinVariable::FragDepth { &Qualifier::DEPTHS[..] } else { &[] };
        let promise = depths.iter().copied().find(|&depth| modifiers.layout.has(depth));
        self.refuse_qualifiers(&modifiers, |qualifier| {
            let is_taken = Some(qualifier) == promise || qualifier == Qualifier::OriginUpperLeft;
            (!is_taken).then_some("only `sk_FragDepth` takes one, such as `depth_greater`")
        });
        self.add_depth_modes(&modifiers, depths);
        if let Some((array, length)) = distances.zip(length) {
            self.program.stage.distances[array] = length;
        }
    }
}
