//! The places of a name: its definition, its uses, and renaming it.
//!
//! Invariant: a name that a library declares is followed into every file that uses the library, open or not,
//! and one collision there refuses the whole rename. Each user is asked once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use lsp_types::{DocumentHighlight, DocumentHighlightKind as Kind};
use serde_json::Value;
use sksl_ide::query::{At, Queries, Reference};

use crate::cursor::Cursor;
use crate::document::Document;
use crate::refusal::{Answer, Refusal, parameter};
use crate::unit::Program;
use crate::uri::{Location, Uri, WorkspaceEdit};
use crate::workspace::Workspace;

pub(crate) fn definition(cursor: &Cursor) -> Option<Location> {
    let included = || {
        let text = &cursor.document.text;
        let line = &text.as_str()[text.line(text.position(cursor.offset).line as usize)];
        let path = line.trim_start().strip_prefix("#include")?.split('"').nth(1)?;
        Some((cursor.unit.included(path)?, 0..0))
    };
    let (file, bytes) =
        cursor.ask(|program, at| program.locate(program.queries.definition(at)?)).or_else(included)?;
    Some(file.location(bytes))
}

pub(crate) fn highlights(cursor: &Cursor) -> Option<Vec<DocumentHighlight>> {
    cursor.ask(|program, at| {
        let highlight = |reference: Reference| DocumentHighlight {
            kind: Some(if reference.is_write || reference.is_declaration { Kind::WRITE } else { Kind::READ }),
            range: cursor.range(reference.place.range),
        };
        let all = program.queries.references(at).into_iter();
        Some(all.filter(|reference| reference.place.file == at.file).map(highlight).collect())
    })
}

/// One place of a name.
struct Occurrence {
    file: Arc<Document>,
    bytes: Range<usize>,
    is_declaration: bool,
}

/// By file and offset.
type Occurrences = BTreeMap<(Uri, usize), Occurrence>;

/// The places of the name at the cursor in every program that shares one of them. `vet` sees each program.
fn everywhere(
    workspace: &mut Workspace,
    cursor: Cursor,
    vet: impl Fn(&Queries, At) -> Result<(), String>,
) -> Answer<Occurrences> {
    let mut found = Occurrences::new();
    // Not the cursor's own file: of a host, only the literal at the cursor is asked at first.
    let mut asked = BTreeSet::new();
    let mut followed = BTreeSet::new();
    let mut pending = vec![cursor];
    while let Some(Cursor { document, offset, unit }) = pending.pop() {
        let is_first = found.is_empty();
        let ask = |program: &Program| {
            let at = program.at(offset);
            let is_declared = program.queries.definition(at).is_some();
            // Alone, a library may use a name that only its users declare.
            if is_declared || is_first {
                vet(program.queries, at)?;
            }
            let locate = |Reference { place, is_declaration, .. }| {
                program.locate(place).map(|(file, bytes)| Occurrence { file, bytes, is_declaration })
            };
            Ok((Vec::from_iter(program.queries.references(at).into_iter().filter_map(locate)), is_declared))
        };
        let refuse = |reason: String| {
            Refusal::because(if is_first {
                reason
            } else {
                format!("in `{}`, {reason}", unit.document.short_name())
            })
        };
        for answer in unit.ask(&document, Some(offset), ask) {
            let (occurrences, is_declared) = answer.map_err(refuse)?;
            for occurrence in occurrences {
                let (file, offset) = (&occurrence.file, occurrence.bytes.start);
                if is_declared && followed.insert(file.key.clone()) {
                    let users = workspace.users(file).filter(|user| asked.insert(user.key.clone()));
                    for user in Vec::from_iter(users) {
                        pending.push(Cursor { document: file.clone(), offset, unit: workspace.unit(&user) });
                    }
                }
                found.entry((file.uri.clone(), offset)).or_insert(occurrence);
            }
        }
    }
    Ok(found)
}

pub(crate) fn references(workspace: &mut Workspace, params: &Value) -> Answer<Vec<Location>> {
    let wants_declaration: bool = parameter(params, "/context/includeDeclaration")?;
    let cursor = Cursor::new(workspace, params)?;
    let all = everywhere(workspace, cursor, |_, _| Ok(()))?.into_values();
    let wanted = all.filter(|occurrence| wants_declaration || !occurrence.is_declaration);
    Ok(wanted.map(|Occurrence { file, bytes, .. }| file.location(bytes)).collect())
}

pub(crate) fn prepare_rename(cursor: &Cursor) -> Answer<Option<lsp_types::Range>> {
    let verdict =
        cursor.ask(|program, at| Some(program.queries.renamable(at).map(|place| cursor.range(place.range))));
    verdict.transpose().map_err(Refusal::because)
}

pub(crate) fn rename(workspace: &mut Workspace, params: &Value) -> Answer<Option<WorkspaceEdit>> {
    let new: String = parameter(params, "/newName")?;
    // Not every editor tells of changes on disk, and a user that is missed would break.
    workspace.forget_disk();
    let cursor = Cursor::new(workspace, params)?;
    let found = everywhere(workspace, cursor, |queries, at| queries.rename(at, &new).map(drop))?;
    refuse_if_users_are_hidden(workspace, &found)?;
    let mut edit = WorkspaceEdit::default();
    for Occurrence { file, bytes, .. } in found.into_values() {
        edit.replace(file.location(bytes), &new);
    }
    Ok(Some(edit).filter(|edit| !edit.changes.is_empty()))
}

/// A file whose includes or settings have errors may use the name of a library without being found.
fn refuse_if_users_are_hidden(workspace: &Workspace, found: &Occurrences) -> Answer<()> {
    let Some(in_library) = found.values().find(|occurrence| occurrence.file.is_library()) else {
        return Ok(());
    };
    let name = &in_library.file.text.as_str()[in_library.bytes.clone()];
    let has_name = |file: &Document| {
        file.text.as_str().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|word| word == name)
    };
    let renamed = BTreeSet::from_iter(found.keys().map(|(uri, _)| uri));
    let hidden = workspace.cut_off().find(|file| !renamed.contains(&file.uri) && has_name(file));
    hidden.map_or(Ok(()), |file| {
        let file = file.short_name();
        Err(Refusal::because(format!(
            "`{file}` may use `{name}`, but an error in its includes or settings hides that; mend it first"
        )))
    })
}
