//! The signature of `main` in each kind of program.

use sksl_syntax::{Code, Construct, Diagnostic, Flags};

use super::declared::Header;
use crate::generator::IrGenerator;
use crate::{Checked, Kind, Scalar, Ty};

/// The modifiers of a parameter, and a test of its type.
type Expected = (Flags, fn(Ty) -> bool);

fn is_color(ty: Ty) -> bool {
    ty == Ty::vector(Scalar::Half, 4) || ty == Ty::vector(Scalar::Float, 4)
}

fn is_point(ty: Ty) -> bool {
    ty == Ty::vector(Scalar::Float, 2)
}

fn is_attributes(ty: Ty) -> bool {
    ty.as_record().is_some_and(|record| record.name == "Attributes")
}

fn is_varyings(ty: Ty) -> bool {
    ty.as_record().is_some_and(|record| record.name == "Varyings")
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn check_main(&mut self, header: &Header<'a>) -> Checked<()> {
        const PLAIN: Flags = Flags::empty();
        let (kind, returns, parameters) = (self.kind(), header.returns, &header.parameters);
        let takes = |expected: &[Expected]| {
            let mut pairs = parameters.iter().zip(expected);
            parameters.len() == expected.len()
                && pairs.all(|(parameter, &(flags, is_fit))| parameter.flags == flags && is_fit(parameter.ty))
        };
        let fits = match kind {
            Kind::Fragment => parameters.is_empty() || takes(&[(PLAIN, is_point)]),
            Kind::Vertex | Kind::Compute => returns.is_void() && parameters.is_empty(),
            Kind::Shader => is_color(returns) && takes(&[(PLAIN, is_point)]),
            Kind::ColorFilter => is_color(returns) && takes(&[(PLAIN, is_color)]),
            Kind::Blender => is_color(returns) && takes(&[(PLAIN, is_color), (PLAIN, is_color)]),
            Kind::MeshVertex => is_varyings(returns) && takes(&[(Flags::CONST, is_attributes)]),
            Kind::MeshFragment => {
                let input: Expected = (Flags::CONST, is_varyings);
                is_point(returns) && (takes(&[input]) || takes(&[input, (Flags::OUT, is_color)]))
            }
        };
        if fits {
            return Ok(());
        }
        let mut error =
            Diagnostic::error(Code::InvalidMain, format!("this `main` does not fit {}", kind.describe()))
                .primary(header.span, format!("expected `{}`", kind.main_header()));
        if matches!(kind, Kind::Shader | Kind::ColorFilter) {
            error = error.portable(Construct::OldMain, None);
        }
        Err(self.report(error.kind_dependent()))
    }
}
