//! Makes a random program from a seed.
//!
//! Invariant: the program is well typed and compiles, by construction. Its behaviour is defined, by trial:
//! the interpreter runs it, and each operation that has no exact result is replaced by a literal.

mod control;
mod expression;
mod extension;
mod function;
mod intrinsic;
mod operand;
mod place;
mod statement;
mod value;

use std::rc::Rc;

use fastrand::Rng;

use crate::interpret::{self, Fault};
use crate::tree::{Expr, Program, Stmt, Storage, TRACE, Variable, address};
use crate::types::{Scalar, Type};

/// About how many operations a program has once every call is inlined, as drivers do.
const BUDGET: std::ops::Range<i32> = 20..60;
/// The most operations that are replaced before a program is given up for another.
const MAX_REPAIRS: usize = 12;

/// What an expression may contain. Each allows less than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Any,
    /// No side effects.
    Pure,
    /// A constant expression, provided that the inputs are constants.
    Derived,
    /// A constant expression.
    Constant,
}

/// Where in a function the next statement goes.
#[derive(Clone)]
struct Position {
    /// The function's result type; `None` in the entry.
    returns: Option<Type>,
    can_break: bool,
    can_continue: bool,
    /// The statements around this one.
    nesting: usize,
    /// The functions that are being generated.
    callers: usize,
}

struct Generator {
    rng: Rng,
    program: Program,
    /// The few types that most variables have, so that they fit each other.
    palette: Vec<Type>,
    globals: Vec<Rc<Variable>>,
    locals: Vec<Rc<Variable>>,
    /// The `int4` into which observed values are hashed.
    trace: Rc<Variable>,
    /// Earlier expressions and their depths, to be repeated for value numbering to find.
    history: Vec<(Expr, usize)>,
    /// What a call of each function takes from the budget.
    costs: Vec<i32>,
    /// The ids of the counters that a `for` steps after its body.
    stepped_last: Vec<usize>,
    budget: i32,
    mode: Mode,
    position: Position,
    last_id: usize,
}

/// Every fourth thousand of seeds, from 2000 on, gives programs with the Vulkan extension.
pub fn program(seed: u64) -> Program {
    let is_extended = seed / 1000 % 4 == 2;
    let mut rng = Rng::with_seed(seed);
    loop {
        if let Some(program) = repaired(Generator::new(rng.fork(), is_extended).finish()) {
            return program;
        }
    }
}

fn repaired(mut program: Program) -> Option<Program> {
    for _ in 0..MAX_REPAIRS {
        let (at, value) = match interpret::run(&program) {
            Ok(_) => return Some(program),
            Err(Fault::Value(at)) => (at, 1.0),
            Err(Fault::Index(at)) => (at, 0.0),
            Err(Fault::Program) => return None,
        };
        program.visit_exprs(&mut |expr| {
            if address(expr) == at {
                *expr = Expr::splat(&expr.ty, value);
            }
        });
    }
    None
}

impl Generator {
    fn new(mut rng: Rng, is_extended: bool) -> Self {
        let (ty, storage) = (Scalar::Int.vector(4).ty(), Storage::Global);
        Self {
            budget: rng.i32(BUDGET),
            rng,
            program: Program { is_extended, ..Program::default() },
            palette: Vec::new(),
            globals: Vec::new(),
            locals: Vec::new(),
            trace: Rc::new(Variable { id: TRACE, ty, storage, supplied: Vec::new() }),
            history: Vec::new(),
            costs: Vec::new(),
            stepped_last: Vec::new(),
            mode: Mode::Any,
            position: Position {
                returns: None,
                can_break: false,
                can_continue: false,
                nesting: 0,
                callers: 0,
            },
            last_id: TRACE,
        }
    }

    fn finish(mut self) -> Program {
        self.choose_palette();
        self.declare_interface();
        let globals = self.declare_globals();

        let mut entry = Vec::new();
        for _ in 0..self.rng.usize(1..4) {
            self.budget -= 1;
            self.declaration(&mut entry, 1);
        }
        while self.budget > 0 {
            self.statement(&mut entry);
        }
        for variable in globals.iter().chain(&self.locals.clone()) {
            entry.extend(self.observe(Expr::variable(variable)));
        }
        let result = self.supplied(self.trace.ty.clone(), Storage::Buffer);
        entry.push(Stmt::Expr(Expr::variable(&result).assign(None, Expr::variable(&self.trace))));
        Program { entry, ..self.program }
    }

    fn declare_interface(&mut self) {
        let takes_bools = self.program.is_extended;
        for ty in self.palette.clone().into_iter().filter(|ty| takes_bools || !ty.has_bool()) {
            for _ in 0..if ty.slots() == 1 { 2 } else { 1 } {
                let storage = self.pick(&[Storage::Input, Storage::InlineInput]);
                let input = self.supplied(ty.clone(), storage);
                self.globals.push(input);
            }
            if self.chance(if ty.as_shape().is_some() { 8 } else { 30 }) {
                let member = self.supplied(ty, Storage::Buffer);
                self.globals.push(member);
            }
        }
    }

    /// Returns those that can change.
    fn declare_globals(&mut self) -> Vec<Rc<Variable>> {
        let zero = Expr::splat(&self.trace.ty, 0.0);
        self.program.globals.push(Stmt::Declare(self.trace.clone(), Some(zero)));
        for _ in 0..self.rng.usize(0..4) {
            let (ty, storage) = (self.ty(), self.pick(&[Storage::Global, Storage::Global, Storage::Const]));
            let value = self.in_mode(Mode::Constant, |this| this.expr(&ty, 1));
            let variable = self.variable(ty, storage);
            self.globals.push(variable.clone());
            self.program.globals.push(Stmt::Declare(variable, Some(value)));
        }
        self.globals.iter().filter(|global| global.storage == Storage::Global).cloned().collect()
    }

    fn supplied(&mut self, ty: Type, storage: Storage) -> Rc<Variable> {
        let variable = Rc::new(Variable { id: self.id(), supplied: self.value(&ty), ty, storage });
        self.program.interface.push(variable.clone());
        variable
    }

    fn variable(&mut self, ty: Type, storage: Storage) -> Rc<Variable> {
        Rc::new(Variable { id: self.id(), ty, storage, supplied: Vec::new() })
    }

    fn id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    fn in_mode<T>(&mut self, mode: Mode, generate: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.mode;
        self.mode = mode.max(outer);
        let result = generate(self);
        self.mode = outer;
        result
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(0..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }
}
