//! WGSL's uniformity analysis: whether all invocations of a workgroup provably reach each barrier together.
//!
//! Invariant: the verdict is the one that the rules of the WGSL specification give for the text that naga
//! writes. A function is analysed once, and its callers use a summary.

use std::collections::HashMap;

use naga::{
    AddressSpace, Binding, Block, BuiltIn, Expression, Function, GlobalVariable, Handle, ImageClass, Module,
    Statement, StorageAccess, TypeInner,
};

use super::graph::{Graph, Join, Node, Variable};
use crate::walk;

/// The control flow at the start of a function. The parameters' nodes follow, and then the expressions'.
const START: Node = 0;

/// What may differ between invocations as far as WGSL can tell, by its name if the module has that.
pub(super) type Cause<'a> = Option<&'a str>;

/// What something in a function depends on, besides the control flow of the call.
struct Sources<'a> {
    parameters: Vec<usize>,
    cause: Option<Cause<'a>>,
}

struct Summary<'a> {
    /// What decides whether its barriers are reached, if it has any.
    barriers: Option<Sources<'a>>,
    result: Sources<'a>,
    /// By parameter that is a pointer: what it points to after the call.
    outputs: Vec<(usize, Sources<'a>)>,
}

/// The ways in which a statement can end.
#[derive(Clone, Copy, Default, PartialEq)]
struct Behaviour {
    goes_on: bool,
    breaks: bool,
    continues: bool,
    returns: bool,
}

impl Behaviour {
    const NONE: Self = Self { goes_on: false, breaks: false, continues: false, returns: false };
    const GOES_ON: Self = Self { goes_on: true, ..Self::NONE };

    fn or(self, other: Self) -> Self {
        Self {
            goes_on: self.goes_on || other.goes_on,
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
            returns: self.returns || other.returns,
        }
    }
}

/// Something that differs between invocations and decides whether a barrier is reached, if there is any.
pub(super) fn find_divergence(module: &Module) -> Option<Cause<'_>> {
    let mut has_barrier = false;
    for statement in walk::functions(module).flat_map(|function| &function.body) {
        walk::each_statement(statement, &mut |statement| {
            has_barrier |= matches!(statement, Statement::ControlBarrier(_) | Statement::MemoryBarrier(_));
        });
    }
    if !has_barrier {
        return None;
    }
    let mut summaries = Vec::new();
    for function in walk::functions(module) {
        summaries.push(Analysis::new(module, function, &summaries).run());
    }
    let Sources { parameters, cause } = summaries.pop()?.barriers?;
    let inputs = parameters.into_iter().map(|at| &module.entry_points[0].function.arguments[at]);
    let mut varying = inputs.filter(|input| {
        !matches!(input.binding, Some(Binding::BuiltIn(BuiltIn::WorkGroupId | BuiltIn::NumWorkGroups)))
    });
    cause.or_else(|| Some(varying.next()?.name.as_deref()))
}

struct Analysis<'a, 's> {
    module: &'a Module,
    function: &'a Function,
    /// By function, for those that this one may call.
    summaries: &'s [Summary<'a>],
    graph: Graph,
    causes: HashMap<Node, Cause<'a>>,
    /// The control flow at the current point.
    control: Node,
    /// What has to be uniform.
    required: Vec<Node>,
    result: Node,
    /// Where `break` and `continue` lead, from the outermost, and where `return` does.
    breaks: Vec<Join>,
    continues: Vec<Join>,
    exit: Join,
}

