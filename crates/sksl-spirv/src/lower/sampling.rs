//! Reading a texture through a sampler, and the children of effects.

use sksl_ir::{Expr, Geometry, Kind, Opaque, Scalar, Texel, Ty};
use sksl_syntax::BinaryOp;
use spirv::{Capability, GlslStd450Op, ImageOperands, Op};

use super::context::{Ids, Lowering, Typed};
use super::home::Handle;
use super::instruction::{Level, Lookup};
use crate::module::Id;

/// What Skia adds to the mipmap level when it sharpens textures.
const SHARPENING_BIAS: f64 = -0.475;

/// The instructions that sample: by whether they project, whether they compare, and whether they are told the level.
const SAMPLING: [[[Op; 2]; 2]; 2] = [
    [
        [Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod],
        [Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod],
    ],
    [
        [Op::ImageSampleProjImplicitLod, Op::ImageSampleProjExplicitLod],
        [Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod],
    ],
];

impl<'a> Lowering<'a> {
    /// Runs `op` with `operands`, which start with the coordinates.
    fn sample(&mut self, op: Op, handle: Handle, operands: &[u32], ty: Ty<'a>) -> Id {
        let (sampled, result) = (self.sampled_image(handle), self.ty(ty));
        self.module.pure(op, result, &[sampled].iter().chain(operands).copied().collect::<Ids>())
    }

