//! Counts the features of the language in programs: those that are there, and those that run.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use strum::{Display, VariantArray};

use crate::interpret::arithmetic::is_linear_product;
use crate::interpret::{self, Event, Run};
use crate::operators::{Binary, Intrinsic, Step, Unary};
use crate::tree::{Block, Expr, Hint, Op, Program, Stmt, Storage, TRACE, address};
use crate::types::{Scalar, Type};

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Form {
    Block,
    If,
    For,
    While,
    Do,
    NestedLoop,
    Switch,
    FallThrough,
    Break,
    Continue,
    EarlyReturn,
    DeclarationWithoutValue,
    Const,
    Global,
    Array,
    Struct,
    NestedStruct,
    Field,
    Swizzle,
    DynamicIndex,
    Constructor,
    Ternary,
    Comma,
    MatrixProduct,
    AggregateEquality,
    AggregateFromUniforms,
    AggregateFromBuffer,
    AggregateToBuffer,
    SwizzledStore,
    IndexedStore,
    EffectInArgument,
    EffectInCondition,
    EffectInIndex,
    OutArgument,
    InoutArgument,
    AliasedArguments,
    CallInLoopTest,
    CallInLoopStep,
    OnlyCall,
    RepeatedCall,
    InlineCall,
    NoinlineCall,
    ArrayOfArrays,
    Length,
    Promotion,
    WrappingConversion,
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    #[strum(to_string = "{0}")]
    Form(Form),
    #[strum(to_string = "{0}")]
    Scalar(Scalar),
    #[strum(to_string = "vector of {0}")]
    Vector(usize),
    #[strum(to_string = "matrix of {0}x{1}")]
    Matrix(usize, usize),
    #[strum(to_string = "{0}a")]
    Unary(Unary),
    #[strum(to_string = "{0}")]
    Step(Step),
    #[strum(to_string = "a {0} b")]
    Binary(Binary),
    #[strum(to_string = "a = b")]
    Assign,
    #[strum(to_string = "a {0}= b")]
    Compound(Binary),
    #[strum(to_string = "{0}()")]
    Intrinsic(Intrinsic),
}

#[derive(Clone, Copy, Default)]
struct Count {
    generated: u64,
    executed: u64,
}

/// How many places in a number of programs have each feature, and how many of those places ran.
pub struct Census(BTreeMap<Feature, Count>);

impl Default for Census {
    fn default() -> Self {
        let mut all = vec![Feature::Assign];
        all.extend(Form::VARIANTS.iter().copied().map(Feature::Form));
        all.extend(Scalar::VARIANTS.iter().copied().map(Feature::Scalar));
        all.extend((2..5).map(Feature::Vector));
        all.extend((2..5).flat_map(|columns| (2..5).map(move |rows| Feature::Matrix(columns, rows))));
        all.extend(Unary::VARIANTS.iter().copied().map(Feature::Unary));
        all.extend((0..4).map(|bits| Feature::Step(Step { is_up: bits & 1 == 0, is_prefix: bits & 2 == 0 })));
        all.extend(Binary::VARIANTS.iter().copied().map(Feature::Binary));
        all.extend(Binary::ARITHMETIC.map(Feature::Compound));
        all.extend(Intrinsic::VARIANTS.iter().copied().map(Feature::Intrinsic));
        Self(all.into_iter().map(|feature| (feature, Count::default())).collect())
    }
}

impl Census {
    pub fn add(&mut self, program: &Program) {
        let run = interpret::run(program).expect("the program's behaviour is defined");
        let mut survey = Survey { census: self, program, run, calls: HashMap::new() };
        survey.block(&program.globals, Around::default());
        survey.block(&program.entry, Around::default());
        program.functions.iter().for_each(|function| survey.block(&function.body, Around::default()));
        for sites in std::mem::take(&mut survey.calls).into_values() {
            let form = if sites.len() == 1 { Form::OnlyCall } else { Form::RepeatedCall };
            sites.into_iter().for_each(|ran| survey.count(Feature::Form(form), ran));
        }
    }

    /// The features that never ran.
    pub fn missing(&self) -> Vec<String> {
        self.0
            .iter()
            .filter(|(_, count)| count.executed == 0)
            .map(|(feature, _)| feature.to_string())
            .collect()
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:<28}{:>10}{:>10}", "feature", "generated", "executed")?;
        self.0.iter().try_for_each(|(feature, Count { generated, executed })| {
            writeln!(f, "{:<28}{generated:>10}{executed:>10}", feature.to_string())
        })
    }
}

