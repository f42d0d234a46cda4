//! The typed tree of a generated program.

use std::rc::Rc;

use crate::operators::{Binary, Intrinsic, Step, Unary};
use crate::types::{Scalar, Shape, Struct, Type};

/// The id of the global into which a program hashes the values that it computes.
pub const TRACE: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Local,
    /// A local that only the header of its loop writes.
    Counter,
    /// A local or global `const`.
    Const,
    /// A local that is computed from inputs, and is `const` when they are.
    Derived,
    Global,
    /// A member of the uniform block, or else a global `const`.
    Input,
    /// A member of the uniform block, or else a literal at each use.
    InlineInput,
    /// A member of the storage buffer, whose final contents are the program's result.
    Buffer,
    In,
    ConstIn,
    Out,
    InOut,
}

impl Storage {
    pub fn is_input(self) -> bool {
        matches!(self, Self::Input | Self::InlineInput)
    }

    /// Whether the front end may know the variable's value.
    pub fn may_be_known(self) -> bool {
        self.is_input() || matches!(self, Self::Const | Self::Derived)
    }

    pub fn is_writable(self) -> bool {
        !self.may_be_known() && !matches!(self, Self::Counter | Self::ConstIn)
    }

    pub fn is_copied_out(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

#[derive(Debug)]
pub struct Variable {
    pub id: usize,
    pub ty: Type,
    pub storage: Storage,
    /// What the host supplies, for an input or a member of the buffer.
    pub supplied: Vec<f64>,
}

/// A character of a swizzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Component(usize),
    Digit(u8),
}

#[derive(Clone, Debug)]
pub enum Op {
    Literal(Vec<f64>),
    Variable(Rc<Variable>),
    Field(usize),
    Index,
    /// `.length()`, which does not evaluate its operand.
    Length,
    Swizzle(Vec<Lane>),
    Unary(Unary),
    Step(Step),
    Binary(Binary),
    Assign(Option<Binary>),
    Ternary,
    Comma,
    Construct,
    Intrinsic(Intrinsic),
    /// A call of the function with this id.
    Call(usize),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub op: Op,
    pub ty: Type,
    /// In source order.
    pub operands: Vec<Expr>,
}

impl Expr {
    pub fn new(op: Op, ty: Type, operands: impl Into<Vec<Expr>>) -> Self {
        Self { op, ty, operands: operands.into() }
    }

    /// A literal with `value` in every slot.
    pub fn splat(ty: &Type, value: f64) -> Self {
        Self::new(Op::Literal(vec![value; ty.slots()]), ty.clone(), [])
    }

    pub fn variable(variable: &Rc<Variable>) -> Self {
        Self::new(Op::Variable(variable.clone()), variable.ty.clone(), [])
    }

    /// `self op right`, for an operator whose result has the type of `self`.
    pub fn apply(self, op: Binary, right: Expr) -> Self {
        Self::new(Op::Binary(op), self.ty.clone(), [self, right])
    }

    /// `self op number`, with a scalar literal on the right.
    pub fn apply_number(self, op: Binary, number: f64) -> Self {
        let right = Self::splat(&self.ty.shape().scalar.ty(), number);
        self.apply(op, right)
    }

    pub fn assign(self, op: Option<Binary>, value: Expr) -> Self {
        Self::new(Op::Assign(op), self.ty.clone(), [self, value])
    }

    pub fn cast(self, to: Shape) -> Self {
        if self.ty == to.ty() { self } else { Self::new(Op::Construct, to.ty(), [self]) }
    }

    /// The operand of a conversion that the Vulkan extension makes implicitly.
    pub fn promoted(&self) -> Option<&Expr> {
        let (Op::Construct, [operand]) = (&self.op, &self.operands[..]) else { return None };
        let (from, to) = operand.ty.as_shape().zip(self.ty.as_shape())?;
        let promotes = matches!(
            (from.scalar, to.scalar),
            (Scalar::Int, Scalar::Uint) | (Scalar::Int | Scalar::Uint, Scalar::Float)
        );
        (promotes && from.with(to.scalar) == to).then_some(operand)
    }

    /// Whether it converts `int`s to as many `uint`s, or back.
    pub fn changes_sign(&self) -> bool {
        let (Op::Construct, [operand]) = (&self.op, &self.operands[..]) else { return false };
        operand.ty.as_shape().zip(self.ty.as_shape()).is_some_and(|(from, to)| {
            from.rows == to.rows
                && matches!(
                    (from.scalar, to.scalar),
                    (Scalar::Int, Scalar::Uint) | (Scalar::Uint, Scalar::Int)
                )
        })
    }

