//! Sampling, texel access, and the children of effects.

use sksl_ir::{Expr, ExprKind, Kind, Opaque, Scalar, Ty};
use sksl_syntax::BinaryOp;
use spirv::{ImageOperands, Op};

use super::context::{Ids, Lowering};
use super::home::{Handle, Home};
use super::instruction::ImageAccess;
use crate::module::{Id, NONE};

/// What Skia adds to the mipmap level when it sharpens textures.
const SHARPENING_BIAS: f64 = -0.475;

impl<'a> Lowering<'a> {
    /// The resource that `expr` names, if it is one.
    pub(super) fn handle(&self, expr: &Expr) -> Option<Handle> {
        let ExprKind::Variable(variable) = expr.kind else { return None };
        if let Home::Handle(handle) = self.homes[variable.id.index()] { Some(handle) } else { None }
    }

    fn load_handle(&mut self, variable: Id) -> Id {
        let ty = self.module.operands(self.module.type_of(variable).id)[1];
        self.module.invariant(Op::Load, ty.into(), &[variable])
    }

    fn image(&mut self, handle: Handle) -> Id {
        let loaded = self.load_handle(handle.variable);
        let is_combined = self.module.type_of(loaded).id != handle.image_type;
        if is_combined { self.module.emit(Op::Image, handle.image_type, &[loaded]) } else { loaded }
    }

    /// Samples with `operands`, which start with the coordinates.
    fn sample(&mut self, op: Op, handle: Handle, operands: &[u32]) -> Id {
        let mut sampled = self.load_handle(handle.variable);
        if handle.sampler != NONE {
            // This must be in the block that uses it, so it is never reused.
            let sampler = self.load_handle(handle.sampler);
            let ty = self.module.global(Op::TypeSampledImage, NONE, &[handle.image_type]);
            sampled = self.module.emit(Op::SampledImage, ty, &[sampled, sampler]);
        }
        let color = self.ty(Ty::vector(Scalar::Half, 4));
        self.module.pure(op, color, &[sampled].iter().chain(operands).copied().collect::<Ids>())
    }

    /// The size of a texture's level 0, as a `uint2`.
    fn size(&mut self, handle: Handle, is_storage: bool) -> Id {
        let (ty, level) = (self.ty(Ty::vector(Scalar::Uint, 2)), self.int(0));
        let image = self.image(handle);
        match is_storage {
            true => self.module.pure(Op::ImageQuerySize, ty, &[image]),
            false => self.module.pure(Op::ImageQuerySizeLod, ty, &[image, level]),
        }
    }

    /// Samples level 0 at coordinates that count texels.
    pub(super) fn sample_texels(&mut self, handle: Handle, coords: Id) -> Id {
        let (point, size) = (Ty::vector(Scalar::Float, 2), self.size(handle, false));
        let size = self.convert(size, Ty::vector(Scalar::Uint, 2), point);
        let coords = self.by_column(Op::FDiv, point, &[(coords, point), (size, point)]);
        let level = self.number(point.part(0), 0.0);
        self.sample(Op::ImageSampleExplicitLod, handle, &[coords, ImageOperands::LOD.bits(), level])
    }

    /// `eval`. A child colour filter or blender is Skia's null child: the identity, or source-over.
    pub(super) fn eval_child(&mut self, arguments: &[&'a Expr<'a>]) -> Id {
        let (child, inputs) = arguments.split_last().expect("the child is the last argument");
        let (values, color) = (self.values(inputs), Ty::vector(Scalar::Half, 4));
        if let Some(handle) = self.handle(child).filter(|_| child.ty == Ty::opaque(Opaque::Shader)) {
            return self.sample_texels(handle, values[0]);
        }
        let [source, destination] = values[..] else { return values[0] };
        let half = color.part(0);
        let one = self.number(half, 1.0);
        let alpha = self.extract(source, color, 3);
        let rest = self.arithmetic(BinaryOp::Sub, (one, half), (alpha, half), half);
        let behind = self.arithmetic(BinaryOp::Mul, (destination, color), (rest, half), color);
        self.arithmetic(BinaryOp::Add, (source, color), (behind, color), color)
    }

