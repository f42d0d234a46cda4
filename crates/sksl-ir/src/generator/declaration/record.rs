//! Structs and interface blocks.

use rustc_hash::{FxBuildHasher, FxHashMap};
use sksl_syntax::ast::{self, Ident};
use sksl_syntax::{Code, Diagnostic, Flags, Qualifier, Reported};

use super::array_type::MAX_BLOCK_SLOTS;
use super::declared::Declared;
use crate::generator::IrGenerator;
use crate::mesh::HostStruct;
use crate::symbols::Symbol;
use crate::{Checked, Feature, Field, Record, Storage, Traits, Ty};

/// Skia's limits on the slots of a struct and on how deep structs nest.
const MAX_SLOTS: u32 = 99_999;
const MAX_NESTING: u8 = 8;

fn field_names<'a>(syntax: &'a ast::Record<'a>) -> impl Iterator<Item = Ident> + 'a {
    syntax.fields.iter().flat_map(|group| group.declarators).map(|declarator| declarator.name)
}

impl<'a> IrGenerator<'a, '_> {
    pub(in crate::generator) fn convert_struct(&mut self, syntax: &ast::Record) {
        if let Some(reported) = syntax.broken {
            return self.poison_record(syntax, reported, false);
        }
        let ty = self.record_type(syntax, None);
        self.declare(syntax.name, ty.map_or_else(Symbol::Poison, Symbol::Type));
        // Skia applies a precision only to a type that is named, and ignores one that stands here.
        let modifiers = ast::Modifiers {
            flags: syntax.modifiers.flags - Flags::PRECISION,
            ..self.kept(syntax.modifiers)
        };
        self.convert_declarators(syntax.declarators, ty, modifiers, Storage::Global);
    }

    pub(in crate::generator) fn convert_block(&mut self, syntax: &ast::Record) {
        if let Err(reported) = syntax.broken.map_or_else(|| self.declare_block(syntax), Err) {
            self.poison_record(syntax, reported, syntax.declarators.is_empty());
        }
    }

    fn poison_record(&mut self, syntax: &ast::Record, reported: Reported, with_fields: bool) {
        let instances = syntax.declarators.iter().map(|instance| instance.name);
        let names =
            [syntax.name].into_iter().chain(instances).chain(field_names(syntax).filter(|_| with_fields));
        names.for_each(|name| self.declare_poison(name, reported));
    }

    fn declare_block(&mut self, syntax: &ast::Record) -> Checked<()> {
        if !self.allows(Feature::InterfaceBlocks) {
            return Err(self.not_in_this_kind(
                "an interface block",
                syntax.name.span,
                "declare each field as a `uniform` of its own",
            ));
        }
        let modifiers = self.kept(syntax.modifiers);
        let mut ty = self.record_type(syntax, Some(modifiers))?;
        self.declare(syntax.name, Symbol::Type(ty));
        for field in ty.fields() {
            self.check_rt_adjust(field.name, field.ty, field.span);
        }
        let (mut name, mut span) = ("", syntax.name.span);
        if let [instance, others @ ..] = syntax.declarators {
            let extra =
                others.first().map(|other| other.name.span).or(instance.value.map(|value| value.span));
            if let Some(extra) = extra.or(instance
                .dimensions
                .iter()
                .find(|dimension| dimension.size.is_none())
                .map(|dimension| dimension.span))
            {
                let message =
                    "a block has at most one instance, with a size if it is an array, and no initializer";
                return Err(self.error(
                    Code::Syntax,
                    message,
                    extra,
                    "not allowed here; declare another block instead",
                ));
            }
            (name, span, ty) = (
                self.text(instance.name),
                instance.name.span,
                self.with_dimensions(ty, instance.dimensions)?,
            );
        }
        let declared =
            self.check_variable(Declared { name, span, ty, modifiers, storage: Storage::Global })?;
        self.check_initializer(Declared { name: self.text(syntax.name), ..declared }, None)?;
        let variable = self.add_variable(declared, None);
        match syntax.declarators.first() {
            Some(instance) => self.declare(instance.name, Symbol::Variable(variable)),
            None => {
                for ident in field_names(syntax) {
                    // A repeated or reserved name has been reported among the fields.
                    let index = self.types.field_index(ty, self.text(ident));
                    if let Some(index) = index.filter(|&index| ty.fields()[index as usize].span == ident.span)
                    {
                        self.declare(ident, Symbol::BlockField(variable, index));
                    }
                }
            }
        }
        Ok(())
    }

    /// The type of a struct, or of a `block` with these modifiers.
    fn record_type(&mut self, syntax: &ast::Record, block: Option<ast::Modifiers<'a>>) -> Checked<Ty<'a>> {
        let is_block = block.is_some();
        let (name, span) = (self.text(syntax.name), syntax.name.span);
        if syntax.fields.is_empty() {
            return Err(self.error(
                Code::EmptyStruct,
                format!("`{name}` has no fields"),
                span,
                "it needs at least one",
            ));
        }
        let count = field_names(syntax).count();
        let (mut fields, mut seen) =
            (Vec::with_capacity(count), FxHashMap::with_capacity_and_hasher(count, FxBuildHasher));
        let unsized_field =
            field_names(syntax).last().filter(|_| is_block && syntax.modifiers.flags.contains(Flags::BUFFER));
        for group in syntax.fields {
            let mut modifiers = self.kept(group.modifiers);
            let base = self.convert_type(&group.ty, &mut modifiers);
            let ast::Modifiers { flags, layout, .. } = self.field_modifiers(modifiers, block);
            for declarator in group.declarators {
                let ident = declarator.name;
                let may_be_unsized = unsized_field.is_some_and(|last| last.span == ident.span);
                let ty = base.and_then(|base| self.field_type(base, declarator, is_block, may_be_unsized));
                let ty = ty.unwrap_or_else(|reported| self.types.poison(reported));
                if let Some(first) = seen.insert(ident.name, ident.span) {
                    let error = Diagnostic::error(
                        Code::Redeclared,
                        format!("`{name}` has two fields called `{}`", self.text(ident)),
                    );
                    self.report(
                        error
                            .primary(ident.span, "declared again here")
                            .secondary(first, "first declared here")
                            .help("give one of them another name"),
                    );
                } else {
                    self.check_not_builtin_type(ident);
                    fields.push(Field { name: self.text(ident), ty, flags, layout, span: ident.span });
                }
            }
        }
        if let Some(host_struct) = HostStruct::named(name, self.kind()) {
            host_struct.complete(&mut fields, span, self.diagnostics);
        }
        let ty = self.types.record(Record { name, fields: self.nodes.copy(&fields), is_block });
        let is_large = is_block
            && self.allows(Feature::LargeBlocks)
            && syntax.modifiers.flags.intersects(Flags::BUFFER | Flags::UNIFORM);
        if ty.slots > if is_large { MAX_BLOCK_SLOTS } else { MAX_SLOTS } {
            return Err(self.advise(
                Code::Limit,
                format!("`{name}` is too large"),
                span,
                if is_large {
                    "it has more than 16,777,216 scalars"
                } else {
                    "it has more than 99,999 scalars"
                },
                "make its arrays smaller",
            ));
        }
        if ty.depth > MAX_NESTING {
            return Err(self.advise(
                Code::Limit,
                format!("`{name}` is nested too deeply"),
                span,
                "structs nest at most 8 deep",
                "put the fields of an inner struct into the outer one",
            ));
        }
        Ok(ty)
    }

    /// Checks the modifiers of a field, and adds what it takes over from its `block`.
    fn field_modifiers(
        &mut self,
        own: ast::Modifiers<'a>,
        block: Option<ast::Modifiers<'a>>,
    ) -> ast::Modifiers<'a> {
        let outer = block.filter(|_| self.allows(Feature::VulkanDeclarations)).unwrap_or_default();
        let mut permitted = outer.flags & (Flags::IN | Flags::OUT | Flags::UNIFORM | Flags::BUFFER);
        permitted.set(Flags::MEMORY, outer.flags.contains(Flags::BUFFER));
        permitted.set(
            Flags::INTERPOLATION | Flags::SAMPLING | Flags::INVARIANT,
            outer.flags.intersects(Flags::IN | Flags::OUT),
        );
        let flags = self.permit_flags(&own, permitted, "a field");
        let _ = self.check_conflicts(flags, own.span);
        self.refuse_qualifiers(&own, |qualifier| match qualifier {
            Qualifier::RowMajor | Qualifier::ColumnMajor | Qualifier::Align => {
                (!outer.flags.intersects(Flags::UNIFORM | Flags::BUFFER))
                    .then_some("only in a `uniform` or `buffer` block")
            }
            _ => (matches!(qualifier, Qualifier::Binding | Qualifier::Set) || qualifier.needs_extension())
                .then_some("not for a field"),
        });
        let is_inherited = |entry: &&ast::LayoutEntry| match entry.qualifier {
            Qualifier::RowMajor => !own.layout.has(Qualifier::ColumnMajor),
            other => other == Qualifier::Align,
        };
        let mut inherited = outer.layout.0.iter().filter(is_inherited).peekable();
        if inherited.peek().is_none() {
            return ast::Modifiers { flags, ..own };
        }
        let entries = Vec::from_iter(own.layout.0.iter().chain(inherited).copied());
        ast::Modifiers { flags, layout: ast::Layout(self.nodes.copy(&entries)), ..own }
    }

    fn field_type(
        &mut self,
        base: Ty<'a>,
        field: &ast::Declarator,
        in_block: bool,
        may_be_unsized: bool,
    ) -> Checked<Ty<'a>> {
        let ty = self.with_dimensions(base, field.dimensions)?;
        if let Some(value) = field.value {
            self.advise(
                Code::InvalidInitializer,
                "a field cannot have an initializer",
                value.span,
                "not allowed here",
                "remove it, and pass the value to the struct's constructor",
            );
        }
        let label = if ty.is_void() || ty.as_handle().is_some() {
            "a field holds plain data or an atomic"
        } else if ty.has(Traits::UNSIZED) && !may_be_unsized {
            let label = "only the last field of a `buffer` can be unsized";
            return Err(self.error(Code::InvalidArray, "this array needs a size", field.name.span, label));
        } else if ty.has(Traits::BOOL) && in_block && !self.allows(Feature::BoolsInBlocks) {
            "a block cannot hold a `bool`; use an `int`"
        } else {
            return Ok(ty);
        };
        Err(self.error(Code::InvalidType, format!("this field cannot be {ty:#}"), field.name.span, label))
    }
}
