//! What lies around `main`: the globals, the inputs and the colour that is the picture.
//!
//! Invariant: a fragment program's inputs are those of a flat sheet that faces the viewer, over which `u` and
//! `v` run from 0 at the top left to 1 at the bottom right.

use sksl_ir::layout::Rules;
use sksl_ir::{BuiltinVariable, Function, Global, Kind, Opaque, Storage, Ty, Variable};
use sksl_syntax::ast::Jump;
use sksl_syntax::{Flags, Qualifier};
use smallvec::smallvec;

use super::context::{Lowering, Value, scalars};
use super::control::Leaves;
use super::place::{Place, Root};
use crate::code::{ALL, COLOR, Op, POINT, RETURNED_AT, SIZE, ZERO};
use crate::operation::Operation::{And, Copy, Div, ToBits, ToUint};
use crate::site::Role;
use crate::{Block, Use};

impl<'a> Lowering<'a> {
    pub(super) fn entry_point(&mut self, main: &'a Function<'a>) {
        self.span = main.span;
        self.builder.push(Op::Compute(Copy), RETURNED_AT, &[ZERO], 0);
        self.begin_target(Leaves::By(Jump::Discard));
        self.loose_uniforms();
        self.program.globals.iter().for_each(|global| self.global(global));
        let functions = self.program.bodies.iter().flatten();
        functions.flat_map(|function| &function.facts.globals).for_each(|(global, _)| self.builtin(global));
        self.parameters(main);

        let result = self.body(main);
        self.resume(ALL, 0);
        let color = match self.program.kind() {
            Kind::Compute => return,
            Kind::Fragment if result.is_empty() => self.output(),
            Kind::Fragment | Kind::Shader | Kind::ColorFilter | Kind::Blender => result,
            kind @ (Kind::Vertex | Kind::MeshVertex | Kind::MeshFragment) => {
                return self.refuse(format!("{} gives no picture", kind.describe()), "");
            }
        };
        for (channel, value) in COLOR.into_iter().zip(color) {
            let value = self.used(main.span, Use::Result, value);
            let value = self.exact(ToBits, &[value]);
            // A discarded pixel is transparent.
            self.builder.push(Op::Compute(And), channel, &[value, self.mask], 0);
        }
    }

