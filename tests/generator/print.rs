//! Programs as SkSL.
//!
//! Invariant: each printed expression has exactly the type that the tree gives it. So a literal or a
//! widening goes without its constructor only where the context converts it. Parentheses appear only
//! where precedence needs them.

use std::rc::Rc;

use crate::operators::Binary;
use crate::tree::{Block, Expr, Function, Hint, Lane, Op, Program, Stmt, Storage, Variable};
use crate::types::{Scalar, Type};

/// The levels of precedence that are not those of a binary operator.
const POSTFIX: u8 = 1;
const PREFIX: u8 = 2;
const TERNARY: u8 = 14;
const ASSIGNMENT: u8 = 15;
const COMMA: u8 = 16;

pub const BUFFER_BINDING: u32 = 0;
pub const UNIFORM_BINDING: u32 = 1;

/// How a program gets its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    Constant,
    Uniform,
    /// The first invocation gets them in globals, and gives its results to the buffer. The others get other
    /// values, and so take other paths.
    Varying,
}

/// How many it takes for [`Inputs::Varying`] to give each mix of values.
pub const INVOCATIONS: u32 = 27;

/// One compute shader that runs each of `programs` in turn.
pub fn module(programs: &[Program], inputs: Inputs) -> String {
    let [mut structs, mut uniforms, mut buffer, mut code, mut main, mut results] =
        [const { String::new() }; 6];
    for (number, program) in programs.iter().enumerate() {
        let suffix = if programs.len() > 1 { format!("_{number}") } else { String::new() };
        let printer = Printer { suffix, inputs, is_extended: program.is_extended };
        for definition in &program.structs {
            let field = |(at, ty)| format!(" {} m{at};", printer.ty(ty));
            let fields: String = definition.fields.iter().enumerate().map(field).collect();
            structs += &format!("struct {} {{{fields} }};\n", printer.ty(&Type::Struct(definition.clone())));
        }
        for variable in &program.interface {
            let (declarator, value) =
                (printer.declarator(variable), printer.literal(&variable.ty, &variable.supplied));
            let name = printer.name(variable);
            match (variable.storage, inputs) {
                (Storage::Buffer, Inputs::Varying) => {
                    (buffer, code) =
                        (buffer + &format!("    {declarator}_out;\n"), code + &format!("{declarator};\n"));
                    main += &format!("    {name} = {value};\n");
                    results += &format!("    if (sk_LocalInvocationIndex == 0) {name}_out = {name};\n");
                }
                (_, Inputs::Varying) => {
                    let [zeros, ones] = [0.0, 1.0]
                        .map(|all| printer.literal(&variable.ty, &vec![all; variable.supplied.len()]));
                    let pick = format!("sk_LocalInvocationIndex / {} % 3", 3u32.pow(variable.id as u32 % 3));
                    code += &format!("{declarator};\n");
                    main += &format!(
                        "    if ({pick} == 0) {name} = {value}; else if ({pick} == 1) {name} = {zeros}; else {name} = {ones};\n"
                    );
                }
                (Storage::Buffer, _) => buffer += &format!("    {declarator};  // {value}\n"),
                (_, Inputs::Uniform) => uniforms += &format!("    {declarator};  // {value}\n"),
                (Storage::Input, Inputs::Constant) => code += &format!("const {declarator} = {value};\n"),
                (_, Inputs::Constant) => {}
            }
        }
        code += &printer.statements(&program.globals, 0);
        code.extend(program.functions.iter().map(|function| printer.function(function)));
        code += &format!("void run{}() {}\n", printer.suffix, printer.braced(&program.entry, 0));
        main += &format!("    run{}();\n", printer.suffix);
    }
    let block = |binding, kind, members: &str| match members {
        "" => String::new(),
        _ => format!("layout(binding = {binding}) {kind} {{\n{members}}};\n"),
    };
    let buffer = block(BUFFER_BINDING, "buffer Results", &buffer);
    let uniforms = block(UNIFORM_BINDING, "uniform Inputs", &uniforms);
    let line =
        if programs.iter().any(|it| it.is_extended) { "#extension skslc_vulkan : enable\n" } else { "" };
    format!(
        "{line}layout(local_size_x = 1) in;\n{structs}{buffer}{uniforms}{code}void main() {{\n{main}{results}}}\n"
    )
}

