//! The reference interpreter, written from the language's rules. It shares no code with the compiler.
//!
//! Invariant: a run succeeds only if the program's behaviour is defined. It checks nothing that does not
//! run, and it accepts any tree that the shrinker makes, if only to refuse it.

pub mod arithmetic;
mod expression;

use std::collections::{HashMap, HashSet};

use crate::tree::{Block, Case, Expr, Program, Stmt, Variable, address};

/// The most statements and loop iterations in one run.
const FUEL: u32 = 2000;

/// What a slot holds until it is written.
const UNWRITTEN: f64 = f64::NAN;

/// Why a program has no defined result.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The expression at this address has a value that is undefined or inexact.
    Value(usize),
    /// The index at this address is out of range, or changes the variable that is being read.
    Index(usize),
    /// The program reads what it has not written, runs too long, or is malformed.
    Program,
}

/// Something that happened at a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    /// A statement began.
    Executed,
    /// An expression was evaluated, or found as a place.
    Evaluated,
    /// A call had `out` arguments that overlap.
    Aliased,
    /// A case with statements ran into the next.
    FellThrough,
}

/// The record of a run. Nodes are known by their addresses.
#[derive(Default)]
pub struct Run {
    /// The final value of each member of the buffer.
    pub outputs: Vec<Vec<f64>>,
    pub events: HashSet<(Event, usize)>,
    /// The latest value of each expression.
    pub values: HashMap<usize, Vec<f64>>,
}

/// How a statement ends.
enum Flow {
    Next,
    Break,
    Continue,
    Return(Vec<f64>),
}

struct Interpreter<'a> {
    program: &'a Program,
    /// By id. Without recursion, no variable exists twice at once.
    variables: HashMap<usize, Vec<f64>>,
    fuel: u32,
    run: Run,
}

pub fn run(program: &Program) -> Result<Run, Fault> {
    let variables =
        program.interface.iter().map(|variable| (variable.id, variable.supplied.clone())).collect();
    let mut this = Interpreter { program, variables, fuel: FUEL, run: Run::default() };
    this.block(&program.globals)?;
    this.block(&program.entry)?;
    this.run.outputs = program.outputs().map(|output| this.variables[&output.id].clone()).collect();
    Ok(this.run)
}

impl Interpreter<'_> {
    fn note<T>(&mut self, event: Event, node: &T) {
        self.run.events.insert((event, address(node)));
    }

    fn burn_fuel(&mut self) -> Result<(), Fault> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Fault::Program)?;
        Ok(())
    }

    fn declare(&mut self, variable: &Variable, value: Option<Vec<f64>>) {
        self.variables.insert(variable.id, value.unwrap_or_else(|| vec![UNWRITTEN; variable.ty.slots()]));
    }

    fn holds(&mut self, test: &Expr) -> Result<bool, Fault> {
        Ok(self.value(test)?[0] != 0.0)
    }

    fn optional(&mut self, expr: Option<&Expr>) -> Result<Option<Vec<f64>>, Fault> {
        expr.map(|expr| self.value(expr)).transpose()
    }

    fn block(&mut self, block: &Block) -> Result<Flow, Fault> {
        for stmt in block {
            match self.statement(stmt)? {
                Flow::Next => {}
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, stmt: &Stmt) -> Result<Flow, Fault> {
        self.burn_fuel()?;
        self.note(Event::Executed, stmt);
        match stmt {
            Stmt::Expr(expr) => self.value(expr).map(|_| Flow::Next),
            Stmt::Declare(variable, value) => {
                let value = self.optional(value.as_ref())?;
                self.declare(variable, value);
                Ok(Flow::Next)
            }
            Stmt::Block(block) => self.block(block),
            Stmt::If(test, then, otherwise) => {
                let taken = if self.holds(test)? { then } else { otherwise };
                self.block(taken)
            }
            Stmt::For { init, test, step, body } => {
                self.block(init)?;
                self.repeat(test.as_ref(), body, step.as_ref(), None)
            }
            Stmt::While(test, body) => self.repeat(Some(test), body, None, None),
            Stmt::Do(body, test) => self.repeat(None, body, None, Some(test)),
            Stmt::Switch(selector, cases) => self.switch(selector, cases),
            Stmt::Break => Ok(Flow::Break),
            Stmt::Continue => Ok(Flow::Continue),
            Stmt::Return(value) => Ok(Flow::Return(self.optional(value.as_ref())?.unwrap_or_default())),
        }
    }

    /// A loop, with a test `before` or `after` each iteration.
    fn repeat(
        &mut self,
        before: Option<&Expr>,
        body: &Block,
        step: Option<&Expr>,
        after: Option<&Expr>,
    ) -> Result<Flow, Fault> {
        while before.map_or(Ok(true), |test| self.holds(test))? {
            self.burn_fuel()?;
            match self.block(body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => break,
                result => return Ok(result),
            }
            self.optional(step)?;
            if !after.map_or(Ok(true), |test| self.holds(test))? {
                break;
            }
        }
        Ok(Flow::Next)
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case]) -> Result<Flow, Fault> {
        let selector = self.value(selector)?[0];
        // The cases share a scope, so a variable exists even if its declaration is skipped.
        for stmt in cases.iter().flat_map(|case| &case.body) {
            if let Stmt::Declare(variable, _) = stmt {
                self.declare(variable, None);
            }
        }
        for case in
            cases.iter().skip_while(|case| case.label.is_some_and(|label| f64::from(label) != selector))
        {
            match self.block(&case.body)? {
                Flow::Next => self.note(Event::FellThrough, case),
                Flow::Break => break,
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }
}