    /// Where `variable` lives.
    pub(super) fn home(&mut self, variable: &Variable<'a>) -> Place<'a> {
        // The statement that declares a variable may be one that no lane gets to.
        if self.homes[variable.id.index()].is_none() {
            let unset = self.unset(variable);
            self.declare(variable, &unset);
        }
        self.homes[variable.id.index()].clone().expect("it has just been declared")
    }

    /// Says that a call may have changed any global.
    pub(super) fn forget_globals(&mut self) {
        for number in 0..self.written_globals.len() {
            self.forget(self.written_globals[number]);
        }
    }

    fn declare_global(&mut self, variable: &Variable<'a>, value: &[u32]) {
        self.declare(variable, value);
        self.written_globals.extend((self.program.usage(variable).writes > 0).then_some(variable.id.index()));
    }

    fn add_block(&mut self, block: Block, is_written: bool, rules: Rules) -> Root {
        self.blocks.push((block, is_written));
        Root::Memory(self.blocks.len() as u32 - 1, rules)
    }

    fn add_image(&mut self, name: &str) -> u32 {
        self.images.push(name.to_owned());
        self.images.len() as u32 - 1
    }

    fn loose_uniforms(&mut self) {
        let is_loose = |variable: &&Variable| {
            variable.flags.contains(Flags::UNIFORM)
                && !variable.ty.is_block()
                && variable.ty.as_opaque().is_none()
        };
        let uniforms =
            Vec::from_iter(self.program.globals.iter().map(|global| global.variable).filter(is_loose));
        let fields = Vec::from_iter(uniforms.iter().map(|uniform| uniform.as_field()));
        let offsets = self.field_offsets(&fields, Rules::Std140);
        let root = self.add_block(Block::Loose, false, Rules::Std140);
        for (uniform, offset) in uniforms.iter().zip(offsets) {
            self.homes[uniform.id.index()] = Some(Place { offset, ..Place::new(root.clone(), uniform.ty) });
        }
    }

    fn global(&mut self, &Global { variable, value }: &Global<'a>) {
        let Variable { ty, flags, layout, .. } = *variable;
        let is_buffer = flags.contains(Flags::BUFFER);
        let is_stored = is_buffer || flags.contains(Flags::UNIFORM);
        let is_by_rows =
            ty.without_array().fields().iter().any(|field| field.layout.has(Qualifier::RowMajor));
        if is_stored && is_by_rows {
            self.span = variable.span;
            self.refuse("the evaluator has no `row_major` matrices", "only a GPU can read this");
        }
        self.spend(if ty.is_block() { 0 } else { ty.slots as usize });
        if self.homes[variable.id.index()].is_some() || variable.known.is_some() || self.failure.is_some() {
            return;
        }
        let root = match ty.as_opaque() {
            Some(Opaque::ColorFilter | Opaque::Blender | Opaque::Sampler | Opaque::SamplerShadow) => {
                Root::Value(Value::new())
            }
            Some(opaque) if opaque != Opaque::Atomic => Root::Image(self.add_image(variable.name)),
            _ if layout.has(Qualifier::PushConstant) => {
                self.add_block(Block::Pushed, false, Rules::of(variable))
            }
            _ if is_stored => {
                let rules = Rules::of(variable);
                self.add_block(Block::Named(variable.display_name().to_owned()), is_buffer, rules)
            }
            _ if flags.contains(Flags::IN) => {
                Root::Value(self.input(variable.name, ty, flags.contains(Flags::FLAT)))
            }
            _ => {
                let value = match value {
                    Some(value) => self.value(value),
                    None => self.unset(variable),
                };
                return self.declare_global(variable, &value);
            }
        };
        self.homes[variable.id.index()] = Some(Place::new(root, ty));
    }

    fn input(&mut self, name: &str, ty: Ty<'a>, is_flat: bool) -> Value {
        let Some(shape) = ty.shape().filter(|shape| !shape.is_matrix()) else {
            let name_of = |number: u32| ty.fields().get(number as usize).map_or(name, |field| field.name);
            return (0..ty.part_count())
                .flat_map(|part| self.input(name_of(part), ty.part(part), is_flat))
                .collect();
        };
        let one = self.number(1.0);
        let is_called = |word| shape.rows > 2 && name.to_lowercase().contains(word);
        let components = match () {
            () if !shape.scalar.is_float() => [ZERO; 4],
            () if is_called("normal") => [ZERO, ZERO, one, ZERO],
            () if is_called("bitangent") => [ZERO, one, ZERO, ZERO],
            () if is_called("tangent") => [one, ZERO, ZERO, one],
            () if is_flat => [ZERO, ZERO, one, one],
            () => {
                self.compute_as(ty);
                let [u, v] = [0, 1].map(|axis| self.float(Div, &[POINT[axis], SIZE[axis]]));
                [u, v, one, one]
            }
        };
        components[..shape.rows.into()].into()
    }

    /// Gives `variable` its home, if it is built in and has none.
    fn builtin(&mut self, variable: &Variable<'a>) {
        use BuiltinVariable::*;
        let (Storage::Builtin(builtin), None) = (variable.storage, &self.homes[variable.id.index()]) else {
            return;
        };
        let value = match builtin {
            FragCoord => smallvec![POINT[0], POINT[1], ZERO, self.number(1.0)],
            Clockwise => smallvec![ALL],
            SampleMaskIn => smallvec![self.word(1)],
            NumWorkgroups => smallvec![self.word(1); 3],
            LocalInvocationIndex | LocalInvocationId | GlobalInvocationId => {
                [self.exact(ToUint, &[POINT[0]]), ZERO, ZERO][..variable.ty.slots as usize].into()
            }
            LastFragColor | VertexId | InstanceId | WorkgroupId => {
                smallvec![ZERO; variable.ty.slots as usize]
            }
            BaseVertex | BaseInstance | DrawId => smallvec![ZERO],
            SampleId | HelperInvocation | PrimitiveId | Layer | ViewportIndex => smallvec![ZERO],
            PointCoord | SamplePosition => smallvec![self.number(0.5); 2],
            FragColor | SecondaryFragColor | SampleMask | Position | PointSize | FragDepth => {
                self.unset(variable)
            }
            ClipDistance | CullDistance | ClipDistanceIn | CullDistanceIn => {
                self.refuse(format!("the evaluator has no `{}`", builtin.name()), "this program uses it");
                smallvec![ZERO; variable.ty.slots as usize]
            }
        };
        self.declare_global(variable, &value);
    }

    /// `main` gets the pixel's coordinates, or the colours that its input images have there.
    fn parameters(&mut self, main: &'a Function<'a>) {
        let images: &[_] = match self.program.kind() {
            Kind::ColorFilter => &["sk_Input"],
            Kind::Blender => &["sk_Src", "sk_Dst"],
            _ => &[],
        };
        for (number, parameter) in main.parameters.iter().enumerate() {
            self.span = parameter.span;
            self.compute_as(parameter.ty);
            let mut value = match images.get(number) {
                Some(name) => {
                    let image = self.add_image(name);
                    self.sample(image, POINT)
                }
                None => self.zip([&POINT], |this, [coordinate]| this.rounded(coordinate)),
            };
            value.resize(parameter.ty.slots as usize, ZERO);
            self.declare(parameter, &value);
            self.trace_value(parameter.span, Role::Assigned, parameter.ty, &value);
        }
        self.span = main.span;
    }

    /// The value of the output with the lowest location. One without a location takes the lowest that is free.
    fn output(&mut self) -> Value {
        let used = self.program.bodies.iter().flatten().flat_map(|function| &function.facts.globals);
        let builtin = used.map(|&(global, _)| global).find(|global| global.storage == FRAG_COLOR);
        let is_first_output = |global: &&Variable| {
            global.flags.contains(Flags::OUT) && global.layout.get(Qualifier::Index).unwrap_or(0) == 0
        };
        let declared = self.program.globals.iter().map(|global| global.variable).filter(is_first_output);
        let rank =
            |output: &&Variable| output.layout.get(Qualifier::Location).map_or(1, |at| 2 * u64::from(at));
        let Some(output) = builtin.or(declared.min_by_key(rank)) else {
            self.refuse("this program writes no colour", "assign to `sk_FragColor`");
            return Value::new();
        };
        let mut first = output.ty;
        while first.vectors > 1 || first.shape().is_none() && first.part_count() > 0 {
            first = first.part(0);
        }
        if first.slots != 4 || !scalars(first)[0].is_float() {
            self.span = if builtin.is_some() { self.span } else { output.span };
            self.refuse("the first output must be a `half4` or a `float4`", "this is the picture");
        }
        let home = self.home(output);
        let value = self.load(&home);
        self.zip([&value], |this, scalar| this.mark(this.span, Role::Output, &scalar))
    }
}

const FRAG_COLOR: Storage = Storage::Builtin(BuiltinVariable::FragColor);
