//! `skslc reflect`

use sksl_translate::{Language, translate};

use crate::failure::Failure;
use crate::files::Stream;
use crate::report::{Outcome, Stop};
use crate::settings::Settings;
use crate::{app, guard, suffix};

/// Writes the interface of the shader, or of its text in `language`.
pub fn reflect(
    settings: &Settings,
    input: &Stream,
    output: &Stream,
    language: Option<Language>,
) -> Result<Outcome, Stop> {
    let (source, options) = app::shader(settings, input, || Ok(settings.prepare(input).options?))?;
    output.admit(settings.ledger())?;
    suffix::refuse_source(output, "JSON")?;
    let json = match language {
        Some(language) => guard::run(|| translate(&source, &options, language))??.reflection_json(),
        None => sksl::reflect(&source, &options)?.to_json(),
    };
    let too_large = || format!("the interface of `{}` has more than 200,000 members", input.name("<stdin>"));
    let json = json.ok_or_else(|| Failure::usage(too_large()))? + "\n";
    output.write(settings.ledger(), json.as_bytes())?;
    Ok(sksl::check(&source, &options).into())
}
