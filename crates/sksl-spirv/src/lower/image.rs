//! What is done to a texture without a sampler: reading and writing texels, and asking for its size.

use sksl_ir::{Expr, Form, Scalar, Texture, Ty};
use sksl_syntax::BinaryOp;
use spirv::{ImageOperands, Op};

use super::context::{Ids, Lowering};
use super::home::Handle;
use super::instruction::ImageAccess;
use crate::module::{Id, NONE};

impl<'a> Lowering<'a> {
    /// The first of the `arguments` of an intrinsic, and the values of the others.
    pub(super) fn texture_and_values(&mut self, arguments: &[&'a Expr<'a>]) -> (Handle, Texture, Ids) {
        let found = self.handle(arguments[0]).zip(arguments[0].ty.as_texture());
        let (handle, texture) =
            found.expect("a texture is a variable, an element of one, or a pair of those");
        (handle, texture, self.values(&arguments[1..]))
    }

    /// The size of a texture at `level`, if it has levels.
    pub(super) fn size(&mut self, handle: Handle, level: Option<Id>, ty: Ty<'a>) -> Id {
        let (ty, image) = (self.ty(ty), self.image(handle));
        match level {
            Some(level) => self.module.pure(Op::ImageQuerySizeLod, ty, &[image, level]),
            None => self.module.pure(Op::ImageQuerySize, ty, &[image]),
        }
    }

    pub(super) fn access_image(&mut self, access: ImageAccess, arguments: &[&'a Expr<'a>], ty: Ty<'a>) -> Id {
        let ((handle, texture, values), result) = (self.texture_and_values(arguments), self.ty(ty));
        let has_levels = texture.form != Form::Storage && texture.geometry.has_levels();
        let sample = |at: usize| match texture.geometry.is_multisampled() {
            true => Ids::from_slice(&[ImageOperands::SAMPLE.bits(), values[at]]),
            false => Ids::new(),
        };
        let with = |first: &[Id], rest: Ids| first.iter().copied().chain(rest).collect::<Ids>();
        let has_layers_for_naga = self.options.webgpu && texture.geometry.has_layers();
        if has_layers_for_naga {
            // naga takes the layer off an address, and expects to find the type of the rest.
            let rest = self.ty(Ty::vector(Scalar::Int, 2));
            self.module.keep(rest.id);
        }
        match access {
            ImageAccess::Size => {
                let level = has_levels.then(|| values.first().copied().unwrap_or_else(|| self.int(0)));
                let size = self.size(handle, level, ty);
                if has_layers_for_naga && self.options.is_translated {
                    self.with_layers(size, ty)
                } else {
                    size
                }
            }
            ImageAccess::Extent(axis) => {
                let size = self.size(handle, None, Ty::vector(Scalar::Uint, 2));
                self.module.extract(false, size, axis)
            }
            ImageAccess::Count(op) => {
                let image = self.image(handle);
                self.module.pure(op, result, &[image])
            }
            ImageAccess::Write => {
                let operands = with(&[self.image(handle), values[0], values[values.len() - 1]], sample(1));
                self.module.emit(Op::ImageWrite, NONE, &operands);
                NONE
            }
            ImageAccess::Read if texture.form == Form::Storage => {
                let operands = with(&[self.image(handle), values[0]], sample(1));
                self.module.emit(Op::ImageRead, result, &operands)
            }
            ImageAccess::Read if has_levels => self.fetch(handle, arguments, &values, ty),
            ImageAccess::Read => {
                let operands = with(&[self.image(handle), values[0]], sample(1));
                self.module.pure(Op::ImageFetch, result, &operands)
            }
            ImageAccess::Subpass => {
                let operands =
                    with(&[self.image(handle), self.number(Ty::vector(Scalar::Int, 2), 0.0)], sample(0));
                self.module.pure(Op::ImageRead, result, &operands)
            }
        }
    }

    /// naga's size has no layers. So they get a query of their own, which `sksl-translate` can mend.
    fn with_layers(&mut self, size: Id, ty: Ty<'a>) -> Id {
        let [whole, sides, count] = [ty, Ty::vector(Scalar::Int, 2), ty.part(0)].map(|ty| self.ty(ty));
        let (query, operands) = (self.module.op(size), Ids::from_slice(self.module.operands(size)));
        let again = self.module.emit(query, whole, &operands);
        let layers = self.module.emit(Op::CompositeExtract, count, &[again, 2]);
        let sides = self.module.emit(Op::VectorShuffle, sides, &[size, size, 0, 1]);
        self.module.emit(Op::CompositeConstruct, whole, &[sides, layers])
    }

    /// One texel of a level. The `values` are its address, and then any level and offset.
    fn fetch(&mut self, handle: Handle, arguments: &[&'a Expr<'a>], values: &[Id], ty: Ty<'a>) -> Id {
        let image = self.image(handle);
        let level = values.get(1).copied().unwrap_or_else(|| self.int(0));
        let mut operands = Ids::from_slice(&[image, values[0], ImageOperands::LOD.bits(), level]);
        match values.get(2) {
            // naga would drop the offset.
            Some(&offset) if self.options.webgpu => {
                let (address, zero) = (arguments[1].ty, self.int(0));
                let whole = self.ty(address);
                let offset = if address == arguments[3].ty {
                    offset
                } else {
                    self.module.construct(whole, &[offset, zero])
                };
                operands[1] =
                    self.arithmetic(BinaryOp::Add, (values[0], address), (offset, address), address);
            }
            Some(&offset) => {
                operands[2] |= ImageOperands::CONST_OFFSET.bits();
                operands.push(offset);
            }
            None => {}
        }
        let result = self.ty(ty);
        self.module.pure(Op::ImageFetch, result, &operands)
    }
}
