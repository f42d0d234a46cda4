//! Finds the facts of each expression, by GLSL's rules.
//!
//! Invariant: an integer literal is an `int`, an exact overload wins, and then one that needs conversions.

use sksl_ir::Scalar;
use sksl_syntax::ast::ExprKind;
use sksl_syntax::{BinaryOp, Flags, UnaryOp};

use super::declarations::Builder;
use super::{Element, Facts, FunctionId, Meaning, Node, Type, Value, builtins, lane_of, values};

/// The type, the meaning and the value of an expression.
type Found<'a> = (Type<'a>, Meaning<'a>, Option<Value>);

impl<'a> Builder<'a> {
    pub(super) fn expr(&mut self, expr: Node<'a>) {
        let mut operands = Vec::new();
        match expr.kind {
            ExprKind::Call(callee, arguments) => {
                operands.extend(super::base(callee).filter(|_| matches!(callee.kind, ExprKind::Member(..))));
                operands.extend(arguments.iter());
            }
            _ => expr.for_each_child(|child| operands.push(child)),
        }
        for &operand in &operands {
            self.expr(operand);
            self.program.parents.insert(operand.span, expr);
        }
        let (ty, meaning, value) = self.find(expr).unwrap_or((Type::UNKNOWN, Meaning::None, None));
        let program = &mut self.program;
        let mut has_effects = operands.iter().any(|operand| program.facts(operand).has_effects);
        let is_constant = match (meaning, expr.kind) {
            (Meaning::Variable(id), _) => program.variables[id].is_constant,
            (Meaning::Function(_), _) | (_, ExprKind::Binary(BinaryOp::Comma, ..)) => false,
            // Skia does not fold a call that has no finite value.
            (Meaning::Builtin(_), _) if value.iter().flatten().any(|it| !it.is_finite()) => false,
            _ => ty != Type::UNKNOWN && operands.iter().all(|operand| program.facts(operand).is_constant),
        };
        let is_constant = is_constant && (self.is_vulkan || !program.holds_array(ty));
        program.facts.insert(expr.span, (expr, Facts { ty, meaning, value, is_constant, has_effects }));
        program.exprs.push(expr);

        let mut is_visible = false;
        if let Meaning::Variable(id) = meaning {
            program.variables[id].uses.push(expr);
        } else if let Meaning::Function(id) = meaning {
            program.functions[id].calls.push(expr);
            is_visible = program.functions[id].has_effects;
            has_effects |= is_visible;
        }
        for (target, _) in program.targets(expr) {
            has_effects = true;
            if let Some(id) = program.variable_id(target.root()) {
                let variable = &mut program.variables[id];
                variable.writes.push(expr);
                is_visible |= variable.is_global();
            }
        }
        program.facts.entry(expr.span).and_modify(|(_, facts)| facts.has_effects = has_effects);
        if is_visible {
            self.note_effect();
        }
    }

