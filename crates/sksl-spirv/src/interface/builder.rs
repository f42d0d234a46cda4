//! The interface while it is computed, and the description of its types.
//!
//! Invariant: every struct in a block is laid out here, so that no layout can fail in lowering.

use rustc_hash::FxHashMap;
use sksl_ir::layout::{Extent, Layouts, Placement, Rules};
use sksl_ir::{Field, Function, Program, Ty, Variable};
use sksl_syntax::{Code, Diagnostic, Qualifier, Span};

use super::value::{DataType, Element, Interface, Length, Member, Name, Record};
use crate::options::Options;
use crate::plan::Plan;

/// What stands for a layout that has failed.
const NO_EXTENT: Extent = Extent { size: 0, align: 4 };

pub(crate) struct Builder<'a, 'p> {
    pub program: &'a Program<'a>,
    pub main: &'a Function<'a>,
    pub plan: &'p Plan<'a>,
    pub options: &'p Options<'a>,
    pub interface: Interface,
    pub errors: Vec<Diagnostic>,
    layouts: Layouts<'a>,
    /// The number of each struct that has been described.
    structs: FxHashMap<(Ty<'a>, Rules), usize>,
}

pub(super) fn length(ty: Ty) -> Length {
    match ty.part_count() {
        _ if !ty.is_array() => Length::Single,
        0 => Length::Unsized,
        length => Length::Fixed(length),
    }
}

#[cold]
pub(super) fn unsupported(message: impl Into<String>, span: Span, label: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, message).primary(span, label)
}

impl<'a, 'p> Builder<'a, 'p> {
    pub fn new(program: &'a Program<'a>, plan: &'p Plan<'a>, options: &'p Options<'a>) -> Self {
        let workgroup_size = program.local_size.map(|size| size.unwrap_or(1));
        let names = String::with_capacity(24 * program.globals.len());
        Self {
            program,
            main: plan.main,
            plan,
            options,
            interface: Interface {
                names,
                workgroup_size,
                workgroup_size_ids: program.stage.local_size_ids,
                distances: program.stage.distances.map(|length| length.max(1)),
                ..Interface::default()
            },
            errors: Vec::new(),
            layouts: Layouts::default(),
            structs: FxHashMap::default(),
        }
    }

    pub fn finish(self) -> Result<Interface, Vec<Diagnostic>> {
        if self.errors.is_empty() { Ok(self.interface) } else { Err(self.errors) }
    }

    pub fn globals(&self) -> impl Iterator<Item = &'a Variable<'a>> + use<'a> {
        self.program.globals.iter().map(|global| global.variable)
    }

    /// Reports valid SkSL that has no valid SPIR-V.
    #[cold]
    pub fn refuse(&mut self, message: impl Into<String>, span: Span, label: impl Into<String>) {
        self.errors.push(unsupported(message, span, label));
    }

    pub fn name(&mut self, name: &str) -> Name {
        let start = self.interface.names.len() as u32;
        self.interface.names.push_str(name);
        Name(start, self.interface.names.len() as u32)
    }

    /// Describes a type that passes between stages. Its offsets mean nothing, so none of them is wrong.
    /// An array of arrays takes the locations of one long array, and is described as that.
    pub fn stage_type(&mut self, ty: Ty<'a>) -> DataType {
        let errors = self.errors.len();
        let (element, length) = self.data_type(ty, Rules::Std430);
        self.errors.truncate(errors);
        (element, if let Length::Fixed(_) = length { Length::Fixed(ty.lengths().product()) } else { length })
    }

    fn data_type(&mut self, ty: Ty<'a>, rules: Rules) -> DataType {
        let element = ty.without_array();
        let described = if let Some(shape) = element.shape() {
            Element::Basic(shape)
        } else if let Some(&number) = self.structs.get(&(element, rules)) {
            Element::Struct(number)
        } else if let Some(record) = element.as_record() {
            let record = self.record(record.name, record.fields, rules);
            self.structs.insert((element, rules), self.interface.structs.len());
            self.interface.structs.push(record);
            Element::Struct(self.interface.structs.len() - 1)
        } else {
            Element::Opaque(self.name(&element.to_string()))
        };
        (described, length(ty))
    }

    pub fn record(&mut self, name: &str, fields: &[Field<'a>], rules: Rules) -> Record {
        let member = |field: &Field<'a>| {
            let (ty, rules) = (field.ty, rules.within(field));
            let element = if ty.is_array() { ty.part(0) } else { ty };
            Member {
                name: self.name(field.name),
                ty: self.data_type(ty, rules),
                inner_lengths: if element.is_array() { element.lengths().collect() } else { Box::default() },
                rules,
                element: self.layouts.extent(element, rules).unwrap_or(NO_EXTENT),
                is_color: field.layout.has(Qualifier::Color),
            }
        };
        let members = fields.iter().map(member).collect();
        let placement = self.layouts.place(fields, rules).unwrap_or_else(|error| {
            // It is reported once, however many types contain the field at fault.
            if self.errors.iter().all(|earlier| earlier.span() != error.span()) {
                self.errors.push(*error);
            }
            Placement { offsets: vec![0; fields.len()], extent: NO_EXTENT }
        });
        Record { name: self.name(name), rules, members, placement }
    }
}
