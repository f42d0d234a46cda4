//! The entry point: what happens before `main`'s first statement and at each of its exits.

use sksl_ir::{BuiltinVariable, Global, Kind, Scalar, Traits, Ty};
use sksl_syntax::{BinaryOp, Qualifier};
use spirv::{ExecutionMode, ExecutionModel, FunctionControl, Op, StorageClass};

use super::context::{Exit, Lowering};
use super::home::{Home, Place, Step};
use crate::interface::Direction;
use crate::module::{EntryPoint, Id, NONE};

impl<'a> Lowering<'a> {
    pub(super) fn lower_entry_point(&mut self) -> EntryPoint {
        let void = self.ty(Ty::void());
        let ty = self.module.global(Op::TypeFunction, NONE, &[void.id]);
        let function = self.module.create(Op::Function, void, &[FunctionControl::NONE.bits(), ty]);
        self.module.name(&[function], "main");
        let (first_block, mark) = (self.label(), self.ssa.mark());
        self.module.begin_function();
        self.block = first_block;
        if self.options.webgpu {
            self.copy_leaves(Direction::Input);
        }
        self.program.globals.iter().for_each(|global| self.initialize(global));
        self.plan.written_by_calls.retain(|&global| self.ssa.get(global) != NONE);
        self.receive_parameters();
        self.function_body(self.plan.main, Exit::EntryPoint);
        self.end_function(&[function, first_block]);
        self.ssa.release(mark);
        self.declared.clear();
        let model = match self.program.kind() {
            Kind::Vertex => ExecutionModel::Vertex,
            Kind::Compute => ExecutionModel::GLCompute,
            Kind::Fragment | Kind::Shader | Kind::ColorFilter | Kind::Blender => ExecutionModel::Fragment,
            Kind::MeshVertex | Kind::MeshFragment => unreachable!("a mesh program is not lowered"),
        };
        EntryPoint { function, model, local_size: self.interface.workgroup_size, modes: self.depth_modes() }
    }

    fn depth_modes(&self) -> Vec<ExecutionMode> {
        let writes_depth = self.builtins.iter().any(|&(builtin, _)| builtin == BuiltinVariable::FragDepth);
        // A promise only allows a faster test, and WebGPU takes none.
        let promises = writes_depth && !self.options.webgpu;
        let declared = self.program.stage.depth_modes.iter().filter_map(|mode| match mode {
            Qualifier::EarlyFragmentTests => Some(ExecutionMode::EarlyFragmentTests),
            Qualifier::DepthGreater if promises => Some(ExecutionMode::DepthGreater),
            Qualifier::DepthLess if promises => Some(ExecutionMode::DepthLess),
            Qualifier::DepthUnchanged if promises => Some(ExecutionMode::DepthUnchanged),
            _ => None,
        });
        declared.chain(writes_depth.then_some(ExecutionMode::DepthReplacing)).collect()
    }

    /// Runs a global's initializer. One that is no part of the interface gets its home here.
    fn initialize(&mut self, &Global { variable, value }: &Global<'a>) {
        let (usage, home) = (self.program.usage(variable), self.homes[variable.id.index()].clone());
        if matches!(home, Home::Undeclared) && variable.known.is_some() {
            return;
        }
        let value = value.map(|value| self.value(value));
        match (home, value) {
            (Home::Place(place), Some(value)) => self.store(&place, value),
            // Like a local one, it gets no zero.
            (Home::Undeclared, None) if variable.ty.has(Traits::SPECIALIZED) && !self.options.webgpu => {
                let (_, place) = self.declare_plain(variable.name, StorageClass::Private, variable.ty);
                self.homes[variable.id.index()] = Home::Place(place);
            }
            (Home::Undeclared, _) => {
                let ty = self.ty(variable.ty);
                let value = value.unwrap_or_else(|| self.module.zero(ty.id));
                let is_constant = self.module.is_constant(value);
                // What cannot be copied is bound to parameters, and so must be in reach of any function.
                if self.options.optimize
                    && variable.ty.is_copyable()
                    && (!self.plan.is_shared(variable) || is_constant && usage.writes == 0)
                {
                    return self.declare_local(variable, Some(value));
                }
                let pointer =
                    self.module.variable(StorageClass::Private, ty, if is_constant { value } else { NONE });
                self.module.name(&[pointer], variable.name);
                if !is_constant {
                    self.module.emit(Op::Store, NONE, &[pointer, value]);
                }
                self.homes[variable.id.index()] =
                    Home::Place(Place::at(pointer, StorageClass::Private, variable.ty));
            }
            (Home::Place(_), None) | (Home::Value(_) | Home::Ssa | Home::Handle(_) | Home::Flipped(_), _) => {
            }
        }
    }