/// Prints one program of a module.
pub struct Printer {
    /// Keeps the program's names apart from those of the others.
    suffix: String,
    inputs: Inputs,
    is_extended: bool,
}

impl Printer {
    /// The printer of a program that has a module to itself.
    pub fn alone() -> Self {
        Self { suffix: String::new(), inputs: Inputs::Uniform, is_extended: false }
    }

    fn ty(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".to_owned(),
            Type::Basic(it) if it.is_matrix() => format!("{}{}x{}", it.scalar, it.columns, it.rows),
            Type::Basic(it) if it.is_scalar() => it.scalar.to_string(),
            Type::Basic(it) => format!("{}{}", it.scalar, it.rows),
            Type::Array(element, length) => {
                let mut name = self.ty(element);
                name.insert_str(name.find('[').unwrap_or(name.len()), &format!("[{length}]"));
                name
            }
            Type::Struct(definition) => format!("S{}{}", definition.id, self.suffix),
        }
    }

    pub fn name(&self, variable: &Variable) -> String {
        let letter = match variable.storage {
            Storage::Local => 'v',
            Storage::Counter => 'i',
            Storage::Const | Storage::Derived => 'c',
            Storage::Global => 'g',
            Storage::Input | Storage::InlineInput => 'u',
            Storage::Buffer => 'b',
            Storage::In | Storage::ConstIn | Storage::Out | Storage::InOut => 'p',
        };
        format!("{letter}{}{}", variable.id, self.suffix)
    }

    fn declarator(&self, variable: &Variable) -> String {
        let modifier = match variable.storage {
            Storage::Const | Storage::ConstIn => "const ",
            Storage::Derived if self.inputs == Inputs::Constant => "const ",
            Storage::Out => "out ",
            Storage::InOut => "inout ",
            _ => "",
        };
        format!("{modifier}{} {}", self.ty(&variable.ty), self.name(variable))
    }

    fn function(&self, function: &Function) -> String {
        let hint = match function.hint {
            Some(Hint::Inline) => "inline ",
            Some(Hint::NoInline) => "noinline ",
            None => "",
        };
        let parameters =
            list(function.parameters.iter().map(Rc::as_ref).map(|parameter| self.declarator(parameter)));
        let (returns, body) = (self.ty(&function.returns), self.braced(&function.body, 0));
        format!("{hint}{returns} f{}{}({parameters}) {body}\n", function.id, self.suffix)
    }

    fn statements(&self, block: &Block, depth: usize) -> String {
        block.iter().map(|stmt| format!("{}{}\n", indent(depth), self.statement(stmt, depth))).collect()
    }

    fn braced(&self, block: &Block, depth: usize) -> String {
        format!("{{\n{}{}}}", self.statements(block, depth + 1), indent(depth))
    }

    fn statement(&self, stmt: &Stmt, depth: usize) -> String {
        let (full, braced) = (|expr| self.expr(expr, COMMA), |block| self.braced(block, depth));
        match stmt {
            Stmt::Expr(expr) => format!("{};", full(expr)),
            Stmt::Declare(variable, None) => format!("{};", self.declarator(variable)),
            Stmt::Declare(variable, Some(value)) => {
                format!("{} = {};", self.declarator(variable), self.converted(value))
            }
            Stmt::Block(block) => braced(block),
            Stmt::If(test, then, otherwise) => match &otherwise[..] {
                [] => format!("if ({}) {}", full(test), braced(then)),
                _ => format!("if ({}) {} else {}", full(test), braced(then), braced(otherwise)),
            },
            Stmt::For { init, test, step, body } => {
                let init = init.first().map_or(";".to_owned(), |init| self.statement(init, depth));
                let [test, step] = [test, step].map(|clause| clause.as_ref().map_or(String::new(), full));
                format!("for ({init} {test}; {step}) {}", braced(body))
            }
            Stmt::While(test, body) => format!("while ({}) {}", full(test), braced(body)),
            Stmt::Do(body, test) => format!("do {} while ({});", braced(body), full(test)),
            Stmt::Switch(selector, cases) => {
                let mut text = format!("switch ({}) {{\n", full(selector));
                for case in cases {
                    let label = case.label.map_or("default".to_owned(), |label| format!("case {label}"));
                    text += &format!("{}{label}:\n{}", indent(depth), self.statements(&case.body, depth + 1));
                }
                text + &indent(depth) + "}"
            }
            Stmt::Break => "break;".to_owned(),
            Stmt::Continue => "continue;".to_owned(),
            Stmt::Return(None) => "return;".to_owned(),
            Stmt::Return(Some(value)) => format!("return {};", self.converted(value)),
        }
    }

    /// A value, without a constructor if it is a scalar.
    fn literal(&self, ty: &Type, mut value: &[f64]) -> String {
        match ty.as_shape().filter(|shape| shape.is_scalar()).map(|shape| shape.scalar) {
            Some(Scalar::Bool) => (value[0] != 0.0).to_string(),
            Some(Scalar::Float | Scalar::Half) => format!("{:?}", value[0]),
            Some(Scalar::Uint) if self.is_extended => format!("{}u", value[0]),
            Some(_) => (value[0] as i64).to_string(),
            None => {
                let part = |ty: &Type| {
                    let own;
                    (own, value) = value.split_at(ty.slots());
                    self.literal(ty, own)
                };
                format!("{}({})", self.ty(ty), list(ty.parts().iter().map(part)))
            }
        }
    }

    fn known<'a>(&self, expr: &'a Expr) -> Option<&'a [f64]> {
        match &expr.op {
            Op::Literal(value) => Some(value),
            Op::Variable(it) if it.storage == Storage::InlineInput && self.inputs == Inputs::Constant => {
                Some(&it.supplied)
            }
            _ => None,
        }
    }

    /// An expression whose context gives a literal its type.
    fn bare(&self, expr: &Expr, loosest: u8) -> String {
        self.known(expr).map_or_else(|| self.expr(expr, loosest), |value| self.literal(&expr.ty, value))
    }

    /// An expression that its context converts implicitly.
    fn converted(&self, expr: &Expr) -> String {
        let widens = |from: &Expr| {
            from.ty.as_shape().is_some_and(|shape| shape.with(shape.scalar.widened()).ty() == expr.ty)
        };
        match (&expr.op, &expr.operands[..]) {
            (Op::Construct, [operand]) if widens(operand) => self.expr(operand, ASSIGNMENT),
            _ => self.promoted(expr, ASSIGNMENT).unwrap_or_else(|| self.bare(expr, ASSIGNMENT)),
        }
    }

    /// A conversion without its constructor, if the Vulkan extension lets it go.
    fn promoted(&self, expr: &Expr, loosest: u8) -> Option<String> {
        expr.promoted().filter(|_| self.is_extended).map(|operand| self.expr(operand, loosest))
    }

    /// One of the operands of `op` may leave its type to the other.
    fn binary(&self, op: Binary, left: &Expr, right: &Expr) -> String {
        let (level, is_shift) = (op.level(), matches!(op, Binary::Shl | Binary::Shr));
        let [left, right] =
            match (self.promoted(left, level).filter(|_| !is_shift), self.promoted(right, level - 1)) {
                (_, Some(right)) => [self.expr(left, level), right],
                (Some(left), None) => [left, self.expr(right, level - 1)],
                _ if self.known(right).is_some() => [self.expr(left, level), self.bare(right, level - 1)],
                _ => [self.bare(left, level), self.bare(right, level - 1)],
            };
        format!("{left} {op} {right}")
    }

    /// An expression, in parentheses if it binds more loosely than `loosest`.
    fn expr(&self, expr: &Expr, loosest: u8) -> String {
        if let Some(value) = self.known(expr) {
            let text = self.literal(&expr.ty, value);
            let is_untyped =
                expr.ty.as_shape().is_some_and(|shape| shape.is_scalar() && shape.scalar != Scalar::Bool);
            return if is_untyped && !text.ends_with('u') {
                format!("{}({text})", self.ty(&expr.ty))
            } else {
                text
            };
        }
        let operand = |at: usize, loosest| self.expr(&expr.operands[at], loosest);
        let converted = || list(expr.operands.iter().map(|operand| self.converted(operand)));
        let (level, text) = match &expr.op {
            Op::Literal(_) => unreachable!("a literal is known"),
            Op::Variable(variable) => (POSTFIX, self.name(variable)),
            Op::Field(field) => (POSTFIX, format!("{}.m{field}", operand(0, POSTFIX))),
            Op::Index => {
                (POSTFIX, format!("{}[{}]", operand(0, POSTFIX), self.bare(&expr.operands[1], COMMA)))
            }
            Op::Swizzle(lanes) => (POSTFIX, format!("{}.{}", operand(0, POSTFIX), mask(lanes))),
            Op::Unary(op) => (PREFIX, format!("{op}{}", operand(0, POSTFIX))),
            Op::Step(step) => (PREFIX, step.applied_to(&operand(0, POSTFIX))),
            &Op::Binary(op) => (op.level(), self.binary(op, &expr.operands[0], &expr.operands[1])),
            Op::Length => (POSTFIX, format!("{}.length()", operand(0, POSTFIX))),
            Op::Assign(op) => {
                let op = op.map_or(String::new(), |op| op.to_string());
                (ASSIGNMENT, format!("{} {op}= {}", operand(0, PREFIX), self.converted(&expr.operands[1])))
            }
            Op::Ternary => {
                let (test, then) = (operand(0, TERNARY - 1), operand(1, COMMA));
                let last = &expr.operands[2];
                let otherwise =
                    self.promoted(last, ASSIGNMENT).unwrap_or_else(|| self.bare(last, ASSIGNMENT));
                (TERNARY, format!("{test} ? {then} : {otherwise}"))
            }
            // An integer literal would take the type of an integer on the other side, even of a comma.
            Op::Comma if expr.operands[0].ty != expr.ty && expr.operands.iter().all(is_integer) => {
                (COMMA, format!("bool({}), {}", operand(0, ASSIGNMENT), operand(1, ASSIGNMENT)))
            }
            Op::Comma => (COMMA, format!("{}, {}", operand(0, COMMA), operand(1, ASSIGNMENT))),
            // A constructor would convert at one go what a promotion converts in two steps.
            Op::Construct if expr.ty.as_shape().is_some() && self.is_extended => {
                let arguments = list(expr.operands.iter().map(|operand| self.bare(operand, ASSIGNMENT)));
                (POSTFIX, format!("{}({arguments})", self.ty(&expr.ty)))
            }
            Op::Construct => (POSTFIX, format!("{}({})", self.ty(&expr.ty), converted())),
            Op::Intrinsic(function) => {
                let arguments = list(expr.operands.iter().map(|operand| self.expr(operand, ASSIGNMENT)));
                (POSTFIX, format!("{function}({arguments})"))
            }
            Op::Call(id) => (POSTFIX, format!("f{id}{}({})", self.suffix, converted())),
        };
        if level > loosest { format!("({text})") } else { text }
    }
}

fn is_integer(expr: &Expr) -> bool {
    expr.ty.as_shape().is_some_and(|shape| shape.is_scalar() && shape.scalar.is_integer())
}

fn mask(lanes: &[Lane]) -> String {
    let letters = if lanes.len() == 3 { b"rgba" } else { b"xyzw" };
    let character = |lane: &Lane| match *lane {
        Lane::Component(at) => char::from(letters[at]),
        Lane::Digit(digit) => char::from(b'0' + digit),
    };
    lanes.iter().map(character).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn indent(depth: usize) -> String {
    "    ".repeat(depth)
}
