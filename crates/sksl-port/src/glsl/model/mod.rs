//! A program with GLSL's meaning: the type of each expression, and what each name and call refers to.
//!
//! SkSL's parser gives the tree, but its checker cannot give these facts. It chooses other overloads, and
//! says nothing about an expression that SkSL refuses, which is just what a port must rewrite.
//!
//! Invariant: an expression is known by its span, and the lists here have each node after those inside it.

mod builtins;
mod declarations;
mod expressions;
mod types;
mod values;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Ast, Expr, ExprKind, Item, Stmt, StmtKind};
use sksl_syntax::{Flags, PieceKind, Span, Words, scan};

pub(crate) use builtins::{is_lookup, takes_integers, takes_only_floats};
pub(crate) use types::{Element, Type};
pub(crate) use values::{Value, integer_operation};

pub(crate) type Node<'a> = &'a Expr<'a>;
pub(crate) type VariableId = usize;
pub(crate) type FunctionId = usize;

/// What a name or a call refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning<'a> {
    None,
    Variable(VariableId),
    Function(FunctionId),
    Builtin(&'a str),
    Constructor,
}

/// What is known of an expression.
#[derive(Clone, Debug)]
pub(crate) struct Facts<'a> {
    pub ty: Type<'a>,
    pub meaning: Meaning<'a>,
    /// Its value, if it is a constant scalar or vector in GLSL.
    pub value: Option<Value>,
    /// Whether a strict effect takes it as a constant.
    pub is_constant: bool,
    /// Whether it writes to something.
    pub has_effects: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    /// A global that the dialect declares for the shader.
    Implied,
    Global,
    Local,
    /// The parameter of this number, in a definition.
    Parameter(FunctionId, usize),
}

pub(crate) struct Variable<'a> {
    pub name: &'a str,
    /// Where its name is declared.
    pub span: Span,
    pub ty: Type<'a>,
    pub storage: Storage,
    pub flags: Flags,
    pub initializer: Option<Node<'a>>,
    /// Whether it can stay `const` in a strict effect.
    pub is_constant: bool,
    /// Whether the host may give this constant another value.
    pub is_specialised: bool,
    /// Each name that means it.
    pub uses: Vec<Node<'a>>,
    /// The assignments, steps and calls that write to it or to a part of it.
    pub writes: Vec<Node<'a>>,
}

impl Variable<'_> {
    pub fn is_global(&self) -> bool {
        matches!(self.storage, Storage::Implied | Storage::Global)
    }
}

pub(crate) struct Function<'a> {
    pub name: &'a str,
    pub returns: Type<'a>,
    pub parameters: Vec<(Type<'a>, Flags)>,
    /// Its prototypes and its definition, in order.
    pub declarations: Vec<&'a ast::Function<'a>>,
    pub calls: Vec<Node<'a>>,
    /// Whether it writes to something other than its own variables.
    pub has_effects: bool,
}

impl<'a> Function<'a> {
    pub fn definition(&self) -> Option<&'a ast::Function<'a>> {
        self.declarations.iter().copied().find(|declaration| declaration.body.is_some())
    }
}

pub(crate) struct Struct<'a> {
    /// Where its name is declared.
    pub span: Span,
    pub fields: Vec<(&'a str, Type<'a>)>,
    holds_array: bool,
    /// Its fields, with theirs.
    parts: usize,
}

/// A place at which a type is written for a variable, a field, a parameter or a result.
pub(crate) struct Declaration<'a> {
    pub ty: Type<'a>,
    pub type_name: ast::TypeName<'a>,
    /// The dimensions after the declared name.
    pub dimensions: &'a [ast::Dimension<'a>],
}

#[derive(Default)]
pub(crate) struct Program<'a> {
    pub text: &'a str,
    pub ast: Ast<'a, 'a>,
    /// All of each item.
    pub extents: Vec<Span>,
    pub exprs: Vec<Node<'a>>,
    pub stmts: Vec<&'a Stmt<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    pub declarations: Vec<Declaration<'a>>,
    pub structs: FxHashMap<&'a str, Struct<'a>>,
    words: OnceCell<Words<'a>>,
    facts: FxHashMap<Span, (Node<'a>, Facts<'a>)>,
    parents: FxHashMap<Span, Node<'a>>,
    /// By its span, the statement that a whole expression or another statement belongs to.
    owners: FxHashMap<Span, &'a Stmt<'a>>,
    /// By the span of their declared names.
    declared: FxHashMap<Span, VariableId>,
    /// By the span of their initializers.
    initializers: FxHashMap<Span, VariableId>,
}

