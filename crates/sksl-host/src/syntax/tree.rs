//! One small syntax tree for all the host languages.
//!
//! Invariant: it keeps what decides a text or leads to a shader. All other syntax is [`Kind::Other`], which
//! still holds its parts, so that no literal and no use of a name is lost.

use rustc_hash::FxHashMap;
use sksl_syntax::{SourceMap, Span};

use super::literal::Form;
use crate::number::Number;
use crate::source::Source;

/// The name of a class's constructors.
pub const CONSTRUCTOR: &str = "<constructor>";
/// The name of the blocks that run when a class or an instance is made.
pub const INITIALIZER: &str = "<initializer>";

/// What stands before a name that only other files see.
pub const EXPORTED: &str = "export ";

/// What a comment or an annotation says about a literal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub kind: Option<sksl_driver::Kind>,
    /// Whether it names a prefix or a suffix, so that the literal is not the whole.
    pub is_partial: bool,
    /// `// skslc: ignore`
    pub is_ignored: bool,
}

/// One file.
pub struct Module {
    pub source: Source,
    /// Its package or namespace, in a language that declares those.
    pub package: Vec<String>,
    /// The paths from which it imports every name.
    pub wildcards: Vec<Vec<String>>,
    pub body: Vec<Node>,
    /// The offsets of the assignments to each name, in order.
    pub assignments: FxHashMap<String, Vec<u32>>,
    /// The code that was too deep or too tangled to read.
    pub unread: Vec<Span>,
    /// Whether only what other files need of it is run.
    pub is_only_consulted: bool,
}

impl Module {
    pub fn empty(source: &Source) -> Self {
        Self {
            source: source.clone(),
            package: Vec::new(),
            wildcards: Vec::new(),
            body: Vec::new(),
            assignments: FxHashMap::default(),
            unread: Vec::new(),
            is_only_consulted: false,
        }
    }
}

pub struct Node {
    pub span: Span,
    pub kind: Kind,
}

impl Node {
    /// The name that it ends in; empty if it is no name and no member.
    pub fn last_name(&self) -> &str {
        if let Kind::Name(name) | Kind::Member(_, name) = &self.kind { name } else { "" }
    }
}

pub enum Kind {
    Literal(Box<Literal>),
    Number(Number),
    Bool(bool),
    Null,
    /// A value that equals only itself, as an entry of an enum does.
    Symbol(String),
    Name(String),
    This,
    /// What another file declares: the path of the file or its package, and then names.
    Imported(Vec<String>),
    Member(Box<Node>, String),
    Index(Box<Node>, Box<Node>),
    Call(Box<Node>, Vec<Argument>),
    /// A call of the constructor of the base class.
    Super(Vec<Argument>),
    /// A JavaScript template with its tag.
    Tagged(Box<Node>, Box<Node>),
    /// A JSX element: its name, and a record of its attributes and `children`.
    Element(String, Box<Node>),
    Not(Box<Node>),
    Negated(Box<Node>),
    /// A value as the named type.
    Cast(String, Box<Node>),
    /// A value in a hole that has a format, such as `.2f`.
    Formatted(Box<Node>, String),
    /// Operators that apply from left to right. A long row of `+` is flat here.
    Operations(Box<Node>, Vec<(Operator, Node)>),
    List(Vec<Node>),
    /// An entry without a name is a spread, or has a computed key.
    Record(Vec<Argument>),
    Spread(Box<Node>),
    /// A variable that a callee may set.
    Out(Box<Node>),
    Function(Box<Function>),
    Class(Box<Class>),
    Declare(Box<Declaration>),
    Assign(Box<Node>, Option<Operator>, Box<Node>),
    /// Statements with a scope of their own. Its value is that of the last.
    Block(Vec<Node>),
    /// The same without a scope.
    Sequence(Vec<Node>),
    /// The first arm of which a test equals the subject, or without one is true.
    Choice(Option<Box<Node>>, Vec<Arm>),
    /// A loop whose variable has this name, over a list.
    Each(String, Box<Node>, Box<Node>),
    While(Box<Node>, Box<Node>),
    /// Code whose exceptions are caught.
    Attempt(Box<Node>),
    Return(Box<Node>),
    /// Kotlin's `return`, which leaves the lambdas around it too.
    ReturnFromFunction(Box<Node>),
    Throw(Vec<Node>),
    Other(Vec<Node>),
}

