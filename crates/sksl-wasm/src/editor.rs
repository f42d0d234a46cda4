//! What an editor asks while someone types. Places are bytes of UTF-8.

use serde_json::{Value, json};
use sksl_driver::Settings;
use sksl_ide::query::{At, Class, Queries, inspect};

use crate::reply::{Answer, Reply, diagnostics};
use crate::request::Call;

pub fn check(call: &Call) -> Reply {
    diagnostics(&sksl_driver::check_alone(call.source, &call.options)).into()
}

pub fn format(call: &Call) -> Answer {
    let name = &Settings::of(&call.options).file_name;
    Ok(Value::from(sksl_ide::format::format(name, call.source)?).into())
}

pub fn tokens(call: &Call) -> Reply {
    ask(call, |queries, at| {
        let tokens = queries.tokens(at.file).into_iter().map(|token| {
            json!({
                "start": token.range.start, "end": token.range.end, "class": name(token.class),
                "declaration": token.is_declaration, "builtin": token.is_builtin,
            })
        });
        Some(tokens.collect())
    })
}

pub fn hover(call: &Call) -> Reply {
    ask(call, |queries, at| {
        let hover = queries.hover(at)?;
        Some(
            json!({"start": hover.range.start, "end": hover.range.end, "code": hover.code, "docs": hover.docs}),
        )
    })
}

pub fn complete(call: &Call) -> Reply {
    ask(call, |queries, at| {
        let (range, words) = queries.completions(at)?;
        let words = Value::from_iter(words.into_iter().map(|word| {
            json!({"label": word.label, "class": name(word.class), "detail": word.detail, "docs": word.docs})
        }));
        Some(json!({"start": range.start, "end": range.end, "words": words}))
    })
}

pub fn signatures(call: &Call) -> Reply {
    ask(call, |queries, at| {
        let help = queries.signature_help(at)?;
        let signatures = Value::from_iter(help.signatures.into_iter().map(|signature| {
            let ranges =
                signature.parameters.iter().map(|range| json!({"start": range.start, "end": range.end}));
            json!({"label": signature.label, "parameters": Value::from_iter(ranges), "docs": signature.docs})
        }));
        Some(json!({"signatures": signatures, "active": help.active, "argument": help.argument}))
    })
}

/// The answer to `question` at the call's place, which is `null` if there is none.
fn ask(call: &Call, question: fn(&Queries, At) -> Option<Value>) -> Reply {
    let at = At { file: &Settings::of(&call.options).file_name, offset: call.request.offset };
    inspect(call.source, &call.options, |queries| question(queries, at)).unwrap_or_default().into()
}

fn name(class: Class) -> String {
    format!("{class:?}").to_ascii_lowercase()
}
