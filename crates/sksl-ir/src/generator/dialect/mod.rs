//! Words the errors about other dialects: GLSL, its playgrounds, and the SkSL of older Skias.
//!
//! Invariant: nothing here makes a program valid, and a fix here changes only the code that its error points
//! at. An error whose fix needs more is marked with its `Construct`, for `sksl-port`.

mod children;
mod gl_names;
mod playground;
mod taken_names;
mod textures;

pub(super) use textures::is_foreign_lookup;
