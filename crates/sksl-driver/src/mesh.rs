//! A mesh program beside its partner.
//!
//! Invariant: the partner is checked with the same preludes, includes and defines, and its own errors
//! are never reported as this program's.

use sksl_ir::{Field, Program, mesh};
use sksl_syntax::{Code, Diagnostic, Span};

use crate::analysis::{Stage, analyze};
use crate::{Error, Kind, Options, Settings, SourceFile};

/// Runs `then` on the other program of the mesh to which `program` belongs, if it has one.
fn with_partner<T>(
    program: &Program,
    options: &Options,
    then: impl FnOnce(&Program, &str) -> T,
) -> Option<Result<T, Error>> {
    let SourceFile { name, text } =
        Settings::of(options).mesh_partner.as_ref().filter(|_| program.kind().is_mesh())?;
    let kind =
        if program.kind() == sksl_ir::Kind::MeshVertex { Kind::MeshFragment } else { Kind::MeshVertex };
    let mut options = options.clone().kind(kind).file_name(name);
    let settings = Settings::of_mut(&mut options);
    settings.lints.clear();
    settings.defines.iter_mut().for_each(|define| define.is_optional = true);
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
