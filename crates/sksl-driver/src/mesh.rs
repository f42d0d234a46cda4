//! A mesh program beside its partner.
//!
//! Invariant: the partner is checked with the same preludes, includes and defines, and its own errors
//! are never reported as this program's.

use sksl_ir::{Field, Program, mesh};
use sksl_syntax::{Code, Diagnostic, Span};

use crate::analysis::{Stage, analyze};
use crate::{Error, Kind, Options, Settings, SourceFile};

/// The text and the options of the other program of the mesh to which one of `kind` belongs.
pub fn partner_of(kind: sksl_ir::Kind, settings: &Settings) -> Option<(&str, Options)> {
    let SourceFile { name, text } = settings.mesh_partner.as_ref().filter(|_| kind.is_mesh())?;
    let kind = if kind == sksl_ir::Kind::MeshVertex { Kind::MeshFragment } else { Kind::MeshVertex };
    let mut settings = settings.clone();
    settings.lints.clear();
    settings.defines.iter_mut().for_each(|define| define.is_optional = true);
    Some((text, Options(settings).kind(kind).file_name(name)))
}

/// Runs `then` on the other program of the mesh to which `program` belongs, if it has one.
fn with_partner<T>(
    program: &Program,
    options: &Options,
    then: impl FnOnce(&Program, &str) -> T,
) -> Option<Result<T, Error>> {
    let (text, options) = partner_of(program.kind(), Settings::of(options))?;
    let name = &Settings::of(&options).file_name;
    Some(analyze(text, &options, |partner, _, _| Ok(then(partner, name))).map(|accepted| accepted.value))
}

/// Refuses a mesh program that disagrees with its partner.
pub fn check_pair(program: &Program, options: &Options) -> Stage<()> {
    match with_partner(program, options, |partner, file| mesh::conflicts(program, partner, file)) {
        Some(Ok(conflicts)) if !conflicts.is_empty() => Err(conflicts),
        Some(_) | None => Ok(()),
    }
}

/// Gives `describe` the uniforms that `program` shares with its partner, if it has one.
pub fn with_shared_uniforms<T>(
    program: &Program,
    options: &Options,
    describe: impl FnOnce(&[Field]) -> T,
) -> Stage<Option<T>> {
    let described = with_partner(program, options, |partner, file| {
        let conflicts = mesh::conflicts(program, partner, file);
        if conflicts.is_empty() {
            Ok(describe(&mesh::shared_uniforms(program, partner)))
        } else {
            Err(conflicts)
        }
    });
    described.map(|outcome| outcome.unwrap_or_else(|error| Err(vec![faulty_partner(&error)]))).transpose()
}

fn faulty_partner(error: &Error) -> Diagnostic {
    let message = "the uniforms of this mesh cannot be placed, since its other program has errors";
    let first = error.diagnostics().iter().find(|found| found.severity() == crate::Severity::Error);
    let refusal = Diagnostic::error(Code::InvalidMesh, message).primary(Span::default(), "");
    first.into_iter().fold(refusal, |refusal, first| refusal.note(first.to_string()))
}
