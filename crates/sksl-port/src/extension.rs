//! The last step in the port of a vertex, fragment or compute program: whether it needs the Vulkan extension.
//!
//! Invariant: the extension's line goes only if the program compiles to the very same module without it.

use sksl::{OptLevel, Options};
use sksl_syntax::edits::line_ending;
use sksl_syntax::{VULKAN_LINE, Words};

use crate::settle::{Upgraded, fixed};

/// Takes the extension's line from a port that has no need of it, and adds what only compiling it can find.
pub(crate) fn finish(port: &mut Upgraded, source: &str, options: &Options) {
    if port.errors() > 0 || !Words::new(&port.text).has("main") {
        return;
    }
    let options = &options.clone().opt_level(OptLevel::O0);
    let module = match sksl::compile(&port.text, options) {
        Ok(module) => module,
        Err(error) => return port.diagnostics = error.diagnostics().to_vec(),
    };
    let line = [VULKAN_LINE, line_ending(&port.text)].concat();
    let Some((before, mut after)) = port.text.split_once(&line) else { return };
    let [before_line, first] = [before, source].map(|text| text.trim_start_matches('\u{feff}'));
    if before_line.is_empty() && first.starts_with('#')
        || before.ends_with("\n\n")
        || before.ends_with("\n\r\n")
    {
        after = after.trim_start_matches(['\r', '\n']);
    }
    // A few casts are less ado than the line.
    let plain = fixed(&[before, after].concat(), options);
    if sksl::compile(&plain.text, options).is_ok_and(|other| other.words() == module.words()) {
        port.fixes.extend(plain.fixes);
        (port.text, port.diagnostics) = (plain.text, plain.diagnostics);
    }
    if port.text == source {
        port.fixes.clear();
    }
}
