//! Children, textures and derivatives: all that looks beyond the pixel.
//!
//! Invariant: an image has one level, so a level of detail, a bias and gradients are evaluated and ignored.

use sksl_ir::{Expr, ExprKind, Form, Geometry, Intrinsic, Opaque, Texel, Ty};
use sksl_syntax::PixelFormat;
use smallvec::smallvec;

use super::context::{Lowering, Value};
use super::place::Root;
use crate::code::{ALL, Op, POINT, Reg, ZERO};
use crate::operation::Operation::{self, Add, And, Div, Equal, FromUint, Mul, Sub};
use crate::{Hazard, Mode};

impl<'a> Lowering<'a> {
    /// The colour at coordinates that count pixels.
    pub(super) fn sample(&mut self, image: u32, point: [Reg; 2]) -> Value {
        let first = self.builder.pure(Op::Sample, 4, &point, image);
        (first..first + 4).map(|channel| self.rounded(channel)).collect()
    }

    /// The number of the image that `expr` names, if it has one.
    fn image(&mut self, expr: &'a Expr<'a>) -> Option<u32> {
        let texture = if let ExprKind::Construct(&[texture, _]) = expr.kind { texture } else { expr };
        if let Root::Image(number) = self.place(texture).root { Some(number) } else { None }
    }

    /// `eval`. A child colour filter or blender is Skia's null child: the identity, or source-over.
    pub(super) fn eval_child(&mut self, values: &[Value], child: &'a Expr<'a>) -> Value {
        match (self.image(child), values) {
            (Some(image), _) => self.sample(image, [values[0][0], values[0][1]]),
            (None, [source, destination, _]) => {
                let one = self.number(1.0);
                let rest = self.float(Sub, &[one, source[3]]);
                self.zip([source, destination], |this, [above, below]| {
                    let behind = this.float(Mul, &[below, rest]);
                    this.float(Add, &[above, behind])
                })
            }
            (None, _) => values[0].clone(),
        }
    }

    /// An intrinsic whose first argument is `texture`, and whose second, if it has one, is `at`.
    pub(super) fn access(
        &mut self,
        intrinsic: Intrinsic,
        texture: &'a Expr<'a>,
        at: &[Reg],
        ty: Ty<'a>,
    ) -> Value {
        let is_plain = texture.ty.as_texture().is_some_and(|it| {
            it.texel == Texel::Float && (it.geometry == Geometry::Plane || it.form == Form::Subpass)
        });
        let Some(image) = is_plain.then(|| self.image(texture)).flatten() else {
            self.refuse(
                "the evaluator has only single two-dimensional textures of floats",
                "only a GPU can read this",
            );
            return smallvec![ZERO; ty.slots as usize];
        };
        let first = self.builder.pure(Op::Measure, 2, &[], image);
        let size = [first, first + 1];
        let point = match intrinsic {
            Intrinsic::TextureSize => return size[..].into(),
            Intrinsic::TextureWidth => return smallvec![size[0]],
            Intrinsic::TextureHeight => return smallvec![size[1]],
            Intrinsic::SubpassLoad => POINT,
            Intrinsic::TextureRead | Intrinsic::TexelFetch => [0, 1].map(|axis| {
                let (corner, half) = (self.exact(FromUint, &[at[axis]]), self.number(0.5));
                self.exact(Add, &[corner, half])
            }),
            _ => [0, 1].map(|axis| {
                let projected =
                    at[2..].last().map_or(at[axis], |&divisor| self.exact(Div, &[at[axis], divisor]));
                let side = self.exact(FromUint, &[size[axis]]);
                let counts_pixels = texture.ty.as_opaque() == Some(Opaque::Sampler2DRect);
                if counts_pixels { projected } else { self.exact(Mul, &[projected, side]) }
            }),
        };
        let color = self.sample(image, point);
        let has_one_channel =
            texture.root_variable().is_some_and(|texture| texture.layout.format() == Some(PixelFormat::R32f));
        if has_one_channel { smallvec![color[0], ZERO, ZERO, self.number(1.0)] } else { color }
    }

    /// `DeltaX` or `DeltaY` of `value`.
    pub(super) fn derivative(&mut self, delta: Operation, mut value: Reg) -> Reg {
        self.has_derivatives = true;
        if self.mode == Mode::Check && self.mask != ALL {
            // A lane that has been discarded goes on as a helper on most devices, so it counts as there.
            let present =
                self.builder.fresh(Op::Compute(Operation::Or), &[self.mask, self.targets[0].left], 0);
            let one = self.number(1.0);
            let present = self.exact(And, &[present, one]);
            let change = self.exact(delta, &[present]);
            let has_neighbours = self.exact(Equal, &[change, ZERO]);
            value = self.guard(Hazard::LoneDerivative, &[value, has_neighbours]);
        }
        self.float(delta, &[value])
    }
}
