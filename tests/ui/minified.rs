//! Minifying changes no instruction and nothing that a host sees.

use std::path::Path;

use anyhow::{Result, ensure};
use sksl::Options;

/// Checks every shader below `folders` that compiles.
pub fn run(folders: &[&Path]) -> Result<()> {
    let mut count = 0;
    for folder in folders {
        for name in crate::shaders_in(folder)? {
            // Ranges and defaults are comments, and go with the others.
            let source = std::fs::read_to_string(folder.join(&name))?.replace("// skslc:", "//");
            let options = Options::new().file_name(&name).strip(true);
            let Ok(whole) = sksl::compile(&source, &options) else { continue };
            let text = sksl::bundle(&source, &options)?.minified();
            let short = sksl::compile(&text, &options.kind(whole.kind()))?;
            ensure!(
                short.words() == whole.words() && short.reflection() == whole.reflection(),
                "{name} differs as {text}"
            );
            count += 1;
        }
    }
    ensure!(count > 50, "only {count} shaders compile");
    Ok(())
}
