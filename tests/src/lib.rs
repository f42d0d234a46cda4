//! Runs compiled shaders on a Vulkan driver.
//!
//! [`gpu`] takes SPIR-V from any source and hands it to the driver untranslated. [`compile`] makes
//! that SPIR-V from SkSL, by any [`route`], and never returns a module that `spirv-val` rejects.
//!
//! A missing driver or tool is an error: no test is ever skipped.

pub mod compile;
pub mod evaluate;
pub mod glslang;
pub mod gpu;
pub mod route;
pub mod tint;

/// Ends every message about a missing driver or tool.
const SETUP_HINT: &str = "run `cargo xtask test`, which sets up what the tests need";
