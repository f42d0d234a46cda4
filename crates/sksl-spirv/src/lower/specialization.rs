//! Specialisation constants, and the lengths of arrays that a driver works out from them.
//!
//! Invariant: the module does not take them for constants, so nothing is folded with their defaults.

use rustc_hash::FxHashMap;
use sksl_ir::{Expr, ExprKind, Scalar, Ty};
use sksl_syntax::{BinaryOp, UnaryOp};
use spirv::{BuiltIn, Decoration, Op};

use super::context::{Ids, Lowering, shape};
use super::home::Home;
use super::instruction::opcode;
use crate::interface::Constant;
use crate::module::Id;

impl<'a> Lowering<'a> {
    #[cold]
    pub(super) fn declare_constants(&mut self) {
        let mut declared = FxHashMap::default();
        let key = |id: u32, scalar: Scalar, default: f64| (id, scalar, default.to_bits());
        for constant @ &Constant { global, id, scalar, default, .. } in &self.interface.constants {
            let value =
                *declared.entry(key(id, scalar, default)).or_insert_with(|| self.declare_constant(constant));
            if let Some(global) = global {
                self.homes[self.program.globals[global].variable.id.index()] = Home::Value(value);
            }
        }
        let (sizes, ids) = (self.interface.workgroup_size, self.interface.workgroup_size_ids);
        if ids == [None; 3] || self.options.webgpu {
            return;
        }
        let extents = [0, 1, 2].map(|axis| match ids[axis] {
            Some(id) => declared[&key(id, Scalar::Uint, sizes[axis].into())],
            None => self.number(Ty::scalar(Scalar::Uint), sizes[axis].into()),
        });
        let ty = self.ty(Ty::vector(Scalar::Uint, 3)).id;
        let size = self.module.global(Op::SpecConstantComposite, ty, &extents);
        self.module.decorate(&[size], Decoration::BuiltIn, Some(BuiltIn::WorkgroupSize as u32));
        self.module.keep(size);
    }

    fn declare_constant(&mut self, constant: &Constant) -> Id {
        let ty = Ty::scalar(constant.scalar);
        let default = self.number(ty, constant.default);
        let value = self.module.specializable(default);
        self.module.name(&[value], self.interface.name(constant.name));
        self.module.decorate(&[value], Decoration::SpecId, Some(constant.id));
        self.module.keep(value);
        value
    }

    /// The operand that gives an `array` type its length.
    pub(super) fn array_length(&mut self, array: Ty<'a>) -> Id {
        match array.specialized_length {
            Some(number) => self.specialized(self.program.stage.lengths[usize::from(number)]),
            None => self.int(array.part_count()),
        }
    }

    /// A formula of [`sksl_ir::Stage::lengths`]. They share their parts, so each is lowered once.
    fn specialized(&mut self, formula: &'a Expr<'a>) -> Id {
        let key = std::ptr::from_ref(formula) as usize;
        if let Some(&value) = self.constants.get(&key) {
            return value;
        }
        let (op, operands): (Op, &[Id]) = match formula.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => (Op::LogicalNot, &[self.specialized(operand)]),
            ExprKind::Unary(UnaryOp::Complement, operand) => (Op::Not, &[self.specialized(operand)]),
            ExprKind::Unary(_, operand) => (Op::SNegate, &[self.specialized(operand)]),
            ExprKind::Binary(op, left, right) => (
                specialized_opcode(op, shape(left.ty).scalar),
                &[self.specialized(left), self.specialized(right)],
            ),
            ExprKind::Ternary(operands) => (Op::Select, &operands.map(|operand| self.specialized(operand))),
            // Such an instruction cannot be a conversion.
            ExprKind::Cast(operand) if operand.ty == Ty::bool() => (
                Op::Select,
                &[self.specialized(operand), self.number(formula.ty, 1.0), self.number(formula.ty, 0.0)],
            ),
            ExprKind::Cast(operand) => {
                let op = if formula.ty == Ty::bool() { Op::INotEqual } else { Op::IAdd };
                (op, &[self.specialized(operand), self.number(operand.ty, 0.0)])
            }
            _ => return self.value(formula),
        };
        let (ty, operands) =
            (self.ty(formula.ty).id, [op as u32].iter().chain(operands).copied().collect::<Ids>());
        let value = self.module.global(Op::SpecConstantOp, ty, &operands);
        self.constants.insert(key, value);
        value
    }
}

fn specialized_opcode(op: BinaryOp, scalar: Scalar) -> Op {
    match op {
        BinaryOp::And => Op::LogicalAnd,
        BinaryOp::Or => Op::LogicalOr,
        BinaryOp::Rem if scalar.is_signed() => Op::SRem,
        _ => opcode(op, scalar),
    }
}