static NOTHING_KNOWN: Facts =
    Facts { ty: Type::UNKNOWN, meaning: Meaning::None, value: None, is_constant: false, has_effects: false };

impl<'a> Program<'a> {
    pub fn at(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn words(&self) -> &Words<'a> {
        self.words.get_or_init(|| Words::new(self.text))
    }

    pub fn facts(&self, expr: &Expr) -> &Facts<'a> {
        self.facts.get(&expr.span).map_or(&NOTHING_KNOWN, |(_, facts)| facts)
    }

    /// The expression whose text, with its parentheses, is `span`.
    pub fn expr_at(&self, span: Span) -> Option<Node<'a>> {
        Some(self.facts.get(&span)?.0)
    }

    pub fn ty(&self, expr: &Expr) -> Type<'a> {
        self.facts(expr).ty
    }

    /// The value of a scalar that a strict effect takes as a constant.
    pub fn number(&self, expr: &Expr) -> Option<f64> {
        let facts = self.facts(expr);
        if let (Some(&[number]), true) = (facts.value.as_deref(), facts.is_constant) {
            Some(number)
        } else {
            None
        }
    }

    /// The variable that `expr` is the name of.
    pub fn variable_id(&self, expr: &Expr) -> Option<VariableId> {
        if let Meaning::Variable(id) = self.facts(expr).meaning { Some(id) } else { None }
    }

    pub fn variable(&self, expr: &Expr) -> Option<&Variable<'a>> {
        Some(&self.variables[self.variable_id(expr)?])
    }

    /// The variable whose name is declared at `span`.
    pub fn declared_at(&self, span: Span) -> Option<VariableId> {
        self.declared.get(&span).copied()
    }

    /// The variable that `expr` is the whole initializer of.
    pub fn initialized_by(&self, expr: &Expr) -> Option<&Variable<'a>> {
        Some(&self.variables[*self.initializers.get(&expr.span)?])
    }

    /// The name and the arguments of a call of a built-in function.
    pub fn builtin_call(&self, expr: Node<'a>) -> Option<(&'a str, &'a [Node<'a>])> {
        if let Meaning::Builtin(name) = self.facts(expr).meaning {
            Some((name, arguments(expr)))
        } else {
            None
        }
    }

    /// The values that `expr` lists, if it is the constructor of an array.
    pub fn elements(&self, expr: Node<'a>) -> Option<&'a [Node<'a>]> {
        let facts = self.facts(expr);
        (facts.meaning == Meaning::Constructor && facts.ty.is_array()).then(|| arguments(expr))
    }

    pub fn parent(&self, expr: &Expr) -> Option<Node<'a>> {
        self.parents.get(&expr.span).copied()
    }

    /// The statement that the whole expression or the statement at `span` belongs to.
    pub fn owner(&self, span: Span) -> Option<&'a Stmt<'a>> {
        self.owners.get(&span).copied()
    }

    /// The whole expression that `expr` is a part of.
    pub fn whole(&self, expr: Node<'a>) -> Node<'a> {
        self.parent(expr).map_or(expr, |parent| self.whole(parent))
    }

    /// The longest chain of fields and indices that starts with `expr`.
    pub fn place_around(&self, expr: Node<'a>) -> Node<'a> {
        match self.parent(expr).filter(|parent| base(parent).is_some_and(|base| base.span == expr.span)) {
            Some(parent) => self.place_around(parent),
            None => expr,
        }
    }

    /// The places that this operation itself writes to, each with whether it reads that too.
    pub fn targets(&self, expr: Node<'a>) -> Vec<(Node<'a>, bool)> {
        match (expr.kind, self.facts(expr).meaning) {
            (ExprKind::Assign(op, target, _), _) => vec![(target, op.is_some())],
            (ExprKind::Unary(op, target), _) if op.step().is_some() => vec![(target, true)],
            (_, Meaning::Builtin(name)) => {
                let (written, is_read) = builtins::written(name);
                arguments(expr).get(written).unwrap_or_default().iter().map(|&it| (it, is_read)).collect()
            }
            (_, Meaning::Function(id)) => {
                let pairs = arguments(expr).iter().zip(&self.functions[id].parameters);
                let written = pairs.filter(|(_, (_, flags))| flags.contains(Flags::OUT));
                written.map(|(&target, (_, flags))| (target, flags.contains(Flags::IN))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The operation that writes to `expr`, or to a part of it.
    pub fn writer(&self, expr: Node<'a>) -> Option<Node<'a>> {
        let place = self.place_around(expr);
        self.parent(place).filter(|&parent| self.targets(parent).iter().any(|it| it.0.span == place.span))
    }

    /// The number of the item that `span` starts in, or else follows.
    pub fn item_at(&self, span: Span) -> usize {
        self.extents.partition_point(|extent| extent.start <= span.start).saturating_sub(1)
    }

    /// The definition of the function called `name`. Of several, the one with the fewest parameters.
    pub fn definition_of(&self, name: &str) -> Option<&'a ast::Function<'a>> {
        self.functions
            .iter()
            .filter(|function| function.name == name)
            .filter_map(Function::definition)
            .min_by_key(|it| it.parameters.len())
    }

    /// The statements around `stmt`, from the inside out.
    pub fn around(&self, stmt: &Stmt) -> impl Iterator<Item = &'a Stmt<'a>> {
        std::iter::successors(self.owner(stmt.span), |inner| self.owner(inner.span))
    }

    /// Whether `stmt` is the first clause of a `for`.
    pub fn is_first_clause(&self, stmt: &Stmt) -> bool {
        matches!(self.owner(stmt.span), Some(Stmt { kind: StmtKind::For(it), .. }) if it.init.span == stmt.span)
    }

    /// The function that `span` lies in.
    pub fn function_at(&self, span: Span) -> Option<&'a ast::Function<'a>> {
        self.ast.items.get(self.item_at(span)).and_then(Item::as_function)
    }

    /// The place of the name that `expr` is or calls, without parentheses.
    pub fn name_in(&self, expr: &Expr) -> Span {
        let mut pieces = scan(self.text, expr.span.start as usize);
        pieces.find(|piece| piece.kind == PieceKind::Word).map_or(expr.span, |word| word.span)
    }

    /// The place of the first token from `offset` on that is written so.
    pub fn token_after(&self, offset: u32, text: &str) -> Span {
        let mut pieces = scan(self.text, offset as usize);
        pieces.find(|piece| piece.text == text).map_or(Span::at(offset), |piece| piece.span)
    }

    /// Whether `ty` is an array, or a struct with one in it.
    pub fn holds_array(&self, ty: Type) -> bool {
        ty.is_array() || matches!(ty.element, Element::Struct(name) if self.structs[name].holds_array)
    }

    pub fn fields(&self, ty: Type) -> &[(&'a str, Type<'a>)] {
        let Type { element: Element::Struct(name), length: None, .. } = ty else { return &[] };
        &self.structs[name].fields
    }

    /// The comments that lie in `span`.
    pub fn comments_in(&self, span: Span) -> &[Span] {
        let comments = &self.ast.comments;
        let [first, end] = [span.start, span.end].map(|at| comments.partition_point(|it| it.start < at));
        &comments[first..end]
    }
}

/// The arguments of a call; nothing for any other expression.
pub(crate) fn arguments<'a>(expr: &Expr<'a>) -> &'a [Node<'a>] {
    if let ExprKind::Call(_, arguments) = expr.kind { arguments } else { &[] }
}

/// What `expr` selects a field, a component or an element of.
pub(crate) fn base<'a>(expr: &Expr<'a>) -> Option<Node<'a>> {
    if let ExprKind::Member(base, _) | ExprKind::Index(base, _) = expr.kind { Some(base) } else { None }
}

/// Whether `expr` or some part of it passes the `test`.
pub(crate) fn any_part<'a>(expr: Node<'a>, mut test: impl FnMut(Node<'a>) -> bool) -> bool {
    let mut found = false;
    expr.walk(&mut |part| found = found || test(part));
    found
}

/// The statements of a block, or else the one statement.
pub(crate) fn statements_of<'a>(body: &'a Stmt<'a>) -> &'a [Stmt<'a>] {
    if let StmtKind::Block(all) = body.kind { all } else { std::slice::from_ref(body) }
}

/// The global variables that `item` declares.
pub(crate) fn declarators_of<'a>(item: &Item<'a>) -> &'a [ast::Declarator<'a>] {
    match item {
        Item::Variables(all) => all.declarators,
        Item::Struct(record) => record.declarators,
        Item::Function(_) | Item::Block(_) | Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) => {
            &[]
        }
    }
}

/// From a declarator's name to its last token.
pub(crate) fn extent_of(declarator: &ast::Declarator) -> Span {
    let last = declarator.value.map(|value| value.span).or(declarator.dimensions.last().map(|it| it.span));
    declarator.name.span.to(last.unwrap_or(declarator.name.span))
}

/// The number of the component that a letter of a swizzle selects.
pub(crate) fn lane_of(letter: char) -> Option<usize> {
    ["xyzw", "rgba", "stpq"].into_iter().find_map(|letters| letters.find(letter))
}
