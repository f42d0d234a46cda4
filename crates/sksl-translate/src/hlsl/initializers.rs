//! Lets glslang read the calls with which naga initializes global arrays and structs.
//!
//! glslang takes a call outside a function for one inside the function before it. So it finds a recursion
//! if that is the callee, and leaves the callee out if nothing calls that function.
//!
//! Invariant: all that is added is an empty function before the globals, which the entry point calls.

use super::text::{declarations, function_name};

const FUNCTION: &str = "
// glslang counts the calls in the initializers below as this function's.
void naga_globals() {}

";

pub(super) fn give_calls_a_caller(text: &str, entry_point: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut has_caller = false;
    for declaration in declarations(text) {
        if !has_caller && is_initialized_by_call(declaration.trim_start()) {
            result += FUNCTION;
            result += declaration.trim_start();
            has_caller = true;
        } else if has_caller && function_name(declaration) == Some(entry_point) {
            result += &declaration.replacen("\n{\n", "\n{\n    naga_globals();\n", 1);
        } else {
            result += declaration;
        }
    }
    result
}

fn is_initialized_by_call(declaration: &str) -> bool {
    declaration.starts_with("static ")
        && ["Construct", "ZeroValue"].iter().any(|name| declaration.contains(name))
}