    /// `main` gets the pixel's coordinates, or the colours that its input textures have there.
    fn receive_parameters(&mut self) {
        if self.plan.main.parameters.iter().all(|parameter| self.program.usage(parameter).mentions == 0) {
            return;
        }
        let position = self.flipped(BuiltinVariable::FragCoord);
        let point = self.ty(Ty::vector(Scalar::Float, 2));
        let coords = self.module.shuffle(point, position, position, &[0, 1]);
        for (at, parameter) in self.plan.main.parameters.iter().enumerate() {
            let input = self.input_colors.get(at).copied();
            let value = input.map_or(coords, |texture| self.sample_texels(texture, coords));
            self.declare_local(parameter, Some(value));
        }
    }

    pub(super) fn leave_entry_point(&mut self, result: Id) {
        if result != NONE {
            let color = self.builtin(BuiltinVariable::FragColor);
            self.store(&color, result);
        }
        if self.program.kind() == Kind::Vertex {
            self.adjust_position();
        }
        if self.options.webgpu {
            self.copy_leaves(Direction::Output);
        }
        self.end_block(Op::Return, &[]);
    }

    /// Maps `sk_Position` from pixels to clip space, if the program declares `sk_RTAdjust` before `main`.
    fn adjust_position(&mut self) {
        const NAME: &str = "sk_RTAdjust";
        let (float4, float2) = (Ty::vector(Scalar::Float, 4), Ty::vector(Scalar::Float, 2));
        let globals = self.program.globals.iter().map(|global| global.variable);
        let mut earlier = globals.take_while(|global| global.span < self.plan.main.span);
        let found =
            earlier.find_map(|variable| match variable.ty.as_record().filter(|record| record.is_block) {
                Some(block) => {
                    Some((variable, Some(block.fields.iter().position(|field| field.name == NAME)?)))
                }
                None => (variable.name == NAME).then_some((variable, None)),
            });
        let Some((variable, field)) = found else { return };
        let (place, target) = (self.variable_place(variable), self.builtin(BuiltinVariable::Position));
        let place =
            field.into_iter().fold(place, |place, field| place.then(Step::Known(field as u32), float4));
        let (adjust, position, ty) = (self.load(&place), self.load(&target), self.ty(float2));
        let [scaled, moved] = [([0, 1], [0, 2]), ([3, 3], [1, 3])].map(|(of_position, of_adjust)| {
            let factors = [(position, of_position), (adjust, of_adjust)]
                .map(|(vector, lanes)| self.module.shuffle(ty, vector, vector, &lanes));
            self.module.apply(Op::FMul, ty, &factors)
        });
        let parts = [
            self.module.apply(Op::FAdd, ty, &[scaled, moved]),
            self.number(float4.part(0), 0.0),
            self.extract(position, float4, 3),
        ];
        let ty = self.ty(float4);
        let adjusted = self.module.construct(ty, &parts);
        self.store(&target, adjusted);
    }

    /// The offset and the sign in `u_skRTFlip`, if the module has it.
    pub(super) fn rt_flip(&mut self) -> Option<[Id; 2]> {
        let flip = self.flip_uniform.clone()?;
        let both = self.load(&flip);
        Some([0, 1].map(|at| self.module.extract(false, both, at)))
    }

    /// `sk_FragCoord` or `sk_Clockwise`, as `u_skRTFlip` adjusts it if the module has that.
    pub(super) fn flipped(&mut self, builtin: BuiltinVariable) -> Id {
        let (place, float) = (self.builtin(builtin), Ty::scalar(Scalar::Float));
        let (raw, ty) = (self.load(&place), self.ty(place.ty));
        let Some([offset, sign]) = self.rt_flip() else { return raw };
        if builtin == BuiltinVariable::Clockwise {
            let zero = self.number(float, 0.0);
            let is_upright = self.module.apply(Op::FOrdGreaterThan, ty, &[sign, zero]);
            return self.module.apply(Op::LogicalNotEqual, ty, &[raw, is_upright]);
        }
        let y = self.extract(raw, place.ty, 1);
        let y = self.arithmetic(BinaryOp::Mul, (sign, float), (y, float), float);
        let y = self.arithmetic(BinaryOp::Add, (offset, float), (y, float), float);
        self.module.insert(ty, raw, 1, y)
    }
}
