//! The syntax tree. Nodes live in a bump arena, so none of them owns anything.
//!
//! Invariant: where the text has a syntax error, the tree holds the proof that it was reported.

use crate::{BinaryOp, Flags, Name, Names, PixelFormat, Qualifier, Reported, Span, UnaryOp};

/// A parsed source. Its text `'s` may outlive its nodes.
#[derive(Clone, Debug, Default)]
pub struct Ast<'s, 'a> {
    /// The text.
    pub source: &'s str,
    /// How many tokens it has.
    pub tokens: usize,
    /// The top-level declarations, in order.
    pub items: Vec<Item<'a>>,
    /// The identifiers.
    pub names: Names<'s>,
    /// The comments, with their delimiters.
    pub comments: Vec<Span>,
    /// The branches of each `#if` that have not been read, in order.
    pub skipped: Vec<Span>,
    /// Set if an error cost the tree a declaration, so that nothing follows from one being absent.
    pub incomplete: Option<Reported>,
    /// Whether it has the line of the Vulkan extension.
    pub has_vulkan_line: bool,
    /// Whether the word `skslc` is anywhere in it, as it is in each comment that is meant for the compiler.
    pub mentions_skslc: bool,
}

/// A name and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Ident {
    /// The name.
    pub name: Name,
    /// The place.
    pub span: Span,
}

/// A top-level declaration.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    /// `#version 100` or `#version 300`, as the first token.
    Version(u32, Span),
    /// `#extension name : behaviour`
    Extension(Span),
    /// Modifiers followed by `;`.
    Modifiers(Modifiers<'a>),
    /// Global variables.
    Variables(&'a Variables<'a>),
    /// A prototype or definition.
    Function(&'a Function<'a>),
    /// A struct, with any variables declared after it.
    Struct(&'a Record<'a>),
    /// An interface block, with its instance if it has one.
    Block(&'a Record<'a>),
}

/// One entry of `layout(...)`.
#[derive(Clone, Copy, Debug)]
pub struct LayoutEntry {
    /// Which qualifier.
    pub qualifier: Qualifier,
    /// Its value, or 0 if it takes none.
    pub value: u32,
    /// The constant that stands for the value, until the checker has looked it up.
    pub constant: Option<Ident>,
    /// The whole entry.
    pub span: Span,
}

/// The entries of `layout(...)`, without repeats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout<'a>(pub &'a [LayoutEntry]);

impl Layout<'_> {
    /// The entry for `qualifier`.
    #[inline]
    pub fn entry(self, qualifier: Qualifier) -> Option<LayoutEntry> {
        self.0.iter().find(|entry| entry.qualifier == qualifier).copied()
    }

    /// The value of `qualifier`.
    #[inline]
    pub fn get(self, qualifier: Qualifier) -> Option<u32> {
        self.entry(qualifier).map(|entry| entry.value)
    }

    /// Whether `qualifier` is given.
    #[inline]
    pub fn has(self, qualifier: Qualifier) -> bool {
        self.entry(qualifier).is_some()
    }

    /// The pixel format.
    pub fn format(self) -> Option<PixelFormat> {
        self.0.iter().find_map(|entry| entry.qualifier.as_format())
    }
}

/// All that stands before a type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers<'a> {
    /// The keywords.
    pub flags: Flags,
    /// The layout qualifiers.
    pub layout: Layout<'a>,
    /// Both together; empty if there are none.
    pub span: Span,
}

/// `[size]` or `[]` in a declaration.
#[derive(Clone, Copy, Debug)]
pub struct Dimension<'a> {
    /// The size, unless the array is unsized.
    pub size: Option<&'a Expr<'a>>,
    /// With the brackets.
    pub span: Span,
}

/// A type as written.
#[derive(Clone, Copy, Debug)]
pub struct TypeName<'a> {
    /// The name of the type or its elements.
    pub name: Ident,
    /// Dimensions after that name.
    pub dimensions: &'a [Dimension<'a>],
}

/// One name in a declaration.
#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    /// The declared name.
    pub name: Ident,
    /// Dimensions after it.
    pub dimensions: &'a [Dimension<'a>],
    /// The initializer.
    pub value: Option<&'a Expr<'a>>,
}

/// Variables or fields that share modifiers and a type.
#[derive(Clone, Copy, Debug)]
pub struct Variables<'a> {
    /// The modifiers.
    pub modifiers: Modifiers<'a>,
    /// The type.
    pub ty: TypeName<'a>,
    /// The names.
    pub declarators: &'a [Declarator<'a>],
    /// Set if a syntax error leaves the declaration in doubt.
    pub broken: Option<Reported>,
}

