//! `--emit kotlin`, `typescript` and `csharp`.
//!
//! Invariant: these suffixes are those of the user's own code, so only a file that skslc has generated is replaced.

use sksl::Options;
use sksl_driver::Settings;
use sksl_host::bindings::{self, Language, Request};
use sksl_project::files;

use crate::destination::Destination;
use crate::failure::Failure;
use crate::files::Stream;
use crate::format::Encoded;
use crate::report::Stop;

/// The bindings of `source`, which comes from the first of `files` and goes to the second.
pub fn encode(
    language: Language,
    source: &str,
    mut options: Options,
    files: [&Stream; 2],
    destination: &Destination,
) -> Result<Encoded, Stop> {
    Settings::of_mut(&mut options).for_android |= language == Language::Kotlin;
    let bundle = sksl::bundle(source, &options)?;
    let [input, output] = files.map(|file| Some(file.path()?.file_name()?.to_string_lossy()));
    let request = Request {
        language,
        shader_name: input.as_deref().unwrap_or("<stdin>"),
        file_name: output.as_deref().or(input.as_deref()).unwrap_or_default(),
        package: destination.package.as_deref(),
        minifies: destination.minifies,
    };
    let text = bindings::generate(&bundle, request).map_err(Failure::usage)?;
    Ok(Encoded { bytes: text.into(), warnings: bundle.warnings().to_vec(), module: None })
}

/// Fails if writing to `output` would lose what someone else has written.
pub fn refuse_foreign(output: &Stream) -> Result<(), Failure> {
    let Some(path) = output.path().filter(|path| path.is_file()) else { return Ok(()) };
    if files::read(path).is_ok_and(|text| text.is_empty() || bindings::is_generated(&text)) {
        return Ok(());
    }
    let name = path.display();
    Err(Failure::usage(format!(
        "will not replace `{name}`, which skslc did not generate; choose another name"
    )))
}
