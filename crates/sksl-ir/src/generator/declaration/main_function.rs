//! The signature of `main` in each kind of program.

use sksl_syntax::{Code, Diagnostic, Flags};

use super::declared::Header;
use crate::generator::IrGenerator;
use crate::{Checked, Kind, Scalar, Ty};

fn is_color(ty: Ty) -> bool {
    ty == Ty::vector(Scalar::Half, 4) || ty == Ty::vector(Scalar::Float, 4)
}

fn is_point(ty: Ty) -> bool {
    ty == Ty::vector(Scalar::Float, 2)
}

fn is_struct(ty: Ty, name: &str) -> bool {
    ty.as_record().is_some_and(|record| record.name == name)
}

impl<'a> IrGenerator<'a, '_> {
    pub(super) fn check_main(&mut self, header: &Header<'a>) -> Checked<()> {
        const PLAIN: Flags = Flags::empty();
        let (kind, returns) = (self.kind(), header.returns);
        let parameters: Vec<_> =
            header.parameters.iter().map(|parameter| (parameter.flags, parameter.ty)).collect();
        let fits = match (kind, &parameters[..]) {
            (Kind::Fragment, []) => true,
            (Kind::Fragment, &[(PLAIN, coords)]) => is_point(coords),
            (Kind::Vertex | Kind::Compute, []) => returns.is_void(),
            (Kind::Shader, &[(PLAIN, coords)]) => is_color(returns) && is_point(coords),
            (Kind::ColorFilter, &[(PLAIN, color)]) => is_color(returns) && is_color(color),
            (Kind::Blender, &[(PLAIN, src), (PLAIN, dst)]) => {
                is_color(returns) && is_color(src) && is_color(dst)
            }
            (Kind::MeshVertex, &[(Flags::CONST, input)]) => {
                is_struct(returns, "Varyings") && is_struct(input, "Attributes")
            }
            (Kind::MeshFragment, &[(Flags::CONST, input)]) => {
                is_point(returns) && is_struct(input, "Varyings")
            }
            (Kind::MeshFragment, &[(Flags::CONST, input), (Flags::OUT, color)]) => {
                is_point(returns) && is_struct(input, "Varyings") && is_color(color)
            }
            _ => false,
        };
        if fits {
            return Ok(());
        }
        let error =
            Diagnostic::error(Code::InvalidMain, format!("this `main` does not fit {}", kind.describe()))
                .primary(header.span, format!("expected `{}`", kind.main_header()));
        Err(self.report(error.kind_dependent()))
    }
}
