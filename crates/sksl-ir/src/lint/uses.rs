//! What the lints about unused names have in common.
//!
//! Invariant: uses are counted in the text, before folding, so changing a constant cannot bring a warning.
//! A file without `main` is a library, whose top-level names are there for others.

use sksl_syntax::Qualifier;

use crate::Variable;

pub(super) fn is_meant_to_be_unused(name: &str) -> bool {
    name.starts_with('_')
}

/// Whether the compiler itself may use this global, where the text does not.
pub(super) fn is_used_implicitly(global: &Variable) -> bool {
    global.layout.has(Qualifier::Builtin)
        || global.name == "sk_RTAdjust"
        || global
            .ty
            .fields()
            .iter()
            .any(|field| field.name == "sk_RTAdjust" || field.layout.has(Qualifier::Builtin))
}

pub(super) fn is_resource(global: &Variable) -> bool {
    global.ty.as_handle().is_some()
}