impl<'a, 's> Analysis<'a, 's> {
    fn new(module: &'a Module, function: &'a Function, summaries: &'s [Summary<'a>]) -> Self {
        let parameters = function.arguments.len();
        let values = (1..=parameters).chain(function.local_variables.iter().map(|_| START)).collect();
        let mut graph = Graph::new(1 + parameters + function.expressions.len(), values);
        let (result, exit) = (graph.node([]), graph.join(&Vec::from_iter(0..parameters)));
        Self {
            module,
            function,
            summaries,
            graph,
            causes: HashMap::new(),
            control: START,
            required: Vec::new(),
            result,
            breaks: Vec::new(),
            continues: Vec::new(),
            exit,
        }
    }

    fn run(mut self) -> Summary<'a> {
        for (handle, expression) in self.function.expressions.iter() {
            if let Expression::FunctionArgument(at) = *expression
                && !self.is_pointer(at as usize)
            {
                self.graph.depend(self.value(handle), 1 + at as usize);
            }
        }
        if self.block(&self.function.body).goes_on {
            self.graph.arrive(&mut self.exit);
        }
        self.graph.resume(&self.exit);
        let required = (!self.required.is_empty()).then(|| self.graph.node(&self.required[..]));
        let pointers = (0..self.function.arguments.len()).filter(|&at| self.is_pointer(at));
        Summary {
            barriers: required.map(|node| self.sources(node)),
            result: self.sources(self.result),
            outputs: pointers.map(|at| (at, self.sources(self.graph.get(at)))).collect(),
        }
    }

    fn sources(&self, node: Node) -> Sources<'a> {
        let nodes = self.graph.sources(node);
        let parameters = nodes.iter().filter(|&node| (1..=self.function.arguments.len()).contains(node));
        Sources {
            parameters: parameters.map(|node| node - 1).collect(),
            cause: nodes.iter().find_map(|node| self.causes.get(node).copied()),
        }
    }

    /// The node of an expression. That of a pointer stands for its indices.
    fn value(&self, expression: Handle<Expression>) -> Node {
        1 + self.function.arguments.len() + expression.index()
    }

    fn is_pointer(&self, parameter: usize) -> bool {
        matches!(self.module.types[self.function.arguments[parameter].ty].inner, TypeInner::Pointer { .. })
    }

    /// The variable of this function that an expression points into.
    fn variable(&self, pointer: Handle<Expression>) -> Option<Variable> {
        match *walk::root(self.function, pointer) {
            Expression::LocalVariable(local) => Some(self.function.arguments.len() + local.index()),
            Expression::FunctionArgument(at) => Some(at as usize).filter(|&at| self.is_pointer(at)),
            _ => None,
        }
    }

    /// The variables that `statement` may change.
    fn written_by(&self, statement: &Statement) -> Vec<Variable> {
        let mut written = Vec::new();
        walk::each_statement(statement, &mut |statement| match statement {
            Statement::Store { pointer, .. } => written.extend(self.variable(*pointer)),
            Statement::Call { arguments, .. } => {
                written.extend(arguments.iter().filter_map(|&argument| self.variable(argument)));
            }
            _ => {}
        });
        written.sort_unstable();
        written.dedup();
        written
    }

    /// Notes that `value` is read from `place`, a pointer or an image.
    fn read(&mut self, value: Node, place: Handle<Expression>) {
        if let Some(variable) = self.variable(place) {
            self.graph.depend(value, self.graph.get(variable));
        } else if let Expression::GlobalVariable(global) = *walk::root(self.function, place) {
            let global = &self.module.global_variables[global];
            if is_writable(self.module, global) {
                let block_name =
                    self.module.types[global.ty].name.as_deref().filter(|_| global.binding.is_some());
                self.causes.insert(value, block_name.or(global.name.as_deref()));
            }
        }
    }

    fn evaluate(&mut self, handle: Handle<Expression>) {
        let (expression, value) = (&self.function.expressions[handle], self.value(handle));
        for operand in walk::operands(expression) {
            self.graph.depend(value, self.value(operand));
        }
        if let Expression::Load { pointer: place } | Expression::ImageLoad { image: place, .. } = *expression
        {
            self.read(value, place);
        }
    }

    fn block(&mut self, block: &Block) -> Behaviour {
        let mut behaviour = Behaviour::GOES_ON;
        for statement in block {
            behaviour = Behaviour { goes_on: false, ..behaviour }.or(self.statement(statement));
            if !behaviour.goes_on {
                break;
            }
        }
        behaviour
    }

    fn statement(&mut self, statement: &Statement) -> Behaviour {
        match *statement {
            Statement::Block(ref body) => return self.block(body),
            Statement::If { condition, .. } => return self.branch(statement, condition),
            Statement::Switch { selector, .. } => return self.branch(statement, selector),
            Statement::Loop { ref body, ref continuing, break_if } => {
                return self.repeat(&self.written_by(statement), body, continuing, break_if);
            }
            Statement::Break => {
                self.graph.arrive(self.breaks.last_mut().expect("`break` is in a loop or a switch"));
                return Behaviour { breaks: true, ..Behaviour::NONE };
            }
            Statement::Continue => {
                self.graph.arrive(self.continues.last_mut().expect("`continue` is in a loop"));
                return Behaviour { continues: true, ..Behaviour::NONE };
            }
            Statement::Return { value } => {
                self.graph.depend(self.result, self.control);
                self.graph.depend(self.result, value.map_or(START, |value| self.value(value)));
                self.graph.arrive(&mut self.exit);
                return Behaviour { returns: true, ..Behaviour::NONE };
            }
            Statement::Emit(ref range) => range.clone().for_each(|handle| self.evaluate(handle)),
            Statement::Store { pointer, value } => self.store(pointer, value),
            Statement::Atomic { pointer, result: Some(result), .. } => self.read(self.value(result), pointer),
            Statement::Call { function, ref arguments, result } => self.call(function, arguments, result),
            Statement::ControlBarrier(_) | Statement::MemoryBarrier(_) => self.required.push(self.control),
            _ => {}
        }
        Behaviour::GOES_ON
    }

    fn store(&mut self, pointer: Handle<Expression>, value: Handle<Expression>) {
        let Some(variable) = self.variable(pointer) else { return };
        let stored = self.graph.node([self.control, self.value(pointer), self.value(value)]);
        if let Expression::Access { .. } | Expression::AccessIndex { .. } = self.function.expressions[pointer]
        {
            self.graph.depend(stored, self.graph.get(variable));
        }
        self.graph.set(variable, stored);
    }

    fn call(
        &mut self,
        callee: Handle<Function>,
        arguments: &[Handle<Expression>],
        result: Option<Handle<Expression>>,
    ) {
        let summary = &self.summaries[callee.index()];
        let node_of = |&argument: &Handle<Expression>| match self.variable(argument) {
            Some(variable) => self.graph.get(variable),
            None => self.value(argument),
        };
        let passed: Vec<Node> = arguments.iter().map(node_of).collect();
        if let Some(barriers) = &summary.barriers {
            let required = self.at_call(barriers, &passed);
            self.required.push(required);
        }
        if let Some(result) = result {
            let returned = self.at_call(&summary.result, &passed);
            self.graph.depend(self.value(result), returned);
        }
        for (at, sources) in &summary.outputs {
            if let Some(variable) = self.variable(arguments[*at]) {
                let output = self.at_call(sources, &passed);
                self.graph.set(variable, output);
            }
        }
    }

    /// A node for what has `sources` in a function that is called here with `passed`.
    fn at_call(&mut self, sources: &Sources<'a>, passed: &[Node]) -> Node {
        let arguments = sources.parameters.iter().map(|&at| passed[at]);
        let node = self.graph.node(Vec::from_iter(arguments.chain([self.control])));
        self.causes.extend(sources.cause.map(|cause| (node, cause)));
        node
    }

    /// An `if` or a `switch`.
    fn branch(&mut self, statement: &Statement, test: Handle<Expression>) -> Behaviour {
        let written = self.written_by(statement);
        let (mut fork, mut end) = (self.graph.fork(&written), self.graph.join(&written));
        let before = self.control;
        let (inside, after) = (self.graph.node([before, self.value(test)]), self.graph.node([]));
        let is_switch = matches!(statement, Statement::Switch { .. });
        if is_switch {
            self.breaks.push(self.graph.join(&written));
        }
        let arms = match statement {
            // A case that falls through is empty, and only adds its value to the next.
            Statement::Switch { cases, .. } => {
                cases.iter().filter(|case| !case.fall_through).map(|case| &case.body).collect()
            }
            _ => walk::blocks(statement),
        };
        let mut behaviour = Behaviour::NONE;
        for arm in arms {
            self.graph.rewind(&mut fork);
            self.control = inside;
            let of_arm = self.block(arm);
            if of_arm.goes_on {
                self.graph.arrive(&mut end);
            }
            self.graph.depend(after, self.control);
            behaviour = behaviour.or(of_arm);
        }
        if let Some(broken_out) = self.breaks.pop_if(|_| is_switch) {
            self.graph.resume(&broken_out);
            self.graph.arrive(&mut end);
            behaviour =
                Behaviour { goes_on: behaviour.goes_on || behaviour.breaks, breaks: false, ..behaviour };
        }
        self.graph.resume(&end);
        // The invocations come together again only if none can have jumped elsewhere.
        self.control = if behaviour == Behaviour::GOES_ON { before } else { after };
        behaviour
    }

    fn repeat(
        &mut self,
        written: &[Variable],
        body: &Block,
        step: &Block,
        break_if: Option<Handle<Expression>>,
    ) -> Behaviour {
        let before = self.control;
        let (mut top, round) = (self.graph.join(written), self.graph.node([before]));
        self.graph.arrive(&mut top);
        self.graph.resume(&top);
        self.control = round;
        self.breaks.push(self.graph.join(written));
        self.continues.push(self.graph.join(written));
        let mut behaviour = self.block(body);
        let mut next = self.continues.pop().expect("it was pushed above");
        let mut end = self.breaks.pop().expect("it was pushed above");
        if behaviour.goes_on {
            self.graph.arrive(&mut next);
        }
        if behaviour.goes_on || behaviour.continues {
            self.graph.resume(&next);
            self.block(step);
            if let Some(has_ended) = break_if {
                self.control = self.graph.node([self.control, self.value(has_ended)]);
                self.graph.arrive(&mut end);
                behaviour.breaks = true;
            }
            self.graph.arrive(&mut top);
            self.graph.depend(round, self.control);
        }
        self.graph.resume(&end);
        if !behaviour.returns {
            self.control = before;
        }
        Behaviour { goes_on: behaviour.breaks, returns: behaviour.returns, ..Behaviour::NONE }
    }
}

/// Whether a shader could write to `global`. WGSL does not ask whether it does.
fn is_writable(module: &Module, global: &GlobalVariable) -> bool {
    match (global.space, &module.types[global.ty].inner) {
        (AddressSpace::Storage { access }, _)
        | (_, &TypeInner::Image { class: ImageClass::Storage { access, .. }, .. }) => {
            access.contains(StorageAccess::STORE)
        }
        (space, _) => matches!(space, AddressSpace::Private | AddressSpace::WorkGroup),
    }
}
