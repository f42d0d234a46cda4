//! `skslc/shaderAt`: the shader at a place as one text, which a preview can draw without any file.
//!
//! Invariant: the shader that the editor shows stays for as long as the cursor is in a part of it, or in no shader.
//! Only errors keep a text back: a lint does not, even if it is denied.

use std::path::Path;

use serde_json::{Value, json};
use sksl_driver::Settings;
use sksl_project::Problem;

use crate::cursor::Cursor;
use crate::findings::Finding;
use crate::refusal::Answer;
use crate::unit::Unit;
use crate::workspace::Workspace;

pub(crate) fn shader_at(workspace: &mut Workspace, params: &Value) -> Answer<Value> {
    let cursor = Cursor::new(workspace, params)?;
    let first_at = |place: &Cursor| place.unit.programs_at(&place.document, place.offset).first().copied();
    let found = first_at(&cursor);
    // Its file may be gone by now.
    let shown = Cursor::new(workspace, &params["shown"]).ok();
    let kept =
        shown.as_ref().and_then(|shown| Some((&shown.unit, first_at(shown)?))).filter(|(unit, index)| {
            found.is_none() || unit.programs_at(&cursor.document, cursor.offset).contains(index)
        });
    let Some((unit, index)) = kept.or(found.map(|index| (&cursor.unit, index))) else {
        return Ok(Value::Null);
    };
    let mut answer = describe(unit, index);
    answer["isShown"] = json!(kept.is_some());
    Ok(answer)
}

fn describe(unit: &Unit, index: usize) -> Value {
    let (source, options) = unit.programs(None).swap_remove(index);
    let name = match &Settings::of(&options).literal {
        Some(map) => {
            let home = map.shader();
            let file = Path::new(&home.file.name).file_name().unwrap_or_default().display();
            format!("{file}:{}", home.file.position(home.span.start).0)
        }
        None => unit.document.short_name(),
    };
    let error = match unit.problem() {
        Some(Problem::Config(error)) => first_of(unit, error),
        Some(Problem::Unreadable(message)) => json!({ "message": message }),
        None => match sksl::bundle(source, &sksl_driver::without_lints(&options)) {
            Ok(bundle) => {
                return json!({ "name": name, "kind": bundle.kind().to_string(), "text": bundle.source() });
            }
            Err(error) => first_of(unit, &error),
        },
    };
    json!({ "name": name, "error": error })
}

/// The message of the first error, and its location if it has one.
fn first_of(unit: &Unit, error: &sksl::Error) -> Value {
    let first = error.diagnostics().iter().find(|found| found.severity() == sksl::Severity::Error);
    let location = first.and_then(|first| Finding::new(unit, first)).map(|finding| finding.place.location);
    json!({ "message": first.map_or("", sksl::Diagnostic::message), "location": location })
}
