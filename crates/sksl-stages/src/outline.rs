//! Where a program declares what its reflection names.
//!
//! Invariant: it is read from the syntax alone. Spans point into the joined text of the program.

use std::collections::HashMap;
use std::sync::Arc;

use sksl_driver::Settings;
use sksl_syntax::ast::{Ast, Declarator, Item, LayoutEntry, Modifiers, Record};
use sksl_syntax::{Diagnostics, Flags, Pages, Qualifier, SourceMap, Span};

use crate::Source;

/// The globals and the types of a program.
pub struct Outline {
    pub(crate) map: Arc<SourceMap>,
    /// By the name of the variable, or of the block that has none.
    globals: HashMap<String, Global>,
    types: HashMap<String, Span>,
    /// Knows the levels of the lints, and the comments that allow them.
    sink: Diagnostics,
}

/// A global variable, or a block.
pub(crate) struct Global {
    pub name: Span,
    /// Where its declaration starts.
    pub start: u32,
    /// Whether that declares nothing else.
    pub is_alone: bool,
    pub flags: Flags,
    layout: Vec<LayoutEntry>,
    /// The fields of a block.
    fields: HashMap<String, Span>,
}

impl Global {
    pub fn field(&self, name: &str) -> Option<Span> {
        self.fields.get(name).copied()
    }

    /// Whether the program itself says where this is bound.
    pub fn has_binding(&self) -> bool {
        self.layout.iter().any(|entry| matches!(entry.qualifier, Qualifier::Binding | Qualifier::Texture))
    }

    pub fn entry(&self, qualifier: Qualifier) -> Option<Span> {
        self.layout.iter().find(|entry| entry.qualifier == qualifier).map(|entry| entry.span)
    }

    /// The edit that adds `entries` to its `layout`.
    pub fn with_layout(&self, entries: &str) -> (Span, String) {
        match self.layout.first() {
            Some(first) => (first.span.before(), format!("{entries}, ")),
            None => (Span::at(self.start), format!("layout({entries}) ")),
        }
    }
}

impl Outline {
    /// Reads a program with its preludes and includes.
    pub fn new(Source { text, options }: Source) -> Self {
        let (map, pages) = (sksl_driver::source_map(text, options), Pages::default());
        let mut sink = Diagnostics::new(Settings::of(options).lint_levels());
        sink.set_source_map(Arc::clone(&map));
        let ast = sksl_syntax::parse(map.text(), &pages, &mut sink);
        let mut this = Self { map: Arc::clone(&map), globals: HashMap::new(), types: HashMap::new(), sink };
        for item in &ast.items {
            if let Item::Variables(all) = item {
                this.add_variables(&ast, &all.modifiers, all.declarators, all.ty.name.span.start);
            } else if let Item::Struct(record) | Item::Block(record) = item {
                this.types.insert(ast.names.text(record.name.name).to_owned(), record.name.span);
                this.add_record(&ast, record, matches!(item, Item::Block(_)));
            }
        }
        this
    }

    fn add_variables(&mut self, ast: &Ast, modifiers: &Modifiers, declarators: &[Declarator], start: u32) {
        for Declarator { name, .. } in declarators {
            let global = Global { is_alone: declarators.len() == 1, ..global(modifiers, name.span, start) };
            self.globals.insert(ast.names.text(name.name).to_owned(), global);
        }
    }

    fn add_record(&mut self, ast: &Ast, record: &Record, is_block: bool) {
        if !is_block {
            return self.add_variables(
                ast,
                &record.modifiers,
                record.declarators,
                record.modifiers.span.start,
            );
        }
        let name = record.declarators.first().map_or(record.name, |instance| instance.name);
        let fields = record.fields.iter().flat_map(|line| line.declarators);
        let fields =
            fields.map(|field| (ast.names.text(field.name.name).to_owned(), field.name.span)).collect();
        let global = Global { fields, ..global(&record.modifiers, name.span, record.name.span.start) };
        self.globals.insert(ast.names.text(name.name).to_owned(), global);
    }

    /// The name of the include or prelude that declares the struct or block called `name`.
    pub fn include_with_type(&self, name: &str) -> Option<&str> {
        self.include_at(*self.types.get(name)?)
    }

    /// The same for a global variable.
    pub fn include_with_global(&self, name: &str) -> Option<&str> {
        self.include_at(self.globals.get(name)?.name)
    }

    fn include_at(&self, span: Span) -> Option<&str> {
        (!self.map.is_in_shader(span.start)).then(|| &*self.map.file_at(span.start).name)
    }

    pub(crate) fn global(&self, name: &str) -> Option<&Global> {
        self.globals.get(name)
    }

    /// The blocks that have `flag`.
    pub(crate) fn blocks(&self, flag: Flags) -> impl Iterator<Item = &Global> {
        self.globals.values().filter(move |global| global.flags.contains(flag) && !global.fields.is_empty())
    }

    /// An empty sink for lints about this program.
    pub(crate) fn sink(&self) -> Diagnostics {
        self.sink.fresh()
    }
}

/// `ty` is where the declaration starts if it has no modifiers.
fn global(modifiers: &Modifiers, name: Span, ty: u32) -> Global {
    Global {
        name,
        start: if modifiers.span.range().is_empty() { ty } else { modifiers.span.start },
        is_alone: true,
        flags: modifiers.flags,
        layout: modifiers.layout.0.to_vec(),
        fields: HashMap::new(),
    }
}