    /// Samples level 0 at coordinates that count texels.
    pub(super) fn sample_texels(&mut self, handle: Handle, coords: Id) -> Id {
        let (point, extent) = (Ty::vector(Scalar::Float, 2), Ty::vector(Scalar::Uint, 2));
        let first_level = self.int(0);
        let size = self.size(handle, Some(first_level), extent);
        let size = self.convert(size, extent, point);
        let coords = self.by_column(Op::FDiv, point, &[(coords, point), (size, point)]);
        let operands = [coords, ImageOperands::LOD.bits(), self.number(point.part(0), 0.0)];
        self.sample(Op::ImageSampleExplicitLod, handle, &operands, Ty::vector(Scalar::Half, 4))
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

    /// The `arguments` are the texture, the coordinates, and then those of a reference for cubes, a level or
    /// gradients, an offset and a bias that the call has.
    pub(super) fn look_up(&mut self, lookup: Lookup, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let (handle, texture, values) = self.texture_and_values(arguments);
        let (coords, mut further) = ((values[0], arguments[1].ty), values[1..].iter().copied());
        let (width, is_shadow) = (coords.1.slots, texture.texel == Texel::Shadow);
        // SkSL's `sample` projects if it has a coordinate to spare.
        let projects = lookup.projects || !is_shadow && width > texture.geometry.coordinates().into();
        if arguments[0].ty.as_opaque() == Some(Opaque::Sampler2DRect) {
            return self.sample_rectangle(handle, coords, projects);
        }
        let mut operands = Ids::from_elem(self.with_whole_layer(texture.geometry, coords), 1);
        if projects {
            operands[0] = self.with_divisor_after(texture.geometry.axes(), coords);
        }
        if is_shadow && texture.geometry == Geometry::Cubes {
            operands.extend(further.next());
        } else if is_shadow {
            operands.push(self.extract(coords.0, coords.1, if projects { 2 } else { width - 1 }));
        }

        let mut level: Ids = further.by_ref().take(lookup.level.arguments()).collect();
        let offset = if lookup.has_offset { further.next() } else { None };
        level.extend(further);
        let mut kinds = match lookup.level {
            Level::Given => ImageOperands::LOD,
            Level::Gradients => ImageOperands::GRAD,
            // Without derivatives the level is 0 and the bias, as in GLSL.
            Level::Implied | Level::Sharpened if self.program.kind() != Kind::Fragment => ImageOperands::LOD,
            Level::Sharpened if self.options.sharpen && !is_shadow => ImageOperands::BIAS,
            Level::Implied | Level::Sharpened if level.is_empty() => ImageOperands::NONE,
            Level::Implied | Level::Sharpened => ImageOperands::BIAS,
        };
        if level.is_empty() && !kinds.is_empty() {
            let default = if kinds == ImageOperands::BIAS { SHARPENING_BIAS } else { 0.0 };
            level.push(self.number(Ty::scalar(Scalar::Float), default));
        }
        let is_explicit = kinds.intersects(ImageOperands::LOD | ImageOperands::GRAD);
        kinds.set(ImageOperands::CONST_OFFSET, offset.is_some());
        operands.extend((!kinds.is_empty()).then_some(kinds.bits()).into_iter().chain(level).chain(offset));
        let op = SAMPLING[usize::from(projects)][usize::from(is_shadow)][usize::from(is_explicit)];
        self.sample(op, handle, &operands, ty)
    }

    /// Vulkan takes the nearest layer, and naga would cut the fraction off.
    fn with_whole_layer(&mut self, geometry: Geometry, (coords, ty): Typed<'a>) -> Id {
        if !self.options.webgpu || !geometry.has_layers() {
            return coords;
        }
        let (at, [whole, scalar]) =
            (u32::from(geometry.coordinates()) - 1, [ty, ty.part(0)].map(|ty| self.ty(ty)));
        let layer = self.extract(coords, ty, at);
        let nearest = self.module.glsl(GlslStd450Op::RoundEven, scalar, &[layer]);
        self.module.insert(whole, coords, at, nearest)
    }

    /// SPIR-V wants the divisor right after the position, which has this many `axes`.
    fn with_divisor_after(&mut self, axes: u8, (coords, ty): Typed<'a>) -> Id {
        if ty.slots == u32::from(axes) + 1 {
            return coords;
        }
        let (picks, shorter) =
            (Vec::from_iter((0..axes).chain([3])), self.ty(Ty::vector(Scalar::Float, axes + 1)));
        self.module.shuffle(shorter, coords, coords, &picks)
    }

    /// Vulkan has no rectangle textures.
    fn sample_rectangle(&mut self, handle: Handle, (mut coords, _): Typed<'a>, projects: bool) -> Id {
        if projects {
            let point = Ty::vector(Scalar::Float, 2);
            let ty = self.ty(point);
            let xy = self.module.shuffle(ty, coords, coords, &[0, 1]);
            let z = self.module.extract(false, coords, 2);
            coords = self.by_column(Op::FDiv, point, &[(xy, point), (z, point.part(0))]);
        }
        self.sample_texels(handle, coords)
    }

    /// After the coordinates come any reference, offsets and component, which their types tell apart.
    pub(super) fn gather(&mut self, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let (handle, texture, values) = self.texture_and_values(arguments);
        let further = || arguments[2..].iter().zip(&values[1..]);
        let selector = further().find(|(argument, _)| argument.ty.slots == 1).map(|(_, &value)| value);
        let point = self.with_whole_layer(texture.geometry, (values[0], arguments[1].ty));
        let mut operands = Ids::from_slice(&[point, selector.unwrap_or_else(|| self.int(0))]);
        if let Some((offsets, &value)) = further().find(|(argument, _)| argument.ty.slots > 1) {
            let kind = match offsets.known() {
                _ if offsets.ty.is_array() => ImageOperands::CONST_OFFSETS,
                Some(_) => ImageOperands::CONST_OFFSET,
                None => ImageOperands::OFFSET,
            };
            if kind != ImageOperands::CONST_OFFSET {
                self.module.require(Capability::ImageGatherExtended);
            }
            operands.extend([kind.bits(), value]);
        }
        let op = if texture.texel == Texel::Shadow { Op::ImageDrefGather } else { Op::ImageGather };
        self.sample(op, handle, &operands, ty)
    }

    pub(super) fn query_level(&mut self, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let (handle, _, coords) = self.texture_and_values(arguments);
        self.sample(Op::ImageQueryLod, handle, &coords, ty)
    }
}