impl Kind {
    /// A value of which nothing is known.
    pub const UNKNOWN: Self = Self::Other(Vec::new());

    pub fn at(self, span: Span) -> Node {
        Node { span, kind: self }
    }

    pub fn member(object: Node, name: &str) -> Self {
        Self::Member(Box::new(object), name.to_owned())
    }

    pub fn call(callee: Node, values: impl IntoIterator<Item = Node>) -> Self {
        Self::Call(Box::new(callee), values.into_iter().map(Argument::from).collect())
    }

    pub fn branch(test: Node, then: Node, otherwise: Option<Node>) -> Self {
        let otherwise = otherwise.map(|body| Arm { tests: Vec::new(), body });
        Self::Choice(None, [Arm { tests: vec![test], body: then }].into_iter().chain(otherwise).collect())
    }
}

pub struct Literal {
    pub form: Form,
    /// What lies between the delimiters.
    pub body: Span,
    /// Its value, without the holes.
    pub map: SourceMap,
    /// What is interpolated, and at which offset of that value.
    pub holes: Vec<(usize, Node)>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    /// `?:` and `??`
    OrElse,
    /// A range without its end.
    Until,
    /// A range with its end.
    Through,
    /// Kotlin's `to`.
    Pair,
    DownTo,
    Step,
    Other,
}

impl Operator {
    pub fn from_text(text: &str) -> Self {
        match text {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "==" | "===" | "is" => Self::Equal,
            "!=" | "!==" | "is not" => Self::NotEqual,
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            "&&" | "and" => Self::And,
            "||" | "or" => Self::Or,
            "?:" | "??" => Self::OrElse,
            "until" | "..<" => Self::Until,
            ".." => Self::Through,
            "to" => Self::Pair,
            "downTo" => Self::DownTo,
            "step" => Self::Step,
            _ => Self::Other,
        }
    }
}

pub struct Argument {
    pub name: Option<String>,
    pub value: Node,
}

impl From<Node> for Argument {
    fn from(value: Node) -> Self {
        Self { name: None, value }
    }
}

/// One without tests is the default.
pub struct Arm {
    pub tests: Vec<Node>,
    pub body: Node,
}

#[derive(Default)]
pub struct Declaration {
    pub name: String,
    /// The type as it is written; empty if none is.
    pub ty: String,
    /// Of a parameter, its default.
    pub value: Option<Node>,
    pub is_private: bool,
    /// Whether all instances of its class share it.
    pub is_static: bool,
    /// Whether a subclass may give it another value.
    pub is_open: bool,
    /// Whether it is a parameter that takes all further arguments.
    pub is_rest: bool,
}

impl Declaration {
    pub fn new(name: &str, value: Option<Node>) -> Self {
        Self { name: name.to_owned(), value, ..Self::default() }
    }

    pub fn at(self, span: Span) -> Node {
        Kind::Declare(Box::new(self)).at(span)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum FunctionKind {
    /// It is declared, and may share its name with others.
    Named,
    /// Kotlin's `fun Type.name()`.
    Extension,
    Lambda,
}

pub struct Function {
    pub kind: FunctionKind,
    pub parameters: Vec<Declaration>,
    /// The type of its result, in a language that converts numbers to that.
    pub returns: String,
    /// Its value is the result, unless a `return` comes first.
    pub body: Node,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    /// Those of a primary constructor, which its members see.
    pub parameters: Vec<Declaration>,
    /// The names of the class that it extends, and then of its interfaces.
    pub bases: Vec<Node>,
    /// The [`Kind::Super`] in its header.
    pub base_call: Option<Node>,
    /// Whether other files may declare more of it.
    pub is_partial: bool,
    pub members: Vec<Node>,
}

/// The declarations among `nodes`, with their spans.
pub fn declarations(nodes: &[Node]) -> Vec<(Span, &Declaration)> {
    let mut found = Vec::new();
    for node in nodes {
        if let Kind::Declare(declaration) = &node.kind {
            found.push((node.span, &**declaration));
        } else if let Kind::Sequence(inner) = &node.kind {
            found.extend(declarations(inner));
        }
    }
    found
}