/// What encloses a statement.
#[derive(Clone, Copy, Default)]
struct Around {
    statement: bool,
    repetition: bool,
}

/// The walk over one program.
struct Survey<'a> {
    census: &'a mut Census,
    program: &'a Program,
    run: Run,
    /// By function: whether each of its calls ran.
    calls: HashMap<usize, Vec<bool>>,
}

impl Survey<'_> {
    fn count(&mut self, feature: Feature, ran: bool) {
        let count = self.census.0.entry(feature).or_default();
        count.generated += 1;
        count.executed += u64::from(ran);
    }

    fn happened<T>(&self, event: Event, node: &T) -> bool {
        self.run.events.contains(&(event, address(node)))
    }

    /// Counts `form` for each node of `expr` that `is_wanted` takes.
    fn count_within(&mut self, form: Form, expr: &Expr, is_wanted: fn(&Op) -> bool) {
        for node in expr.nodes().into_iter().filter(|node| is_wanted(&node.op)) {
            self.count(Feature::Form(form), self.happened(Event::Evaluated, node));
        }
    }

    fn block(&mut self, block: &Block, around: Around) {
        block.iter().for_each(|stmt| self.statement(stmt, around));
    }

    fn statement(&mut self, stmt: &Stmt, around: Around) {
        let (form, test, other, blocks) = match stmt {
            Stmt::Expr(expr) => (None, None, Some(expr), vec![]),
            Stmt::Declare(_, value) => {
                (value.is_none().then_some(Form::DeclarationWithoutValue), None, value.as_ref(), vec![])
            }
            Stmt::Block(block) => (Some(Form::Block), None, None, vec![block]),
            Stmt::If(test, then, otherwise) => (Some(Form::If), Some(test), None, vec![then, otherwise]),
            Stmt::For { init, test, step, body } => {
                (Some(Form::For), test.as_ref(), step.as_ref(), vec![init, body])
            }
            Stmt::While(test, body) => (Some(Form::While), Some(test), None, vec![body]),
            Stmt::Do(body, test) => (Some(Form::Do), Some(test), None, vec![body]),
            Stmt::Switch(selector, cases) => {
                for case in cases.iter().rev().skip(1) {
                    if !matches!(case.body.last(), None | Some(Stmt::Break | Stmt::Return(_))) {
                        self.count(Feature::Form(Form::FallThrough), self.happened(Event::FellThrough, case));
                    }
                }
                (Some(Form::Switch), Some(selector), None, cases.iter().map(|case| &case.body).collect())
            }
            Stmt::Break => (Some(Form::Break), None, None, vec![]),
            Stmt::Continue => (Some(Form::Continue), None, None, vec![]),
            Stmt::Return(value) => {
                (around.statement.then_some(Form::EarlyReturn), None, value.as_ref(), vec![])
            }
        };
        let is_loop = matches!(form, Some(Form::For | Form::While | Form::Do));
        for form in form.into_iter().chain((is_loop && around.repetition).then_some(Form::NestedLoop)) {
            self.count(Feature::Form(form), self.happened(Event::Executed, stmt));
        }
        if is_loop {
            test.inspect(|test| self.count_within(Form::CallInLoopTest, test, is_call));
            other.inspect(|step| self.count_within(Form::CallInLoopStep, step, is_call));
        } else if let Some(test) = test {
            self.count_within(Form::EffectInCondition, test, is_effect);
        }
        test.into_iter().chain(other).flat_map(Expr::nodes).for_each(|node| self.expr(node));
        let inside = Around { statement: true, repetition: around.repetition || is_loop };
        blocks.into_iter().for_each(|block| self.block(block, inside));
    }

    fn expr(&mut self, expr: &Expr) {
        let ran = self.happened(Event::Evaluated, expr);
        let mut features = type_features(&expr.ty);
        features.extend(forms(expr).into_iter().map(Feature::Form));
        if self.program.is_extended {
            features.extend(expr.promoted().map(|_| Feature::Form(Form::Promotion)));
            features.extend(expr.changes_sign().then_some(Feature::Form(Form::WrappingConversion)));
        }
        match expr.op {
            Op::Unary(op) => features.push(Feature::Unary(op)),
            Op::Step(step) => features.push(Feature::Step(step)),
            Op::Binary(op) => features.push(Feature::Binary(op)),
            Op::Assign(op) => features.push(op.map_or(Feature::Assign, Feature::Compound)),
            Op::Intrinsic(function) => features.push(Feature::Intrinsic(function)),
            Op::Index => self.count_within(Form::EffectInIndex, &expr.operands[1], is_effect),
            Op::Call(id) => self.call(id, expr, ran),
            _ => {}
        }
        features.into_iter().for_each(|feature| self.count(feature, ran));
    }

    fn call(&mut self, id: usize, call: &Expr, ran: bool) {
        let Some(function) = self.program.function(id) else { return };
        self.calls.entry(id).or_default().push(ran);
        match function.hint {
            Some(Hint::Inline) => self.count(Feature::Form(Form::InlineCall), ran),
            Some(Hint::NoInline) => self.count(Feature::Form(Form::NoinlineCall), ran),
            None => {}
        }
        let mut roots = Vec::new();
        for (parameter, argument) in function.parameters.iter().zip(&call.operands) {
            self.count_within(Form::EffectInArgument, argument, is_effect);
            if parameter.storage.is_copied_out() {
                let form =
                    if parameter.storage == Storage::Out { Form::OutArgument } else { Form::InoutArgument };
                self.count(Feature::Form(form), ran);
                roots.push(argument.root().map(|root| root.id));
            }
        }
        if (1..roots.len()).any(|at| roots[..at].contains(&roots[at])) {
            self.count(Feature::Form(Form::AliasedArguments), self.happened(Event::Aliased, call));
        }
    }
}

