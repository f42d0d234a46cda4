//! Runs an app's code as far as it can be known, to see which texts it builds and what it does with shaders.
//!
//! Each function runs once with unknown arguments, and again at each call. Both arms of a choice run, under a
//! condition called the path; what they assign becomes a choice of values.
//!
//! Invariant: what is not known is [`Value::Unknown`], never a guess, and the run ends within stated limits.

mod call;
mod class;
mod control;
mod expression;
mod imports;
mod inheritance;
mod library;
mod lists;
mod make;
mod operators;
mod out_of_sight;
mod scope;
mod strings;
pub mod value;

use std::collections::VecDeque;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};
use sksl_syntax::Span;

pub use call::Call;
pub use operators::number_type;
use scope::{Scope, ScopeId, Variable};
use value::{Site, Value, address};

use crate::syntax::tree::{Function, FunctionKind, Module};
use crate::toolkit;

/// Calls and loops are followed for this many steps from each function, and for this many more from any one, and
/// from all together.
const FREE_STEPS: usize = 2_000;
const SPARE_STEPS_PER_FUNCTION: usize = 30_000;
const SPARE_STEPS: usize = 300_000;

/// The circumstances in which something happened.
#[derive(Clone, Copy)]
pub struct When<'a> {
    /// The condition under which the code is reached.
    pub path: Value<'a>,
    /// Whether the app's own test or `try` stands before it, which may know what the path does not.
    pub is_guarded: bool,
    /// The function whose arguments were assumed to be unknown, if any.
    assumed: Option<usize>,
}

/// What a run has seen.
#[derive(Default)]
pub struct Log<'a> {
    /// The texts that may be shaders, and where each was first met.
    pub texts: Vec<(Value<'a>, Site<'a>, When<'a>)>,
    pub toolkits: toolkit::Log<'a>,
    /// The names whose declarations might make more of a shader known.
    pub wants: FxHashSet<&'a str>,
    /// The names of the bases of classes, and of partial classes.
    pub relatives: FxHashSet<&'a str>,
    /// What other files could use of a shader, as the words that they would have to mention.
    pub offers: Vec<(&'a Module, Vec<&'a str>)>,
    called: FxHashSet<usize>,
}

impl Log<'_> {
    fn length(&self) -> usize {
        self.texts.len() + self.toolkits.loads.len() + self.toolkits.uses.len()
    }

    /// Whether it happened only with assumed arguments, in a function whose real ones have been seen too.
    pub fn is_superseded(&self, when: When) -> bool {
        when.assumed.is_some_and(|function| self.called.contains(&function))
    }
}

#[derive(Clone, Copy)]
struct Context<'a> {
    scope: ScopeId,
    when: When<'a>,
    /// Code of one region runs in order. Of another's, it is not known when or how often it runs.
    region: u64,
}

pub struct Machine<'a> {
    pub arena: &'a Bump,
    pub log: Log<'a>,
    modules: &'a [Module],
    index: imports::Index<'a>,
    scopes: Vec<Scope<'a>>,
    variables: Vec<Variable<'a>>,
    here: Context<'a>,
    frames: Vec<call::Frame<'a>>,
    /// The functions that have yet to run with unknown arguments.
    pending: VecDeque<(&'a Function, ScopeId)>,
    /// The functions that have done so, and the classes whose inherited functions have.
    started: FxHashSet<usize>,
    /// The classes and instances of which some fields may not have been needed yet.
    unevaluated: Vec<ScopeId>,
    /// How many of those each class has had.
    instances: FxHashMap<usize, usize>,
    /// What each function has last returned.
    results: FxHashMap<usize, Value<'a>>,
    /// The functions in which a shader's text or a toolkit has been seen.
    about_shaders: FxHashSet<usize>,
    /// The latest statement that has begun.
    statement: Span,
    depth: usize,
    steps: usize,
    step_limit: usize,
    spare_steps: usize,
    last_key: u64,
}

pub fn run<'a>(arena: &'a Bump, modules: &'a [Module]) -> Log<'a> {
    let mut machine = Machine {
        arena,
        log: Log::default(),
        modules,
        index: imports::Index::of(modules),
        scopes: Vec::new(),
        variables: Vec::new(),
        here: Context { scope: ScopeId::of_module(0), when: When::ALWAYS, region: 0 },
        frames: Vec::new(),
        pending: VecDeque::new(),
        started: FxHashSet::default(),
        unevaluated: Vec::new(),
        instances: FxHashMap::default(),
        results: FxHashMap::default(),
        about_shaders: FxHashSet::default(),
        statement: Span::default(),
        depth: 0,
        steps: 0,
        step_limit: 0,
        spare_steps: SPARE_STEPS,
        last_key: 0,
    };
    machine.open_modules();
    for (number, _) in modules.iter().enumerate().filter(|(_, module)| module.is_only_consulted) {
        machine.refuel();
        machine.declare_classes(number);
    }
    for (number, _) in modules.iter().enumerate().filter(|(_, module)| !module.is_only_consulted) {
        machine.refuel();
        machine.run_module(number);
    }
    let mut heirs_run = 0;
    loop {
        machine.refuel();
        if let Some(scope) = machine.unevaluated.pop() {
            if !machine.scope(scope).module.is_only_consulted {
                machine.evaluate_fields(scope);
            }
        } else if let Some((function, scope)) = machine.pending.pop_front() {
            let has_run =
                function.kind == FunctionKind::Lambda && machine.results.contains_key(&address(function));
            if !has_run
                && !machine.scope(scope).module.is_only_consulted
                && machine.started.insert(address(function))
            {
                machine.run_by_itself(function, scope);
            }
        } else if let Some(&class) = machine.index.classes.get(heirs_run) {
            heirs_run += 1;
            if machine.scope(class).class.is_some_and(|declared| machine.started.insert(address(declared))) {
                machine.run_inherited(class);
            }
        } else {
            break;
        }
    }
    machine.log_offers();
    machine.log
}

impl When<'_> {
    pub const ALWAYS: Self = Self { path: Value::Bool(true), is_guarded: false, assumed: None };
}

impl<'a> Machine<'a> {
    pub fn when(&self) -> When<'a> {
        self.here.when
    }

    pub fn module(&self) -> &'a Module {
        self.scope(self.here.scope).module
    }

    fn site(&self, span: Span) -> Site<'a> {
        Site { module: self.module(), span }
    }

    fn refuel(&mut self) {
        self.spare_steps = self.spare_steps.saturating_sub(self.steps.saturating_sub(FREE_STEPS));
        (self.steps, self.step_limit) = (0, FREE_STEPS + self.spare_steps.min(SPARE_STEPS_PER_FUNCTION));
    }

    fn has_fuel(&self) -> bool {
        self.steps < self.step_limit
    }

    fn new_key(&mut self) -> u64 {
        self.last_key += 1;
        value::key(("new", self.last_key))
    }

    /// Does `work` in another context.
    fn within<T>(&mut self, context: Context<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.here, context);
        let result = work(self);
        self.here = outer;
        result
    }
}
