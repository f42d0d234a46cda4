//! The rules for textures, images and atomics that types alone do not express. Only the Vulkan extension has them.

use sksl_syntax::{Code, Diagnostic, Flags, PixelFormat, Span};

use crate::generator::{IrGenerator, Node};
use crate::{
    Checked, ExprKind, Form, FunctionDecl, Geometry, Intrinsic, Opaque, Storage, Texel, Texture, Traits, Ty,
};

/// Vulkan promises this many distances.
pub(in crate::generator) const MAX_DISTANCES: u32 = 8;

/// The modifiers that say what may not be done to `image`.
fn access_of(image: Node) -> Flags {
    match image.ty.as_opaque() {
        Some(Opaque::ReadonlyTexture) => Flags::READONLY,
        Some(Opaque::WriteonlyTexture) => Flags::WRITEONLY,
        _ => image.root_variable().map_or(Flags::empty(), |variable| variable.flags & Flags::ACCESS),
    }
}

impl<'a> IrGenerator<'a, '_> {
    /// `sampler2D(texture, sampler)` and its like.
    pub(super) fn combine_texture(
        &mut self,
        ty: Ty<'a>,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Checked<Node<'a>> {
        let combined = ty.as_texture().expect("a combined sampler is a texture");
        let texel = if combined.texel == Texel::Shadow { Texel::Float } else { combined.texel };
        let needed = Ty::opaque(Opaque::of(Texture { form: Form::Separate, texel, ..combined }));
        match arguments {
            [texture, sampler]
                if texture.ty == needed
                    && sampler.ty.as_opaque().is_some_and(Opaque::is_sampler)
                    && ty == Ty::opaque(Opaque::of(combined)) =>
            {
                Ok(self.node(ExprKind::Construct(self.nodes.copy(arguments)), ty, span))
            }
            _ => {
                let message = format!("{ty:#} is made of a texture and a sampler");
                Err(self.error(
                    Code::InvalidConstructor,
                    message,
                    span,
                    format!("expected `{ty}({needed}, sampler)`"),
                ))
            }
        }
    }

    pub(super) fn check_resource_index(&mut self, base: Node<'a>, index: Node<'a>) -> Checked<()> {
        let is_fixed =
            |texture: Texture| texture.form == Form::Subpass || texture.geometry == Geometry::Buffer;
        if base.ty.without_array().as_texture().is_some_and(is_fixed) {
            self.known_argument(index, "an index into subpass inputs or texel buffers")?;
        }
        let Some(Storage::Builtin(builtin)) = base.root_variable().map(|variable| variable.storage) else {
            return Ok(());
        };
        let Some(array) = builtin.distance_array().filter(|_| base.ty.has(Traits::UNSIZED)) else {
            return Ok(());
        };
        let Some(at) = index.number().filter(|&at| at < MAX_DISTANCES.into()) else {
            let (name, direction) = (builtin.name(), builtin.direction().text());
            let message = format!("`{name}` takes its length from constant indices below {MAX_DISTANCES}");
            let advice =
                format!("to index it with a variable, first declare `{direction} float {name}[LENGTH];`");
            return Err(self.advise(Code::InvalidIndex, message, index.span, "this is not one", advice));
        };
        let length = &mut self.program.stage.distances[array];
        *length = (*length).max(at as u32 + 1);
        Ok(())
    }

    /// The `arguments` have been coerced.
    pub(super) fn check_resource_call(
        &mut self,
        intrinsic: Intrinsic,
        arguments: &[Node<'a>],
    ) -> Checked<()> {
        use Intrinsic::*;
        match intrinsic {
            _ if intrinsic.is_atomic_update() => self.check_atomic(intrinsic, arguments[0]),
            _ if intrinsic.is_image_atomic() => self.check_image_atomic(intrinsic, arguments[0]),
            ImageLoad => self.check_access(intrinsic, arguments[0], Flags::WRITEONLY),
            ImageStore => self.check_access(intrinsic, arguments[0], Flags::READONLY),
            InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => {
                self.check_interpolant(intrinsic, arguments[0])
            }
            TextureOffset
            | TextureLodOffset
            | TextureGradOffset
            | TextureProjOffset
            | TextureProjLodOffset
            | TextureProjGradOffset
            | TexelFetchOffset => {
                let offset = arguments.iter().rfind(|argument| argument.ty.has(Traits::INTEGER));
                offset.map_or(Ok(()), |offset| self.known_argument(offset, "an offset"))
            }
            TextureGather | TextureGatherOffset | TextureGatherOffsets => {
                arguments[2..].iter().try_for_each(|argument| self.check_gather_argument(argument))
            }
            _ => Ok(()),
        }
    }

    /// A function must promise all that its image does, and reach each array that it cannot copy.
    pub(super) fn check_resource_arguments(
        &mut self,
        function: &FunctionDecl<'a>,
        arguments: &[Node<'a>],
    ) -> Checked<()> {
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let Some(variable) = argument.root_variable() else { continue };
            let lost = (variable.flags & Flags::ACCESS) - parameter.flags;
            let error = if argument.ty.as_handle().is_some() && !lost.is_empty() {
                Diagnostic::error(
                    Code::TypeMismatch,
                    format!("this image is `{}`, and the parameter is not", lost.text()),
                )
                .help(format!("declare the parameter `{}` too", lost.text()))
            } else if argument.ty.has(Traits::SPECIALIZED) && variable.storage == Storage::Local {
                Diagnostic::error(
                    Code::TypeMismatch,
                    "a local array whose length is specialised cannot be passed on",
                )
                .help("make it a global")
            } else {
                continue;
            };
            return Err(self.report(
                error.primary(argument.span, "passed here").secondary(parameter.span, "the parameter"),
            ));
        }
        Ok(())
    }

    fn known_argument(&mut self, argument: Node<'a>, what: &str) -> Checked<()> {
        match argument.known() {
            Some(_) => Ok(()),
            None => Err(self.error(
                Code::NotConstant,
                format!("{what} must be constant"),
                argument.span,
                "not known at compile time",
            )),
        }
    }

    /// One offset may vary, but neither four of them nor the component.
    fn check_gather_argument(&mut self, argument: Node<'a>) -> Checked<()> {
        if argument.ty.is_array() {
            return self.known_argument(argument, "an array of offsets");
        }
        if argument.ty.is_vector() || !argument.ty.has(Traits::INTEGER) {
            return Ok(());
        }
        self.known_argument(argument, "the component to gather")?;
        match argument.number().filter(|component| !(0.0..4.0).contains(component)) {
            Some(component) => Err(self.error(
                Code::OutOfRange,
                format!("a texel has no component {component}"),
                argument.span,
                "must be 0 to 3",
            )),
            None => Ok(()),
        }
    }

    fn check_atomic(&mut self, intrinsic: Intrinsic, target: Node<'a>) -> Checked<()> {
        if target.ty.has(Traits::ATOMIC) {
            return Ok(());
        }
        // An unsized parameter stands for the array of a buffer.
        let is_shared = target.root_variable().is_some_and(|variable| {
            variable.flags.intersects(Flags::BUFFER | Flags::WORKGROUP) || variable.ty.has(Traits::UNSIZED)
        });
        if is_shared {
            return self.check_assignable(target, target.span);
        }
        let message = format!(
            "`{}` changes an `int` or a `uint` in a buffer or in a `workgroup` variable",
            intrinsic.name()
        );
        let advice =
            "name that memory itself, since a parameter is a copy; the other arguments must have its type";
        Err(self.advise(Code::NotAssignable, message, target.span, "this is not one", advice))
    }

    fn check_image_atomic(&mut self, intrinsic: Intrinsic, image: Node<'a>) -> Checked<()> {
        self.check_access(intrinsic, image, Flags::ACCESS)?;
        let format = image.root_variable().and_then(|variable| variable.layout.format());
        if matches!(format, Some(PixelFormat::R32i | PixelFormat::R32ui | PixelFormat::R32f)) {
            return Ok(());
        }
        let message = format!("`{}` needs an image with one channel of 32 bits", intrinsic.name());
        let advice =
            "declare it `layout(r32i)`, `layout(r32ui)` or `layout(r32f)`, also if it is a parameter";
        Err(self.advise(Code::InvalidLayout, message, image.span, "this has another format, or none", advice))
    }

    fn check_access(&mut self, intrinsic: Intrinsic, image: Node<'a>, excluded: Flags) -> Checked<()> {
        let access = (access_of(image) & excluded).text();
        if access.is_empty() {
            return Ok(());
        }
        let message = format!("`{}` cannot take an image that is `{access}`", intrinsic.name());
        Err(self.advise(
            Code::Immutable,
            message,
            image.span,
            format!("this is `{access}`"),
            "remove that from its declaration",
        ))
    }

    fn check_interpolant(&mut self, intrinsic: Intrinsic, input: Node<'a>) -> Checked<()> {
        let variable = input.root_variable();
        if variable
            .is_some_and(|variable| variable.storage == Storage::Global && variable.flags.contains(Flags::IN))
        {
            return Ok(());
        }
        let message = format!("`{}` takes an `in` variable of the stage, or a part of one", intrinsic.name());
        Err(self.advise(
            Code::TypeMismatch,
            message,
            input.span,
            "this is not one",
            "interpolate first, and compute with the result",
        ))
    }
}