    pub fn swizzle(self, lanes: Vec<Lane>) -> Self {
        let ty = self.ty.shape().scalar.vector(lanes.len()).ty();
        Self::new(Op::Swizzle(lanes), ty, [self])
    }

    /// The variable of which this expression names a part.
    pub fn root(&self) -> Option<&Rc<Variable>> {
        match &self.op {
            Op::Variable(variable) => Some(variable),
            Op::Swizzle(lanes) if lanes.iter().any(|lane| matches!(lane, Lane::Digit(_))) => None,
            Op::Field(_) | Op::Index | Op::Swizzle(_) => self.operands[0].root(),
            _ => None,
        }
    }

    /// This expression and all within it.
    pub fn nodes(&self) -> Vec<&Expr> {
        let (mut nodes, mut next) = (vec![self], 0);
        while let Some(&node) = nodes.get(next) {
            nodes.extend(&node.operands);
            next += 1;
        }
        nodes
    }

    fn visit(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        visitor(self);
        self.operands.iter_mut().for_each(|operand| operand.visit(visitor));
    }
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Case {
    /// `None` is `default`.
    pub label: Option<i32>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Expr(Expr),
    Declare(Rc<Variable>, Option<Expr>),
    Block(Block),
    If(Expr, Block, Block),
    /// `init` has at most one statement.
    For {
        init: Block,
        test: Option<Expr>,
        step: Option<Expr>,
        body: Block,
    },
    While(Expr, Block),
    Do(Block, Expr),
    Switch(Expr, Vec<Case>),
    Break,
    Continue,
    Return(Option<Expr>),
}

impl Stmt {
    /// The expressions and the blocks directly within this statement.
    pub fn parts_mut(&mut self) -> (Vec<&mut Expr>, Vec<&mut Block>) {
        match self {
            Self::Expr(expr) => (vec![expr], vec![]),
            Self::Declare(_, value) | Self::Return(value) => (value.iter_mut().collect(), vec![]),
            Self::Block(block) => (vec![], vec![block]),
            Self::If(test, then, otherwise) => (vec![test], vec![then, otherwise]),
            Self::For { init, test, step, body } => (test.iter_mut().chain(step).collect(), vec![init, body]),
            Self::While(test, body) | Self::Do(body, test) => (vec![test], vec![body]),
            Self::Switch(selector, cases) => {
                (vec![selector], cases.iter_mut().map(|case| &mut case.body).collect())
            }
            Self::Break | Self::Continue => (vec![], vec![]),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    Inline,
    NoInline,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub id: usize,
    pub hint: Option<Hint>,
    pub returns: Type,
    pub parameters: Vec<Rc<Variable>>,
    pub body: Block,
}

/// A compute program, together with its inputs.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Whether it has the Vulkan extension.
    pub is_extended: bool,
    pub structs: Vec<Rc<Struct>>,
    /// The inputs and the members of the buffer.
    pub interface: Vec<Rc<Variable>>,
    /// The declarations of the other globals.
    pub globals: Block,
    /// Each before its callers.
    pub functions: Vec<Function>,
    /// What `main` runs.
    pub entry: Block,
}

impl Program {
    pub fn function(&self, id: usize) -> Option<&Function> {
        self.functions.iter().find(|function| function.id == id)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Rc<Variable>> {
        self.interface.iter().filter(|variable| variable.storage.is_input())
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Rc<Variable>> {
        self.interface.iter().filter(|variable| variable.storage == Storage::Buffer)
    }

    /// Calls `visitor` on every block, before those within it.
    pub fn visit_blocks(&mut self, visitor: &mut impl FnMut(&mut Block)) {
        fn visit(block: &mut Block, visitor: &mut impl FnMut(&mut Block)) {
            visitor(block);
            block.iter_mut().flat_map(|stmt| stmt.parts_mut().1).for_each(|inner| visit(inner, visitor));
        }
        visit(&mut self.entry, visitor);
        self.functions.iter_mut().rev().for_each(|function| visit(&mut function.body, visitor));
        visit(&mut self.globals, visitor);
    }

    /// Calls `visitor` on every expression, before those within it.
    pub fn visit_exprs(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        self.visit_blocks(&mut |block| {
            block.iter_mut().flat_map(|stmt| stmt.parts_mut().0).for_each(|expr| expr.visit(visitor));
        });
    }
}

/// Identifies a node of a program for as long as that program is not changed.
pub fn address<T>(node: &T) -> usize {
    std::ptr::from_ref(node).addr()
}
