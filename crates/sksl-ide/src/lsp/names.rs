//! The places of a name: its definition, its uses, and renaming it.
//!
//! Invariant: a name that a library declares is followed into every file that uses the library, open or not,
//! and one collision there refuses the whole rename.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lsp_types::*;

use super::document::Document;
use super::unit::{Cursor, Unit};
use super::workspace::Workspace;
use super::{Answer, Refusal};
use crate::query::{At, Place, Queries};

fn locate(workspace: &Workspace, unit: &Unit, place: Place) -> Option<Location> {
    Some(unit.file(workspace, &place.file)?.location(place.range))
}

pub(super) fn definition(
    workspace: &mut Workspace,
    params: GotoDefinitionParams,
) -> Answer<Option<GotoDefinitionResponse>> {
    let cursor = Cursor::new(workspace, &params.text_document_position_params)?;
    let place = cursor.ask(|queries, at| queries.definition(at));
    let included = || {
        let text = &cursor.document.text;
        let line = &text.as_str()[text.line(text.position(cursor.offset).line as usize)];
        let path = line.trim_start().strip_prefix("#include")?.split('"').nth(1)?;
        Some(cursor.unit.included(workspace, path)?.location(0..0))
    };
    Ok(place.and_then(|place| locate(workspace, &cursor.unit, place)).or_else(included).map(Into::into))
}

pub(super) fn highlights(
    workspace: &mut Workspace,
    params: DocumentHighlightParams,
) -> Answer<Option<Vec<DocumentHighlight>>> {
    let cursor = Cursor::new(workspace, &params.text_document_position_params)?;
    Ok(cursor.ask(|queries, at| {
        let own = queries.references(at).into_iter().filter(|it| it.place.file == at.file);
        Some(Vec::from_iter(own.map(|it| DocumentHighlight {
            range: cursor.document.text.range(it.place.range),
            kind: Some(if it.is_write || it.is_declaration {
                DocumentHighlightKind::WRITE
            } else {
                DocumentHighlightKind::READ
            }),
        })))
    }))
}

/// A place of the name, and whether it is declared there.
type Found = BTreeMap<(Url, Position), (Location, bool)>;

/// The places of the name at the cursor in every program that shares one of them. `vet` sees each program.
fn everywhere(
    workspace: &mut Workspace,
    cursor: Cursor,
    vet: impl Fn(&Queries, At) -> Result<(), String>,
) -> Answer<Found> {
    let (mut found, mut visited) = (Found::new(), BTreeSet::from([cursor.unit.document.key.clone()]));
    let mut followed = BTreeSet::new();
    let mut pending = vec![cursor];
    while let Some(Cursor { document, offset, unit }) = pending.pop() {
        let ask = |queries: &Queries, file: &str| {
            let (at, is_declared) = (At { file, offset }, queries.definition(At { file, offset }).is_some());
            // Alone, a library may use a name that only its users declare.
            let verdict = if is_declared || found.is_empty() { vet(queries, at) } else { Ok(()) };
            verdict.map(|()| (queries.references(at), is_declared))
        };
        for answer in unit.ask(&document, Some(offset), ask) {
            let (references, is_declared) = answer.map_err(|reason| match unit.document.key.file_name() {
                Some(name) if !found.is_empty() => {
                    Refusal::because(format!("in `{}`, {reason}", name.display()))
                }
                _ => Refusal::because(reason),
            })?;
            for reference in references {
                let Some(file) = unit.file(workspace, &reference.place.file) else { continue };
                let (offset, location) = (reference.place.range.start, file.location(reference.place.range));
                found.insert(
                    (location.uri.clone(), location.range.start),
                    (location, reference.is_declaration),
                );
                if is_declared && followed.insert(file.key.clone()) {
                    for user in Vec::from_iter(workspace.users(&file)) {
                        if visited.insert(user.key.clone()) {
                            pending.push(Cursor {
                                document: file.clone(),
                                offset,
                                unit: workspace.unit(&user),
                            });
                        }
                    }
                }
            }
        }
    }
    Ok(found)
}

pub(super) fn references(
    workspace: &mut Workspace,
    params: ReferenceParams,
) -> Answer<Option<Vec<Location>>> {
    let cursor = Cursor::new(workspace, &params.text_document_position)?;
    let all = everywhere(workspace, cursor, |_, _| Ok(()))?.into_values();
    let wanted = all.filter(|(_, is_declaration)| params.context.include_declaration || !is_declaration);
    Ok(Some(wanted.map(|(location, _)| location).collect()))
}

pub(super) fn prepare_rename(
    workspace: &mut Workspace,
    params: TextDocumentPositionParams,
) -> Answer<Option<PrepareRenameResponse>> {
    let cursor = Cursor::new(workspace, &params)?;
    let place =
        cursor.ask(|queries, at| Some(queries.renamable(at))).transpose().map_err(Refusal::because)?;
    Ok(place.map(|it| PrepareRenameResponse::Range(cursor.document.text.range(it.range))))
}

pub(super) fn rename(workspace: &mut Workspace, params: RenameParams) -> Answer<Option<WorkspaceEdit>> {
    // Not every editor tells of changes on disk, and a user that is missed would break.
    workspace.forget_disk();
    let (cursor, new) = (Cursor::new(workspace, &params.text_document_position)?, params.new_name);
    let found = everywhere(workspace, cursor, |queries, at| queries.rename(at, &new).map(drop))?;
    refuse_if_users_are_hidden(workspace, &found)?;
    let mut changes = HashMap::<_, Vec<_>>::new();
    for (Location { uri, range }, _) in found.into_values() {
        changes.entry(uri).or_default().push(TextEdit::new(range, new.clone()));
    }
    Ok((!changes.is_empty()).then(|| WorkspaceEdit::new(changes)))
}

/// A file whose includes or settings have errors may use the name of a library without being found.
fn refuse_if_users_are_hidden(workspace: &Workspace, found: &Found) -> Answer<()> {
    let urls = BTreeSet::from_iter(found.keys().map(|(url, _)| url));
    let Some(library) = urls.iter().filter_map(|url| workspace.document(url).ok()).find(|it| it.is_library())
    else {
        return Ok(());
    };
    let place = found.values().map(|(location, _)| location).find(|it| it.uri == library.url);
    let name = place.map_or("", |it| &library.text.as_str()[library.text.bytes(it.range)]);
    let has_name = |file: &Document| {
        file.text.as_str().split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|it| it == name)
    };
    let hidden = workspace.cut_off().find(|it| !urls.contains(&it.url) && has_name(it));
    hidden.map_or(Ok(()), |file| {
        let file = file.key.file_name().unwrap_or_default().display();
        Err(Refusal::because(format!(
            "`{file}` may use `{name}`, but an error in its includes or settings hides that; mend it first"
        )))
    })
}