    pub(super) fn access_image(&mut self, access: ImageAccess, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let handle = self.handle(arguments[0]).expect("an opaque value is always a variable");
        let is_storage = arguments[0].ty.as_opaque().is_some_and(Opaque::is_storage_texture);
        let (values, result) = (self.values(&arguments[1..]), self.ty(ty));
        match access {
            ImageAccess::Size => self.size(handle, is_storage),
            ImageAccess::Extent(axis) => {
                let size = self.size(handle, is_storage);
                self.module.extract(false, size, axis)
            }
            ImageAccess::Write => {
                let image = self.image(handle);
                self.module.emit(Op::ImageWrite, NONE, &[image, values[0], values[1]]);
                NONE
            }
            ImageAccess::Read if is_storage => {
                let image = self.image(handle);
                self.module.emit(Op::ImageRead, result, &[image, values[0]])
            }
            ImageAccess::Read => {
                let (image, level) = (self.image(handle), self.int(0));
                self.module.pure(
                    Op::ImageFetch,
                    result,
                    &[image, values[0], ImageOperands::LOD.bits(), level],
                )
            }
            ImageAccess::Subpass => {
                let mut operands =
                    Ids::from_slice(&[self.image(handle), self.number(Ty::vector(Scalar::Int, 2), 0.0)]);
                operands.extend(values.iter().flat_map(|&sample| [ImageOperands::SAMPLE.bits(), sample]));
                self.module.pure(Op::ImageRead, result, &operands)
            }
            ImageAccess::Sample if self.program.kind() == Kind::Fragment => {
                self.filter(ImageOperands::BIAS, handle, arguments, &values)
            }
            // Without derivatives the level is 0 and the bias, as in GLSL.
            ImageAccess::Sample | ImageAccess::SampleLod => {
                self.filter(ImageOperands::LOD, handle, arguments, &values)
            }
            ImageAccess::SampleGrad => self.filter(ImageOperands::GRAD, handle, arguments, &values),
        }
    }

    /// Samples at `values`, which are coordinates and then operands of this `kind`.
    fn filter(
        &mut self,
        kind: ImageOperands,
        handle: Handle,
        arguments: &[&'a Expr<'a>],
        values: &[Id],
    ) -> Id {
        let (point, mut coords) = (Ty::vector(Scalar::Float, 2), values[0]);
        let is_projective = arguments[1].ty != point;
        // Vulkan has no rectangle textures.
        if arguments[0].ty.as_opaque() == Some(Opaque::Sampler2DRect) {
            if is_projective {
                let ty = self.ty(point);
                let xy = self.module.shuffle(ty, coords, coords, &[0, 1]);
                let z = self.module.extract(false, coords, 2);
                coords = self.by_column(Op::FDiv, point, &[(xy, point), (z, point.part(0))]);
            }
            return self.sample_texels(handle, coords);
        }
        let mut operands = Ids::from_slice(values);
        if kind == ImageOperands::LOD && values.len() == 1 {
            operands.push(self.number(point.part(0), 0.0));
        } else if self.options.sharpen && values.len() == 1 {
            operands.push(self.number(point.part(0), SHARPENING_BIAS));
        }
        if operands.len() > 1 {
            operands.insert(1, kind.bits());
        }
        let op = match (is_projective, kind == ImageOperands::BIAS) {
            (false, true) => Op::ImageSampleImplicitLod,
            (false, false) => Op::ImageSampleExplicitLod,
            (true, true) => Op::ImageSampleProjImplicitLod,
            (true, false) => Op::ImageSampleProjExplicitLod,
        };
        self.sample(op, handle, &operands)
    }
}