fn is_call(op: &Op) -> bool {
    matches!(op, Op::Call(_))
}

fn is_effect(op: &Op) -> bool {
    matches!(op, Op::Call(_) | Op::Assign(_) | Op::Step(_))
}

fn type_features(ty: &Type) -> Vec<Feature> {
    match ty {
        Type::Void => vec![],
        Type::Basic(it) if it.is_scalar() => vec![Feature::Scalar(it.scalar)],
        Type::Basic(it) if it.is_matrix() => {
            vec![Feature::Scalar(it.scalar), Feature::Matrix(it.columns, it.rows)]
        }
        Type::Basic(it) => vec![Feature::Scalar(it.scalar), Feature::Vector(it.rows)],
        Type::Array(element, _) if matches!(**element, Type::Array(..)) => {
            vec![Feature::Form(Form::ArrayOfArrays)]
        }
        Type::Array(..) => vec![Feature::Form(Form::Array)],
        Type::Struct(it) if it.fields.iter().any(|field| matches!(field, Type::Struct(_))) => {
            vec![Feature::Form(Form::NestedStruct)]
        }
        Type::Struct(_) => vec![Feature::Form(Form::Struct)],
    }
}

/// The forms that an expression shows by itself. Uses of the trace do not count.
fn forms(expr: &Expr) -> Vec<Form> {
    let is_aggregate = |expr: &Expr| expr.ty.as_shape().is_none();
    let storage = |expr: &Expr| expr.root().filter(|_| is_aggregate(expr)).map(|root| root.storage);
    match (&expr.op, &expr.operands[..]) {
        (Op::Variable(it), _) if it.storage == Storage::Const => vec![Form::Const],
        (Op::Variable(it), _) if it.storage == Storage::Global && it.id != TRACE => vec![Form::Global],
        (Op::Field(_), _) => vec![Form::Field],
        (Op::Swizzle(_), [base]) if base.root().is_none_or(|root| root.id != TRACE) => vec![Form::Swizzle],
        (Op::Index, [_, index]) if !matches!(index.op, Op::Literal(_)) => vec![Form::DynamicIndex],
        (Op::Construct, _) => vec![Form::Constructor],
        (Op::Ternary, _) => vec![Form::Ternary],
        (Op::Length, _) => vec![Form::Length],
        (Op::Comma, _) => vec![Form::Comma],
        (Op::Binary(Binary::Mul), [a, b]) if is_linear_product(a.ty.shape(), b.ty.shape()) => {
            vec![Form::MatrixProduct]
        }
        (Op::Binary(_), [left, _]) if is_aggregate(left) => vec![Form::AggregateEquality],
        (Op::Assign(_), [target, value]) if target.root().is_some_and(|root| root.id != TRACE) => {
            let found = [
                (Form::SwizzledStore, matches!(target.op, Op::Swizzle(_))),
                (Form::IndexedStore, matches!(target.op, Op::Index)),
                (Form::AggregateToBuffer, storage(target) == Some(Storage::Buffer)),
                (Form::AggregateFromBuffer, storage(value) == Some(Storage::Buffer)),
                (Form::AggregateFromUniforms, storage(value).is_some_and(Storage::is_input)),
            ];
            found.into_iter().filter_map(|(form, is_found)| is_found.then_some(form)).collect()
        }
        _ => vec![],
    }
}