    fn find(&mut self, expr: Node<'a>) -> Option<Found<'a>> {
        let program = &self.program;
        let value_of = |expr: Node| program.facts(expr).value.as_deref();
        let (ty, value) = match expr.kind {
            ExprKind::Int(number)
                if program.at(expr.span).trim_end_matches([')', ' ']).ends_with(['u', 'U']) =>
            {
                (Type::vector(Scalar::Uint, 1), Some(vec![number.into()]))
            }
            ExprKind::Uint(number) => (Type::vector(Scalar::Uint, 1), Some(vec![number.into()])),
            ExprKind::Int(number) => (Type::INT, Some(vec![(number as i32).into()])),
            ExprKind::Float(number) => (Type::FLOAT, Some(vec![number.into()])),
            ExprKind::Bool(truth) => (Type::BOOL, Some(vec![truth.into()])),
            ExprKind::Name(name) => {
                let id = *self.visible.get(program.ast.names.text(name))?.last()?;
                let variable = &program.variables[id];
                let initializer = variable
                    .initializer
                    .filter(|_| variable.flags.contains(Flags::CONST) && !variable.is_specialised);
                return Some((
                    variable.ty,
                    Meaning::Variable(id),
                    initializer.and_then(value_of).map(Vec::from),
                ));
            }
            ExprKind::Unary(op, operand) => {
                let one = |&value: &f64| match op {
                    UnaryOp::Plus => Some(value),
                    UnaryOp::Negate => Some(0.0 - value),
                    UnaryOp::Not => Some(1.0 - value),
                    UnaryOp::Complement => Some(-1.0 - value),
                    _ => None,
                };
                (program.ty(operand), value_of(operand).and_then(|value| value.iter().map(one).collect()))
            }
            ExprKind::Binary(op, left, right) => {
                let ty = builtins::operation(op, program.ty(left), program.ty(right))?;
                let operands = value_of(left).zip(value_of(right));
                (ty, operands.and_then(|(left, right)| values::operation(op, ty, left, right)))
            }
            ExprKind::Assign(_, target, _) => (program.ty(target), None),
            ExprKind::Ternary(&[test, then, otherwise]) => {
                let [first, second] = [then, otherwise].map(|arm| program.ty(arm));
                let chosen = value_of(test).map(|test| if test == [0.0] { otherwise } else { then });
                (
                    if first.widens_to(second) { second } else { first },
                    chosen.and_then(value_of).map(Vec::from),
                )
            }
            ExprKind::Index(base, index) => {
                let lane = |value: &[f64]| value.get(*value_of(index?)?.first()? as usize).copied();
                (program.ty(base).indexed()?.0, value_of(base).and_then(lane).map(|lane| vec![lane]))
            }
            ExprKind::Member(base, member) => {
                let name = program.at(member.span);
                let Some(scalar) = program.ty(base).scalar() else {
                    let field = program.fields(program.ty(base)).iter().find(|field| field.0 == name)?;
                    return Some((field.1, Meaning::None, None));
                };
                let select =
                    |value: &[f64]| name.chars().map(|it| value.get(lane_of(it)?).copied()).collect();
                let rows = u8::try_from(name.len()).ok().filter(|rows| (1..=4).contains(rows))?;
                (Type::vector(scalar, rows), value_of(base).and_then(select))
            }
            ExprKind::Call(callee, arguments) => return self.call(callee, arguments),
            ExprKind::Error(_) => return None,
        };
        Some((ty, Meaning::None, value))
    }

    fn call(&mut self, callee: Node<'a>, arguments: &[Node<'a>]) -> Option<Found<'a>> {
        let name = match callee.kind {
            ExprKind::Name(name) => self.program.ast.names.text(name),
            ExprKind::Index(..) => {
                let (mut name, mut sizes) = (callee, Vec::new());
                while let ExprKind::Index(inner, size) = name.kind {
                    name = inner;
                    sizes.insert(0, size);
                }
                let element = self.named_type(self.program.at(name.span))?;
                let inner = arguments.first().into_iter().flat_map(|first| self.program.ty(first).lengths());
                let given = Vec::from_iter([arguments.len() as u32].into_iter().chain(inner));
                // The values say how long it is, whether or not its size is known.
                self.array_of(element, &sizes, &given);
                return Some((
                    self.array_of(element, &vec![None; sizes.len()], &given),
                    Meaning::Constructor,
                    None,
                ));
            }
            ExprKind::Member(base, method) => {
                return Some(match self.program.at(method.span) {
                    "length" => {
                        let (_, length) = self.program.ty(base).indexed()?;
                        (
                            Type::INT,
                            Meaning::Builtin(".length"),
                            (length != Type::OPEN).then(|| vec![length.into()]),
                        )
                    }
                    _ => (Type::vector(Scalar::Float, 4), Meaning::Builtin(".eval"), None),
                });
            }
            _ => return None,
        };
        let program = &self.program;
        let types = Vec::from_iter(arguments.iter().map(|argument| program.ty(argument)));
        let known: Option<Vec<_>> = arguments.iter().map(|it| program.facts(it).value.as_deref()).collect();
        // Elsewhere `texture2D` is a function.
        let is_constructor = |ty: &Type| self.is_vulkan || !matches!(ty.element, Element::Texture(_));
        if let Some(ty) = self.named_type(name).filter(is_constructor) {
            return Some((
                ty,
                Meaning::Constructor,
                known.and_then(|all| values::constructed(ty, &all.concat())),
            ));
        }
        let builtin = builtins::result(name, &types);
        let converts = |from: Type, to: Type| from == to || from.widens_to(to) || from == Type::UNKNOWN;
        let own = self.overload(name, &types, |from, to| from == to);
        // `saturate` is SkSL's alone, so it is no rival of the program's own.
        let has_rival = builtin.is_some() && name != "saturate";
        if let Some(id) = own.or_else(|| self.overload(name, &types, converts).filter(|_| !has_rival)) {
            return Some((program.functions[id].returns, Meaning::Function(id), None));
        }
        let ty = builtin.unwrap_or(Type::UNKNOWN);
        Some((ty, Meaning::Builtin(name), known.and_then(|all| values::call(name, ty, &all))))
    }

    /// Of the functions whose parameters the arguments `fit`, the one that most of them have exactly.
    fn overload(
        &self,
        name: &str,
        types: &[Type<'a>],
        fits: impl Fn(Type, Type) -> bool,
    ) -> Option<FunctionId> {
        let pairs = |id: FunctionId| types.iter().zip(&self.program.functions[id].parameters);
        let viable = self.overloads.get(name)?.iter().copied().filter(|&id| {
            self.program.functions[id].parameters.len() == types.len()
                && pairs(id).all(|(&from, &(to, _))| fits(from, to))
        });
        viable.min_by_key(|&id| pairs(id).filter(|(from, (to, _))| *from != to).count())
    }
}
