//! `sksl-bind MODULE.wasm FOLDER NAME`: wasm-bindgen's command, reduced to what the npm package needs.
//!
//! That command must have the very version of the library, and here the lock file sees to it.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder, name] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: sksl-bind MODULE.wasm FOLDER NAME");
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
