//! Builds the model of a program's items and statements, with GLSL's scopes.
//!
//! Invariant: a variable's scope starts after its initializer, and a function's after its parameters.

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Ast, Declarator, Dimension, Item, Jump, Modifiers, Stmt, StmtKind, TypeName};
use sksl_syntax::{Flags, Qualifier, Span, scan};

use super::{
    Declaration, Element, Function, FunctionId, Node, Program, Storage, Struct, Type, Variable, VariableId,
};
use crate::glsl::dialect::Dialect;

/// Skia's limit on the slots of an array.
const MAX_ARRAY_LENGTH: u32 = 100_000;
/// Each call looks at all overloads of its name. Further ones are not found.
const MAX_OVERLOADS: usize = 256;
/// It bounds the text that sets a struct to zero.
const MAX_STRUCT_PARTS: usize = 500;

pub(super) struct Builder<'a> {
    pub program: Program<'a>,
    /// The variables that each name stands for, the innermost last.
    pub visible: FxHashMap<&'a str, Vec<VariableId>>,
    /// The visible variables, in order.
    declared: Vec<VariableId>,
    pub overloads: FxHashMap<&'a str, Vec<FunctionId>>,
    /// The function whose body is being read.
    pub current: Option<FunctionId>,
    /// Whether it has constant arrays, those of arrays or of a length that the host sets, and separate samplers.
    pub is_vulkan: bool,
}

impl<'a> Program<'a> {
    /// The model of a tree without syntax errors.
    pub fn new(ast: Ast<'a, 'a>, dialect: Dialect) -> Self {
        let items = ast.items.clone();
        let extents = items.iter().map(|item| extent(ast.source, item)).collect();
        let mut builder = Builder {
            program: Program { text: ast.source, ast, extents, ..Program::default() },
            visible: FxHashMap::default(),
            declared: Vec::new(),
            overloads: FxHashMap::default(),
            current: None,
            is_vulkan: dialect == Dialect::Vulkan,
        };
        for (name, ty) in dialect.implied() {
            builder.declare(name, Span::default(), ty, Storage::Implied, Flags::UNIFORM, None);
        }
        items.iter().for_each(|item| builder.item(item));
        builder.program
    }
}

fn extent(text: &str, item: &Item) -> Span {
    let last = match *item {
        Item::Version(_, span) | Item::Extension(span) => Some(span),
        Item::Function(&ast::Function { body: Some((_, end)), .. }) => Some(end),
        Item::Function(_) | Item::Modifiers(_) | Item::Variables(_) | Item::Struct(_) | Item::Block(_) => {
            let mut depth = 0;
            let last = scan(text, item.start() as usize).find(|piece| {
                depth += i32::from(piece.text == "{") - i32::from(piece.text == "}");
                depth == 0 && piece.text == ";"
            });
            last.map(|piece| piece.span)
        }
    };
    Span { start: item.start(), end: last.map_or(item.start(), |last| last.end) }
}

