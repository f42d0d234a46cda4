//! A mesh program as Skia takes it: beside its partner, and without the structs that Skia declares.
//!
//! Invariant: the partner is checked with the same preludes, includes and defines, and its own errors
//! are never reported as this program's.

use sksl_ir::mesh::{self, HostStruct};
use sksl_ir::{Field, Program};
use sksl_syntax::ast::{Item, Record};
use sksl_syntax::{Code, Diagnostic, Diagnostics, Flags, Pages, Span, edits, scan};

use crate::analysis::{Stage, analyze};
use crate::{Error, Kind, Options, SourceFile};

/// Runs `then` on the other program of the mesh to which `program` belongs, if it has one.
fn with_partner<T>(
    program: &Program,
    options: &Options,
    then: impl FnOnce(&Program, &str) -> T,
) -> Option<Result<T, Error>> {
    let SourceFile { name, text } = options.mesh_partner.as_ref().filter(|_| program.kind.is_mesh())?;
    let kind = if program.kind == sksl_ir::Kind::MeshVertex { Kind::MeshFragment } else { Kind::MeshVertex };
    let mut options = options.clone().kind(kind).file_name(name);
    options.lints.clear();
    options.linking.defines.iter_mut().for_each(|define| define.is_optional = true);
    Some(analyze(text, &options, |partner, _, _| Ok(then(partner, name))).map(|accepted| accepted.value))
}

/// Refuses a mesh program that disagrees with its partner.
pub(crate) fn check_pair(program: &Program, options: &Options) -> Stage<()> {
    match with_partner(program, options, |partner, file| mesh::conflicts(program, partner, file)) {
        Some(Ok(conflicts)) if !conflicts.is_empty() => Err(conflicts),
        Some(_) | None => Ok(()),
    }
}

/// Gives `describe` the uniforms that `program` shares with its partner, if it has one.
pub(crate) fn with_shared_uniforms<T>(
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

/// The valid mesh program `source` without `Attributes` and `Varyings`, which Skia puts before it.
pub(crate) fn without_host_structs(source: &str, kind: sksl_ir::Kind) -> String {
    let pages = Pages::default();
    let ast = sksl_syntax::parse(source, &pages, &mut Diagnostics::default());
    let is_named_once = |name| scan(source, 0).filter(|piece| piece.text == name).count() == 1;
    let (mut text, mut copied) = (String::new(), 0);
    for item in &ast.items {
        let Item::Struct(record) = item else { continue };
        let name = ast.names.text(record.name.name);
        // To a fragment program `Attributes` is a struct of its own, but mostly comes with a shared prelude.
        let is_leftover = HostStruct::named(name, sksl_ir::Kind::MeshVertex).is_some()
            && record.declarators.is_empty()
            && is_named_once(name);
        if HostStruct::named(name, kind).is_some() || is_leftover {
            let (span, replacement) = without_definition(source, record, name);
            text.extend([&source[copied..copied.max(span.start as usize)], &replacement]);
            copied = span.end as usize;
        }
    }
    text + &source[copied..]
}

/// The edit that takes the definition of the struct `name` out, and keeps any variables after it.
fn without_definition(source: &str, record: &Record, name: &str) -> (Span, String) {
    let start = record.modifiers.span.start as usize;
    let mut ending = scan(source, start).skip_while(|piece| piece.text != "}");
    let mut up_to = |symbol| {
        let last = ending.find(|piece| piece.text == symbol);
        Span::new(start, last.map_or(source.len(), |piece| piece.span.end as usize))
    };
    if record.declarators.is_empty() {
        return edits::removal(source, up_to(";"));
    }
    let flags = (record.modifiers.flags - Flags::PRECISION).text();
    (up_to("}"), format!("{flags} {name} ").trim_start().to_owned())
}
