//! The text formats, and the `webgpu` module that they are made from. The execution tests run the results.

mod constructs;
mod layout;
mod names;
mod refusals;
mod slots;
mod vulkan;

use sksl::{OptLevel, Options};
use sksl_translate::{Language, Translation, translate};

const LANGUAGES: [Language; 4] = [Language::Wgsl, Language::Metal, Language::Hlsl, Language::Glsl];
const LEVELS: [OptLevel; 2] = [OptLevel::O0, OptLevel::O1];

#[track_caller]
fn written(source: &str, language: Language) -> Translation {
    translate(source, &Options::new(), language).unwrap()
}

/// The shader's WGSL, as naga reads it.
#[track_caller]
fn read_back(source: &str, options: &Options) -> (naga::Module, Translation) {
    let translation = translate(source, options, Language::Wgsl).unwrap();
    (naga::front::wgsl::parse_str(translation.text()).unwrap(), translation)
}

#[track_caller]
fn assert_has(translation: &Translation, part: &str) {
    assert!(translation.text().contains(part), "no `{part}` in\n{}", translation.text());
}
