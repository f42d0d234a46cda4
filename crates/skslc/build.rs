//! On Linux with glibc the command is linked at a fixed address.
//!
//! Otherwise the loader would first relocate some 27,000 pointers, in tables that a compile never reads. That takes
//! more instructions than compiling a small shader does. Libraries, the heap and the stack still lie at random.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |name: &str, value| env::var(format!("CARGO_CFG_TARGET_{name}")).is_ok_and(|it| it == value);
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if is("OS", "linux") && is("ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
