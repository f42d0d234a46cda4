//! The shaders that are measured, each in three languages.
//!
//! Invariant: the twins of an example have its functions, statements and comments, and differ only
//! where their language demands it. Change all three together.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::generated::{self, Language};

/// The files of `shaders/` that have twins, from small to large.
const EXAMPLES: [(&str, Stage); 6] = [
    ("ripple.rts", Stage::Fragment),
    ("nbody.compute", Stage::Compute),
    ("stained_glass.rts", Stage::Fragment),
    ("aurora.rts", Stage::Fragment),
    ("pbr.frag", Stage::Fragment),
    ("temple.rts", Stage::Fragment),
];

/// The pipeline stage of a shader, which GLSL compilers must be told.
#[derive(Clone, Copy)]
pub enum Stage {
    /// A fragment program or a runtime effect.
    Fragment,
    /// A compute program.
    Compute,
}

/// One shader in every language.
pub struct Case {
    /// The SkSL file's name, whose suffix gives its kind.
    pub name: &'static str,
    /// The stage that it compiles to.
    pub stage: Stage,
    /// The original.
    pub sksl: String,
    /// Its twin in Vulkan GLSL 4.50.
    pub glsl: String,
    /// Its twin in WGSL.
    pub wgsl: String,
}

/// Loads every case, from small to large.
pub fn cases() -> Result<Vec<Case>> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &Path| fs::read_to_string(path).with_context(|| format!("reading {}", path.display()));

    let mut cases = Vec::new();
    for (name, stage) in EXAMPLES {
        let twin = package.join("twins").join(name);
        cases.push(Case {
            name,
            stage,
            sksl: read(&package.join("../../shaders").join(name))?,
            glsl: read(&twin.with_extension("glsl"))?,
            wgsl: read(&twin.with_extension("wgsl"))?,
        });
    }
    cases.push(Case {
        name: "generated.rts",
        stage: Stage::Fragment,
        sksl: generated::shader(Language::Sksl),
        glsl: generated::shader(Language::Glsl),
        wgsl: generated::shader(Language::Wgsl),
    });
    Ok(cases)
}
