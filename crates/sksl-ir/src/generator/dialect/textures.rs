//! GLSL's texture functions, on samplers and on children.

use sksl_syntax::ast::Ident;
use sksl_syntax::{Code, Construct, Diagnostic, Reported, Span};

use crate::generator::{IrGenerator, Node};
use crate::{Opaque, playground};

/// Whether `name` reads a texture or a child in another dialect.
pub(in crate::generator) fn is_foreign_lookup(name: &str) -> bool {
    matches!(name, "sample" | "texelFetch") || variant(name).is_some()
}

/// What follows `texture` in the name of one of GLSL's functions, less the dimensions.
fn variant(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("texture")?;
    let rest = rest.strip_prefix("2D").unwrap_or(rest);
    Some(rest.strip_suffix("EXT").unwrap_or(rest))
        .filter(|rest| matches!(*rest, "" | "Proj" | "Lod" | "Grad" | "ProjLod"))
}

impl<'a> IrGenerator<'a, '_> {
    /// Reports a call of a function for which [`is_foreign_lookup`] holds.
    #[cold]
    pub(in crate::generator) fn foreign_lookup(
        &mut self,
        callee: Ident,
        arguments: &[Node<'a>],
        span: Span,
    ) -> Reported {
        let name = self.text(callee);
        let error = Diagnostic::error(
            Code::UnknownName,
            format!("{} has no function `{name}`", self.kind().describe()),
        );
        let error =
            error.primary(callee.span, if name == "sample" { "not declared" } else { "this is GLSL" });
        let error = match arguments.first().and_then(|image| image.ty.as_opaque()) {
            Some(child) if child.is_child() && name == "sample" => {
                self.sample_of_child(error, callee, arguments, span)
            }
            Some(Opaque::Shader) => self.lookup_in_child(error, arguments, span),
            Some(sampler) if sampler.is_combined_sampler() => {
                self.lookup_in_sampler(error, callee, arguments)
            }
            _ if self.kind().is_effect() => error
                .help(
                    "declare the image as `uniform shader image;`, and call `image.eval(p)` with p in pixels",
                )
                .kind_dependent(),
            _ => error.help("call `sample(s, p)` on a `sampler2D`"),
        };
        self.report(error)
    }

    fn lookup_in_sampler(&self, error: Diagnostic, callee: Ident, arguments: &[Node<'a>]) -> Diagnostic {
        let sizes: Vec<_> = arguments[1..].iter().map(|argument| argument.ty.slots).collect();
        let around = |before: &str, after: &str| {
            vec![
                (arguments[1].span.before(), before.to_owned()),
                (arguments[1].span.after(), after.to_owned()),
            ]
        };
        let name = self.text(callee);
        let (ours, mut edits) = match (variant(name), &sizes[..]) {
            (Some(""), [2]) | (Some("Proj"), [3] | [3, 1]) => ("sample", vec![]),
            // Only the projective form takes a bias.
            (Some(""), [2, 1]) => ("sample", around("float3(", ", 1.0)")),
            (Some("Proj"), [4] | [4, 1]) => ("sample", around("(", ").xyw")),
            (Some("Lod"), [2, 1]) | (Some("ProjLod"), [3, 1]) => ("sampleLod", vec![]),
            (Some("Grad"), [2, 2, 2]) => ("sampleGrad", vec![]),
            (None, [2, 1]) if arguments[2].number() == Some(0.0) => {
                let level = arguments[1].span.after().to(arguments[2].span);
                (
                    "textureRead",
                    vec![(arguments[1].span.before(), "uint2(".to_owned()), (level, ")".to_owned())],
                )
            }
            _ => return error.help("SkSL has `sample`, `sampleLod`, `sampleGrad` and `textureRead`"),
        };
        edits.push((callee.span, ours.to_owned()));
        error.safe_fix(format!("call `{ours}`"), edits)
    }

    /// A child has no size, so only a playground's channel can be ported.
    fn lookup_in_child(&self, error: Diagnostic, arguments: &[Node<'a>], call: Span) -> Diagnostic {
        let child = self.source(arguments[0].span);
        let error = error.help(format!("call `{child}.eval(p)`, where p is in pixels, not from 0 to 1"));
        if playground::channel(child).is_none() {
            return error;
        }
        let arguments = arguments.iter().map(|argument| argument.span).collect();
        error.portable(Construct::ChannelLookup { call, arguments }, None)
    }
}