/// A struct or an interface block.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// The modifiers of its variables.
    pub modifiers: Modifiers<'a>,
    /// The type's name.
    pub name: Ident,
    /// The fields.
    pub fields: &'a [Variables<'a>],
    /// The variables after the closing brace.
    pub declarators: &'a [Declarator<'a>],
    /// Set if a syntax error leaves the declaration in doubt.
    pub broken: Option<Reported>,
}

/// A function's parameter.
#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// The modifiers.
    pub modifiers: Modifiers<'a>,
    /// The type.
    pub ty: TypeName<'a>,
    /// The name, which is optional even in a definition.
    pub name: Option<Ident>,
    /// Dimensions after the name.
    pub dimensions: &'a [Dimension<'a>],
    /// The whole parameter.
    pub span: Span,
}

/// A prototype or a definition.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    /// The modifiers.
    pub modifiers: Modifiers<'a>,
    /// The return type.
    pub returns: TypeName<'a>,
    /// The name.
    pub name: Ident,
    /// The parameters; none for `(void)`.
    pub parameters: &'a [Parameter<'a>],
    /// From the return type to the closing parenthesis.
    pub header: Span,
    /// The statements and the span of the closing brace.
    pub body: Option<(&'a [Stmt<'a>], Span)>,
    /// Set if a syntax error leaves the header in doubt.
    pub broken: Option<Reported>,
}

/// A statement.
#[derive(Clone, Copy, Debug)]
pub struct Stmt<'a> {
    /// What it is.
    pub kind: StmtKind<'a>,
    /// All of it.
    pub span: Span,
}

/// The statements that are one keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `discard`
    Discard,
}

/// The kinds of statement.
#[derive(Clone, Copy, Debug)]
pub enum StmtKind<'a> {
    /// `;`
    Empty,
    /// `{ ... }`
    Block(&'a [Stmt<'a>]),
    /// Local variables.
    Variables(&'a Variables<'a>),
    /// `expression;`
    Expr(&'a Expr<'a>),
    /// `if (test) then else otherwise`
    If(&'a Expr<'a>, &'a Stmt<'a>, Option<&'a Stmt<'a>>),
    /// `for (...) body`
    For(&'a For<'a>),
    /// `while (test) body`
    While(&'a Expr<'a>, &'a Stmt<'a>),
    /// `do body while (test);`
    Do(&'a Stmt<'a>, &'a Expr<'a>),
    /// `switch (selector) { cases }`
    Switch(&'a Expr<'a>, &'a [Case<'a>]),
    /// `return value;`
    Return(Option<&'a Expr<'a>>),
    /// `break;`, `continue;` or `discard;`
    Jump(Jump),
    /// Text that is no statement.
    Error(Reported),
}

/// A `for` loop.
#[derive(Clone, Copy, Debug)]
pub struct For<'a> {
    /// The first clause: empty, an expression or variables.
    pub init: Stmt<'a>,
    /// The condition.
    pub test: Option<&'a Expr<'a>>,
    /// The last clause.
    pub step: Option<&'a Expr<'a>>,
    /// From `for` to the closing parenthesis.
    pub header: Span,
    /// The body.
    pub body: Stmt<'a>,
}

/// A label of a `switch` and the statements up to the next one.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// The value; none for `default`.
    pub value: Option<&'a Expr<'a>>,
    /// From the keyword to the colon.
    pub label: Span,
    /// The statements.
    pub body: &'a [Stmt<'a>],
}

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr<'a> {
    /// What it is.
    pub kind: ExprKind<'a>,
    /// All of it, with any parentheses around it.
    pub span: Span,
}

/// The kinds of expression.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    /// An integer literal.
    Int(u32),
    /// One with a `u`, which makes it a `uint` only with the Vulkan extension.
    Uint(u32),
    /// A finite floating-point literal.
    Float(f32),
    /// `true` or `false`.
    Bool(bool),
    /// A variable, function or type.
    Name(Name),
    /// A prefix or postfix operator.
    Unary(UnaryOp, &'a Expr<'a>),
    /// `left op right`
    Binary(BinaryOp, &'a Expr<'a>, &'a Expr<'a>),
    /// `target = value` or `target op= value`
    Assign(Option<BinaryOp>, &'a Expr<'a>, &'a Expr<'a>),
    /// `test ? then : otherwise`
    Ternary(&'a [&'a Expr<'a>; 3]),
    /// `callee(arguments)`. The thin pointer keeps every node a word smaller.
    Call(&'a Expr<'a>, &'a &'a [&'a Expr<'a>]),
    /// `base[index]`, or `base[]`
    Index(&'a Expr<'a>, Option<&'a Expr<'a>>),
    /// `base.name`: a field, a swizzle or a method.
    Member(&'a Expr<'a>, Ident),
    /// Text that is no expression.
    Error(Reported),
}

const _: () = assert!(size_of::<Expr>() <= 32 && !std::mem::needs_drop::<Item>());