impl<'a> Builder<'a> {
    fn item(&mut self, item: &Item<'a>) {
        match *item {
            Item::Variables(all) => self.variables(all.modifiers, all.ty, all.declarators, Storage::Global),
            Item::Function(function) => self.function(function),
            Item::Struct(record) | Item::Block(record) => {
                let mut fields = Vec::new();
                for group in record.fields {
                    for field in group.declarators {
                        let ty = self.written_type(group.ty, field.dimensions, None);
                        let name = self.program.at(field.name.span);
                        fields.push((name, ty));
                        if matches!(item, Item::Block(_)) && record.declarators.is_empty() {
                            self.declare(name, field.name.span, ty, Storage::Implied, Flags::UNIFORM, None);
                        }
                    }
                }
                self.define_struct(record.name.span, fields);
                let ty = TypeName { name: record.name, dimensions: &[] };
                self.variables(record.modifiers, ty, record.declarators, Storage::Global);
            }
            Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) => {}
        }
    }

    /// A struct that is too large stays unknown, and so does a second of one name, which could hold the first.
    fn define_struct(&mut self, span: Span, fields: Vec<(&'a str, Type<'a>)>) {
        let program = &mut self.program;
        let parts_of =
            |ty: Type| if let Element::Struct(name) = ty.element { program.structs[name].parts } else { 0 };
        let parts = fields.iter().map(|&(_, ty)| 1 + parts_of(ty)).sum();
        let holds_array = fields.iter().any(|&(_, ty)| program.holds_array(ty));
        if parts <= MAX_STRUCT_PARTS {
            program.structs.entry(program.at(span)).or_insert(Struct { span, fields, holds_array, parts });
        }
    }

    pub(super) fn named_type(&self, name: &'a str) -> Option<Type<'a>> {
        let is_struct = self.program.structs.contains_key(name);
        if is_struct { Some(Type::of(Element::Struct(name))) } else { Type::named(name) }
    }

    /// The type that is written as `type_name` and `dimensions`. An initializer gives a size that is missing.
    fn written_type(
        &mut self,
        type_name: TypeName<'a>,
        dimensions: &'a [Dimension<'a>],
        value: Option<Node<'a>>,
    ) -> Type<'a> {
        let element = self.named_type(self.program.at(type_name.name.span)).unwrap_or(Type::UNKNOWN);
        let sizes =
            Vec::from_iter(dimensions.iter().chain(type_name.dimensions).map(|dimension| dimension.size));
        let given = Vec::from_iter(value.into_iter().flat_map(|value| self.program.ty(value).lengths()));
        let ty = self.array_of(element, &sizes, &given);
        self.program.declarations.push(Declaration { ty, type_name, dimensions });
        ty
    }

    /// The array with these `sizes`, from the outside in. The `given` lengths stand for those that are missing.
    pub(super) fn array_of(
        &mut self,
        element: Type<'a>,
        sizes: &[Option<Node<'a>>],
        given: &[u32],
    ) -> Type<'a> {
        let mut ty = element;
        for (at, size) in sizes.iter().enumerate().rev() {
            let length = size.map_or(given.get(at).copied(), |size| self.size(size));
            ty = match length {
                _ if self.is_vulkan => ty.array(length.unwrap_or(Type::OPEN)),
                Some(length) if sizes.len() == 1 => ty.array(length),
                _ => Type::UNKNOWN,
            };
        }
        ty
    }

    fn size(&mut self, size: Node<'a>) -> Option<u32> {
        if self.program.expr_at(size.span).is_none() {
            self.expr(size);
        }
        let length = *self.program.facts(size).value.as_ref()?.first()?;
        (1.0..=f64::from(MAX_ARRAY_LENGTH)).contains(&length).then_some(length as u32)
    }

    fn variables(
        &mut self,
        modifiers: Modifiers,
        ty: TypeName<'a>,
        all: &'a [Declarator<'a>],
        storage: Storage,
    ) {
        for &Declarator { name, dimensions, value } in all {
            value.inspect(|value| self.expr(value));
            let ty = self.written_type(ty, dimensions, value);
            self.declare(self.program.at(name.span), name.span, ty, storage, modifiers.flags, value);
            if let Some(last) = self.program.variables.last_mut() {
                last.is_specialised = modifiers.layout.has(Qualifier::ConstantId);
            }
        }
    }

    fn declare(
        &mut self,
        name: &'a str,
        span: Span,
        ty: Type<'a>,
        storage: Storage,
        flags: Flags,
        initializer: Option<Node<'a>>,
    ) {
        let id = self.program.variables.len();
        let is_constant = flags.contains(Flags::CONST)
            && initializer.is_some_and(|value| self.program.facts(value).is_constant);
        let (uses, writes) = (Vec::new(), Vec::new());
        self.program.variables.push(Variable {
            name,
            span,
            ty,
            storage,
            flags,
            initializer,
            is_constant,
            is_specialised: false,
            uses,
            writes,
        });
        self.program.declared.insert(span, id);
        self.program.initializers.extend(initializer.map(|value| (value.span, id)));
        self.visible.entry(name).or_default().push(id);
        self.declared.push(id);
    }

    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        read(self);
        for id in self.declared.drain(outer..) {
            self.visible.get_mut(self.program.variables[id].name).and_then(Vec::pop);
        }
    }

    fn function(&mut self, syntax: &'a ast::Function<'a>) {
        let name = self.program.at(syntax.name.span);
        let returns = self.written_type(syntax.returns, &[], None);
        let typed =
            |it: &ast::Parameter<'a>| (self.written_type(it.ty, it.dimensions, None), it.modifiers.flags);
        let parameters = Vec::from_iter(syntax.parameters.iter().map(typed));
        let functions = &mut self.program.functions;
        let overloads = self.overloads.entry(name).or_default();
        let types = |list: &[(Type<'a>, Flags)]| Vec::from_iter(list.iter().map(|&(ty, _)| ty));
        let earlier =
            overloads.iter().copied().find(|&id| types(&functions[id].parameters) == types(&parameters));
        let id = earlier.unwrap_or_else(|| {
            let (declarations, calls, parameters) = (Vec::new(), Vec::new(), parameters.clone());
            // Until its body has been read, it may do anything.
            functions.push(Function { name, returns, parameters, declarations, calls, has_effects: true });
            overloads.extend((overloads.len() < MAX_OVERLOADS).then_some(functions.len() - 1));
            functions.len() - 1
        });
        functions[id].declarations.push(syntax);
        let Some((body, _)) = syntax.body else { return };
        functions[id].has_effects = false;
        self.current = Some(id);
        self.scoped(|this| {
            for (number, (parameter, &(ty, flags))) in syntax.parameters.iter().zip(&parameters).enumerate() {
                if let Some(name) = parameter.name {
                    this.declare(
                        this.program.at(name.span),
                        name.span,
                        ty,
                        Storage::Parameter(id, number),
                        flags,
                        None,
                    );
                }
            }
            body.iter().for_each(|stmt| this.stmt(stmt, None));
        });
        self.current = None;
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>, owner: Option<&'a Stmt<'a>>) {
        self.program.owners.extend(owner.map(|owner| (stmt.span, owner)));
        stmt.for_each_expr(|expr| _ = self.program.owners.insert(expr.span, stmt));
        let list = |this: &mut Self, all: &'a [Stmt<'a>]| all.iter().for_each(|it| this.stmt(it, Some(stmt)));
        let body = |this: &mut Self, body: &'a Stmt<'a>| this.scoped(|this| this.stmt(body, Some(stmt)));
        match stmt.kind {
            StmtKind::Block(all) => self.scoped(|this| list(this, all)),
            StmtKind::Variables(all) => {
                self.variables(all.modifiers, all.ty, all.declarators, Storage::Local)
            }
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => self.expr(expr),
            StmtKind::If(test, then, otherwise) => {
                self.expr(test);
                [then].into_iter().chain(otherwise).for_each(|branch| body(self, branch));
            }
            StmtKind::For(header) => self.scoped(|this| {
                this.stmt(&header.init, Some(stmt));
                header.test.into_iter().chain(header.step).for_each(|clause| this.expr(clause));
                body(this, &header.body);
            }),
            StmtKind::While(test, inner) => {
                self.expr(test);
                body(self, inner);
            }
            StmtKind::Do(inner, test) => {
                body(self, inner);
                self.expr(test);
            }
            StmtKind::Switch(selector, cases) => self.scoped(|this| {
                this.expr(selector);
                for case in cases {
                    case.value.inspect(|value| this.expr(value));
                    list(this, case.body);
                }
            }),
            StmtKind::Jump(Jump::Discard) => self.note_effect(),
            StmtKind::Empty | StmtKind::Return(None) | StmtKind::Jump(_) | StmtKind::Error(_) => {}
        }
        self.program.stmts.push(stmt);
    }

    /// The function that is being read does something that its caller can see.
    pub(super) fn note_effect(&mut self) {
        if let Some(id) = self.current {
            self.program.functions[id].has_effects = true;
        }
    }
}
